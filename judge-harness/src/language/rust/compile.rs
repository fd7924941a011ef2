//! Builds an executable from a Rust source.
//!
//! The source file is copied to an empty folder and compiled there. This proves that the file can
//! be submitted alone. rustc also writes a dependency list (`main.d`), which shows any other files
//! and environment variables that the build read.

use super::job::{self, SUPPORT_FOLDER, Variables};
use super::library::Rlib;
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
    let support = folder.join(SUPPORT_FOLDER);
    for (name, text) in options.support {
        fs::create_dir_all(&support).map_err(files::write_error(&support))?;
        fs::write(support.join(name), text).map_err(files::write_error(&support))?;
    }
    let diagnostics = build.run_rustc(folder)?;

    let dependencies = Dependencies::read(folder, source);
    toolbox.note_files_read(source, dependencies.files.clone());
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
        return Ok(Err(diagnostics));
    }
    // A solution must not depend on other files. Compiling it in an empty folder does not prove
    // that, because `include!` or `#[path]` with an absolute path still works there.
    if !dependencies.files.is_empty() && !options.is_helper {
        return Ok(Err(vec![compiler::included_file_error(source)]));
    }

    program.build_info = BuildInfo {
        dependencies: dependencies.into_list(),
        warnings: useful_warnings(diagnostics),
    };
    // The cache stores only the executable. So a `Traced` build is not cached on a system that puts
    // the debug information into separate files.
    if options.profile != Profile::Traced || !os::DEBUG_INFO_IS_SEPARATE {
        slot.store(&program.executable, &program.build_info);
    }
    Ok(Ok(program))
}

fn all_flags(options: &BuildOptions) -> Vec<String> {
    let mut flags = options.flags();

    let is_msvc = options.rustc.is_msvc();
    if let Some(argument) = os::stack_argument(options.stack_kib, is_msvc) {
        // On all targets except MSVC, rustc calls the linker through a C compiler. The prefix
        // `-Wl,` tells that C compiler to pass the argument on to the linker.
        let prefix = if is_msvc { "" } else { "-Wl," };
        flags.push(format!("-Clink-arg={prefix}{argument}"));
    }

    if options.is_helper && os::can_link_statically() {
        // Link statically, because loading shared libraries takes a third of a short run's time.
        flags.push("-Ctarget-feature=+crt-static".to_owned());
    }

    flags
}

struct RustBuild<'a> {
    toolbox: &'a Toolbox,
    source: &'a Source,
    options: &'a BuildOptions<'a>,
    /// The rustc flags that affect the executable. They are part of the key in the build cache.
    flags: Vec<String>,
}

impl RustBuild<'_> {
    fn open_cache_slot(&self) -> Result<Slot> {
        let settings = (
            &self.options.rustc.identity,
            &self.flags,
            &self.source.path,
            self.options.support,
            self.options.library.map(|library| library.fingerprint),
        );
        let mut recipe = format!("{settings:?}").into_bytes();
        recipe.extend(&self.source.code);

        let name = self.options.cache_name(self.source);
        Slot::open(&self.toolbox.scratch, &name, &recipe)
    }

    /// Copies the other files of a problem's `judge/` folder, so that a helper can use them as
    /// modules. Nothing is copied for a brute force outside `judge/`, because its folder could be
    /// very large.
    fn copy_neighbouring_files(&self, folder: &Path) -> Result<()> {
        let source_folder = self.source.folder();
        if self.options.is_helper && source_folder.ends_with(HELPERS_FOLDER) {
            copy_folder(&source_folder, folder)?;
        }
        Ok(())
    }

    /// Runs rustc, which writes the executable and the dependency list `main.d` into `folder`.
    fn run_rustc(&self, folder: &Path) -> Result<Vec<Diagnostic>> {
        if self.options.profile == Profile::Incremental {
            let name = self.options.cache_name(self.source);
            if let Some(incremental) = Incremental::open(&self.toolbox.scratch, &name) {
                return self.run_rustc_incrementally(incremental, folder);
            }
        }

        let job = self.prepare_job(folder)?;
        job::run(self.toolbox, job, self.source)
    }

    /// Runs rustc with incremental compilation, in a folder that is kept between builds. Then moves
    /// the output files to `folder`.
    fn run_rustc_incrementally(
        &self,
        incremental: Incremental,
        folder: &Path,
    ) -> Result<Vec<Diagnostic>> {
        let mut job = self.prepare_job(&incremental.build_folder())?;
        let mut flag = OsString::from("-Cincremental=");
        flag.push(&incremental.folder);
        job.add_arguments([flag]);

        let diagnostics = job::run(self.toolbox, job, self.source)?;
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
        let mut job = job::prepare(self.options.rustc, self.source, flags, variables, folder)?;
        job.add_arguments(self.options.library.map(Rlib::extern_flag));
        Ok(job)
    }
}

/// The files and environment variables that rustc read during a build. The source file itself and
/// the modules in [`SUPPORT_FOLDER`] are not included.
struct Dependencies {
    /// The paths of the user's original files. rustc itself may have read temporary copies of them.
    files: Vec<PathBuf>,
    /// The names of the environment variables that `env!` or `option_env!` asked for.
    variables: Vec<String>,
}

impl Dependencies {
    fn read(folder: &Path, source: &Source) -> Dependencies {
        let list = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        let support = folder.join(SUPPORT_FOLDER);

        let mut files = Vec::new();
        // The first file in the list is the source itself.
        for file in compiler::files_read(&list).skip(1) {
            if file.starts_with(&support) {
                continue;
            }
            // A file inside `folder` is a temporary copy, so record the user's original instead.
            // For example, `FOLDER/util.rs` becomes the `util.rs` that is next to the source.
            match file.strip_prefix(folder) {
                Ok(copied_file) => files.push(source.folder().join(copied_file)),
                Err(_) => files.push(file),
            }
        }

        // rustc lists each environment variable that the source reads as `# env-dep:NAME=VALUE`, or
        // as `# env-dep:NAME` if the variable is not set.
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

/// Returns the line number and the message of each warning that may indicate a bug in the source.
fn useful_warnings(warnings: Vec<Diagnostic>) -> Vec<(usize, String)> {
    warnings
        .into_iter()
        // The style of a name, as in `non_snake_case`, cannot cause a wrong answer.
        .filter(|warning| !warning.code.starts_with("non_"))
        .filter_map(|warning| Some((warning.line?, warning.message)))
        .collect()
}

/// Unreadable files are skipped.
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
