//! A day's theft is all that is missing so far, less all that earlier days explain.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut counts = text.split_whitespace().map(|word| word.parse().unwrap());
    let start: i128 = counts.next().unwrap();
    let mut thefts: Vec<i128> = Vec::new();
    for left in counts {
        let theft = start - left - thefts.iter().sum::<i128>();
        println!("{theft}");
        thefts.push(theft);
    }
}
