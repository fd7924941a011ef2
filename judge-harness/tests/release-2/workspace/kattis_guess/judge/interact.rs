//! Talks with the solution: what it prints, the solution reads, and the other way round. It is
//! called as `interact INPUT ANSWER FEEDBACK_DIR/`, where INPUT is the case's .in file.
//! Exit 42 accepts, and exit 43 rejects, with the reason in judgemessage.txt in that folder.

fn main() {
    let paths: Vec<String> = std::env::args().collect();
    if let Err(reason) = play(&std::fs::read_to_string(&paths[1]).unwrap()) {
        std::fs::write(format!("{}judgemessage.txt", paths[3]), reason).unwrap();
        std::process::exit(43);
    }
    std::process::exit(42);
}

/// Replace this with the statement's rules. Here the case holds n and a secret from 1 to n. The
/// solution is told n, may ask `? x` thirty times to hear `<`, `=` or `>`, and ends with `! x`.
fn play(case: &str) -> Result<(), String> {
    let mut numbers = case.split_whitespace().map(|word| word.parse::<i64>());
    let (Some(Ok(n)), Some(Ok(secret))) = (numbers.next(), numbers.next()) else {
        panic!("the case should hold n and the secret");
    };
    println!("{n}");
    for (asked, line) in std::io::stdin().lines().map_while(Result::ok).enumerate() {
        let (kind, number) = line.trim().split_once(' ').unwrap_or_default();
        match (kind, number.parse::<i64>()) {
            ("!", Ok(x)) if x == secret => return Ok(()),
            ("!", Ok(x)) => return Err(format!("the secret is {secret}, not {x}")),
            ("?", Ok(_)) if asked == 30 => return Err("too many questions".into()),
            ("?", Ok(x)) if secret < x => println!("<"),
            ("?", Ok(x)) if secret > x => println!(">"),
            ("?", Ok(_)) => println!("="),
            _ => return Err(format!("{line:?} is no question and no answer")),
        }
    }
    Err("the solution ended without an answer".into())
}
