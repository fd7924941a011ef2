//! Tests the template's I/O block by itself, against `str::parse` and `to_string`.

mod support;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc;
use support::{PATIENCE, Scratch, shipped};

/// The size in bytes of the I/O block's input buffer.
const BUFFER_SIZE: usize = 64 * 1024;

/// A compiled program that consists of a `solve` function and the I/O block.
struct Program {
    scratch: Scratch,
}

impl Program {
    /// Compiles a program with optimisation, as a site does, but so that an overflow panics.
    fn new(solve_body: &str) -> Program {
        Program::with_flags(
            solve_body,
            &["--edition=2021", "-O", "-Coverflow-checks=on"],
        )
    }

    /// Compiles a program, and asserts that the compiler gives no warning.
    fn with_flags(solve_body: &str, flags: &[&str]) -> Program {
        let template = shipped("judge-harness/assets/solution.rs");
        let io_block = &template[template.find("// ---- ").unwrap()..];
        let source = format!("fn solve(io: &mut Io) {{ {solve_body} }}\n{io_block}");
        let scratch = Scratch::empty();
        scratch.write("main.rs", source);

        let mut rustc = rustc_command(&scratch, flags);
        rustc.args(["-Funsafe-code", "main.rs"]);
        Assert::new(rustc.output().unwrap()).success().stderr("");

        Program { scratch }
    }

    fn command(&self) -> Command {
        self.scratch.process(self.scratch.root.join("main"))
    }

    /// Runs the program with `input` in a file. Every read from a file fills the whole buffer, so
    /// a test knows at which byte the buffer ends.
    fn run(&self, input: impl AsRef<[u8]>) -> Assert {
        self.scratch.write("input", input);
        let input_file = File::open(self.scratch.root.join("input")).unwrap();
        Assert::new(self.command().stdin(input_file).output().unwrap())
    }
}

/// Prepares a call of the compiler. `.ci/run` runs these tests a second time, with the path of
/// Rust 1.38 in `OLDEST_RUSTC`.
fn rustc_command(scratch: &Scratch, flags: &[&str]) -> Command {
    let Ok(oldest_rustc) = std::env::var("OLDEST_RUSTC") else {
        let mut rustc = scratch.process("rustc");
        rustc.args(flags);
        return rustc;
    };

    // Rust 1.38 does not know the editions 2021 and 2024.
    let known_flags = flags
        .iter()
        .filter(|flag| !flag.starts_with("--edition=202"));
    let mut rustc = scratch.process(oldest_rustc);
    rustc.args(known_flags);
    rustc
}

/// What a test needs to know about one of Rust's integer types.
struct IntegerType {
    name: &'static str,
    /// The smallest and the largest value, in decimal.
    bounds: [String; 2],
    /// Parses a token and prints the value with the standard library, if the token is valid.
    echo_with_std: fn(&str) -> Option<String>,
}

macro_rules! integer_types {
    ($($type:ty)*) => {
        [$(IntegerType {
            name: stringify!($type),
            bounds: [<$type>::MIN.to_string(), <$type>::MAX.to_string()],
            echo_with_std: |token| Some(token.parse::<$type>().ok()?.to_string()),
        }),*]
    };
}

