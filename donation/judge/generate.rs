//! 1 ≤ n ≤ 100000 amounts, each from 0 to 100000.

fn generate(source: &mut Source) {
    let n = source.size(1, 100_000);
    let amounts = (0..n).map(|_| source.int(0, 100_000).to_string());
    println!("{n}\n{}", amounts.collect::<Vec<String>>().join(" "));
}
