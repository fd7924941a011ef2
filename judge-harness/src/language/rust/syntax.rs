//! Finds syntax that an older version of Rust does not have.
//!
//! Clippy finds only functions that are too new, and rustc cannot imitate an older version. So this
//! module looks in the tokens for the few new forms that contestants use.

use super::check::NewUse;
use crate::language::rustc::major_and_minor;
use crate::language::source::Source;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The associated types on which contestants put a bound, as in `impl Iterator<Item: Ord>`.
const ASSOCIATED_TYPES: [&str; 4] = ["Item", "IntoIter", "Output", "Err"];

/// The keywords that declare a name with type parameters, as in `struct Heap<Item: Ord>`.
const DECLARATIONS: [&str; 6] = ["fn", "struct", "enum", "union", "trait", "type"];

/// Finds the syntax in `source` that was added after the Rust version `version`. `cfg` lists the
/// `cfg` names that are set in the site's build, without platform names such as `unix`.
pub fn syntax_newer_than(version: &str, source: &Source, cfg: &[&str]) -> Vec<NewUse> {
    let code = String::from_utf8_lossy(&source.code);
    let tokens = Token::list(code.parse().unwrap_or_default());

    let mut search = Search {
        cfg,
        file: &tokens,
        found: Vec::new(),
    };
    search.visit(&tokens, false);

    let mut found = search.found;
    found.retain(|form| major_and_minor(&form.since) > major_and_minor(version));
    found
}

/// A word, a literal, an operator such as `..=`, or a pair of brackets with its contents.
struct Token {
    /// The token as it is written. For a pair of brackets, this is the opening bracket.
    text: String,
    line: usize,
    inside: Vec<Token>,
}

impl Token {
    fn list(stream: TokenStream) -> Vec<Token> {
        const OPERATORS: [&str; 6] = ["..", "..=", "...", "::", "=>", "=="];

        let mut tokens: Vec<Token> = Vec::new();
        let mut is_joined = false;
        for tree in stream {
            let (text, inside) = match &tree {
                TokenTree::Group(group) => {
                    let bracket = match group.delimiter() {
                        Delimiter::Brace => "{",
                        Delimiter::Bracket => "[",
                        Delimiter::Parenthesis | Delimiter::None => "(",
                    };
                    (bracket.to_owned(), Token::list(group.stream()))
                }
                other => (other.to_string(), Vec::new()),
            };

            if is_joined
                && let Some(last) = tokens.last_mut()
                && OPERATORS.contains(&format!("{}{text}", last.text).as_str())
            {
                last.text += &text;
            } else {
                let line = tree.span().start().line;
                tokens.push(Token { text, line, inside });
            }
            is_joined = matches!(tree, TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint);
        }
        tokens
    }
}

fn texts(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

/// Returns the tokens before the first token that is one of `ends`.
fn until<'a>(tokens: &'a [Token], ends: &[&str]) -> &'a [Token] {
    let mut parts = tokens.split(|token| ends.contains(&token.text.as_str()));
    parts.next().unwrap_or(tokens)
}

fn count_word(tokens: &[Token], word: &str) -> usize {
    let count = |token: &Token| usize::from(token.text == word) + count_word(&token.inside, word);
    tokens.iter().map(count).sum()
}

struct Search<'a> {
    cfg: &'a [&'a str],
    file: &'a [Token],
    found: Vec<NewUse>,
}

