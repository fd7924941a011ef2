//! The files that a problem starts from.

use crate::files;
use crate::model::settings::Shared;
use crate::model::{Problem, Role, Settings, Site};
use crate::text::excerpt;
use anyhow::{Context, Result};
use std::ops::Range;
use toml_edit::{Table, value};

const SOLUTION: &str = include_str!("../../assets/solution.rs");
const ON_STANDARD_STREAMS: &str = "    solve(&mut Io::new(std::io::stdin(), std::io::stdout()));";
const IO_MODULE: &str = "mod contest_io";

/// The user's template or ours, fitted to a problem.
pub fn solution(shared: &Shared, settings: &Settings) -> Result<String> {
    let own = shared.template_file().map(|file| files::read_text(&file));
    let text = match own.transpose().context("the `template` of Cargo.toml")? {
        Some(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        None => SOLUTION.to_owned(),
    };
    // Escaped, so that no URL can leave its comment.
    let source = format!(
        "// Source: {}",
        excerpt::escape(settings.url.as_deref().unwrap_or(""))
    );
    Ok(with_files(text, settings).replacen("// Source:", source.trim_end(), 1))
}

fn with_files(
    text: String,
    Settings {
        input_file,
        output_file,
        ..
    }: &Settings,
) -> String {
    if input_file.is_none() && output_file.is_none() {
        return text;
    }
    let stream = |file: &Option<String>, call: &str, standard: &str| match file {
        Some(name) => format!("std::fs::File::{call}({name:?}).unwrap()"),
        None => format!("std::io::{standard}()"),
    };
    let (input, output) = (
        stream(input_file, "open", "stdin"),
        stream(output_file, "create", "stdout"),
    );
    let on_files = format!(
        "    let input = {input};\n    let output = {output};\n    solve(&mut Io::new(input, output));"
    );
    text.replacen(ON_STANDARD_STREAMS, &on_files, 1)
}

/// Written as TOML values, so that no title or URL can become anything but text.
pub fn manifest(name: &str, title: Option<&str>, settings: &Settings) -> Result<String> {
    let site = Site::named(settings.site.as_deref().unwrap_or("other"))?;
    let mut package = Table::new();
    package["name"] = value(name);
    package.extend(title.map(|title| ("description", title)));
    package["version"] = value("0.1.0");
    package["edition"] = value(site.editions[0]);
    package["publish"] = value(false);
    let lints = site.cfg.map_or(String::new(), |cfg| {
        format!("\n[lints.rust]\nunexpected_cfgs = {{ level = \"warn\", check-cfg = [\"cfg({cfg})\"] }}\n")
    });
    // Ours is last, so that a line added at the end is a setting.
    let settings = toml_edit::ser::to_string(settings)?;
    Ok(format!(
        "[package]\n{package}{lints}\n[package.metadata.judge]\n{settings}"
    ))
}

/// Whether a new solution opens the problem's files, which a template without our `main` may not.
pub fn opens_its_files(problem: &Problem) -> bool {
    let text = solution(&problem.shared, &problem.settings).unwrap_or_default();
    let Settings {
        input_file,
        output_file,
        ..
    } = &problem.settings;
    input_file
        .iter()
        .chain(output_file)
        .all(|name| text.contains(&format!("{name:?}")))
}

/// Whether a source is still its template, apart from comments and from which I/O block it has.
pub fn is_untouched(problem: &Problem, code: &[u8]) -> bool {
    fn statements(text: &str) -> impl Iterator<Item = &str> {
        let block = io_block(text);
        let outside = (1..)
            .zip(text.lines())
            .filter(move |(number, _)| !block.contains(number));
        outside
            .map(|(_, line)| line.trim())
            .filter(|line| !line.is_empty() && !line.starts_with("//"))
    }
    let template = solution(&problem.shared, &problem.settings);
    template
        .is_ok_and(|template| statements(&template).eq(statements(&String::from_utf8_lossy(code))))
}

pub fn helper(role: Role) -> &'static str {
    match role {
        Role::Check => include_str!("../../assets/helpers/check.rs"),
        Role::Interact => include_str!("../../assets/helpers/interact.rs"),
        Role::Validate => include_str!("../../assets/helpers/validate.rs"),
        Role::Brute => include_str!("../../assets/helpers/brute.rs"),
        Role::Generate => include_str!("../../assets/helpers/generate.rs"),
    }
}

/// The module of our template that defines `Io`.
pub fn io_module() -> String {
    SOLUTION[SOLUTION.find(IO_MODULE).unwrap_or(0)..].to_owned()
}

/// The numbers of the lines of the module that defines `Io`, in any release's form; or none.
pub fn io_block(source: &str) -> Range<usize> {
    let mut lines = (1..)
        .zip(source.lines())
        .skip_while(|(_, line)| !line.starts_with(IO_MODULE));
    let (first, last) = (lines.next(), lines.find(|(_, line)| line.trim_end() == "}"));
    first
        .zip(last)
        .map_or(0..0, |((first, _), (last, _))| first..last + 1)
}