impl IntegerType {
    /// Returns the bounds, the numbers just beyond the bounds, and some unusual spellings.
    fn edge_tokens(&self) -> Vec<String> {
        let mut tokens = self.bounds.to_vec();

        // No bound ends in 9, so raising the last digit steps just past the bound.
        for bound in &self.bounds {
            let (start, last_digit) = bound.split_at(bound.len() - 1);
            let raised_digit = last_digit.parse::<u8>().unwrap() + 1;
            tokens.push(format!("{start}{raised_digit}"));
        }

        let unusual = [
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
        tokens.extend(unusual.map(str::to_owned));
        tokens
    }

    /// Returns valid tokens of every length, some of which have a sign or leading zeros.
    fn random_valid_tokens(&self, random: &mut fastrand::Rng) -> Vec<String> {
        let mut tokens = Vec::new();
        for _ in 0..20_000 {
            let prefix = random.choice(["", "", "", "-", "+", "000"]).unwrap();
            let magnitude = random.u128(..) >> random.u32(0..128);
            let token = format!("{prefix}{magnitude}");
            if (self.echo_with_std)(&token).is_some() {
                tokens.push(token);
            }
        }
        tokens
    }
}

/// Compiles a program that reads the name of a type, and then echoes values of that type.
fn integer_echo(types: &[IntegerType]) -> Program {
    let mut arms = String::new();
    for IntegerType { name, .. } in types {
        arms +=
            &format!("{name:?} => while let Some(x) = io.try_read::<{name}>() {{ io.line(x) }},");
    }
    Program::new(&format!(
        "match &io.read::<String>()[..] {{ {arms} _ => {{}} }}"
    ))
}

#[test]
fn integers_are_read_and_written_as_std_does() {
    let types = integer_types!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    let program = integer_echo(&types);
    let mut random = fastrand::Rng::with_seed(76);

    for integer_type in types {
        let name = integer_type.name;
        let mut tokens = integer_type.edge_tokens();
        tokens.extend(integer_type.random_valid_tokens(&mut random));

        // The valid tokens share one run. An invalid token ends the program, so it runs alone.
        let mut input = format!("{name} ");
        let mut expected = String::new();
        for token in tokens {
            if let Some(value) = (integer_type.echo_with_std)(&token) {
                input += &token;
                input += random.choice([" ", "\n", "\r\n", "\t", "  \n\n"]).unwrap();
                expected += &format!("{value}\n");
            } else {
                // The blanks keep the token away from the end of the buffered input.
                let blanks = " ".repeat(30);
                program
                    .run(format!("{name} {token}{blanks}"))
                    .code(1)
                    .stderr(format!("error: expected {name}, got {token:?}\n"));
            }
        }

        program.run(input.trim_end()).success().stdout(expected);
    }
}

#[test]
fn floats_are_read_and_written_as_std_does() {
    let mut random = fastrand::Rng::with_seed(76);
    let values: Vec<f64> = (0..2000).map(|_| (random.f64() - 0.5) * 1e9).collect();
    let with_exponents: Vec<_> = values.iter().map(|value| format!("{value:e}")).collect();
    let as_decimals: Vec<_> = values.iter().map(f64::to_string).collect();

    Program::new("let values: Vec<f64> = io.list(2000); io.row(&values);")
        .run(with_exponents.join(" "))
        .stdout(as_decimals.join(" ") + "\n");
}

/// A body for `solve` that reads and writes in every way. The body turns `INPUT` into `OUTPUT`.
const EVERY_CALL: &str = r#"
    let (a, b): (u32, i64) = io.read();
    let (c, word, bytes): (char, String, Vec<u8>) = io.read();
    let (w, x, y, z): (u8, f64, usize, i8) = io.read();
    io.word(a);
    io.word(&b);
    io.word(c);
    io.word(&word);
    io.line(bytes.len());
    io.row(vec![w as f64, x, y as f64, z as f64]);

    for _ in 0..3 {
        let line = io.read_line();
        io.line(format!("[{}]", line));
    }

    io.row(&["a", "b"]);
    io.row(Vec::<i32>::new());
    io.word("end");
    io.end_line();

    let first = io.index();
    let others = io.indices(2);
    let edges = io.edges(2);
    io.line((first, others[0], others[1]));
    io.lines(&edges);

    let (bytes, letters): (Vec<u8>, Vec<char>) = io.read();
    io.line((&bytes, &bytes[1..], &letters, &letters[1..], letters.len()));
    io.row(&bytes);

    let six: (u8, i8, char, String, f64, u64) = io.read();
    io.line(six);
    io.line(format_args!("{:.3}|{:>3}", 2.0 / 3.0, true));

