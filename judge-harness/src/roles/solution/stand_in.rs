//! Lets all solutions that are still the unchanged template share one build.
//!
//! These solutions differ only in their path and in comments such as `// Source: URL`. So a
//! *stand-in* is compiled in their place: the same code without those comments, under a path such
//! as `template-5f3a….rs`. Equal solutions have the same stand-in, which the build cache then
//! compiles only once. Every line keeps its number, and the real path is put back into stderr.

use super::{Build, Solution};
use crate::language::{Compiled, Source};
use crate::os;
use crate::workspace::template;
use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

impl Solution {
    /// Compiles the stand-in if that is possible, and otherwise the solution itself.
    pub(super) fn compile_shared_or_own(&self, build: Build) -> Result<Compiled> {
        let options = self.options(build);

        // The real file is compiled in three cases. The site's build must prove that this file
        // compiles. The local build writes stderr to the terminal, where the stand-in's path cannot
        // be replaced. And a compile error must quote the real file.
        if !matches!(build, Build::Site | Build::Local)
            && let Some(stand_in) = self.stand_in()
            && let Ok(program) = self.toolbox.build(stand_in, &options)?
        {
            return Ok(Ok(program));
        }
        self.toolbox.build(&self.source, &options)
    }

    pub(in crate::roles) fn restore_own_path(&self, stderr: &mut String) {
        if let Some(stand_in) = self.stand_in() {
            *stderr = stderr.replace(&stand_in.path, &self.source.path);
        }
    }

    /// Returns `None` if the user has changed the solution since it was made from the template.
    pub fn stand_in(&self) -> Option<&Source> {
        self.stand_in.get_or_init(|| self.make_stand_in()).as_ref()
    }

    fn make_stand_in(&self) -> Option<Source> {
        if !template::is_untouched(&self.problem, &self.source.code) {
            return None;
        }
        let code = template::with_blank_header(str::from_utf8(&self.source.code).ok()?);

        // The cache keeps one executable for each path, so different builds need different paths.
        let options = self.options(Build::Checked);
        let linked_stack_kib = os::is_stack_linked().then_some(options.stack_kib);
        let inputs = format!("{:?}{code}", (options.flags(), linked_stack_kib));

        Some(Source {
            path: format!("template-{:016x}.rs", xxh3_64(inputs.as_bytes())),
            code: code.into_bytes(),
            ..self.source.clone()
        })
    }
}
