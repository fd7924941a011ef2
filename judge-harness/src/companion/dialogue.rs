//! Recognises the samples of an interactive problem. On most sites, Competitive Companion does not
//! report that a problem is interactive.
//!
//! In the usual dialogue, the solution asks with a line such as `? 5`, and later gives its result
//! with a line such as `! 2`.

use super::page::DecodedSample;

pub fn is_dialogue(sample: &DecodedSample) -> bool {
    let output = String::from_utf8_lossy(&sample.output);
    let messages = messages_in(&output);

    let asks_and_then_answers = messages
        .iter()
        .skip_while(|words| words[0] != "?")
        .any(|words| words[0] == "!");

    // The solution of a non-interactive problem may print `?` and `!` as whole answers, or as the
    // cells of a grid.
    let arguments = || messages.iter().flat_map(|words| &words[1..]);
    let has_values = arguments().any(|word| word.len() > 1 || word.contains(char::is_alphanumeric));
    let is_grid = arguments().any(|word| is_mark(word));

    // A non-interactive problem may also have such lines in its input, and repeat them in its
    // output.
    let input = String::from_utf8_lossy(&sample.input);
    let input_has_questions = messages_in(&input)
        .iter()
        .any(|words| words[0] == "?" && words.len() > 1);

    asks_and_then_answers && has_values && !is_grid && !input_has_questions
}

/// Returns the words of each line whose first word is `?` or `!`.
fn messages_in(text: &str) -> Vec<Vec<&str>> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| words.first().is_some_and(|first| is_mark(first)))
        .collect()
}

fn is_mark(word: &str) -> bool {
    word == "?" || word == "!"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(input: &str, output: &str) -> DecodedSample {
        DecodedSample {
            input: input.into(),
            output: output.into(),
        }
    }

    #[test]
    fn the_usual_dialogues_are_recognised() {
        for (input, output) in [
            ("10\n<\n=\n", "? 5\n? 2\n! 2\n"),
            ("2\n\n3\n\n1\n", "\n\n? 1 2\n\n! 2 1\n\n! 1"),
            ("3\n1\n", "? 2\n1 3\n!\n3 1 2\n"),
            ("4\nYES\n", "+ 5\n ? (()\n ! (())\n"),
            ("2\n?\n", "? A B\n! BA\n"),
        ] {
            assert!(is_dialogue(&sample(input, output)), "{output:?}");
        }
    }

    #[test]
    fn an_ordinary_output_with_these_marks_is_no_dialogue() {
        for (input, output) in [
            ("1\n", "Who?\nYou!\n"),
            ("1\n", "?a?\n!b!\n"),
            ("1\n", "?\n5\n!\n"),
            ("1\n", "? 1\n? 2\n"),
            ("1\n", "! 1\n? 2\n"),
            ("1\n", "? . #\n! . .\n"),
            ("1\n", "? 1 ?\n! 2 1\n"),
            ("! 2\n? 1\n", "? 1\n! 2\n"),
            ("1\n", ""),
        ] {
            assert!(!is_dialogue(&sample(input, output)), "{output:?}");
        }
    }
}
