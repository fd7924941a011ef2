//! Generates the first files of a new problem or helper. It also finds the generated parts
//! in an existing solution, to separate them from the user's own code.

use crate::files;
use crate::model::settings::WorkspaceSettings;
use crate::model::{Problem, Role, Settings};
use crate::text::excerpt;
use anyhow::{Context, Result};
use std::ops::Range;
use toml_edit::{Table, value};

const BUILT_IN_TEMPLATE: &str = include_str!("../../assets/solution.rs");

/// The line of a solution template that is replaced if the problem reads or writes named files
/// instead of stdin or stdout.
pub const SOLVE_ON_STANDARD_STREAMS: &str =
    "    solve(&mut Io::new(std::io::stdin(), std::io::stdout()));";

/// The comment in a template after which the problem's URL is written.
const SOURCE_COMMENT: &str = "// Source:";

/// This text and the two marks below must not change, because `judge` also searches for them in
/// solutions from earlier releases.
const IO_BLOCK_START: &str = "mod contest_io";

/// The comments before and after the copy of the library start with these marks.
pub const START_MARK: &str = "// ---- Library, copied by `judge use`:";

pub const END_MARK: &str = "// ---- End of the library, digest";

/// The pieces of text that `judge use` may add or remove in the user's own lines. For example, it
/// turns `extern crate library;` into `use crate::library as _;`.
const IMPORT_SYNTAX: [&str; 7] = [
    "#[macro_use]",
    "extern crate ",
    "use ",
    "crate::",
    " as _",
    "::*",
    "::",
];

/// Returns the source of a new solution: the template, with the problem's URL and file names filled
/// in.
pub fn solution(shared: &WorkspaceSettings, settings: &Settings) -> Result<String> {
    let template = read_template(shared)?;
    let source = with_file_io(template, settings);
    Ok(with_url(&source, settings))
}

