//! Compiles C++. A helper is compiled where it lies, so that it finds its headers. A solution is
//! compiled from a copy in an empty folder, because the site gets only that one file.
//!
//! The preprocessor runs for every build, and its output is the key in the build cache. So the
//! program is rebuilt when a header changes, and also when a new header hides an old one.

use super::compiler;
use super::diagnostics::Diagnostic;
use super::options::BuildOptions;
use super::program::{Compiled, Program};
use super::source::{LoneCopy, Source};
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

/// The environment variables that name folders with the user's own headers.
const HEADER_VARIABLES: [&str; 2] = ["CPATH", "CPLUS_INCLUDE_PATH"];

/// Headers below this folder are not watched for edits, unless they are in the workspace.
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
    let copy = if options.is_helper {
        None
    } else {
        Some(source.copy_into(program.folder())?)
    };
    let build = CppBuild {
        toolbox,
        compiler,
        source,
        options,
        copy,
        preprocessed_file: program.folder().join("main.ii"),
        dependency_file: program.folder().join("main.d"),
    };

    let errors = match &build.copy {
        Some(copy) => build.preprocess_solution(copy)?,
        None => build.preprocess_helper()?,
    };
    if !errors.is_empty() {
        return Ok(Err(errors));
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
    /// The copy that is compiled in place of a solution. A helper has no copy.
    copy: Option<LoneCopy>,
    /// Where the preprocessor writes the source with all its headers pasted in.
    preprocessed_file: PathBuf,
    /// Where the preprocessor lists the headers that it read.
    dependency_file: PathBuf,
}

impl CppBuild<'_> {
    /// Runs the preprocessor on a helper, and returns its errors.
    fn preprocess_helper(&self) -> Result<Vec<Diagnostic>> {
        let errors = self.preprocess_in_place()?;

        let root = &self.toolbox.root;
        let mut headers = self.listed_headers();
        headers.retain(|header| header.starts_with(root) || !header.starts_with(SYSTEM_FOLDER));
        let files = headers.iter().map(|header| root.join(header));
        self.toolbox.note_files_read(self.source, files);

        Ok(errors)
    }

    /// Runs the preprocessor on the copy of a solution, and returns its errors. It is an error too
    /// if the solution needs a header that is not installed with the compiler.
    fn preprocess_solution(&self, copy: &LoneCopy) -> Result<Vec<Diagnostic>> {
        let mut job = self.job(&copy.root);
        job.environment
            .retain(|(name, _)| !HEADER_VARIABLES.iter().any(|own| name.as_os_str() == *own));
        // Some templates have `#include __FILE__`, which gives the path from the root.
        job.add_arguments(["-iquote", "."]);
        // `-MMD` lists only the headers that are outside the compiler's own folders.
        job.add_arguments(["-MMD", &copy.path]);
        let errors = self.preprocess(job)?;

        let needs_other_file = if errors.is_empty() {
            // An absolute path finds its header even from an empty folder.
            let headers = self.listed_headers();
            headers.iter().any(|header| header != Path::new(&copy.path))
        } else {
            // "No such file" would puzzle a user who can see the file.
            self.preprocess_in_place()?.is_empty()
        };
        if needs_other_file {
            return Ok(vec![compiler::included_file_error(self.source)]);
        }
        Ok(errors)
    }

    /// Runs the preprocessor on the file on disk, where the user's headers can be found.
    fn preprocess_in_place(&self) -> Result<Vec<Diagnostic>> {
        let mut job = self.job(&self.toolbox.root);
        job.add_arguments(["-MD", &self.source.path]);
        add_path_option(&mut job, "-I", &self.source.folder());

        self.preprocess(job)
    }

    /// Runs a job that names a source, and stops that job after the preprocessor.
    fn preprocess(&self, mut job: Job) -> Result<Vec<Diagnostic>> {
        job.add_arguments(["-E", "-MP"]);
        add_path_option(&mut job, "-o", &self.preprocessed_file);
        add_path_option(&mut job, "-MF", &self.dependency_file);

        self.run(job)
    }

    /// The headers that the last run of the preprocessor listed.
    fn listed_headers(&self) -> Vec<PathBuf> {
        let dependency_list = fs::read_to_string(&self.dependency_file).unwrap_or_default();
        compiler::files_read(&dependency_list).collect()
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
        // The compiler reads the source again, for the lines that its errors quote.
        let root = match &self.copy {
            Some(copy) => &copy.root,
            None => &self.toolbox.root,
        };
        let mut job = self.job(root);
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
    fn job(&self, working_folder: &Path) -> Job {
        let mut job = Job::new(&self.compiler.program, working_folder, compiler::LIMITS);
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
