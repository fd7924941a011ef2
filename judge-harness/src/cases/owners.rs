//! Tells from a file's name which problem it is for.

use crate::text::names;
use std::collections::HashMap;

/// The problems' names, for telling whose a file is.
pub struct Owners<'a>(HashMap<String, Vec<&'a str>>);

impl<'a> Owners<'a> {
    pub fn new(problems: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_lowercase: HashMap<String, Vec<&str>> = HashMap::new();
        for problem in problems {
            by_lowercase.entry(problem.to_lowercase()).or_default().push(problem);
        }
        Owners(by_lowercase)
    }

    pub fn all(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.0.values().flatten().map(|&name| name.to_owned()).collect();
        names.sort_unstable();
        names
    }

    fn called(&self, prefix: &str) -> Vec<&'a str> {
        let alike = self.0.get(&prefix.to_lowercase()).cloned().unwrap_or_default();
        alike.iter().find(|&&name| name == prefix).map_or(alike.clone(), |&name| vec![name])
    }

    /// Each problem that fits `id`, with the case name that leaves.
    pub fn fitting<'id>(&self, id: &'id str) -> Vec<(&'a str, &'id str)> {
        let split_at = |end: usize| {
            let name = id.get(end + 1..).filter(|name| !name.is_empty()).unwrap_or(id);
            self.called(&id[..end]).into_iter().map(move |problem| (problem, name))
        };
        let dot = id.find('.').unwrap_or(id.len());
        let canonical: Vec<(&str, &str)> = split_at(dot).collect();
        if !canonical.is_empty() {
            return canonical;
        }
        id[..dot].match_indices(['_', '-', ' ']).flat_map(|(end, _)| split_at(end)).collect()
    }

    /// The problems that fit `id`, or else one whose name it seems to misspell or run on from.
    pub fn suspects(&self, id: &str) -> Vec<String> {
        let fitting = self.fitting(id);
        if !fitting.is_empty() {
            return fitting.into_iter().map(|(problem, _)| problem.to_owned()).collect();
        }
        let start = id.split('.').next().unwrap_or(id);
        names::nearest(start, self.all()).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_file_name_fits_the_problems_it_starts_with() {
        let owners = Owners::new(["a", "a_b", "jar"]);
        for (id, fits) in [
            ("a.x.y", vec![("a", "x.y")]),
            ("a_b.x", vec![("a_b", "x")]),
            ("a_b_1", vec![("a", "b_1"), ("a_b", "1")]),
            ("JAR-1", vec![("jar", "1")]),
            ("jar copy", vec![("jar", "copy")]),
            ("jar", vec![("jar", "jar")]),
            ("jars.1", vec![]),
            ("x.jar", vec![]),
        ] {
            assert_eq!(owners.fitting(id), fits, "{id}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_dotted_form_always_finds_its_own_problem(
            problems in prop::collection::btree_set("[aA][ab_-]{0,3}", 1..6),
            name in "[ab._ é語-]{1,6}",
        ) {
            let owners = Owners::new(problems.iter().map(String::as_str));
            for problem in &problems {
                let id = format!("{problem}.{name}");
                prop_assert_eq!(owners.fitting(&id), [(problem.as_str(), name.as_str())]);
            }
        }

        #[test]
        fn the_loose_forms_find_every_problem_that_fits(
            problems in prop::collection::btree_set("a[ab_-]{0,3}", 1..6),
            id in "a[ab_-]{0,4}[_-][0-9語]",
        ) {
            let owners = Owners::new(problems.iter().map(String::as_str));
            let fits = |problem: &&String| id.strip_prefix(*problem).is_some_and(|rest| rest.starts_with(['_', '-']));
            let found: Vec<_> = owners.fitting(&id).into_iter().map(|(problem, _)| problem).collect();
            prop_assert_eq!(found, problems.iter().filter(fits).collect::<Vec<_>>());
        }
    }
}
