//! `judge new`.

use super::{Status, console};
use crate::files::atomic;
use crate::model::problem::SOLUTION;
use crate::model::{Fault, Settings, Site, settings, site};
use crate::report::hint;
use crate::workspace::{self, Blueprint, Editor, crate_name};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of the crate and its folder
    name: String,
    /// newton-school, codeforces, atcoder, kattis, library-checker, luogu, dmoj or other
    /// [default: the URL's, or other]
    #[arg(long)]
    site: Option<String>,
    /// The problem's page
    #[arg(long)]
    url: Option<String>,
    /// CPU time
    #[arg(long, value_name = "N", default_value_t = settings::DEFAULT_TIME_MS)]
    #[arg(value_parser = clap::value_parser!(u64).range(settings::TIME_MS))]
    time_limit_ms: u64,
    /// Peak resident memory
    #[arg(long, value_name = "N", default_value_t = settings::DEFAULT_MEMORY_KIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(settings::MEMORY_KIB))]
    memory_limit_kib: u64,
    /// The file that the solution reads [default: stdin]
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    input_file: Option<String>,
    /// The file that the solution writes [default: stdout]
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    output_file: Option<String>,
    /// Put the crate into this folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

fn file_name(text: &str) -> Result<String, &'static str> {
    crate::text::names::is_plain(text)
        .then(|| text.to_owned())
        .ok_or("give a plain file name, without a folder")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (name, url) = (arguments.name.as_str(), arguments.url.as_deref());
    let site = match &arguments.site {
        Some(site) => Site::named(site)?,
        None => url.map_or(&site::OTHER, Site::of_url),
    };
    let mut editor = editor(arguments.into.as_deref())?;
    if editor.adopt(name) {
        editor.finish()?;
        console::print(&format!(
            "listed `{name}`, which exists, as a member; its files are as they were\n"
        ))?;
        return Ok(Status::Passed);
    }
    if let Some(fault) = crate_name::objection(name, &editor) {
        let better = crate_name::suggest(name, &editor);
        let into = arguments.into.as_ref().map(|folder| folder.display().to_string());
        return Err(Fault::BadCrateName { name: name.to_owned(), fault, better, into }.into());
    }
    let settings = Settings {
        site: Some(site.name.to_owned()),
        url: arguments.url.clone(),
        time_limit_ms: Some(arguments.time_limit_ms),
        memory_limit_kib: Some(arguments.memory_limit_kib),
        input_file: arguments.input_file.clone(),
        output_file: arguments.output_file.clone(),
        ..Settings::default()
    };
    editor.create(&Blueprint { name, title: None, settings })?;
    let problem = editor.workspace.problem(name)?.clone();
    editor.finish().inspect_err(|_| drop(atomic::remove_folder(&problem.folder)))?;
    let path = problem.path(SOLUTION);
    let add = hint::quoted(&["add", name]);
    console::print(&format!("created {path} (site: {})\nadd a case with {add}\n", site.name))?;
    Ok(Status::Passed)
}

/// The workspace around us, or else a new one here, ready for new crates.
pub fn editor(into: Option<&Path>) -> Result<Editor> {
    let root = match workspace::find_root() {
        Err(Fault::NoWorkspace { .. }) => workspace::start().inspect(|root| {
            console::note(format!(
                "there was no workspace, so one was started in {}",
                root.display()
            ));
        }),
        found => found,
    };
    let mut editor = Editor::open(&root?)?;
    into.map(|folder| editor.put_into(folder)).transpose()?;
    Ok(editor)
}
