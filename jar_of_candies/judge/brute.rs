//! A slow solution to compare with. The candies stolen on a day are all the candies that are
//! missing by then, minus the candies stolen on earlier days.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut counts = input.split_whitespace().map(|word| word.parse().unwrap());
    let starting_count: i128 = counts.next().unwrap();

    let mut thefts: Vec<i128> = Vec::new();
    for count in counts {
        let missing = starting_count - count;
        let stolen_earlier: i128 = thefts.iter().sum();
        let stolen_today = missing - stolen_earlier;

        println!("{stolen_today}");
        thefts.push(stolen_today);
    }
}
