//! Prints one valid input. Take every choice from `source`, and failing inputs shrink validly.
//!
//! - `size(low, high)`: a length. Small at first, and large under `--max`.
//! - `int(low, high)`, `pick(&['a', 'b'])`: one value. Both bounds are included.
//! - `list(n, low, high)`, `distinct(n, low, high)`, `permutation(n)`, `string(n, "ab")`.
//! - `tree(n)`, `graph(n, m)`, `connected_graph(n, m)`: edges on 1 to n.
//! - `split(total, most)`: the sizes of up to `most` tests, whose sum is at most `total`.
//! - `is_max()`: whether this is `--max`, for capping what the brute force gets.

fn generate(source: &mut Source) {
    let n = source.size(1, 100_000);
    let values = source.list(n, 0, 1_000_000_000);
    let words: Vec<String> = values.iter().map(i64::to_string).collect();
    println!("{n}\n{}", words.join(" "));
}
