//! The template's I/O block by itself, against `str::parse` and `to_string`.

mod support;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use support::{PATIENCE, Scratch, shipped};

const BUFFER: usize = 1 << 16;

struct Program(Scratch);

impl Program {
    /// Optimised as on a judge, but an overflow in the block would panic.
    fn new(body: &str) -> Program {
        Program::built(body, &["--edition=2021", "-O", "-Coverflow-checks=on"])
    }

    fn built(body: &str, flags: &[&str]) -> Program {
        let template = shipped("judge-harness/assets/solution.rs");
        let block = &template[template.find("// ---- ").unwrap()..];
        let scratch = Scratch::empty();
        scratch.write(
            "main.rs",
            format!("fn solve(io: &mut Io) {{ {body} }}\n{block}"),
        );
        // `.ci/run` names Rust 1.38 here, in a second pass.
        let mut rustc = scratch.process(oldest_rustc().unwrap_or("rustc".to_owned()));
        let is_known =
            |flag: &&&str| oldest_rustc().is_none() || !flag.starts_with("--edition=202");
        rustc
            .args(flags.iter().filter(is_known))
            .args(["-Funsafe-code", "main.rs"]);
        Assert::new(rustc.output().unwrap()).success().stderr("");
        Program(scratch)
    }

    fn command(&self) -> Command {
        self.0.process(self.0.root.join("main"))
    }

    /// From a file, every read fills the whole buffer, so its edges are known.
    fn run(&self, input: impl AsRef<[u8]>) -> Assert {
        self.0.write("input", input);
        let input = File::open(self.0.root.join("input")).unwrap();
        Assert::new(self.command().stdin(input).output().unwrap())
    }
}

fn oldest_rustc() -> Option<String> {
    std::env::var("OLDEST_RUSTC").ok()
}

