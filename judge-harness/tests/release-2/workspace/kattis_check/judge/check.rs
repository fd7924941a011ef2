//! Decides whether the output on stdin is right. It is called as `check INPUT ANSWER FEEDBACK_DIR/`.
//! Exit 42 accepts, and exit 43 rejects, with the reason in judgemessage.txt in that folder.

fn main() {
    let paths: Vec<String> = std::env::args().collect();
    let [input, answer] = [1, 2].map(|at| std::fs::read_to_string(&paths[at]).unwrap());
    let output = std::io::read_to_string(std::io::stdin()).unwrap_or("(not UTF-8)".into());
    if let Err(reason) = check(&input, &output, &answer) {
        std::fs::write(format!("{}judgemessage.txt", paths[3]), reason).unwrap();
        std::process::exit(43);
    }
    std::process::exit(42);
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
