//! Scratch workspaces, so that no test depends on the user's problems or cases.
#![allow(dead_code)] // Each test binary uses a part.

mod examples;
#[cfg(target_os = "linux")]
pub mod terminal;

#[allow(unused_imports)] // Only the tests of the command line use the examples.
pub use examples::*;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How long a test waits before it gives up. This only guards against a hang, and asserts no
/// speed. Wine starts programs very slowly.
pub const PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 900 } else { 240 });

/// A file of the repository.
pub fn shipped(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The content of every file below a folder, by its path from there. `target/` is left out.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter();
    let stored = entries
        .filter_entry(|entry| entry.file_name() != "target")
        .map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let path = entry
            .path()
            .strip_prefix(folder)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        (path, fs::read(entry.path()).unwrap())
    };
    stored
        .filter(|entry| entry.file_type().is_file())
        .map(read)
        .collect()
}

/// The path without links. Windows' canonical paths take no `/`, so there it stays as it is.
fn canonical(path: &Path) -> PathBuf {
    if cfg!(windows) {
        path.to_owned()
    } else {
        path.canonicalize().unwrap()
    }
}

/// A workspace in a temporary folder, which is deleted with this value.
pub struct Scratch {
    pub root: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    /// A workspace without problems. Its path has a space and non-Latin letters, so that every
    /// test covers such paths.
    pub fn empty() -> Scratch {
        let folder = TempDir::new().unwrap();
        let root = canonical(folder.path()).join("мои задачи");
        let scratch = Scratch {
            root,
            _folder: folder,
        };
        scratch.write("Cargo.toml", "[workspace]\nmembers = [\n]\n");
        scratch
    }

    /// A workspace with one problem, called `p`.
    pub fn with(settings: &str, source: &str) -> Scratch {
        let scratch = Scratch::empty();
        scratch.problem("p", settings, source);
        scratch
    }

    pub fn problem(&self, name: &str, settings: &str, source: &str) -> &Self {
        self.write(
            "Cargo.toml",
            self.read("Cargo.toml")
                .replace("= [", &format!("= [\n\"{name}\",")),
        );
        self.settings(name, settings)
            .write(&format!("{name}/src/main.rs"), source)
    }

    pub fn settings(&self, name: &str, settings: &str) -> &Self {
        let manifest =
            format!("[package]\nname = \"{name}\"\n[package.metadata.judge]\n{settings}\n");
        self.write(&format!("{name}/Cargo.toml"), manifest)
    }

    pub fn case(&self, id: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("cases/{id}.in"), input)
            .write(&format!("cases/{id}.out"), answer)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Gives `p` the helper with a `main` that release 2 wrote for this role and protocol.
    pub fn released_helper(&self, role: &str, protocol: &str) -> &Self {
        let problem = match (protocol, role) {
            ("kattis", "interact") => "kattis_guess",
            ("kattis", _) => "kattis_check",
            (_, "interact") => "r12/b_guess",
            _ => "r12/a_sum",
        };
        let source = shipped(&format!(
            "judge-harness/tests/release-2/workspace/{problem}/judge/{role}.rs"
        ));
        self.write(&format!("p/judge/{role}.rs"), source)
    }

    /// A shell script that stands in for a tool. Returns a `PATH` that finds it first.
    #[cfg(unix)]
    pub fn tool(&self, name: &str, script: &str) -> String {
        // Written by a child: a thread of ours that forks meanwhile would keep the file busy.
        self.write("bin/.text", format!("#!/bin/sh\n{script}\n"));
        let bin = self.root.join("bin");
        Command::new("cp")
            .args([".text", name])
            .current_dir(&bin)
            .assert()
            .success();
        fs::set_permissions(
            bin.join(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        self.path_with_tools()
    }

    fn path_with_tools(&self) -> String {
        format!(
            "{}:{}",
            self.root.join("bin").display(),
            std::env::var("PATH").unwrap()
        )
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `program` in this workspace, free of the settings that the tests were started with.
    pub fn process(&self, program: impl AsRef<Path>) -> process::Command {
        let mut command = process::Command::new(program.as_ref());
        for (name, _) in std::env::vars_os() {
            let prefixes = [
                "CARGO_TARGET",
                "CARGO_PKG",
                "INSTA_",
                "JUDGE_",
                "CLICOLOR",
                "NO_COLOR",
            ];
            if name == "CI"
                || name == "RUSTC"
                || prefixes
                    .iter()
                    .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command.current_dir(&self.root);
        command
    }

    pub fn judge_process(&self, arguments: &str) -> process::Command {
        let mut command = self.process(env!("CARGO_BIN_EXE_judge"));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::from_std(self.judge_process(arguments));
        command.timeout(PATIENCE);
        command
    }

    pub fn judge(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }

    /// What `judge` shows on a terminal of its own, where `keys` have been typed.
    #[cfg(target_os = "linux")]
    pub fn on_terminal(&self, arguments: &str, keys: &str) -> String {
        use std::io::{Read, Write};
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut screen = fs::File::from(terminal.master);
        screen.write_all(keys.as_bytes()).unwrap();
        let mut command = self.process("setsid");
        command.env("PATH", self.path_with_tools());
        command
            .args(["--ctty", "--wait", env!("CARGO_BIN_EXE_judge")])
            .args(shlex::split(arguments).unwrap());
        let end = || terminal.slave.try_clone().unwrap();
        let mut judge = command
            .env("NO_COLOR", "1")
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        drop((command, terminal.slave));
        let mut shown = Vec::new();
        // The read ends with an error when the other side closes.
        let _ = screen.read_to_end(&mut shown);
        judge.wait().unwrap();
        String::from_utf8_lossy(&shown).into_owned()
    }

    /// The exit code and the cases of `judge test --json`.
    pub fn json(&self, filters: &str) -> (i32, Vec<Value>) {
        let output = self
            .command(&format!("test --json {filters}"))
            .output()
            .unwrap();
        let report: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        (
            output.status.code().unwrap(),
            report["cases"].as_array().unwrap().clone(),
        )
    }

    /// The exit code and the verdicts of `judge test`, such as "1: p.a AC, p.b WA".
    pub fn verdicts(&self, filters: &str) -> String {
        let (code, cases) = self.json(filters);
        let line = |case: &Value| {
            format!("{}.{} {}", case["problem"], case["case"], case["verdict"]).replace('"', "")
        };
        format!(
            "{code}: {}",
            cases.iter().map(line).collect::<Vec<_>>().join(", ")
        )
    }
}

pub fn stdout(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A `judge` that keeps running, and is killed when dropped.
pub struct Background {
    pub child: Child,
    lines: Receiver<String>,
}

impl Background {
    pub fn start(mut command: process::Command) -> Background {
        let (reader, writer) = std::io::pipe().unwrap();
        command
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Background {
            child: command.spawn().unwrap(),
            lines,
        }
    }

    /// What `judge` prints next, on either stream, up to the line that holds `text`.
    pub fn until(&self, text: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(text) {
            let line = self
                .lines
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {text:?} in:\n{seen}"));
            seen += &format!("{line}\n");
        }
        seen
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