fn read_template(shared: &WorkspaceSettings) -> Result<String> {
    let Some(file) = shared.template_file() else {
        return Ok(BUILT_IN_TEMPLATE.to_owned());
    };

    let bytes = files::read_text(&file)
        .context("cannot use the `template` setting of the top Cargo.toml")?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Makes `main` open the problem's input and output files, if the problem has any.
fn with_file_io(source: String, settings: &Settings) -> String {
    if settings.input_file.is_none() && settings.output_file.is_none() {
        return source;
    }

    let input = match &settings.input_file {
        Some(name) => format!("std::fs::File::open({name:?}).unwrap()"),
        None => "std::io::stdin()".to_owned(),
    };
    let output = match &settings.output_file {
        Some(name) => format!("std::fs::File::create({name:?}).unwrap()"),
        None => "std::io::stdout()".to_owned(),
    };
    let solve_on_files = [
        format!("    let input = {input};"),
        format!("    let output = {output};"),
        "    solve(&mut Io::new(input, output));".to_owned(),
    ];

    source.replacen(SOLVE_ON_STANDARD_STREAMS, &solve_on_files.join("\n"), 1)
}

fn with_url(source: &str, settings: &Settings) -> String {
    // The URL is escaped, so that a line break in the URL cannot end the comment.
    let url = excerpt::escape(settings.url.as_deref().unwrap_or(""));
    let comment = format!("{SOURCE_COMMENT} {url}");

    source.replacen(SOURCE_COMMENT, comment.trim_end(), 1)
}

pub fn manifest(name: &str, title: Option<&str>, settings: &Settings) -> Result<String> {
    let site = settings.named_site()?;

    // toml_edit quotes the values, so a title or a URL cannot change the file's structure.
    let mut package = Table::new();
    package["name"] = value(name);
    if let Some(title) = title {
        package["description"] = value(title);
    }
    package["version"] = value("0.1.0");
    package["edition"] = value(site.default_edition());
    package["publish"] = value(false);

    let lints = site.cfg.map(lints_table).unwrap_or_default();
    let settings = toml_edit::ser::to_string(settings)?;

    // `[package.metadata.judge]` comes last, so that a setting which the user appends to the file
    // goes into that table.
    Ok(format!(
        "[package]\n{package}{lints}\n[package.metadata.judge]\n{settings}"
    ))
}

/// Returns a `[lints.rust]` table that declares the site's `cfg` name, such as `ONLINE_JUDGE`.
/// Without it, Cargo warns about a solution that uses that name in `#[cfg(…)]`.
fn lints_table(cfg: &str) -> String {
    format!(
        "\n[lints.rust]\n\
         unexpected_cfgs = {{ level = \"warn\", check-cfg = [\"cfg({cfg})\"] }}\n"
    )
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

/// Returns whether a new solution for this problem would open the problem's input and output files.
/// `judge` adds the code that opens them by replacing the line [`SOLVE_ON_STANDARD_STREAMS`]. A
/// user's own template may not have that line.
pub fn opens_its_files(problem: &Problem) -> bool {
    let source = solution(&problem.shared, &problem.settings).unwrap_or_default();

    problem
        .settings
        .file_names()
        .all(|name| source.contains(&format!("{name:?}")))
}

/// Returns whether the user has not yet changed a solution since it was created from the template.
///
/// Comments and the changes made by `judge use` are ignored. The module that defines `Io` is
/// ignored too, because an older release may have written a different version of it.
pub fn is_untouched(problem: &Problem, code: &[u8]) -> bool {
    let Ok(template) = solution(&problem.shared, &problem.settings) else {
        return false;
    };

    // Most untouched solutions are exact copies, and comparing bytes is much faster.
    if code == template.as_bytes() {
        return true;
    }

    let code = String::from_utf8_lossy(code);
    comparable_lines(&template).eq(comparable_lines(&code))
}

/// Returns the lines of code that the user wrote, without blank lines and comment lines. Import
/// syntax is removed, so that `judge use` does not change the returned lines.
fn comparable_lines(source: &str) -> impl Iterator<Item = String> {
    own_lines(source)
        .map(|(_, line)| without_import_syntax(line))
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
}

/// Both `extern crate library;` and `use crate::library as _;` become `library;`.
fn without_import_syntax(line: &str) -> String {
    let mut line = line.to_owned();
    for piece in IMPORT_SYNTAX {
        line = line.replace(piece, "");
    }
    line.trim().to_owned()
}

/// Returns a solution without its `// Source:` comment, which contains the problem's URL. Without
/// that comment, new solutions from one template usually have equal texts, so one compiler check is
/// enough for all of them.
pub fn without_url(source: &str) -> String {
    source
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(SOURCE_COMMENT))
        .collect()
}

/// Returns a solution in which the comment lines at the top and the `// Source:` line are empty.
pub fn with_blank_header(source: &str) -> String {
    let mut is_in_header = true;
    let mut blanked = String::new();

    for line in source.split_inclusive('\n') {
        is_in_header &= line.starts_with("// ") || line.trim().is_empty();
        if is_in_header || line.starts_with(SOURCE_COMMENT) {
            blanked.push('\n');
        } else {
            blanked.push_str(line);
        }
    }
    blanked
}

/// Returns the lines of a solution that the user wrote, each with its line number. The module that
/// defines `Io` and the copy of the library are left out.
pub fn own_lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let io_block = io_block(source);
    let mut is_in_library_copy = false;

    numbered_lines(source).filter(move |(number, line)| {
        if line.starts_with(START_MARK) {
            is_in_library_copy = true;
        } else if line.starts_with(END_MARK) {
            is_in_library_copy = false;
        }

        !is_in_library_copy && !io_block.contains(number)
    })
}

/// Returns the source of the module that defines `Io`, from the built-in solution template.
pub fn io_module() -> String {
    let start = BUILT_IN_TEMPLATE.find(IO_BLOCK_START).unwrap_or(0);
    BUILT_IN_TEMPLATE[start..].to_owned()
}

/// Returns the line numbers of the module that defines `Io` in a solution, counted from 1. The
/// range is empty if the solution has no such module.
pub fn io_block(source: &str) -> Range<usize> {
    let mut lines = numbered_lines(source);

    // The module ends at the first closing brace that is not indented.
    if let Some((first, _)) = lines.find(|(_, line)| line.starts_with(IO_BLOCK_START))
        && let Some((last, _)) = lines.find(|(_, line)| line.trim_end() == "}")
    {
        first..last + 1
    } else {
        0..0
    }
}

fn numbered_lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(source.lines())
}