impl Search<'_> {
    /// Searches `tokens` and the brackets in them. `is_left_out` says whether a `#[cfg]` removes
    /// these tokens from the site's build. Removed code is searched too, because an old compiler
    /// rejects most new syntax even there.
    fn visit(&mut self, tokens: &[Token], is_left_out: bool) {
        let texts = texts(tokens);
        let mut is_in_left_out_item = false;
        let mut awaits_arms = false;

        for (position, token) in tokens.iter().enumerate() {
            let (before, rest) = texts.split_at(position);
            let is_built = !is_left_out && !is_in_left_out_item;

            match rest {
                ["const", "{", ..] => self.add(token, "const { … }", "1.79.0"),
                ["&", "raw", "const" | "mut", ..] => self.add(token, "&raw", "1.82.0"),
                ["use", "<", ..] => self.add(token, "use<…>", "1.82.0"),
                [text, ..] if text.starts_with("c\"") => self.add(token, "c\"…\"", "1.77.0"),
                ["#", "[", ..] if self.removes_item(&tokens[position + 1].inside) => {
                    is_in_left_out_item = true;
                }
                ["match", ..] => awaits_arms = true,
                ["{", ..] if awaits_arms => self.visit_arms(&token.inside, is_built),
                _ if !is_built => {}

                ["unsafe", "extern", "{", ..] | ["unsafe", "extern", _, "{", ..] => {
                    self.add(token, "unsafe extern", "1.82.0");
                }
                ["<", name, ":", ..] if ASSOCIATED_TYPES.contains(name) && !declares(before) => {
                    self.add(token, &format!("<{name}: …>"), "1.79.0");
                }
                [";", "_"] => self.add(token, "[…; _]", "1.89.0"),
                ["#", "[", ..] | ["#", "!", "[", ..] => {
                    let brackets = &tokens[position + 1 + usize::from(rest[1] == "!")];
                    if let ["expect", "("] = self::texts(&brackets.inside)[..] {
                        self.add(token, "#[expect]", "1.81.0");
                    }
                }
                ["let", ..] => self.visit_pattern(until(&tokens[position..], &["=", ":", ";"])),
                ["matches", "!", _, ..] => {
                    let arguments = &tokens[position + 2].inside;
                    let after_value = &arguments[until(arguments, &[","]).len()..];
                    self.visit_pattern_and_guard(after_value, is_built);
                }
                _ => {}
            }

            match before {
                // `thread_local!` has accepted `= const { … }` since Rust 1.59, so skip its
                // `const`.
                [.., "thread_local", "!"] => {
                    for part in token.inside.split(|token| token.text == "const") {
                        self.visit(part, !is_built);
                    }
                }
                // The compiler does not parse a macro that is never used.
                [.., "macro_rules", "!", name] if count_word(self.file, name) == 1 => {}
                [.., "!"] if !is_built => {}
                _ => self.visit(&token.inside, !is_built),
            }

            if matches!(rest[0], ";" | "{") {
                is_in_left_out_item = false;
            }
            awaits_arms &= rest[0] != ";";
        }
    }

    /// Searches the patterns of a `match`. Each pattern starts where the previous arm ends.
    fn visit_arms(&mut self, arms: &[Token], is_built: bool) {
        let texts = texts(arms);
        let mut start = 0;

        for position in 0..arms.len() {
            match texts[position..] {
                ["=>", ..] => self.visit_pattern_and_guard(&arms[start..position], is_built),
                // These braces belong to the pattern of a struct.
                ["{", "=>" | "if" | "|", ..] => {}
                ["," | "{", ..] => start = position + 1,
                _ => {}
            }
        }
    }

    fn visit_pattern_and_guard(&mut self, tokens: &[Token], is_built: bool) {
        let (pattern, guard) = tokens.split_at(until(tokens, &["if"]).len());
        if let Some(token) = guard.iter().find(|token| token.text == "let") {
            self.add(token, "if let … =>", "1.95.0");
        }

        let is_left_out = matches!(pattern, [hash, attribute, ..]
            if hash.text == "#" && self.removes_item(&attribute.inside));
        if is_built && !is_left_out {
            self.visit_pattern(pattern);
        }
    }

    /// Searches a pattern for a range that leaves out its end, such as `0..10`.
    fn visit_pattern(&mut self, pattern: &[Token]) {
        for (position, token) in pattern.iter().enumerate() {
            let next = pattern.get(position + 1);
            if token.text == ".." && next.is_some_and(|end| end.text != "," && end.text != "|") {
                self.add(token, "match … { a..b => … }", "1.80.0");
            }
            self.visit_pattern(&token.inside);
        }
    }

    /// Returns whether an attribute, given without its brackets, removes the item that follows it.
    fn removes_item(&self, attribute: &[Token]) -> bool {
        match texts(attribute)[..] {
            ["test"] => true,
            ["cfg", "("] => self.holds(&attribute[1].inside) == Some(false),
            _ => false,
        }
    }

    /// Evaluates a condition of `cfg` for the site. Returns `None` if the value depends on the
    /// site's platform.
    fn holds(&self, condition: &[Token]) -> Option<bool> {
        match texts(condition)[..] {
            ["not", "("] => self.holds(&condition[1].inside).map(|holds| !holds),
            [operator @ ("all" | "any"), "("] => {
                let parts = condition[1].inside.split(|token| token.text == ",");
                let values: Vec<_> = parts
                    .filter(|part| !part.is_empty())
                    .map(|part| self.holds(part))
                    .collect();

                let deciding = operator == "any";
                if values.contains(&Some(deciding)) {
                    Some(deciding)
                } else {
                    (!values.contains(&None)).then_some(!deciding)
                }
            }
            ["unix" | "windows" | "true"] => None,
            [name] => Some(self.cfg.contains(&name)),
            ["feature", "=", _] => Some(false),
            _ => None,
        }
    }

    fn add(&mut self, token: &Token, name: &str, since: &str) {
        self.found.push(NewUse {
            line: token.line,
            name: name.to_owned(),
            since: since.to_owned(),
        });
    }
}

