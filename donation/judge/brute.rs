//! A slow solution to compare with. Each person looks at every earlier payment, which takes O(n²).

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let people: i128 = numbers.next().unwrap();

    let mut payments: Vec<i128> = Vec::new();
    let mut top_ups: Vec<String> = Vec::new();
    for _ in 0..people {
        let offer: i128 = numbers.next().unwrap();
        let mut payment = offer;
        for &earlier_payment in &payments {
            payment = payment.max(earlier_payment);
        }

        top_ups.push((payment - offer).to_string());
        payments.push(payment);
    }

    let total: i128 = payments.iter().sum();
    println!("{}", top_ups.join(" "));
    println!("{total}");
}
