//! Prints the starting count, and then the count after each day. Counts never rise, but they may
//! stay the same. The statement gives no upper bounds, so the bounds here are our own.

fn generate(source: &mut Source) {
    let days = source.size(1, 1_000_000);
    let mut counts: Vec<i64> = Vec::new();
    for _ in 0..=days {
        counts.push(source.int(0, i64::MAX));
    }
    counts.sort_unstable();
    counts.reverse();

    let starting_count = counts[0];
    let later_counts: Vec<String> = counts[1..].iter().map(i64::to_string).collect();
    println!("{starting_count}");
    println!("{}", later_counts.join(" "));
}