/// Returns whether a `<` after these tokens opens a list of new type parameters.
fn declares(before: &[&str]) -> bool {
    match before {
        [.., "impl"] | [.., "$", _] => true,
        [.., keyword, _] => DECLARATIONS.contains(keyword),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Language;

    // With `rustc -O --edition=2021`, Rust 1.75.0 rejects each source in `REJECTED`, and accepts
    // each source in `ACCEPTED`.
    const REJECTED: &[&str] = &[
        "fn f() { let _: [Vec<u8>; 3] = [const { Vec::new() }; 3]; }",
        "fn f() { let _ = vec![const { 1 }; 3]; }",
        "fn f(x: u8) -> u8 { match x { 0..10 => 1, _ => 2 } }",
        "fn f(x: i8) -> u8 { match x { 1 => { 1 } -9..-5 | 7 if x < 0 => 1, _ => 2 } }",
        "fn f(x: Option<u8>) { if let Some(b'a'..b'z') = x {} }",
        "fn f(x: u8) -> bool { matches!(x, ..10) }",
        "struct P { x: u8 } fn f(p: P) { match p { P { x: 0..5 } => {} _ => {} } }",
        "fn f(_: impl Iterator<Item: Ord>) {}",
        "fn f(x: u8) { let _ = &raw const x; }",
        r#"unsafe extern "C" { fn getchar() -> i32; }"#,
        r#"fn f() { let _ = c"a"; }"#,
        "#[expect(dead_code)] fn f() {}",
        "fn f(x: &u8) -> impl Sized + use<'_> { x }",
        "fn f() { let _: [u8; _] = [1, 2]; }",
        "fn f(x: Option<u8>) { match 1 { 1 if let Some(_) = x => {} _ => {} } }",
        "macro_rules! m { () => { const { 1 } } } fn f() { m!(); }",
        "#[cfg(test)] fn f() { const { 1 }; }",
        "#[cfg(test)] fn f(x: u8) { &raw const x; }",
        r#"#[cfg(test)] fn f() { c"a"; }"#,
        "#[cfg(test)] fn f(x: &u8) -> impl Sized + use<'_> { x }",
        "#[cfg(test)] fn f(x: Option<u8>) { match 1 { 1 if let Some(_) = x => {} _ => {} } }",
        "#[cfg(test)] fn g() {} fn f(x: u8) { if let 0..10 = x {} }",
        "#[cfg(not(test))] fn f(x: u8) { if let 0..10 = x {} }",
    ];
    const ACCEPTED: &[&str] = &[
        "#[cfg(test)] fn f() { let _: [u8; _] = [1, 2]; }",
        "#[cfg(test)] fn f(x: u8) { if let 0..10 = x {} }",
        r#"#[cfg(all(unix, feature = "local"))] unsafe extern "C" {}"#,
        "#[cfg(debug_assertions)] fn f(_: impl Iterator<Item: Ord>) {}",
        "#[cfg(test)] #[expect(dead_code)] fn f() {}",
        "#[test] fn f() { assert!(const { true }); }",
        "macro_rules! unused { () => { const { 1 } } }",
        "thread_local! { static N: u8 = const { 1 }; }",
        "fn f(v: &[u8]) { for i in 0..10 { let _ = &v[i..10]; } let _ = 0..10; }",
        "fn f(x: u8) { match x { 0 => for _ in 0..x {} 1..=9 if (0..x).len() >
        1 => {} 10.. => {} _ => {} } }",
        "fn f(x: u8) -> std::ops::Range<u8> { match x { 0 => 0..1, 5.. | 2 => 1..x, _ => 2..3 } }",
        "fn f(v: &[u8]) { if let [_, .., _] | [_, ..] = v {} if let [_, _rest
        @ ..] = &v[1..2] {} }",
        "fn f(x: u8) -> bool { matches!((0..x).len(), 1..=5 if (0..3).contains(&x)) }",
        "macro_rules! rep { ($r:expr => $b:expr) => { for _ in $r { $b } } }
        fn f() { rep! { 0..3 => () } }",
        "struct S<Item: Ord>(Item); impl<Item: Ord> S<Item> {} fn f<Item: Ord>() {}",
        r#"fn f(raw: u8) -> u8 { let _ = &raw; 1 & raw } unsafe extern "C" fn g() {}"#,
        r#"fn f() -> &'static str { "const { 1 } &raw const" } // match x { 0..10 => 1 }"#,
        "struct A<const N: usize>; const B: A<{ 1 }> = A;",
    ];

    fn count_newer_than(version: &str, code: &str) -> usize {
        let source = Source {
            path: String::new(),
            file: Default::default(),
            language: Language::Rust,
            code: format!("\u{feff}{code}\r\n").into(),
        };
        syntax_newer_than(version, &source, &[]).len()
    }

    #[test]
    fn the_search_agrees_with_rust_1_75() {
        for code in REJECTED {
            assert_eq!(count_newer_than("1.75.0", code), 1, "{code}");
            assert_eq!(count_newer_than("1.95", code), 0, "{code}");
        }
        for code in ACCEPTED {
            assert_eq!(count_newer_than("1.75.0", code), 0, "{code}");
        }
    }
}
