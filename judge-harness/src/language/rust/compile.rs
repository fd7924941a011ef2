//! Builds an executable from a Rust source.
//!
//! rustc compiles a copy of the source in an empty folder, which proves that the file can be
//! submitted alone. Afterwards, rustc's dependency list shows what else the build has read.

use super::job::{self, SUPPORT_FOLDER, Variables};
use crate::files::{self, BuildInfo, Dependency, Incremental, Slot};
use crate::language::compiler;
use crate::language::diagnostics::Diagnostic;
use crate::language::options::{BuildOptions, Profile};
use crate::language::program::{Compiled, Program};
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use crate::os;
use crate::process::Job;
use anyhow::Result;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The name of the folder in which a problem keeps its helpers.
const HELPERS_FOLDER: &str = "judge";

/// Compiles a Rust source, or takes the program from the build cache.
pub fn compile(toolbox: &Toolbox, source: &Source, options: &BuildOptions) -> Result<Compiled> {
    let build = RustBuild {
        toolbox,
        source,
        options,
        flags: all_flags(options),
    };

    let slot = build.open_cache_slot()?;
    let mut program = Program::unbuilt(&toolbox.scratch)?;
    if let Some(build_info) = slot.fetch(&program.executable) {
        toolbox.note_files_read(source, build_info.files());
        program.build_info = build_info;
        return Ok(Ok(program));
    }

    let folder = program.folder();
    build.copy_neighbouring_files(folder)?;
    build.write_support_files(folder)?;
    let diagnostics = build.run_rustc(folder)?;

    let dependencies = Dependencies::read(folder, source);
    toolbox.note_files_read(source, dependencies.files.clone());
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
        return Ok(Err(diagnostics));
    }
    // An absolute path in `include!` or `#[path]` compiles even in an empty folder.
    if !dependencies.files.is_empty() && !options.is_helper {
        return Ok(Err(vec![compiler::included_file_error(source)]));
    }

    program.build_info = BuildInfo {
        dependencies: dependencies.into_list(),
        warnings: useful_warnings(diagnostics),
    };
    if can_be_cached(options.profile) {
        slot.store(&program.executable, &program.build_info);
    }
    Ok(Ok(program))
}

/// The flags that the options ask for, followed by the flags for linking on this system.
fn all_flags(options: &BuildOptions) -> Vec<String> {
    let mut flags = options.flags();

    let is_msvc = options.rustc.is_msvc();
    if let Some(argument) = os::stack_argument(options.stack_kib, is_msvc) {
        // Outside MSVC, rustc links through a C compiler, which hands `-Wl,` flags to the linker.
        let prefix = if is_msvc { "" } else { "-Wl," };
        flags.push(format!("-Clink-arg={prefix}{argument}"));
    }

    if options.is_helper && os::can_link_statically() {
        // Loading shared libraries takes a third of the time of a short run.
        flags.push("-Ctarget-feature=+crt-static".to_owned());
    }

    flags
}

/// What the steps of one Rust build share.
struct RustBuild<'a> {
    toolbox: &'a Toolbox,
    source: &'a Source,
    options: &'a BuildOptions<'a>,
    /// The flags that shape the executable, and so are part of its key in the cache.
    flags: Vec<String>,
}

