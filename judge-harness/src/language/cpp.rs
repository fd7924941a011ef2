//! Compiles C++ source files.
//!
//! A helper, such as a checker, is compiled in its own folder, so that it finds its headers. A
//! solution is first copied to an empty folder, because the online judge gets only that one file.
//!
//! The preprocessor runs for every build, and its output is the key in the build cache. So the
//! program is rebuilt when a header changes. It is also rebuilt when an `#include` starts to find a
//! different file.

use super::compiler;
use super::diagnostics::Diagnostic;
use super::options::BuildOptions;
use super::program::{Compiled, Program};
use super::source::{LoneCopy, Source};
use super::toolbox::Toolbox;
use super::tools::Tool;
use crate::files::{self, BuildInfo, Slot};
use crate::os;
use crate::process::Job;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The flags of every C++ build. With `FOR_LINUX`, a validator that uses the testlib library
/// expects LF line endings, even on Windows.
const FLAGS: [&str; 3] = ["-std=gnu++2a", "-O2", "-DFOR_LINUX"];

/// The environment variables that a compiled program needs to find the C++ runtime libraries.
const LIBRARY_VARIABLES: [&str; 2] = ["PATH", "LD_LIBRARY_PATH"];

const HEADER_VARIABLES: [&str; 2] = ["CPATH", "CPLUS_INCLUDE_PATH"];

/// A header inside this folder is assumed never to change, so it is not watched for edits. The
/// exception is a header that is also inside the user's workspace.
const SYSTEM_FOLDER: &str = "/usr";

/// Compiles a C++ source, or takes the program from the build cache.
pub fn compile(toolbox: &Toolbox, source: &Source, options: &BuildOptions) -> Result<Compiled> {
    let compiler = toolbox.cpp_compiler()?;
    let mut program = Program::unbuilt(&toolbox.scratch)?;
    program.inherit_variables(&LIBRARY_VARIABLES);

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

struct CppBuild<'a> {
    toolbox: &'a Toolbox,
    compiler: &'a Tool,
    source: &'a Source,
    options: &'a BuildOptions<'a>,
    /// This is `None` for a helper, which is compiled in its own folder.
    copy: Option<LoneCopy>,
    /// The source code, with every `#include` expanded.
    preprocessed_file: PathBuf,
    /// The list of the headers that the preprocessor read in its latest run.
    dependency_file: PathBuf,
}

impl CppBuild<'_> {
    /// Preprocesses a helper, and records its headers so that `judge` notices an edit to them.
    fn preprocess_helper(&self) -> Result<Vec<Diagnostic>> {
        let errors = self.preprocess_in_place()?;

        let root = &self.toolbox.root;
        let mut headers = self.listed_headers();
        // Drop the system headers. The workspace itself may be inside the system folder, so keep
        // every header that is in the workspace.
        headers.retain(|header| header.starts_with(root) || !header.starts_with(SYSTEM_FOLDER));
        let files = headers.iter().map(|header| root.join(header));
        self.toolbox.note_files_read(self.source, files);

        Ok(errors)
    }

    /// Returns the preprocessor's errors. It is also an error if the solution includes one of the
    /// user's own headers, because the site will not have that header.
    fn preprocess_solution(&self, copy: &LoneCopy) -> Result<Vec<Diagnostic>> {
        let mut job = self.base_job(&copy.root);
        // The online judge does not have the user's extra header folders.
        job.environment.retain(|(name, _)| {
            !HEADER_VARIABLES
                .iter()
                .any(|variable| name.as_os_str() == *variable)
        });
        // Some solutions include themselves with `#include __FILE__`. That path is relative to the
        // working folder, so the compiler must search for headers there.
        job.add_arguments(["-iquote", "."]);
        // `-MMD` lists only the headers that are outside the compiler's own folders.
        job.add_arguments(["-MMD", &copy.path]);
        let errors = self.preprocess(job)?;

        let needs_other_file = if errors.is_empty() {
            // The solution was preprocessed in an empty folder, but an `#include` with an absolute
            // path still works there. The site will not have such a header, so look for one in the
            // list of the files that the preprocessor read.
            let headers = self.listed_headers();
            headers.iter().any(|header| header != Path::new(&copy.path))
        } else {
            // If preprocessing works in the solution's real folder, it failed here only because one
            // of the user's headers was missing. The compiler's "No such file" would confuse a user
            // who can see that header.
            self.preprocess_in_place()?.is_empty()
        };
        if needs_other_file {
            return Ok(vec![compiler::included_file_error(self.source)]);
        }
        Ok(errors)
    }

    /// Runs the preprocessor on the original source file, so that the user's own headers are found.
    fn preprocess_in_place(&self) -> Result<Vec<Diagnostic>> {
        let mut job = self.base_job(&self.toolbox.root);
        // `-MD` lists every header that is read, including the system headers.
        job.add_arguments(["-MD", &self.source.path]);
        add_path_option(&mut job, "-I", &self.source.folder());

        self.preprocess(job)
    }

    /// Writes `preprocessed_file` and `dependency_file`. The caller must have added the source file
    /// to `job`.
    fn preprocess(&self, mut job: Job) -> Result<Vec<Diagnostic>> {
        // `-MP` gives each header a line of its own in the list, which `listed_headers` needs.
        job.add_arguments(["-E", "-MP"]);
        add_path_option(&mut job, "-o", &self.preprocessed_file);
        add_path_option(&mut job, "-MF", &self.dependency_file);

        self.run(job)
    }

    fn listed_headers(&self) -> Vec<PathBuf> {
        let dependency_list = fs::read_to_string(&self.dependency_file).unwrap_or_default();
        compiler::files_read(&dependency_list).collect()
    }

    fn open_cache_slot(&self) -> Result<Slot> {
        let file = &self.preprocessed_file;
        let mut recipe = fs::read(file).map_err(files::read_error(file))?;
        let settings = (&self.compiler.identity, FLAGS, self.stack_flag());
        recipe.extend(format!("{settings:?}").bytes());

        let name = self.options.cache_name(self.source);
        Slot::open(&self.toolbox.scratch, &name, &recipe)
    }

    fn compile_and_link(&self, executable: &Path) -> Result<Vec<Diagnostic>> {
        // To quote a line in an error, the compiler opens the source file again by its relative
        // path. So the compiler must run in the same folder as the preprocessor did.
        let root = match &self.copy {
            Some(copy) => &copy.root,
            None => &self.toolbox.root,
        };
        let mut job = self.base_job(root);
        job.add_arguments([self.preprocessed_file.as_os_str()]);
        add_path_option(&mut job, "-o", executable);
        job.add_arguments(self.stack_flag());

        self.run(job)
    }

    /// Returns `None` on systems where the stack size is set when the program starts.
    fn stack_flag(&self) -> Option<String> {
        let is_msvc = self.compiler.identity.contains("msvc");
        let argument = os::stack_argument(self.options.stack_kib, is_msvc)?;
        Some(format!("-Wl,{argument}"))
    }

    fn base_job(&self, working_folder: &Path) -> Job {
        let mut job = Job::new(&self.compiler.program, working_folder, compiler::LIMITS);
        for (name, value) in env::vars_os() {
            job.environment.push((name.into(), value.into()));
        }

        job.add_arguments(FLAGS);
        for name in self.options.defines {
            job.add_arguments([format!("-D{name}")]);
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
