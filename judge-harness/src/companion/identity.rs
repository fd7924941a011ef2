//! Tells whether two pages are one problem.
//!
//! The URL alone does not: some contests have one page for all their problems, and some problems
//! have several addresses. Nor does the title, which changes with the site's language.

use crate::model::Site;

/// A URL without what does not tell problems apart.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Address {
    text: String,
    /// Whether it is known to name a single problem.
    pub is_one_problem: bool,
}

impl Address {
    pub fn new(url: Option<&str>, title: Option<&str>) -> Address {
        let Some(url) = url else {
            return Address::default();
        };
        let bare = url
            .split_once("://")
            .map_or(url, |(_, rest)| rest)
            .trim_start_matches("www.");
        let (place, query) = bare.split_once('?').unwrap_or((bare, ""));
        let path = place.split('#').next().unwrap_or(place).to_lowercase();
        let parts: Vec<&str> = path
            .split('/')
            .skip(1)
            .filter(|part| !part.is_empty())
            .collect();
        let (site, label) = (Site::of_url(url).name, title.and_then(label));
        let id = match (site, &parts[..]) {
            ("codeforces", [.., "contest" | "gym", round, "problem", index])
            | ("codeforces", ["problemset", "problem" | "gymproblem", round, index]) => {
                Some(format!("{round}/{index}"))
            }
            ("codeforces", [.., "contest" | "gym", round, "problems"]) => {
                label.map(|index| format!("{round}/{index}"))
            }
            ("atcoder", [.., "tasks", task]) | ("kattis", [.., "problems", task]) => {
                Some((*task).to_owned())
            }
            ("luogu" | "dmoj" | "library-checker", ["problem", task]) => Some((*task).to_owned()),
            _ => None,
        };
        let is_language = |pair: &&str| {
            matches!(
                pair.split('=').next(),
                Some("locale" | "lang" | "language" | "hl")
            )
        };
        let query: Vec<&str> = query.split('&').filter(|pair| !is_language(pair)).collect();
        match id {
            Some(id) => Address {
                text: format!("{site}/{id}"),
                is_one_problem: true,
            },
            None => Address {
                text: format!("{}?{}", place.trim_end_matches('/'), query.join("&")),
                is_one_problem: false,
            },
        }
    }
}

/// The "c1" of "C1. Lamps" or "C1 - Lamps".
fn label(title: &str) -> Option<String> {
    let (first, _) = title
        .split_once(['.', ':', ')'])
        .or_else(|| title.split_once(" - "))?;
    let is_label =
        (1..=4).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_label.then(|| first.to_lowercase())
}

/// Whether two titles of one page with one sample are one title in two languages. An easy and a
/// hard version differ in their labels, or else share a word.
pub fn may_be_translation(a: &str, b: &str) -> bool {
    if let Some((a, b)) = label(a).zip(label(b)) {
        return a == b;
    }
    let words = |title: &str| -> Vec<String> {
        let words = title
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let (a, b) = (words(a), words(b));
    let is_bare_label = |words: &[String]| matches!(words, [word] if word.len() == 1);
    !(a.iter().any(|word| b.contains(word)) || is_bare_label(&a) && is_bare_label(&b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_group_of_urls_is_one_address_and_no_two_groups_are() {
        let groups = [
            "https://codeforces.com/contest/9/problem/C1 http://m1.codeforces.net/problemset/problem/9/c1?locale=ru \
             https://codeforces.com/contest/9/problems https://codeforces.com/group/x/contest/9/problem/C1/",
            "https://codeforces.com/contest/9/problem/C2",
            "https://codeforces.com/gym/90/problem/C1 https://codeforces.com/problemset/gymProblem/90/C1",
            "https://atcoder.jp/contests/a/tasks/a_1?lang=en https://atcoder.jp/contests/b/tasks/a_1",
            "https://open.kattis.com/problems/x https://open.kattis.com/contests/c/problems/x",
            "https://x.test/p?id=1&lang=en http://www.x.test/p/?id=1",
            "https://x.test/p?id=2",
            "https://x.test/#/1",
            "https://x.test/#/2",
        ];
        let urls = || {
            groups
                .iter()
                .flat_map(|group| group.split_whitespace().map(move |url| (group, url)))
        };
        let address = |url| Address::new(Some(url), Some("C1. Lamps"));
        for ((group, a), (other, b)) in urls().flat_map(|a| urls().map(move |b| (a, b))) {
            assert_eq!(address(a) == address(b), group == other, "{a} and {b}");
        }
    }

    #[test]
    fn versions_are_no_translations() {
        assert!(may_be_translation("A. Lamps", "A. Лампы") && may_be_translation("Lamps", "Лампы"));
        for (a, b) in [
            ("C1. Lamps", "C2. Lamps"),
            ("Lamps (Easy)", "Lamps (Hard)"),
            ("Lamps 1", "Lamps 2"),
            ("A", "B"),
        ] {
            assert!(!may_be_translation(a, b), "{a} and {b}");
        }
    }
}
