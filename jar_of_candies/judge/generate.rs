//! A starting count, then descending counts, ties included. The statement gives no upper
//! bounds; these are ours.

fn generate(source: &mut Source) {
    let days = source.size(1, 1_000_000);
    let mut counts: Vec<i64> = (0..=days).map(|_| source.int(0, i64::MAX)).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let left: Vec<String> = counts[1..].iter().map(i64::to_string).collect();
    println!("{}\n{}", counts[0], left.join(" "));
}
