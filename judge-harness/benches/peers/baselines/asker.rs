//! An interactor that has 100,000 numbers echoed.

fn main() {
    let mut replies = std::io::stdin().lines();
    for number in 1..=100_000 {
        println!("{number}");
        assert_eq!(replies.next().unwrap().unwrap(), number.to_string());
    }
}
