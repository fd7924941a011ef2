//! Talks with the solution: what it prints, the solution reads, and the other way round. It is
//! called as `interact INPUT TOUT [ANSWER]`, where INPUT is the case's .in file.
//! Exit 0 accepts, and exit 1 rejects, with the reason on stderr. A panic is the interactor's fault.

fn main() {
    let case = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    if let Err(reason) = play(&case) {
        eprintln!("{reason}");
        std::process::exit(1);
    }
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