impl RustBuild<'_> {
    /// Opens this build's place in the cache, with a key of everything that is known to shape the
    /// executable before rustc runs.
    fn open_cache_slot(&self) -> Result<Slot> {
        let settings = (
            &self.options.rustc.identity,
            &self.flags,
            &self.source.path,
            self.options.support,
        );
        let mut recipe = format!("{settings:?}").into_bytes();
        recipe.extend(&self.source.code);

        let name = self.options.cache_name(self.source);
        Slot::open(&self.toolbox.scratch, &name, &recipe)
    }

    /// Copies the files that lie beside a helper into `folder`, so that the helper can use them.
    ///
    /// Only a problem's folder of helpers is copied. A brute force may lie anywhere, and any other
    /// folder may be huge.
    fn copy_neighbouring_files(&self, folder: &Path) -> Result<()> {
        let source_folder = self.source.folder();
        if self.options.is_helper && source_folder.ends_with(HELPERS_FOLDER) {
            copy_folder(&source_folder, folder)?;
        }
        Ok(())
    }

    /// Writes the files that the harness supplies to the source into the [`SUPPORT_FOLDER`] folder.
    fn write_support_files(&self, folder: &Path) -> Result<()> {
        let support = folder.join(SUPPORT_FOLDER);
        for (name, text) in self.options.support {
            fs::create_dir_all(&support).map_err(files::write_error(&support))?;
            fs::write(support.join(name), text).map_err(files::write_error(&support))?;
        }
        Ok(())
    }

    /// Runs rustc, and leaves the executable and the dependency list in `folder`.
    fn run_rustc(&self, folder: &Path) -> Result<Vec<Diagnostic>> {
        if self.options.profile == Profile::Incremental {
            let name = self.options.cache_name(self.source);
            if let Some(incremental) = Incremental::open(&self.toolbox.scratch, &name) {
                return self.run_rustc_incrementally(incremental, folder);
            }
        }

        let job = self.prepare_job(folder)?;
        self.run(job)
    }

    /// Runs rustc where it can reuse its earlier work, and moves the results to `folder`.
    fn run_rustc_incrementally(
        &self,
        incremental: Incremental,
        folder: &Path,
    ) -> Result<Vec<Diagnostic>> {
        let mut job = self.prepare_job(&incremental.build_folder())?;
        let mut flag = OsString::from("-Cincremental=");
        flag.push(&incremental.folder);
        job.add_arguments([flag]);

        let diagnostics = self.run(job)?;
        incremental.finish(folder)?;
        Ok(diagnostics)
    }

    fn prepare_job(&self, folder: &Path) -> Result<Job> {
        let mut flags = self.flags.clone();
        flags.push("--emit=link,dep-info".to_owned());

        let variables = if self.options.sees_variables {
            Variables::AllButCargos
        } else {
            Variables::OnlyEssential
        };
        job::prepare(self.options.rustc, self.source, flags, variables, folder)
    }

    fn run(&self, job: Job) -> Result<Vec<Diagnostic>> {
        compiler::run(self.toolbox, job, self.source, |stderr| {
            Diagnostic::from_rustc(stderr, &self.source.path)
        })
    }
}

/// What rustc read in addition to the source and the files that the harness supplied.
struct Dependencies {
    /// The user's own files, and not the copies that rustc was given.
    files: Vec<PathBuf>,
    /// The names of the environment variables that `env!` or `option_env!` asked for.
    variables: Vec<String>,
}

impl Dependencies {
    /// Reads the dependency list that rustc left in `folder`.
    fn read(folder: &Path, source: &Source) -> Dependencies {
        let list = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        let support = folder.join(SUPPORT_FOLDER);

        let mut files = Vec::new();
        // The first file in the list is the source itself.
        for file in compiler::files_read(&list).skip(1) {
            if file.starts_with(&support) {
                continue;
            }
            match file.strip_prefix(folder) {
                Ok(copied_file) => files.push(source.folder().join(copied_file)),
                Err(_) => files.push(file),
            }
        }

        // A variable has a line `# env-dep:NAME=VALUE`, or `# env-dep:NAME` if it is not set.
        let variables = list
            .lines()
            .filter_map(|line| line.strip_prefix("# env-dep:"))
            .filter_map(|assignment| assignment.split('=').next())
            .map(str::to_owned)
            .collect();

        Dependencies { files, variables }
    }

    fn into_list(self) -> Vec<Dependency> {
        let files = self.files.into_iter().map(Dependency::File);
        let variables = self.variables.into_iter().map(Dependency::Variable);
        files.chain(variables).collect()
    }
}

/// The line and the message of each warning that may point to a bug in the source.
fn useful_warnings(warnings: Vec<Diagnostic>) -> Vec<(usize, String)> {
    warnings
        .into_iter()
        .filter(|warning| !is_about_naming_style(warning))
        .filter_map(|warning| Some((warning.line?, warning.message)))
        .collect()
}

/// Whether a warning comes from a lint such as `non_snake_case`. A name is never the bug.
fn is_about_naming_style(warning: &Diagnostic) -> bool {
    warning.code.starts_with("non_")
}

/// Whether the executable alone is enough to keep. A traced build needs its debug information,
/// which some systems put into other files.
fn can_be_cached(profile: Profile) -> bool {
    profile != Profile::Traced || !os::DEBUG_INFO_IS_SEPARATE
}

/// Copies the contents of a folder, following links. Whatever cannot be read is left out.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_links(true).into_iter().flatten() {
        let original = entry.path();
        let copy = to.join(original.strip_prefix(from).unwrap_or(original));

        if entry.file_type().is_dir() {
            fs::create_dir_all(&copy).map_err(files::write_error(&copy))?;
        } else if entry.file_type().is_file()
            && let Ok(content) = fs::read(original)
        {
            fs::write(&copy, content).map_err(files::write_error(&copy))?;
        }
    }
    Ok(())
}
