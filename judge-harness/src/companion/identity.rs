//! Compares URLs and titles, to help decide whether two web pages show the same problem.
//!
//! The URL alone is not enough. Some contests have one URL for all their problems, and some
//! problems have several URLs. The title alone is not enough either, because a site may show the
//! title in several languages.

use crate::model::Site;

const LANGUAGE_PARAMETERS: [&str; 4] = ["locale", "lang", "language", "hl"];

const MAX_LABEL_BYTES: usize = 4;

/// A simplified URL, for comparing the URLs of problems. Parts that do not identify the problem are
/// removed, such as `https://` and the page's language.
///
/// For example, `codeforces.com/contest/9/problem/C1` and
/// `codeforces.com/problemset/problem/9/c1?locale=ru` both become `codeforces/9/c1`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct UrlKey {
    text: String,
    /// Whether this URL is known to belong to exactly one problem. If this is false, the URL might
    /// be shared by all the problems of a contest.
    pub identifies_one_problem: bool,
}

impl UrlKey {
    /// Simplifies the URL of a problem's page. All pages without a URL get the same empty key.
    ///
    /// `title` is used only for a Codeforces URL that shows all the problems of a contest.
    pub fn new(url: Option<&str>, title: Option<&str>) -> UrlKey {
        let Some(url) = url else {
            return UrlKey::default();
        };

        let without_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
        let bare_url = without_scheme.trim_start_matches("www.");
        let (location, query) = bare_url.split_once('?').unwrap_or((bare_url, ""));
        let site = Site::of_url(url).name;

        if let Some(id) = problem_id(site, location, title) {
            return UrlKey {
                text: format!("{site}/{id}"),
                identifies_one_problem: true,
            };
        }

        // The URL has an unknown format, so any part of it may identify the problem. Keep nearly
        // all of it: `https://www.x.test/p/?id=1&lang=en` becomes `x.test/p?id=1`.
        let location = location.trim_end_matches('/');
        let query = without_language_parameters(query);
        UrlKey {
            text: format!("{location}?{query}"),
            identifies_one_problem: false,
        }
    }
}

fn without_language_parameters(query: &str) -> String {
    let mut kept = Vec::new();
    for parameter in query.split('&') {
        let name = parameter.split('=').next().unwrap_or(parameter);
        if !LANGUAGE_PARAMETERS.contains(&name) {
            kept.push(parameter);
        }
    }
    kept.join("&")
}

/// Extracts a problem's id from its URL, such as "abc300_a" on AtCoder. Returns `None` if the URL
/// has an unknown format. `location` is the URL without `https://` and without the query string.
fn problem_id(site: &str, location: &str, title: Option<&str>) -> Option<String> {
    let without_fragment = location.split('#').next().unwrap_or(location);
    let host_and_path = without_fragment.to_lowercase();
    let path: Vec<&str> = host_and_path
        .split('/')
        .skip(1)
        .filter(|part| !part.is_empty())
        .collect();

    match site {
        "codeforces" => codeforces_id(&path, title),
        "atcoder" => match path[..] {
            [.., "tasks", id] => Some(id.to_owned()),
            _ => None,
        },
        "kattis" => match path[..] {
            [.., "problems", id] => Some(id.to_owned()),
            _ => None,
        },
        "codechef" => match path[..] {
            [.., "problems" | "problems-old" | "submit", id] => Some(id.to_owned()),
            _ => None,
        },
        "luogu" | "dmoj" | "library-checker" => match path[..] {
            ["problem", id] => Some(id.to_owned()),
            _ => None,
        },
        _ => None,
    }
}

fn codeforces_id(path: &[&str], title: Option<&str>) -> Option<String> {
    match path {
        [.., "contest" | "gym", round, "problem", label]
        | ["problemset", "problem" | "gymproblem", round, label] => {
            Some(format!("{round}/{label}"))
        }
        // This URL shows all the problems of a contest. So the problem's label, such as "C1", must
        // be taken from the title.
        [.., "contest" | "gym", round, "problems"] => {
            let label = label_of(title?)?;
            Some(format!("{round}/{label}"))
        }
        _ => None,
    }
}

/// Returns the short label at the start of a title, in lower case. The titles "C1. Lamps" and
/// "C1 - Lamps" both have the label "c1".
fn label_of(title: &str) -> Option<String> {
    let (start, _) = title
        .split_once(['.', ':', ')'])
        .or_else(|| title.split_once(" - "))?;

    let is_label = (1..=MAX_LABEL_BYTES).contains(&start.len())
        && start.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_label.then(|| start.to_lowercase())
}

