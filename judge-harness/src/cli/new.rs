//! `judge new` creates a problem's crate from the solution template, and adds the crate to the
//! workspace's `members`.

use super::console;
use super::status::Status;
use super::use_library::first_copy;
use crate::files::atomic;
use crate::library::copy::CleanSources;
use crate::model::problem::SOLUTION;
use crate::model::{Settings, Site, settings, site};
use crate::workspace::{self, LockedWorkspace, Workspace, crate_name};
use crate::{cases, hint, text};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem's name. With ROUND/NAME, the problem is created in the folder ROUND
    name: String,
    /// The online judge, such as codeforces or atcoder [default: the site of --url, or "other"]
    #[arg(long)]
    site: Option<String>,
    /// The web address of the problem's statement
    #[arg(long)]
    url: Option<String>,
    /// The time limit, in milliseconds of CPU time
    #[arg(long, value_name = "N", default_value_t = settings::DEFAULT_TIME_MS)]
    #[arg(value_parser = clap::value_parser!(u64).range(settings::TIME_MS_RANGE))]
    time_limit_ms: u64,
    /// The memory limit, in KiB (256 MiB is 262144)
    #[arg(long, value_name = "N", default_value_t = settings::DEFAULT_MEMORY_KIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(settings::MEMORY_KIB_RANGE))]
    memory_limit_kib: u64,
    /// The file that the solution reads [default: stdin]
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    input_file: Option<String>,
    /// The file that the solution writes [default: stdout]
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    output_file: Option<String>,
    /// Create the problem inside this folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

fn parse_file_name(name: &str) -> Result<String, &'static str> {
    if text::names::is_plain(name) {
        Ok(name.to_owned())
    } else {
        Err("give a plain file name, without a folder")
    }
}

struct Place<'a> {
    name: &'a str,
    /// The parent folder of the crate. `None` means the workspace's root.
    into: Option<&'a Path>,
}

impl Arguments {
    /// Without `--into`, the argument `ROUND/NAME` means `NAME --into ROUND`.
    fn place(&self) -> Place<'_> {
        if self.into.is_none()
            && let Some((round, name)) = self.name.rsplit_once('/')
            && !round.starts_with('.')
        {
            return Place {
                name,
                into: Some(Path::new(round)),
            };
        }

        Place {
            name: &self.name,
            into: self.into.as_deref(),
        }
    }

    fn settings(&self, site: &Site) -> Settings {
        Settings {
            site: Some(site.name.to_owned()),
            url: self.url.clone(),
            time_limit_ms: Some(self.time_limit_ms),
            memory_limit_kib: Some(self.memory_limit_kib),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ..Settings::default()
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let place = arguments.place();
    let name = place.name;
    let site = match &arguments.site {
        Some(name) => Site::named(name)?,
        None => arguments.url.as_deref().map_or(&site::OTHER, Site::of_url),
    };
    let mut locked = open_or_start_workspace(place.into)?;

    // If an earlier `judge new` was killed, the crate may exist but be missing from the workspace's
    // `members`. In that case, only add the crate to `members`.
    let was_adopted = locked.adopt(name)?;
    if was_adopted {
        locked.finish()?;
        console::print(&format!(
            "added the existing crate `{name}` to the workspace; its files were not changed\n"
        ))?;
        return Ok(Status::Passed);
    }

    check_name(&locked, &place)?;
    let title = None;
    let problem = locked.create(name, title, &arguments.settings(site))?;
    if let Err(error) = locked.finish() {
        let _ = atomic::remove_folder(&problem.folder);
        return Err(error);
    }
    warn_of_doubtful_cases(&locked.workspace.root, name)?;

    let path = problem.path(SOLUTION);
    let add = hint::quoted(&["add", name]);
    console::print(&format!(
        "created {path} (site: {})\nadd a case with {add}\n",
        site.name
    ))?;

    first_copy::add_to(&[problem], &CleanSources::default());
    Ok(Status::Passed)
}

/// Locks the workspace that contains the current folder. If there is no workspace, this creates one
/// in the current folder. New crates will be created in the folder `into`, if it is given.
pub fn open_or_start_workspace(into: Option<&Path>) -> Result<LockedWorkspace> {
    let here = workspace::current_folder()?;
    if workspace::root_around(&here).is_none() {
        workspace::start_workspace(&here)?;
        console::note(format!(
            "there was no workspace, so one was created in {}",
            here.display()
        ));
    }

    let mut locked = LockedWorkspace::open(&workspace::find_root()?)?;
    if let Some(folder) = into {
        locked.put_into(folder)?;
    }
    Ok(locked)
}

fn check_name(locked: &LockedWorkspace, place: &Place) -> Result<()> {
    let name = place.name;
    let Some(objection) = crate_name::objection(name, Some(locked)) else {
        return Ok(());
    };

    let better_name = crate_name::suggest(name, locked);
    let mut command = vec!["new", &better_name];
    if let Some(folder) = place.into {
        command.extend(["--into", folder.to_str().unwrap_or("DIR")]);
    }
    bail!(
        "the name {name:?} {objection}; try {}",
        hint::quoted(&command)
    )
}

/// Warns if existing files in `cases/` match the new problem's name, but the user may have written
/// them for another problem.
fn warn_of_doubtful_cases(root: &Path, name: &str) -> Result<()> {
    let workspace = Workspace::load(root)?;
    let member = workspace.member(name)?;
    if let Some(warning) = cases::ownership_warning(name, &member.cases) {
        console::warning(warning);
    }
    Ok(())
}
