//! What each online judge does with a submission. docs/sites.md gives the sources.

use crate::text::compare::Mode;
use crate::text::names;
use anyhow::{Result, bail};

#[derive(Debug, PartialEq)]
pub struct Site {
    pub name: &'static str,
    /// Problem pages live on these domains or below them.
    domains: &'static [&'static str],
    /// The version of rustc, where known.
    pub compiler: Option<&'static str>,
    /// The first is for a manifest that names none of them.
    pub editions: &'static [&'static str],
    /// Empty where the site does not optimise.
    pub optimisation: &'static [&'static str],
    pub cfg: Option<&'static str>,
    /// In the environment of a run.
    pub variable: Option<(&'static str, &'static str)>,
    pub is_on_windows: bool,
    /// Where unknown, the memory limit applies.
    pub stack_kib: Option<u64>,
    pub source_limit: Option<SourceLimit>,
    pub output_limit_kib: u64,
    /// What one "MB" in Competitive Companion's JSON stands for.
    pub kib_per_page_unit: u64,
    pub crlf_input: bool,
    pub mode: Mode,
    pub ignore_case: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SourceLimit {
    Bytes(usize),
    Characters(usize),
}

pub const OTHER: Site = Site {
    name: "other",
    domains: &[],
    compiler: None,
    editions: &["2021", "2024", "2018", "2015"],
    optimisation: &["-O"],
    cfg: None,
    variable: None,
    is_on_windows: false,
    stack_kib: None,
    source_limit: None,
    output_limit_kib: crate::process::OUTPUT_LIMIT >> 10,
    kib_per_page_unit: 1024,
    crlf_input: false,
    mode: Mode::Tokens,
    ignore_case: false,
};

pub static SITES: [Site; 13] = [
    Site {
        name: "newton-school",
        domains: &["newtonschool.co"],
        compiler: Some("1.83.0"),
        editions: &["2015"],
        optimisation: &[],
        stack_kib: Some(64_000),
        kib_per_page_unit: 1000,
        mode: Mode::Lines,
        ..OTHER
    },
    Site {
        name: "codeforces",
        domains: &[
            "codeforces.com",
            "codeforces.net",
            "codeforces.ml",
            "codeforc.es",
        ],
        compiler: Some("1.89.0"),
        editions: &["2021", "2024"],
        cfg: Some("ONLINE_JUDGE"),
        is_on_windows: true,
        stack_kib: Some(256 * 1024),
        // "64 KB" has two readings, and only the smaller cannot pass falsely.
        source_limit: Some(SourceLimit::Bytes(64_000)),
        crlf_input: true,
        ..OTHER
    },
    Site {
        name: "atcoder",
        domains: &["atcoder.jp"],
        compiler: Some("1.89.0"),
        editions: &["2024"],
        optimisation: &["-Copt-level=3"],
        cfg: Some("atcoder"),
        source_limit: Some(SourceLimit::Bytes(512 * 1024)),
        ..OTHER
    },
    Site {
        name: "kattis",
        domains: &["kattis.com"],
        editions: &["2021"],
        optimisation: &["-Copt-level=3"],
        source_limit: Some(SourceLimit::Bytes(128 * 1024)),
        output_limit_kib: 8 * 1024,
        ignore_case: true,
        ..OTHER
    },
    Site {
        name: "library-checker",
        domains: &["judge.yosupo.jp"],
        compiler: Some("1.94.1"),
        editions: &["2024"],
        optimisation: &["-Copt-level=3"],
        source_limit: Some(SourceLimit::Bytes(1 << 20)),
        ..OTHER
    },
    Site {
        name: "luogu",
        domains: &["luogu.com.cn", "luogu.com"],
        editions: &["2024"],
        optimisation: &["-Copt-level=2"],
        variable: Some(("ONLINE_JUDGE", "luogu")),
        crlf_input: true,
        mode: Mode::Lines,
        ..OTHER
    },
    Site {
        name: "dmoj",
        domains: &["dmoj.ca"],
        editions: &["2021"],
        optimisation: &["-Copt-level=3"],
        source_limit: Some(SourceLimit::Characters(65_536)),
        output_limit_kib: 24 * 1024,
        mode: Mode::Lines,
        ..OTHER
    },
    Site {
        name: "qoj",
        domains: &["qoj.ac"],
        compiler: Some("1.84.0"),
        editions: &["2021"],
        optimisation: &["-Copt-level=3"],
        ..OTHER
    },
    Site {
        name: "yukicoder",
        domains: &["yukicoder.me"],
        compiler: Some("1.92.0"),
        editions: &["2024"],
        ..OTHER
    },
    Site {
        name: "codechef",
        domains: &["codechef.com"],
        editions: &["2024"],
        ..OTHER
    },
    Site {
        name: "aoj",
        domains: &["u-aizu.ac.jp"],
        editions: &["2018"],
        ..OTHER
    },
    Site {
        name: "cses",
        domains: &["cses.fi"],
        editions: &["2018"],
        ..OTHER
    },
    OTHER,
];

