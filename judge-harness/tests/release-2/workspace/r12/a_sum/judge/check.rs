//! Decides whether an output is right. It is called as `check INPUT OUTPUT ANSWER`.
//! Exit 0 accepts, and exit 1 rejects, with the reason on stderr. A panic is the checker's fault.

fn main() {
    let paths: Vec<String> = std::env::args().collect();
    let [input, output, answer] = [1, 2, 3].map(|at| {
        let bytes = std::fs::read(&paths[at]).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    });
    if let Err(reason) = check(&input, &output, &answer) {
        eprintln!("{reason}");
        std::process::exit(1);
    }
}

/// Replace this with the statement's rule. As it is, only the answer itself passes.
fn check(_input: &str, output: &str, answer: &str) -> Result<(), String> {
    let got: Vec<&str> = output.split_whitespace().collect();
    let wanted: Vec<&str> = answer.split_whitespace().collect();
    // For an answer in any order, sort both lists first.
    if got != wanted {
        return Err(format!("expected {wanted:?}, got {got:?}"));
    }
    Ok(())
}
