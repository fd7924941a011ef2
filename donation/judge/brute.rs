//! Each person looks back over everything paid before them. O(n²).

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    let n: i128 = numbers.next().unwrap();
    let mut paid: Vec<i128> = Vec::new();
    let mut top_ups: Vec<String> = Vec::new();
    for _ in 0..n {
        let offer: i128 = numbers.next().unwrap();
        let due = paid.iter().fold(offer, |due, &earlier| due.max(earlier));
        top_ups.push((due - offer).to_string());
        paid.push(due);
    }
    println!("{}\n{}", top_ups.join(" "), paid.iter().sum::<i128>());
}
