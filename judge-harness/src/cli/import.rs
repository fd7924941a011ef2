//! `judge import`: Competitive Companion's JSON to crates and cases.

use super::{Status, console, new};
use crate::companion::{self, Imported, Importer, TRANSCRIPTS, listen};
use crate::files;
use crate::model::problem::SOLUTION;
use crate::text::{self, excerpt};
use anyhow::{Context, Result, anyhow};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file with one problem or several; - is stdin
    #[arg(required_unless_present = "listen", conflicts_with_all = ["listen", "port"])]
    file: Option<PathBuf>,
    /// Take problems from the browser extension's button, until Ctrl-C
    #[arg(long)]
    listen: bool,
    /// The port to listen on; the extension knows the default
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Put new crates into this folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let into = arguments.into.as_deref();
    let Some(file) = &arguments.file else {
        return serve(into, arguments.port);
    };
    let origin = if file == Path::new("-") {
        "stdin".into()
    } else {
        file.to_string_lossy()
    };
    import_all(into, &files::read_text(file)?, &origin)
}

fn serve(into: Option<&Path>, port: u16) -> Result<Status> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; stop what uses it, or try --port 27121")
    })?;
    // A wrong folder shows now, and not with the first problem.
    new::open_workspace(into)?;
    let address = listener.local_addr()?;
    console::aside(&format!(
        "listening on {address}; press Competitive Companion's button, and Ctrl-C when done\n"
    ));
    listen::serve(&listener, &|request| {
        let body =
            request.map_err(|bad| console::warning(format!("a request was refused: {}", bad.1)));
        let import = |body: Vec<u8>| {
            import_all(
                into,
                &text::decode(body).context("the request")?,
                "the request",
            )
        };
        let status = body
            .map(import)
            .and_then(|it| it.map_err(|error| console::error(format!("{error:#}"))));
        status == Ok(Status::Passed)
    })
}

fn import_all(into: Option<&Path>, json: &[u8], origin: &str) -> Result<Status> {
    let pages = companion::pages(json, origin)?;
    let mut importer = Importer::new(new::open_workspace(into)?)?;
    let mut status = Status::Passed;
    for page in pages {
        let imported = page.and_then(|page| {
            let title = excerpt::clip(&page.name, 80);
            importer
                .import(&page)
                .context(format!("\"{title}\" was not imported"))
        });
        match imported {
            Ok(imported) => {
                console::print(&describe(&imported))?;
                imported.warnings.iter().for_each(console::warning);
            }
            Err(error) => {
                console::error(format!("{error:#}"));
                status = Status::Broken;
            }
        }
    }
    importer.finish()?;
    Ok(status)
}

fn describe(
    Imported {
        problem,
        is_new,
        samples_added,
        ..
    }: &Imported,
) -> String {
    let (path, limits) = (problem.path(SOLUTION), problem.limits());
    let (site, memory) = (problem.site.name, text::size(limits.memory_kib));
    let news = match is_new {
        true => format!("created {path} ({site}, {} ms, {memory})", limits.cpu_ms),
        false => format!("kept {path}, which exists"),
    };
    let as_text = problem.settings.interactive == Some(true) && *samples_added > 0;
    let place = if as_text {
        format!(" to {}", problem.path(TRANSCRIPTS))
    } else {
        String::new()
    };
    format!(
        "{news}; {} added{place}\n",
        text::count(*samples_added, "sample")
    )
}
