//! C++ programs, compiled where they lie, so that they find their headers.

use super::{BuildOptions, Compiled, Diagnostic, Language, Program, Source, Toolbox, compiler};
use crate::files::{self, BuildInfo, Slot};
use crate::os;
use crate::process::{Job, inherited};
use anyhow::Result;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// `FOR_LINUX` makes a testlib validator want LF on any system.
const FLAGS: [&str; 3] = ["-std=gnu++2a", "-O2", "-DFOR_LINUX"];

pub struct Compiler {
    program: PathBuf,
    identity: String,
}

impl Compiler {
    pub fn find(root: &Path) -> Result<Compiler> {
        let (program, identity) = compiler::find(
            Language::Cpp,
            "CXX",
            &["c++", "g++", "clang++"],
            &["--version"],
            root,
        )?;
        Ok(Compiler { program, identity })
    }

    /// The preprocessor runs every time, and its output is the cache's key. So any header counts
    /// that the build read, or would now read first.
    pub fn compile(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Compiled> {
        let mut program = Program::unbuilt(toolbox)?;
        // A compiler's own shared libraries are found through these.
        program.environment.extend(
            ["PATH", "LD_LIBRARY_PATH"]
                .into_iter()
                .filter_map(inherited),
        );
        let [expanded, list] = ["main.ii", "main.d"].map(|name| program.folder.path().join(name));
        let run = |arguments: &[&OsStr]| {
            let mut job = Job::new(&self.program, &toolbox.root, compiler::LIMITS);
            job.environment
                .extend(env::vars_os().map(|(name, value)| (name.into(), value.into())));
            job.add_arguments(FLAGS);
            job.add_arguments(options.cfg.map(|cfg| format!("-D{cfg}")));
            job.add_arguments(arguments);
            compiler::run(toolbox, job, source, Diagnostic::from_cpp)
        };
        let beside = source.file.with_file_name("");
        let mut arguments = ["-E", "-MD", "-MP", &source.path].map(OsStr::new).to_vec();
        for (flag, path) in [("-I", &beside), ("-o", &expanded), ("-MF", &list)] {
            arguments.extend([flag.as_ref(), path.as_os_str()]);
        }
        let errors = run(&arguments)?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        }
        let list = fs::read_to_string(list).unwrap_or_default();
        let headers = compiler::files_read(&list).filter(|file| !file.starts_with("/usr"));
        let headers: Vec<PathBuf> = headers.map(|file| toolbox.root.join(file)).collect();
        toolbox.note_files_read(source, headers.clone());
        if !options.is_helper && headers.iter().any(|file| file.starts_with(&beside)) {
            return Ok(Err(compiler::includes_a_file(source)));
        }

        let stack = os::stack_argument(options.stack_kib, self.identity.contains("msvc"));
        let stack = stack.map(|argument| format!("-Wl,{argument}"));
        let mut recipe = fs::read(&expanded).map_err(files::reading(&expanded))?;
        recipe.extend(format!("{:?}", (&self.identity, FLAGS, &stack)).bytes());
        let slot = Slot::open(
            &toolbox.scratch,
            &format!("{}-{}", source.path, options.name),
            &recipe,
        )?;
        if slot.fetch(&program.executable).is_some() {
            return Ok(Ok(program));
        }
        (toolbox.on_slow_build)(&source.path);
        let mut arguments = vec![
            expanded.as_ref(),
            "-o".as_ref(),
            program.executable.as_ref(),
        ];
        arguments.extend(stack.as_deref().map(OsStr::new));
        let errors = run(&arguments)?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        }
        slot.store(&program.executable, &BuildInfo::default());
        Ok(Ok(program))
    }
}
