//! C++ helpers, compiled where they lie, so that they find their headers.

use super::{CompileError, Compiled, Error, Language, Program, Source, Toolbox, compiler};
use crate::files::{Need, Slot};
use crate::os;
use crate::process::{Job, Word, inherited};

use std::path::{Path, PathBuf};
use std::{env, fs};

/// `FOR_LINUX` makes a testlib validator want LF on any system.
const FLAGS: [&str; 3] = ["-std=gnu++2a", "-O2", "-DFOR_LINUX"];

pub struct Compiler {
    program: PathBuf,
    identity: String,
}

impl Compiler {
    pub fn find(root: &Path) -> Result<Compiler, Error> {
        let (program, identity) =
            compiler::find(Language::Cpp, "CXX", &["c++", "g++", "clang++"], &["--version"], root)?;
        Ok(Compiler { program, identity })
    }

    pub fn compile(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        stack_kib: Option<u64>,
    ) -> Result<Compiled, Error> {
        let stack =
            stack_kib.and_then(|kib| os::stack_argument(kib, self.identity.contains("msvc")));
        let flags: Vec<String> = FLAGS
            .map(str::to_owned)
            .into_iter()
            .chain(stack.map(|it| format!("-Wl,{it}")))
            .collect();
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
        job.arguments.extend(flags.into_iter().map(Word::from));
        job.arguments.extend([
            "-MMD".into(),
            "-MF".into(),
            rules.clone().into(),
            "-MT".into(),
            "main".into(),
        ]);
        job.arguments.extend(["-I".into(), Path::new(&source.path).with_file_name("").into()]);
        job.arguments.extend([
            source.path.clone().into(),
            "-o".into(),
            program.executable.clone().into(),
        ]);
        if let Some(error) = compiler::run(toolbox, job, source, rejection)? {
            return Ok(Err(error));
        }
        let read = compiler::files_read(&fs::read_to_string(rules).unwrap_or_default());
        let needs = read.iter().map(|file| toolbox.root.join(file)).chain([source.file.clone()]);
        slot.store(&program.executable, &needs.map(Need::File).collect::<Vec<Need>>());
        Ok(Ok(program))
    }
}

/// From the first error on, as warnings may fill the screen before it.
fn rejection(stderr: &str) -> Option<CompileError> {
    let errors: Vec<&str> = stderr.lines().skip_while(|line| !line.contains("error:")).collect();
    let errors = if errors.len() > 1 { errors.join("\n") } else { stderr.trim().to_owned() };
    Some(CompileError::Rejected { errors, missing: Vec::new() })
}
