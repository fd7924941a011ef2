//! `judge import` creates problems and their samples from the JSON of Competitive Companion.
//!
//! Competitive Companion is a browser extension. Its JSON comes from a file, or with `--listen`
//! from the extension itself.

use super::status::Status;
use super::use_library::first_copy;
use super::{console, keyboard, new};
use crate::companion::listen::{BadRequest, Listener};
use crate::companion::{self, Imported, Importer, TRANSCRIPTS_FILE};
use crate::library::copy::CleanSources;
use crate::model::problem::SOLUTION;
use crate::text::{self, excerpt};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};

const MAX_TITLE_LENGTH: usize = 80;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with Competitive Companion's JSON for one or more problems. Give - to read stdin
    #[arg(required_unless_present = "listen", conflicts_with_all = ["listen", "port"])]
    file: Option<PathBuf>,
    /// Receive problems from the browser extension Competitive Companion, until you press Ctrl-C
    #[arg(long)]
    listen: bool,
    /// The port to listen on. Competitive Companion sends to the default port without any setup
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Create the new problems inside this folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let into = arguments.into.as_deref();
    match &arguments.file {
        Some(file) => import_file(into, file),
        None => listen_for_problems(into, arguments.port),
    }
}

fn import_file(into: Option<&Path>, file: &Path) -> Result<Status> {
    let origin = if file == Path::new("-") {
        "stdin".into()
    } else {
        file.to_string_lossy()
    };
    let json = keyboard::read_file_or_stdin(file)?;
    import_json(into, &json, &origin, &CleanSources::default())
}

/// Returns only if it cannot start listening. Otherwise the user ends it with Ctrl-C.
fn listen_for_problems(into: Option<&Path>, port: u16) -> Result<Status> {
    let listener = Listener::bind(port).map_err(|error| {
        anyhow!(
            "cannot listen on port {port}: {error}; \
             stop the program that uses this port, or try --port 27121"
        )
    })?;

    // Open the workspace now, so that a wrong `--into` is reported before the first problem
    // arrives.
    new::open_or_start_workspace(into)?;

    let address = listener.address()?;
    console::eprint(&format!(
        "listening on {address}; click Competitive Companion's button in your browser, \
         and press Ctrl-C here when you are done\n"
    ));

    // Each new solution may get a copy of the user's library, and checking that copy takes time.
    // Competitive Companion sends a separate request for each problem of a contest. So all requests
    // share this cache of checked sources.
    let clean_sources = CleanSources::default();
    listener.serve(&|request| handle_request(into, request, &clean_sources) == Status::Passed)
}

/// Imports the problems that one HTTP request contains. This prints errors instead of returning
/// them, so that the server keeps running.
fn handle_request(
    into: Option<&Path>,
    request: Result<Vec<u8>, BadRequest>,
    clean_sources: &CleanSources,
) -> Status {
    let body = match request {
        Ok(body) => body,
        Err(bad_request) => {
            let reason = bad_request.reason;
            console::warning(format!("a request was refused: {reason}"));
            return Status::Broken;
        }
    };

    let origin = "the request";
    let json = text::decode(body).context(origin);
    Status::or_report(json.and_then(|json| import_json(into, &json, origin, clean_sources)))
}

/// Imports every problem in `json`, and continues if one of them fails. `origin` says where the
/// JSON came from, such as "stdin", and is used in error messages.
fn import_json(
    into: Option<&Path>,
    json: &[u8],
    origin: &str,
    clean_sources: &CleanSources,
) -> Result<Status> {
    let pages = companion::parse_pages(json, origin)?;
    let mut importer = Importer::new(new::open_or_start_workspace(into)?)?;

    let mut status = Status::Passed;
    let mut created = Vec::new();
    for page in pages {
        let imported = page.and_then(|page| {
            let title = excerpt::clip(&page.name, MAX_TITLE_LENGTH);
            importer
                .import(&page)
                .context(format!("\"{title}\" was not imported"))
        });

        match imported {
            Ok(imported) => {
                console::print(&describe_import(&imported))?;
                console::warnings(&imported.warnings);
                if imported.is_new {
                    created.push(imported.problem);
                }
            }
            Err(error) => {
                console::error_with_causes(&error);
                status = Status::Broken;
            }
        }
    }

    first_copy::add_to(&created, clean_sources);
    importer.finish()?;
    Ok(status)
}

fn describe_import(imported: &Imported) -> String {
    let problem = &imported.problem;
    let path = problem.path(SOLUTION);

    let mut line = if imported.is_new {
        let site = problem.site.name;
        let limits = problem.limits();
        let memory = text::size(limits.memory_kib);
        format!("created {path} ({site}, {} ms, {memory})", limits.cpu_ms)
    } else {
        format!("kept {path}, which already exists")
    };

    let samples = text::count(imported.samples_added, "sample");
    line += &format!("; {samples} added");

    if imported.is_interactive && imported.samples_added > 0 {
        line += &format!(" to {}", problem.path(TRANSCRIPTS_FILE));
    }
    line + "\n"
}