impl Site {
    pub fn named(name: &str) -> Result<&'static Site> {
        if let Some(site) = SITES.iter().find(|site| site.name == name) {
            return Ok(site);
        }
        let known: Vec<&str> = SITES.iter().map(|site| site.name).collect();
        match names::nearest(name, &known) {
            Some(meant) => bail!("unknown site {name:?}; did you mean {meant:?}?"),
            None => bail!("unknown site {name:?}; use one of {}", known.join(", ")),
        }
    }

    /// A source's size as the site counts it, the most that it takes, and their unit.
    pub fn measure(&self, code: &[u8]) -> (usize, Option<usize>, &'static str) {
        match self.source_limit {
            Some(SourceLimit::Characters(most)) => (
                String::from_utf8_lossy(code).chars().count(),
                Some(most),
                "characters",
            ),
            Some(SourceLimit::Bytes(most)) => (code.len(), Some(most), "bytes"),
            None => (code.len(), None, "bytes"),
        }
    }

    /// Such as "12 bytes", if a source is too large.
    pub fn source_excess(&self, code: &[u8]) -> Option<String> {
        let (size, most, unit) = self.measure(code);
        most.filter(|&most| size > most)
            .map(|most| format!("{} {unit}", size - most))
    }

    pub fn of_url(url: &str) -> &'static Site {
        let address = url.split_once("://").map_or(url, |(_, rest)| rest);
        let host = address.split(['/', ':', '?', '#']).next().unwrap_or("");
        let host = format!(".{}", host.to_ascii_lowercase());
        let hosts = |domain: &&str| host.ends_with(&format!(".{domain}"));
        let found = SITES.iter().find(|site| site.domains.iter().any(hosts));
        found.unwrap_or(&OTHER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_names_its_site_by_host_alone() {
        for (url, site) in [
            ("https://codeforces.com/gym/1/problem/A", "codeforces"),
            ("http://M1.Codeforces.com:80/x", "codeforces"),
            ("https://open.kattis.com/problems/x", "kattis"),
            ("atcoder.jp/contests/x", "atcoder"),
            ("https://my.newtonschool.co/playground", "newton-school"),
            ("https://mirror.codeforces.net/contest/1", "codeforces"),
            ("https://codeforc.es/contest/1", "codeforces"),
            ("https://judge.yosupo.jp/problem/aplusb", "library-checker"),
            ("https://www.luogu.com.cn/problem/P1001", "luogu"),
            ("https://dmoj.ca/problem/aplusb", "dmoj"),
            ("https://contest.qoj.ac/contest/1/problem/2", "qoj"),
            ("https://yukicoder.me/problems/no/1", "yukicoder"),
            ("https://www.codechef.com/problems/TEST", "codechef"),
            ("https://onlinejudge.u-aizu.ac.jp/problems/0001", "aoj"),
            ("https://cses.fi/problemset/task/1068", "cses"),
            ("https://notcodeforces.com/", "other"),
            ("https://example.org/codeforces.com", "other"),
            ("", "other"),
        ] {
            assert_eq!(Site::of_url(url).name, site, "{url}");
        }
    }
}
