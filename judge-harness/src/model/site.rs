//! The rules of each known site. `docs/sites.md` lists the sources of these facts.

use crate::text::compare::Mode;
use crate::text::names;
use anyhow::{Result, bail};

/// A *site* is an online judge. This type says how it builds, runs and checks a solution.
#[derive(Debug, PartialEq)]
pub struct Site {
    /// The value of the `site` setting, such as `codeforces`.
    pub name: &'static str,
    /// The domains of the site's problem pages, such as `atcoder.jp`. Their subdomains also match.
    domains: &'static [&'static str],
    /// The version of rustc that the site uses, if that version is known.
    pub compiler: Option<&'static str>,
    /// The Rust editions that the site offers. A new problem gets the first edition.
    pub editions: &'static [&'static str],
    /// The Rust edition to use if a problem's `Cargo.toml` sets none of `editions`. `None` means
    /// the first of `editions`. For example, CSES gives edition 2021 to a new problem, while a
    /// problem that sets no edition is built as 2018.
    fallback_edition: Option<&'static str>,
    /// The optimisation flags that the site passes to rustc. The list is empty if the site does not
    /// optimise.
    pub optimisation: &'static [&'static str],
    /// The name that the site defines with `--cfg` when it builds a Rust solution.
    pub cfg: Option<&'static str>,
    /// The names that the site defines with `-D` when it builds a C++ solution.
    pub defines: &'static [&'static str],
    /// The name and the value of an environment variable that the site sets for each run.
    pub variable: Option<(&'static str, &'static str)>,
    pub is_on_windows: bool,
    pub allows_threads: bool,
    pub counted_memory: Memory,
    /// The stack size that the site gives to a solution. `None` means that it is unknown, and the
    /// problem's memory limit is then used.
    pub stack_kib: Option<u64>,
    pub source_limit: Option<SourceLimit>,
    pub output_limit_kib: u64,
    /// The number of KiB that "1 MB" means on the problem pages of this site: 1024 or 1000. `judge
    /// import` uses the number to convert a memory limit to KiB.
    pub kib_per_page_unit: u64,
    /// Whether the lines of the site's inputs may end with CRLF.
    pub crlf_input: bool,
    /// How the site compares outputs. A problem's `compare` setting overrides this.
    pub mode: Mode,
    pub ignore_case: bool,
}

/// The size of the largest source file that a site accepts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SourceLimit {
    Bytes(usize),
    /// Each line end counts as two characters, because a browser sends it as CR LF.
    Characters(usize),
}

/// The memory that counts against a site's memory limit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Memory {
    /// Only the pages that the solution has touched count.
    Used,
    /// Allocations and static arrays count in full. Only the used part of a stack counts.
    Committed,
    /// Allocations, static arrays and the stacks of threads count in full.
    Allocated,
}

/// The rules for an unknown site. They are also the defaults for the known sites.
pub const OTHER: Site = Site {
    name: "other",
    domains: &[],
    compiler: None,
    editions: &["2021", "2024", "2018", "2015"],
    fallback_edition: None,
    optimisation: &["-O"],
    cfg: None,
    defines: &[],
    variable: None,
    is_on_windows: false,
    allows_threads: true,
    counted_memory: Memory::Used,
    stack_kib: None,
    source_limit: None,
    output_limit_kib: crate::process::OUTPUT_LIMIT / 1024,
    kib_per_page_unit: 1024,
    crlf_input: false,
    mode: Mode::Tokens,
    ignore_case: false,
};

static SITES: [Site; 13] = [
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
        defines: &["ONLINE_JUDGE"],
        is_on_windows: true,
        counted_memory: Memory::Committed,
        stack_kib: Some(256 * 1024),
        // The site's limit of "64 KB" may mean 64,000 or 65,536 bytes. The smaller value is used,
        // so that `judge` never accepts a file that the site would reject.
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
        defines: &["ONLINE_JUDGE", "ATCODER"],
        source_limit: Some(SourceLimit::Bytes(512 * 1024)),
        ..OTHER
    },
    Site {
        name: "kattis",
        domains: &["kattis.com"],
        editions: &["2021"],
        optimisation: &["-Copt-level=3"],
        counted_memory: Memory::Allocated,
        source_limit: Some(SourceLimit::Bytes(128 * 1024)),
        output_limit_kib: 8 * 1024,
        ignore_case: true,
        ..OTHER
    },
    Site {
        name: "library-checker",
        domains: &["judge.yosupo.jp", "old.yosupo.jp"],
        compiler: Some("1.94.1"),
        editions: &["2024"],
        optimisation: &["-Copt-level=3"],
        source_limit: Some(SourceLimit::Bytes(1024 * 1024)),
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
        defines: &["ONLINE_JUDGE"],
        allows_threads: false,
        counted_memory: Memory::Allocated,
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
        compiler: Some("1.75.0"),
        editions: &["2021", "2018"],
        fallback_edition: Some("2018"),
        optimisation: &["-Copt-level=3"],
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

    pub fn of_url(url: &str) -> &'static Site {
        let host = host_of(url);
        let site = SITES.iter().find(|site| site.has_host(&host));
        site.unwrap_or(&OTHER)
    }

    /// Returns the Rust edition to write in the `Cargo.toml` of a new problem.
    pub fn default_edition(&self) -> &'static str {
        self.editions[0]
    }

    pub fn fallback_edition(&self) -> &'static str {
        self.fallback_edition.unwrap_or(self.default_edition())
    }

    /// Returns the size of the source file `code`, the largest size that the site accepts, and the
    /// unit of both numbers ("bytes" or "characters").
    pub fn measure(&self, code: &[u8]) -> (usize, Option<usize>, &'static str) {
        match self.source_limit {
            Some(SourceLimit::Characters(limit)) => {
                let text = String::from_utf8_lossy(code).replace("\r\n", "\n");
                let characters = text.chars().count() + text.matches('\n').count();
                (characters, Some(limit), "characters")
            }
            Some(SourceLimit::Bytes(limit)) => (code.len(), Some(limit), "bytes"),
            None => (code.len(), None, "bytes"),
        }
    }

    /// Returns by how much `code` exceeds the size limit, such as "12 bytes", or `None` if it fits.
    pub fn source_excess(&self, code: &[u8]) -> Option<String> {
        let (size, limit, unit) = self.measure(code);

        match limit {
            Some(limit) if size > limit => Some(format!("{} {unit}", size - limit)),
            _ => None,
        }
    }

    fn has_host(&self, host: &str) -> bool {
        self.domains
            .iter()
            .any(|domain| host == *domain || host.ends_with(&format!(".{domain}")))
    }
}

/// Returns the host name of a URL in lower case. The URL may lack a scheme such as `https://`.
fn host_of(url: &str) -> String {
    let address = match url.split_once("://") {
        Some((_scheme, address)) => address,
        None => url,
    };

    let host = address.split(['/', ':', '?', '#']).next().unwrap_or("");
    host.to_ascii_lowercase()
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
            ("https://old.yosupo.jp/problem/aplusb", "library-checker"),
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