/// Returns whether two different titles may be one title in two languages, such as "A. Lamps" and
/// "A. Лампы".
///
/// The easy and the hard version of a problem can also share a URL and a sample, but they must not
/// count as translations. The titles of two versions have different labels ("C1" and "C2"), or have
/// a word in common ("Lamps (Easy)" and "Lamps (Hard)").
pub fn may_be_translation(first_title: &str, second_title: &str) -> bool {
    if let Some(first_label) = label_of(first_title)
        && let Some(second_label) = label_of(second_title)
    {
        return first_label == second_label;
    }

    let first_words = lowercase_words(first_title);
    let second_words = lowercase_words(second_title);
    let share_a_word = first_words.iter().any(|word| second_words.contains(word));
    // The titles "A" and "B" share no word, but they name two different problems.
    let are_only_labels = is_single_letter(&first_words) && is_single_letter(&second_words);

    !share_a_word && !are_only_labels
}

fn lowercase_words(title: &str) -> Vec<String> {
    title
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn is_single_letter(words: &[String]) -> bool {
    matches!(words, [word] if word.len() == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Groups of URLs. All the URLs in one group mean the same problem, if the title is "C1.
    /// Lamps".
    const URL_GROUPS: [&[&str]; 12] = [
        &[
            "https://codeforces.com/contest/9/problem/C1",
            "http://m1.codeforces.net/problemset/problem/9/c1?locale=ru",
            "https://codeforces.com/contest/9/problems",
            "https://codeforces.com/group/x/contest/9/problem/C1/",
        ],
        &["https://codeforces.com/contest/9/problem/C2"],
        &[
            "https://codeforces.com/gym/90/problem/C1",
            "https://codeforces.com/problemset/gymProblem/90/C1",
        ],
        &[
            "https://atcoder.jp/contests/a/tasks/a_1?lang=en",
            "https://atcoder.jp/contests/b/tasks/a_1",
        ],
        &[
            "https://open.kattis.com/problems/x",
            "https://open.kattis.com/contests/c/problems/x",
        ],
        &[
            "https://www.codechef.com/problems/LAMPS",
            "https://www.codechef.com/START9A/problems/LAMPS?tab=statement",
            "https://www.codechef.com/submit/LAMPS",
            "https://www.codechef.com/START9B/submit/LAMPS",
            "https://www.codechef.com/problems-old/LAMPS",
        ],
        &["https://www.codechef.com/START9A/problems/LAMPS2"],
        &[
            "https://judge.yosupo.jp/problem/aplusb",
            "https://old.yosupo.jp/problem/aplusb",
        ],
        &["https://x.test/p?id=1&lang=en", "http://www.x.test/p/?id=1"],
        &["https://x.test/p?id=2"],
        &["https://x.test/#/1"],
        &["https://x.test/#/2"],
    ];

    fn url_key(url: &str) -> UrlKey {
        UrlKey::new(Some(url), Some("C1. Lamps"))
    }

    #[test]
    fn each_group_of_urls_has_one_key_and_no_two_groups_share_one() {
        let all_urls = URL_GROUPS.concat();

        for group in URL_GROUPS {
            for url in group {
                for other_url in &all_urls {
                    assert_eq!(
                        url_key(url) == url_key(other_url),
                        group.contains(other_url),
                        "{url} and {other_url}"
                    );
                }
            }
        }
    }

    /// `problem_id` matches on site names as string literals. This test fails if a [`Site`] is
    /// renamed and `problem_id` is not updated.
    #[test]
    fn each_site_with_known_urls_has_its_name_from_the_table_of_sites() {
        for (url, text) in [
            ("codeforces.com/contest/9/problem/A", "codeforces/9/a"),
            ("atcoder.jp/contests/a/tasks/a_1", "atcoder/a_1"),
            ("open.kattis.com/problems/x", "kattis/x"),
            ("codechef.com/problems/X", "codechef/x"),
            ("luogu.com.cn/problem/P1", "luogu/p1"),
            ("dmoj.ca/problem/x", "dmoj/x"),
            ("judge.yosupo.jp/problem/x", "library-checker/x"),
        ] {
            assert_eq!(url_key(url).text, text);
        }
    }

    #[test]
    fn titles_in_two_languages_may_be_translations() {
        assert!(may_be_translation("A. Lamps", "A. Лампы"));
        assert!(may_be_translation("Lamps", "Лампы"));
    }

    #[test]
    fn versions_are_no_translations() {
        for (easy, hard) in [
            ("C1. Lamps", "C2. Lamps"),
            ("Lamps (Easy)", "Lamps (Hard)"),
            ("Lamps 1", "Lamps 2"),
            ("A", "B"),
        ] {
            assert!(!may_be_translation(easy, hard), "{easy} and {hard}");
        }
    }
}