    assert!(io.try_read::<(u8, u8)>().is_none());"#;

const INPUT: &str = "12345\t-678\r\n\
    é 語語 abc\r\n\
    1 2.5 3 -4 rest of it\r\n \r\n\r\n  #. \r\n\
    1 5 6 1 2 4 3 #. é語 1 -2 c d 0.5 6";

const OUTPUT: &str = "12345 -678 é 語語 3\n1 2.5 3 -4\n[ rest of it]\n[ ]\n[  #. ]\n\
    a b\n\nend\n\
    0 4 5\n0 1\n3 2\n#. . é語 語 2\n35 46\n1 -2 c d 0.5 6\n0.667|true\n";

#[test]
fn no_edition_warns_whether_the_calls_are_used_or_not() {
    for edition in ["2015", "2018", "2021", "2024"] {
        let flag = format!("--edition={edition}");
        Program::with_flags(EVERY_CALL, &[&flag])
            .run(INPUT)
            .success()
            .stdout(OUTPUT);
        Program::with_flags("let _ = io;", &[&flag])
            .run(INPUT)
            .success()
            .stdout("");
    }
}

#[test]
fn the_buffer_may_end_at_any_byte() {
    let program = Program::new(EVERY_CALL);
    for bytes_in_first_buffer in 0..=INPUT.len() {
        let padding = "\n".repeat(BUFFER_SIZE - bytes_in_first_buffer);
        program.run(padding + INPUT).success().stdout(OUTPUT);
    }
}

#[test]
fn a_byte_order_mark_is_skipped() {
    let program = Program::new("while let Some(x) = io.try_read::<i32>() { io.line(x) }");
    for (input, output) in [("-1 2", "-1\n2\n"), ("\n3", "3\n"), ("", "")] {
        let input = format!("\u{feff}{input}");
        program.run(input).success().stdout(output);
    }
}

#[test]
fn a_row_of_spaces_is_a_line_but_the_blank_rest_of_a_line_is_not() {
    let program = Program::new(
        r#"let first = io.read_line();
        io.line(first.len());
        for _ in 0..io.read::<u8>() {
            let row = io.read_line();
            io.line(format_args!("[{}]", row));
        }"#,
    );
    let input = "  \n4 \t\n   \n # \n\n   \n  ";
    for input in [input.to_owned(), input.replace('\n', "\r\n")] {
        let expected = "2\n[   ]\n[ # ]\n[   ]\n[  ]\n";
        program.run(input).success().stdout(expected);
    }
}

#[test]
fn a_word_of_bytes_need_not_be_utf8() {
    Program::new("let word: Vec<u8> = io.read(); io.row(&word);")
        .run(b"a\xff")
        .stdout("97 255\n");
}

#[test]
fn exit_writes_the_output_from_deep_in_another_thread() {
    Program::new(
        "fn descend(io: &mut Io, depth: u32) {
            if depth == 1000 {
                io.word(depth);
                io.exit();
            }
            if depth < 2000 {
                descend(io, depth + 1);
            }
            io.line(depth);
        }
        let _ = io;
        let mut own = Io::new(std::io::stdin(), std::io::stdout());
        own.line(1);
        std::thread::spawn(move || descend(&mut own, 0)).join().unwrap();",
    )
    .run("")
    .success()
    .stdout("1\n1000");
}

#[test]
fn a_token_or_line_may_be_longer_than_the_buffer() {
    let program = Program::new(
        "let (n, word): (u8, String) = io.read();
        let line = io.read_line();
        io.line(n);
        io.line(word);
        io.line(line);",
    );
    let zeros = "0".repeat(3 * BUFFER_SIZE);
    let word = "é".repeat(BUFFER_SIZE);
    let line = "a b".repeat(BUFFER_SIZE);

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
        while x > 0 {
            io.word("?");
            io.line(x + 1);
            x = io.read();
        }
        io.line("name?");
        let name = io.read_line();
        io.line(name);"#,
    );
    let mut child = program
        .command()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();

    let mut answers = child.stdin.take().unwrap();
    let questions = read_lines_in_background(child.stdout.take().unwrap());
    let mut answer_and_wait = |answer: &str| {
        writeln!(answers, "{answer}").unwrap();
        questions.recv_timeout(PATIENCE).unwrap()
    };

    for number in 1..500 {
        let question = answer_and_wait(&number.to_string());
        assert_eq!(question, format!("? {}", number + 1));
    }
    assert_eq!(answer_and_wait("0"), "name?");
    assert_eq!(answer_and_wait("a b"), "a b");
    assert!(child.wait().unwrap().success());
}

/// Sends each line of `stdout` to a channel, so that a test can wait for a line with a timeout.
fn read_lines_in_background(stdout: ChildStdout) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        for line in BufReader::new(stdout).lines() {
            if sender.send(line.unwrap()).is_err() {
                break;
            }
        }
    });
    receiver
}
