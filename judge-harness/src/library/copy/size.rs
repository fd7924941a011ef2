//! Measures how much code each module has in a copy, for the messages about what was copied.

use crate::library::render::Rendered;
use crate::library::tree::{Library, NodeId, ROOT};
use crate::model::Site;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The most modules that the warning about a large file names.
const MOST_MODULES_IN_WARNING: usize = 5;

/// The modules that have code in a copy, with the size of that code. `mod` lines, `use` items and
/// inner attributes do not count as code.
pub struct ModuleSizes<'a> {
    library: &'a Library,
    bytes: BTreeMap<NodeId, usize>,
}

impl<'a> ModuleSizes<'a> {
    pub fn of(library: &'a Library, copy: &Rendered) -> ModuleSizes<'a> {
        let mut bytes = BTreeMap::new();
        for (line, origin) in copy.text.lines().zip(&copy.origins) {
            let Some(origin) = origin else {
                continue;
            };
            let node = &library.nodes[origin.node];
            if node.is_code() {
                *bytes.entry(node.module).or_default() += line.len() + "\n".len();
            }
        }
        ModuleSizes { library, bytes }
    }

    /// The modules to name in a message. `lib.rs` is named only if no other module has code.
    pub fn module_titles(&self) -> Vec<String> {
        let has_one_module = self.bytes.len() == 1;
        self.bytes
            .keys()
            .filter(|&&module| module != ROOT || has_one_module)
            .map(|&module| self.library.module_title(module))
            .collect()
    }

    /// A warning that names the largest modules, if the solution's text is too large for the site.
    pub fn excess_warning(&self, site: &Site, text: &str, solution_path: &str) -> Option<String> {
        let excess = site.source_excess(text.as_bytes())?;

        let mut modules: Vec<(&NodeId, &usize)> = self.bytes.iter().collect();
        modules.sort_by_key(|&(_, bytes)| Reverse(bytes));
        let largest: Vec<String> = modules
            .into_iter()
            .take(MOST_MODULES_IN_WARNING)
            .map(|(&module, bytes)| format!("{} ({bytes})", self.library.module_title(module)))
            .collect();

        Some(format!(
            "{solution_path} is still {excess} too large for {}; the largest modules, in bytes: {}",
            site.name,
            largest.join(", ")
        ))
    }
}
