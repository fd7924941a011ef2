//! `judge import`: Competitive Companion's JSON to crates and cases.

use super::{Status, console, new};
use crate::companion::{self, Importer, listen};
use crate::files;
use crate::report::companion as words;

use anyhow::{Result, anyhow};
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
    let origin = if file == Path::new("-") { "stdin".into() } else { file.to_string_lossy() };
    import_all(into, &files::read_text(file)?, &origin)
}

fn serve(into: Option<&Path>, port: u16) -> Result<Status> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; stop what uses it, or try --port 27121")
    })?;
    // A wrong folder shows now, and not with the first problem.
    new::editor(into)?;
    let address = listener.local_addr()?;
    console::aside(&format!(
        "listening on {address}; press Competitive Companion's button, and Ctrl-C when done\n"
    ));
    let import = |body: Vec<u8>| {
        let json = files::decode(body).map_err(|kind| files::Error::new("the request", kind))?;
        import_all(into, &json, "the request")
    };
    listen::serve(&listener, &|request| {
        let status = request.map_err(|bad| console::warning(words::bad_request(bad)));
        status.and_then(|body| import(body).map_err(console::error)) == Ok(Status::Passed)
    })
}

fn import_all(into: Option<&Path>, json: &[u8], origin: &str) -> Result<Status> {
    let pages =
        companion::pages(json).map_err(|refusal| anyhow!(words::refusal(origin, &refusal)))?;
    let mut importer = Importer::new(new::editor(into)?)?;
    let mut status = Status::Passed;
    for page in pages {
        let imported = page.map_err(|refusal| words::refusal(origin, &refusal)).and_then(|page| {
            importer.import(&page).map_err(|refusal| words::refusal(&page.name, &refusal))
        });
        match imported {
            Ok(imported) => {
                console::print(&words::imported(&imported))?;
                for remark in &imported.remarks {
                    console::warning(words::remark(&imported.problem, remark));
                }
            }
            Err(message) => {
                console::error(message);
                status = Status::Broken;
            }
        }
    }
    importer.finish()?;
    Ok(status)
}