/// A type's name, its bounds, and what the standard library makes of a token.
type Integer = (&'static str, [String; 2], fn(&str) -> Option<String>);

macro_rules! integers {
    ($($type:ty)*) => {
        [$((
            stringify!($type),
            [<$type>::MIN.to_string(), <$type>::MAX.to_string()],
            |token| Some(token.parse::<$type>().ok()?.to_string()),
        )),*]
    };
}

#[test]
fn integers_are_read_and_written_as_std_does() {
    let types: [Integer; 12] = integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    let echo = |(name, ..): &Integer| {
        format!("{name:?} => while let Some(x) = io.try_read::<{name}>() {{ io.line(x) }},")
    };
    let arms: String = types.iter().map(echo).collect();
    let program = Program::new(&format!(
        "match &io.read::<String>()[..] {{ {arms} _ => {{}} }}"
    ));
    let mut random = fastrand::Rng::with_seed(76);
    for (name, bounds, by_std) in types {
        // No bound ends in 9, so raising its last digit steps just past it.
        let beyond = bounds.clone().map(|bound| {
            let (start, last) = bound.split_at(bound.len() - 1);
            format!("{start}{}", last.parse::<u8>().unwrap() + 1)
        });
        let odd = [
            "-0",
            "+7",
            "+",
            "-",
            "1-",
            "1e3",
            "0x1",
            "9999999999999999999",
            "-1",
        ];
        let mut tokens = [&bounds[..], &beyond, &odd.map(str::to_owned)].concat();
        let valid_only = (0..20_000).filter_map(|_| {
            let start = random.choice(["", "", "", "-", "+", "000"]).unwrap();
            let token = format!("{start}{}", random.u128(..) >> random.u32(0..128));
            by_std(&token).map(|_| token)
        });
        tokens.extend(valid_only);

        let (mut input, mut expected) = (format!("{name} "), String::new());
        for token in tokens {
            let Some(value) = by_std(&token) else {
                let refusal = format!("error: expected {name}, got {token:?}\n");
                program
                    .run(format!("{name} {token}{:30}", ""))
                    .code(1)
                    .stderr(refusal);
                continue;
            };
            input += &(token + random.choice([" ", "\n", "\r\n", "\t", "  \n\n"]).unwrap());
            expected += &(value + "\n");
        }
        program.run(input.trim_end()).success().stdout(expected);
    }
}

#[test]
fn floats_are_read_and_written_as_std_does() {
    let mut random = fastrand::Rng::with_seed(76);
    let values: Vec<f64> = (0..2000).map(|_| (random.f64() - 0.5) * 1e9).collect();
    let text = |form: fn(&f64) -> String| values.iter().map(form).collect::<Vec<_>>().join(" ");
    Program::new("let values: Vec<f64> = io.list(2000); io.row(&values);")
        .run(text(|value| format!("{value:e}")))
        .stdout(text(f64::to_string) + "\n");
}

const EVERY_CALL: &str = r#"
    let (a, b): (u32, i64) = io.read();
    let (c, word, bytes): (char, String, Vec<u8>) = io.read();
    let (w, x, y, z): (u8, f64, usize, i8) = io.read();
    io.word(a); io.word(&b); io.word(c); io.word(&word); io.line(bytes.len());
    io.row(vec![w as f64, x, y as f64, z as f64]);
    for _ in 0..2 { let line = io.read_line(); io.line(format!("[{}]", line)); }
    io.row(&["a", "b"]); io.row(Vec::<i32>::new()); io.word("end"); io.end_line();
    let (first, others, edges) = (io.index(), io.indices(2), io.edges(2));
    io.line((first, others[0], others[1])); io.lines(&edges);
    let (bytes, letters): (Vec<u8>, Vec<char>) = io.read();
    io.line((&bytes, &bytes[1..], &letters, &letters[1..], letters.len())); io.row(&bytes);
    let six: (u8, i8, char, String, f64, u64) = io.read();
    io.line(six); io.line(format_args!("{:.3}|{:>3}", 2.0 / 3.0, true));
    assert!(io.try_read::<(u8, u8)>().is_none());"#;
const INPUT: &str = "\u{feff}12345\t-678\r\né 語語 abc\r\n1 2.5 3 -4 rest of it\r\n \r\n\r\n  #. \r\n\
    1 5 6 1 2 4 3 #. é語 1 -2 c d 0.5 6";
const OUTPUT: &str = "12345 -678 é 語語 3\n1 2.5 3 -4\n[ rest of it]\n[  #. ]\na b\n\nend\n\
    0 4 5\n0 1\n3 2\n#. . é語 語 2\n35 46\n1 -2 c d 0.5 6\n0.667|true\n";

#[test]
fn no_edition_warns_whether_the_calls_are_used_or_not() {
    for edition in ["2015", "2018", "2021", "2024"] {
        let flags = [&format!("--edition={edition}")[..]];
        Program::built(EVERY_CALL, &flags)
            .run(INPUT)
            .success()
            .stdout(OUTPUT);
        Program::built("let _ = io;", &flags)
            .run(INPUT)
            .success()
            .stdout("");
    }
}

#[test]
fn the_buffer_may_end_at_any_byte() {
    let program = Program::new(EVERY_CALL);
    for inside in 0..=INPUT.len() {
        program
            .run("\n".repeat(BUFFER - inside) + INPUT)
            .success()
            .stdout(OUTPUT);
    }
}

#[test]
fn a_token_or_line_may_be_longer_than_the_buffer() {
    let program = Program::new(
        "let (n, word): (u8, String) = io.read(); let line = io.read_line();
        io.line(n); io.line(word); io.line(line);",
    );
    let (zeros, word, line) = (
        "0".repeat(3 * BUFFER),
        "é".repeat(BUFFER),
        "a b".repeat(BUFFER),
    );
    program
        .run(format!("{zeros}7 {word}\n{line}"))
        .stdout(format!("7\n{word}\n{line}\n"));
}

#[test]
fn a_missing_or_wrong_value_is_named() {
    let program = Program::new("io.try_read::<(u8, char)>(); io.read_line(); io.index();");
    for (input, message) in [
        (&b"1 a b\n0"[..], "expected an index from 1, got \"0\""),
        (b"1", "expected char, got the end of the input"),
        (b"1 ab", "expected char, got \"ab\""),
        (b"1 a \r\n\n", "expected a line, got the end of the input"),
        (b"1 a\n\xff", "String, got \"\u{fffd}\""),
    ] {
        program.run(input).code(1).stderr(contains(message));
    }
}

#[test]
fn a_question_is_written_before_its_answer_is_awaited() {
    let program = Program::new(
        r#"let mut x: u64 = io.read();
        while x > 0 { io.word("?"); io.line(x + 1); x = io.read(); }
        io.line("name?"); let name = io.read_line(); io.line(name);"#,
    );
    let mut child = program
        .command()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = child.stdin.take().unwrap();
    let (sender, questions) = mpsc::channel();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
    let numbers = (1..500).map(|x| (x.to_string(), format!("? {}", x + 1)));
    let ending = [("0", "name?"), ("a b", "a b")].map(|(a, b)| (a.to_owned(), b.to_owned()));
    for (answer, question) in numbers.chain(ending) {
        writeln!(answers, "{answer}").unwrap();
        assert_eq!(questions.recv_timeout(PATIENCE).unwrap(), question);
    }
    assert!(child.wait().unwrap().success());
}
