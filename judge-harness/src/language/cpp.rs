//! Compiles C++. A source is compiled where it lies, so that it finds its headers.
//!
//! The preprocessor runs for every build, and its output is the key in the build cache. So the
//! program is rebuilt when a header changes, and also when a new header hides an old one.

use super::compiler;
use super::diagnostics::Diagnostic;
use super::options::BuildOptions;
use super::program::{Compiled, Program};
use super::source::Source;
use super::toolbox::Toolbox;
use super::tools::Tool;
use crate::files::{self, BuildInfo, Slot};
use crate::os;
use crate::process::{self, Job};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The flags of every C++ build. `FOR_LINUX` makes a testlib validator want LF on any system.
const FLAGS: [&str; 3] = ["-std=gnu++2a", "-O2", "-DFOR_LINUX"];

/// The environment variables through which a program finds its compiler's shared libraries.
const LIBRARY_VARIABLES: [&str; 2] = ["PATH", "LD_LIBRARY_PATH"];

/// Headers below this folder belong to the system, so they are not watched for edits.
const SYSTEM_FOLDER: &str = "/usr";

/// Compiles a C++ source, or takes the program from the build cache.
pub fn compile(toolbox: &Toolbox, source: &Source, options: &BuildOptions) -> Result<Compiled> {
    let compiler = toolbox.cpp_compiler()?;
    let mut program = Program::unbuilt(&toolbox.scratch)?;
    for name in LIBRARY_VARIABLES {
        program
            .environment
            .extend(process::inherited_variable(name));
    }
    let build = CppBuild {
        toolbox,
        compiler,
        source,
        options,
        preprocessed_file: program.folder().join("main.ii"),
        dependency_file: program.folder().join("main.d"),
    };

    let errors = build.preprocess()?;
    if !errors.is_empty() {
        return Ok(Err(errors));
    }

    let headers = build.headers_read();
    toolbox.note_files_read(source, headers.clone());
    let source_folder = source.folder();
    let has_local_header = headers.iter().any(|file| file.starts_with(&source_folder));
    if has_local_header && !options.is_helper {
        return Ok(Err(vec![compiler::included_file_error(source)]));
    }

    let slot = build.open_cache_slot()?;
    if slot.fetch(&program.executable).is_some() {
        return Ok(Ok(program));
    }

    (toolbox.on_slow_build)(&source.path);
    let errors = build.compile_and_link(&program.executable)?;
    if !errors.is_empty() {
        return Ok(Err(errors));
    }

    slot.store(&program.executable, &BuildInfo::default());
    Ok(Ok(program))
}

/// What the steps of one C++ build share.
struct CppBuild<'a> {
    toolbox: &'a Toolbox,
    compiler: &'a Tool,
    source: &'a Source,
    options: &'a BuildOptions<'a>,
    /// Where the preprocessor writes the source with all its headers pasted in.
    preprocessed_file: PathBuf,
    /// Where the preprocessor lists the headers that it read.
    dependency_file: PathBuf,
}

impl CppBuild<'_> {
    /// Runs the preprocessor, and returns its errors.
    fn preprocess(&self) -> Result<Vec<Diagnostic>> {
        let mut job = self.job();
        job.add_arguments(["-E", "-MD", "-MP", &self.source.path]);
        add_path_option(&mut job, "-I", &self.source.folder());
        add_path_option(&mut job, "-o", &self.preprocessed_file);
        add_path_option(&mut job, "-MF", &self.dependency_file);

        self.run(job)
    }

    /// The headers that the preprocessor read, apart from the system's headers.
    fn headers_read(&self) -> Vec<PathBuf> {
        let dependency_list = fs::read_to_string(&self.dependency_file).unwrap_or_default();
        compiler::files_read(&dependency_list)
            .filter(|header| !header.starts_with(SYSTEM_FOLDER))
            .map(|header| self.toolbox.root.join(header))
            .collect()
    }

    /// Opens this build's place in the cache, with a key of everything that shapes the executable.
    fn open_cache_slot(&self) -> Result<Slot> {
        let file = &self.preprocessed_file;
        let mut recipe = fs::read(file).map_err(files::read_error(file))?;
        let settings = (&self.compiler.identity, FLAGS, self.stack_flag());
        recipe.extend(format!("{settings:?}").bytes());

        let name = self.options.cache_name(self.source);
        Slot::open(&self.toolbox.scratch, &name, &recipe)
    }

    /// Turns the preprocessor's output into an executable, and returns the compiler's errors.
    fn compile_and_link(&self, executable: &Path) -> Result<Vec<Diagnostic>> {
        let mut job = self.job();
        job.add_arguments([self.preprocessed_file.as_os_str()]);
        add_path_option(&mut job, "-o", executable);
        job.add_arguments(self.stack_flag());

        self.run(job)
    }

    /// The flag that sets the stack size, on systems where the linker must set it.
    fn stack_flag(&self) -> Option<String> {
        let is_msvc = self.compiler.identity.contains("msvc");
        let argument = os::stack_argument(self.options.stack_kib, is_msvc)?;
        Some(format!("-Wl,{argument}"))
    }

    /// A job for the compiler, with the flags that preprocessing and compiling have in common.
    fn job(&self) -> Job {
        let mut job = Job::new(&self.compiler.program, &self.toolbox.root, compiler::LIMITS);
        for (name, value) in env::vars_os() {
            job.environment.push((name.into(), value.into()));
        }

        job.add_arguments(FLAGS);
        if let Some(cfg) = self.options.cfg {
            job.add_arguments([format!("-D{cfg}")]);
        }
        job
    }

    fn run(&self, job: Job) -> Result<Vec<Diagnostic>> {
        compiler::run(self.toolbox, job, self.source, Diagnostic::from_cpp)
    }
}

fn add_path_option(job: &mut Job, flag: &str, path: &Path) {
    job.add_arguments([flag.as_ref(), path.as_os_str()]);
}
