//! Finds the problem that a case belongs to, from the case's id.
//!
//! If the text before the first dot is a problem's name, the case belongs to that problem.
//! Otherwise a problem's name may end at any `_`, `-` or space before the first dot.
//!
//! So an id can be ambiguous. Suppose that the problems are `a` and `a_b`. The id `a_b.1` can only
//! be case `1` of `a_b`. But the id `a_b_1` can be case `b_1` of `a`, or case `1` of `a_b`.

use super::SEPARATORS;
use crate::text::names;
use std::collections::HashMap;

/// The names of the problems that a case can belong to.
pub struct Owners<'a> {
    /// Several problems can share a key. For example, `A` and `a` both have the key `a`.
    by_lowercase_name: HashMap<String, Vec<&'a str>>,
}

/// One way to split an id into a problem's name and a case's name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IdSplit<'a, 'id> {
    pub problem: &'a str,
    pub case_name: &'id str,
}

impl<'a> Owners<'a> {
    pub fn new(problems: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_lowercase_name: HashMap<String, Vec<&str>> = HashMap::new();
        for problem in problems {
            let key = problem.to_lowercase();
            by_lowercase_name.entry(key).or_default().push(problem);
        }
        Owners { by_lowercase_name }
    }

    pub fn all(&self) -> Vec<String> {
        let problems = self.by_lowercase_name.values().flatten();
        let mut names: Vec<String> = problems.map(|&name| name.to_owned()).collect();
        names.sort_unstable();
        names
    }

    /// Shorter problem names come first.
    pub fn possible_splits<'id>(&self, id: &'id str) -> Vec<IdSplit<'a, 'id>> {
        let first_dot = id.find('.').unwrap_or(id.len());

        let splits_at_dot = self.splits_at(id, first_dot);
        if !splits_at_dot.is_empty() {
            return splits_at_dot;
        }

        // The text before the first dot is not a problem's name, so try each other separator. For
        // `a_b_1`, this tries the names `a` and `a_b`.
        id[..first_dot]
            .match_indices(SEPARATORS)
            .flat_map(|(separator, _)| self.splits_at(id, separator))
            .collect()
    }

    /// If `id` does not start with a problem's name, the user may have mistyped the name. Then the
    /// problem with the most similar name is returned, if there is one.
    pub fn likely_problems(&self, id: &str) -> Vec<String> {
        let splits = self.possible_splits(id);
        if !splits.is_empty() {
            return splits
                .iter()
                .map(|split| split.problem.to_owned())
                .collect();
        }

        let before_dot = id.split('.').next().unwrap_or(id);
        names::nearest(before_dot, self.all()).into_iter().collect()
    }

    /// Splits `id` at the byte index `separator`, if the text before that index is a problem's
    /// name. For example, `sum_1` at index 3 gives case `1` of `sum`.
    ///
    /// There are several results only if the names of problems differ just in upper and lower case.
    fn splits_at<'id>(&self, id: &'id str, separator: usize) -> Vec<IdSplit<'a, 'id>> {
        // A file such as `sum.in` has no case name after the problem's name. The case is then
        // called `sum` too.
        let case_name = match id.get(separator + 1..) {
            Some(rest) if !rest.is_empty() => rest,
            _ => id,
        };

        self.problems_named(&id[..separator])
            .into_iter()
            .map(|problem| IdSplit { problem, case_name })
            .collect()
    }

    /// Returns the problem that is called exactly `name`. If there is no such problem, returns all
    /// problems that match `name` when upper and lower case are treated as equal.
    fn problems_named(&self, name: &str) -> Vec<&'a str> {
        let Some(same_ignoring_case) = self.by_lowercase_name.get(&name.to_lowercase()) else {
            return Vec::new();
        };

        match same_ignoring_case.iter().find(|&&problem| problem == name) {
            Some(&exact) => vec![exact],
            None => same_ignoring_case.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn split<'a>(problem: &'a str, case_name: &'a str) -> IdSplit<'a, 'a> {
        IdSplit { problem, case_name }
    }

    fn is_loose_id_of(problem: &str, id: &str) -> bool {
        id.strip_prefix(problem)
            .is_some_and(|rest| rest.starts_with(['_', '-']))
    }

    #[test]
    fn a_file_name_fits_the_problems_it_starts_with() {
        let owners = Owners::new(["a", "a_b", "jar"]);

        for (id, expected) in [
            ("a.x.y", vec![split("a", "x.y")]),
            ("a_b.x", vec![split("a_b", "x")]),
            ("a_b_1", vec![split("a", "b_1"), split("a_b", "1")]),
            ("JAR-1", vec![split("jar", "1")]),
            ("jar copy", vec![split("jar", "copy")]),
            ("jar", vec![split("jar", "jar")]),
            ("jars.1", vec![]),
            ("x.jar", vec![]),
        ] {
            assert_eq!(owners.possible_splits(id), expected, "{id}");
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
                prop_assert_eq!(owners.possible_splits(&id), [split(problem, &name)]);
            }
        }

        #[test]
        fn the_loose_forms_find_every_problem_that_fits(
            problems in prop::collection::btree_set("a[ab_-]{0,3}", 1..6),
            id in "a[ab_-]{0,4}[_-][0-9語]",
        ) {
            let owners = Owners::new(problems.iter().map(String::as_str));
            let expected: Vec<&String> = problems
                .iter()
                .filter(|problem| is_loose_id_of(problem, &id))
                .collect();

            let splits = owners.possible_splits(&id);
            let found: Vec<&str> = splits.iter().map(|split| split.problem).collect();

            prop_assert_eq!(found, expected);
        }
    }
}
