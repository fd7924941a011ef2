//! Finds the problem that a case belongs to. This uses the case's *id*, which is its file name
//! without the extension.
//!
//! If the text before the first dot is a problem's name, the case belongs to that problem.
//! Otherwise a problem's name may end at any `_`, `-` or space before the first dot.
//!
//! A *reading* is one way to split an id. Suppose that the problems are `a` and `a_b`. The id
//! `a_b.1` has one reading: case `1` of `a_b`. The id `a_b_1` has two readings: case `b_1` of `a`,
//! and case `1` of `a_b`.

use crate::text::names;
use std::collections::HashMap;

/// The characters that can replace the dot between a problem's name and a case's name in a file
/// name, as in `sum_1.in`.
const LOOSE_SEPARATORS: [char; 3] = ['_', '-', ' '];

/// The names of the problems that a case can belong to.
pub struct Owners<'a> {
    /// The problems' names, under their lower-case form. `A` and `a` are both under the key `a`.
    by_lowercase_name: HashMap<String, Vec<&'a str>>,
}

/// One way to split a file name into a problem's name and a case's name. For example, `a_b_1.in`
/// can be case `b_1` of the problem `a`, or case `1` of the problem `a_b`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reading<'a, 'id> {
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

    /// Returns the names of all problems, sorted.
    pub fn all(&self) -> Vec<String> {
        let problems = self.by_lowercase_name.values().flatten();
        let mut names: Vec<String> = problems.map(|&name| name.to_owned()).collect();
        names.sort_unstable();
        names
    }

    /// Returns every way to split `id` into the name of an existing problem and the name of a case.
    /// `id` is a file name without its extension. Shorter problem names come first.
    pub fn readings<'id>(&self, id: &'id str) -> Vec<Reading<'a, 'id>> {
        let first_dot = id.find('.').unwrap_or(id.len());

        let dotted_readings = self.readings_split_at(id, first_dot);
        if !dotted_readings.is_empty() {
            return dotted_readings;
        }

        id[..first_dot]
            .match_indices(LOOSE_SEPARATORS)
            .flat_map(|(separator, _)| self.readings_split_at(id, separator))
            .collect()
    }

    /// Returns the problems that a file may belong to. `id` is its name without the extension.
    ///
    /// If `id` starts with no problem's name, this looks for a problem with a similar name, because
    /// the user may have mistyped it.
    pub fn suspects(&self, id: &str) -> Vec<String> {
        let readings = self.readings(id);
        if !readings.is_empty() {
            return readings
                .iter()
                .map(|reading| reading.problem.to_owned())
                .collect();
        }

        let before_dot = id.split('.').next().unwrap_or(id);
        names::nearest(before_dot, self.all()).into_iter().collect()
    }

    /// Splits `id` at the byte index `separator`. Returns one [`Reading`] for each problem whose
    /// name is the text before that index.
    fn readings_split_at<'id>(&self, id: &'id str, separator: usize) -> Vec<Reading<'a, 'id>> {
        // A file such as `sum.in` has no case name after the problem's name. The case is then
        // called `sum` too.
        let case_name = match id.get(separator + 1..) {
            Some(rest) if !rest.is_empty() => rest,
            _ => id,
        };

        self.problems_named(&id[..separator])
            .into_iter()
            .map(|problem| Reading { problem, case_name })
            .collect()
    }

    /// Returns the problem that is called exactly `name`. If there is no such problem, returns all
    /// problems that match `name` when upper and lower case are treated as equal.
    fn problems_named(&self, name: &str) -> Vec<&'a str> {
        let Some(alike) = self.by_lowercase_name.get(&name.to_lowercase()) else {
            return Vec::new();
        };

        match alike.iter().find(|&&problem| problem == name) {
            Some(&exact) => vec![exact],
            None => alike.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn reading<'a>(problem: &'a str, case_name: &'a str) -> Reading<'a, 'a> {
        Reading { problem, case_name }
    }

    fn is_loose_id_of(problem: &str, id: &str) -> bool {
        id.strip_prefix(problem)
            .is_some_and(|rest| rest.starts_with(['_', '-']))
    }

    #[test]
    fn a_file_name_fits_the_problems_it_starts_with() {
        let owners = Owners::new(["a", "a_b", "jar"]);

        for (id, expected) in [
            ("a.x.y", vec![reading("a", "x.y")]),
            ("a_b.x", vec![reading("a_b", "x")]),
            ("a_b_1", vec![reading("a", "b_1"), reading("a_b", "1")]),
            ("JAR-1", vec![reading("jar", "1")]),
            ("jar copy", vec![reading("jar", "copy")]),
            ("jar", vec![reading("jar", "jar")]),
            ("jars.1", vec![]),
            ("x.jar", vec![]),
        ] {
            assert_eq!(owners.readings(id), expected, "{id}");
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
                prop_assert_eq!(owners.readings(&id), [reading(problem, &name)]);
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

            let readings = owners.readings(&id);
            let found: Vec<&str> = readings.iter().map(|reading| reading.problem).collect();

            prop_assert_eq!(found, expected);
        }
    }
}
