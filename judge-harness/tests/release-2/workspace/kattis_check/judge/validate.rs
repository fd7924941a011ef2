//! Says whether the input on stdin is legal. Exit 42 means that it is; else stderr tells why not.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    if let Err(reason) = validate(&input) {
        eprintln!("{reason}");
        std::process::exit(1);
    }
    std::process::exit(42);
}

/// Replace this with the statement's bounds. Here they are n, and then n values.
fn validate(input: &str) -> Result<(), String> {
    let mut words = input.split_whitespace();
    let mut number = |name: &str, low: i64, high: i64| {
        let word = words.next().ok_or(format!("{name} is missing"))?;
        let value = word.parse().ok().filter(|x| (low..=high).contains(x));
        value.ok_or(format!("{name} is {word}, not from {low} to {high}"))
    };
    for _ in 0..number("n", 1, 100_000)? {
        number("a value", 0, 1_000_000_000)?;
    }
    match words.next() {
        Some(extra) => Err(format!("{extra} follows the end")),
        None => Ok(()),
    }
}
