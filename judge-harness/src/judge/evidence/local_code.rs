//! Finds code that a solution runs only on the user's computer, such as debug prints under
//! `#[cfg(not(ONLINE_JUDGE))]`.

use crate::cases::Case;
use crate::judge::Judge;
use crate::language::Language;
use crate::model::Note;

/// A line of code that tests a flag such as `ONLINE_JUDGE` contains one of these texts.
const TESTS_OF_A_FLAG: [&str; 4] = ["not(", "cfg!(", "#if", "env"];

impl Judge {
    /// Returns a note with the command that shows the solution's debug prints for `case`, if the
    /// site's flag turns off some of the solution's code.
    pub fn note_on_local_code(&self, case: &Case) -> Option<Note> {
        let site = self.problem.site;
        let mut flags = match self.solution.source.language {
            Language::Rust => Vec::from_iter(site.cfg),
            Language::Cpp => site.defines.to_vec(),
            Language::Python => Vec::new(),
        };
        flags.extend(site.variable.map(|(name, _)| name));

        // The copy of the library is searched too, because it may have the user's debug macro.
        let source = String::from_utf8_lossy(&self.solution.source.code);
        let flag = source
            .lines()
            .map(|line| line.split("//").next().unwrap_or(""))
            .filter(|code| TESTS_OF_A_FLAG.iter().any(|test| code.contains(test)))
            .find_map(|code| flags.iter().find(|flag| code.contains(**flag)))?;

        Some(Note::LocalCodeDidNotRun {
            flag,
            case_id: case.id.clone(),
            input: case.input.to_string(),
        })
    }
}
