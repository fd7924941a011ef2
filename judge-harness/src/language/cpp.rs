//! C++ programs, compiled where they lie, so that they find their headers.

use super::rust::Options;
use super::{Compiled, Diagnostic, Language, Program, Source, Toolbox, compiler};
use crate::files::{Dependency, Slot};
use crate::os;
use crate::process::{Job, inherited};
use anyhow::Result;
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
        let (program, identity) =
            compiler::find(Language::Cpp, "CXX", &["c++", "g++", "clang++"], &["--version"], root)?;
        Ok(Compiler { program, identity })
    }

    pub fn compile(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        options: &Options,
    ) -> Result<Compiled> {
        let mut flags = FLAGS.map(str::to_owned).to_vec();
        let stack = os::stack_argument(options.stack_kib, self.identity.contains("msvc"));
        flags.extend(stack.map(|argument| format!("-Wl,{argument}")));
        let recipe = format!("{:?}", (&self.identity, &flags, &source.file));
        let slot = Slot::open(&toolbox.scratch, &source.path, recipe.as_bytes())?;
        let mut program = Program::unbuilt(toolbox)?;
        // A compiler's own shared libraries are found through these.
        let library_paths = ["PATH", "LD_LIBRARY_PATH"].map(inherited);
        program.environment.extend(library_paths.into_iter().flatten());
        if slot.fetch(&program.executable) {
            return Ok(Ok(program));
        }

        (toolbox.on_slow_build)(&source.path);
        let rules = program.folder.path().join("main.d");
        let mut job = Job::new(&self.program, &toolbox.root, compiler::LIMITS);
        job.environment.extend(env::vars_os().map(|(name, value)| (name.into(), value.into())));
        job.add_arguments(flags);
        job.add_arguments(["-I".as_ref(), source.file.with_file_name("").as_os_str()]);
        job.add_arguments([
            "-MMD".as_ref(),
            "-MT".as_ref(),
            "main".as_ref(),
            "-MF".as_ref(),
            rules.as_os_str(),
        ]);
        job.add_arguments([source.path.as_ref(), "-o".as_ref(), program.executable.as_os_str()]);
        let errors = compiler::run(toolbox, job, source, Diagnostic::from_cpp)?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        }
        let read = compiler::files_read(&fs::read_to_string(rules).unwrap_or_default());
        let read = read.iter().map(|file| Dependency::File(toolbox.root.join(file)));
        slot.store(&program.executable, &Vec::from_iter(read));
        Ok(Ok(program))
    }
}
