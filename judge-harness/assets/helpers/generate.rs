//! The generator prints one valid input. Take every random choice from `source`, so that a failing
//! input can be made smaller and still be valid. All bounds are included.
//!
//! - `size(low, high)` gives a length. Lengths start small, and are large under `--max`.
//! - `int(low, high)` gives one number, and `pick(&['a', 'b'])` gives one of the items.
//! - `list(n, low, high)` gives n numbers, and `distinct(n, low, high)` gives n different numbers.
//! - `permutation(n)` gives 1 to n in some order, and `string(n, "ab")` gives n letters.
//! - `tree(n)`, `graph(n, m)` and `connected_graph(n, m)` give edges on the vertices 1 to n.
//! - `split(total, most)` gives the sizes of up to `most` tests, whose sum is at most `total`.
//! - `is_max()` is true under `--max`. When it is false, keep sizes small for a slow brute force.

fn generate(source: &mut Source) {
    let n = source.size(1, 100_000);
    let values = source.list(n, 0, 1_000_000_000);

    let words: Vec<String> = values.iter().map(i64::to_string).collect();
    println!("{n}");
    println!("{}", words.join(" "));
}
