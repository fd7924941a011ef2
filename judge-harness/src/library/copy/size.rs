//! Measures how many bytes of each library module were copied into a solution, for use in messages.

use crate::library::render::Rendered;
use crate::library::tree::{Library, NodeId, ROOT};
use crate::model::Site;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_MODULES_IN_WARNING: usize = 5;

/// The number of bytes of code that were copied into a solution from each library module. `mod`
/// lines, `use` items and inner attributes are not counted.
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

    /// Returns the names of the copied modules, for a message. `lib.rs` is listed only if no code
    /// was copied from any other module.
    pub fn module_titles(&self) -> Vec<String> {
        let has_one_module = self.bytes.len() == 1;
        self.bytes
            .keys()
            .filter(|&&module| module != ROOT || has_one_module)
            .map(|&module| self.library.module_title(module))
            .collect()
    }

    pub fn excess_warning(&self, site: &Site, text: &str, solution_path: &str) -> Option<String> {
        let excess = site.source_excess(text.as_bytes())?;

        let mut modules: Vec<(&NodeId, &usize)> = self.bytes.iter().collect();
        modules.sort_by_key(|&(_, bytes)| Reverse(bytes));
        let largest: Vec<String> = modules
            .into_iter()
            .take(MAX_MODULES_IN_WARNING)
            .map(|(&module, bytes)| format!("{} ({bytes})", self.library.module_title(module)))
            .collect();

        Some(format!(
            "{solution_path} is still {excess} too large for {}; \
             use fewer or smaller library modules; the largest modules, in bytes: {}",
            site.name,
            largest.join(", ")
        ))
    }
}
