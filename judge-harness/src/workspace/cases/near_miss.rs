//! Tells test data under a name that we do not know from notes, pictures and backups.

/// What other tools and people call the parts of a case.
const DATA_WORDS: [&str; 20] = [
    "in", "inp", "input", "stdin", "out", "output", "stdout", "ans", "answer", "exp", "expected",
    "a", "sol", "res", "result", "ok", "dat", "data", "txt", "text",
];
/// These make data of a file that is named after no problem.
const SIDES: [&str; 7] = ["in", "input", "out", "output", "ans", "answer", "expected"];
const FILLERS: [&str; 6] = ["txt", "test", "sample", "case", "example", "dat"];

/// `rest` is what follows the problem in `name`, if it starts with one.
pub fn looks_like_data(name: &str, rest: Option<&str>) -> bool {
    let is_backup = name.ends_with('~') || name.contains(':');
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let is_in = |list: &[&str], word: &String| list.contains(&word.as_str());
    let Some(rest) = rest else {
        let words = words(name);
        let is_numbered = words.is_empty() || words == ["a"];
        let has_side = words.iter().any(|word| is_in(&SIDES, word));
        let all_known = words.iter().all(|word| is_in(&SIDES, word) || is_in(&FILLERS, word));
        return !is_backup
            && (has_side && all_known || is_numbered && name.starts_with(char::is_numeric));
    };
    let rest = rest.trim_end_matches(".gz").trim_end_matches(".zip");
    let ending = words(rest.rsplit('.').next().unwrap_or(rest));
    let is_typo = |word: &String| {
        ["in", "out", "ans"].iter().any(|ours| strsim::damerau_levenshtein(word, ours) == 1)
    };
    let is_data =
        |word: &String| is_in(&DATA_WORDS, word) || is_in(&FILLERS, word) || is_typo(word);
    !is_backup
        && (ending.is_empty()
            || ending.first().is_some_and(is_data)
            || ending.last().is_some_and(is_data))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_is_told_from_everything_else() {
        let data = "p.in2 p.out2 p.1 p.01.a p.1.otu p.1.in.txt p.1.in.gz p.1.dat p.1_in p.1.sol p.sample1 \
            input1.txt in.txt 01 01.a sample_output_2.txt";
        let other = "p.png p.md p.1.pdf p.1.in.bak p.1.in~ p.1.in.orig p.1.snap.new p.notes p.gen.py \
            notes.txt README gen_input.py Thumbs.db 2026.md";
        for (names, expected) in [(data, true), (other, false)] {
            for name in names.split_whitespace() {
                assert_eq!(looks_like_data(name, name.strip_prefix("p.")), expected, "{name}");
            }
        }
    }
}
