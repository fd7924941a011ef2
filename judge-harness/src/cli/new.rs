//! `judge new`.

use super::{Status, console};
use crate::files::atomic;
use crate::model::problem::SOLUTION;
use crate::model::{Settings, Site, settings, site};
use crate::workspace::{self, LockedWorkspace, Workspace, crate_name};
use crate::{cases, hint};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of the crate and its folder, or ROUND/NAME
    name: String,
    /// The judge, such as codeforces or atcoder [default: the URL's, or other]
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
    let (mut name, mut into) = (&arguments.name[..], arguments.into.as_deref());
    if let Some((round, last)) = name.rsplit_once('/')
        && into.is_none()
        && !round.starts_with('.')
    {
        (name, into) = (last, Some(Path::new(round)));
    }
    let site = match &arguments.site {
        Some(site) => Site::named(site)?,
        None => arguments.url.as_deref().map_or(&site::OTHER, Site::of_url),
    };
    let mut locked = open_workspace(into)?;
    if locked.adopt(name) {
        locked.finish()?;
        console::print(&format!(
            "listed `{name}`, which exists, as a member; its files are as they were\n"
        ))?;
        return Ok(Status::Passed);
    }
    if let Some(objection) = crate_name::objection(name, Some(&locked)) {
        let better = crate_name::suggest(name, &locked);
        let mut again = vec!["new", &better];
        again.extend(
            into.iter()
                .flat_map(|folder| ["--into", folder.to_str().unwrap_or("DIR")]),
        );
        bail!(
            "the name {name:?} {objection}; try {}",
            hint::quoted(&again)
        );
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
    let problem = locked.create(name, None, &settings)?;
    locked
        .finish()
        .inspect_err(|_| drop(atomic::remove_folder(&problem.folder)))?;
    let workspace = Workspace::load(&locked.workspace.root)?;
    cases::ownership_warning(name, &workspace.member(name)?.cases)
        .into_iter()
        .for_each(console::warning);
    let path = problem.path(SOLUTION);
    let add = hint::quoted(&["add", name]);
    console::print(&format!(
        "created {path} (site: {})\nadd a case with {add}\n",
        site.name
    ))?;
    Ok(Status::Passed)
}

/// The workspace around us, or else a new one here, ready for new crates.
pub fn open_workspace(into: Option<&Path>) -> Result<LockedWorkspace> {
    let here = workspace::current_folder()?;
    if workspace::root_around(&here).is_none() {
        workspace::start(&here)?;
        console::note(format!(
            "there was no workspace, so one was started in {}",
            here.display()
        ));
    }
    let mut locked = LockedWorkspace::open(&workspace::find_root()?)?;
    into.map(|folder| locked.put_into(folder)).transpose()?;
    Ok(locked)
}
