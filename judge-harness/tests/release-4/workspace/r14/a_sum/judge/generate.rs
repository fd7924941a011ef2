//! The generator prints one valid input for `judge stress`. Use `source` for every random choice.
//! `judge` can then make a failing input smaller, and the input stays valid.
//!
//! These are the methods of `source`. Both `low` and `high` are possible results.
//! - `size(low, high)` gives a length. It is small at first, and large with `judge stress --max`.
//! - `int(low, high)` gives one number, and `pick(&['a', 'b'])` gives one of the items.
//! - `list(n, low, high)` gives n numbers, and `distinct(n, low, high)` gives n different numbers.
//! - `permutation(n)` gives 1 to n in some order, and `string(n, "ab")` gives n letters a or b.
//! - `tree(n)`, `graph(n, m)` and `connected_graph(n, m)` give edges on the vertices 1 to n.
//! - `split(total, most)` gives the sizes of up to `most` tests. Their sum is at most `total`.
//! - `is_max()` is true with `--max`. If it is false, keep sizes small, as the brute force is slow.

fn generate(source: &mut Source) {
    let n = source.size(1, 100_000);
    let values = source.list(n, 0, 1_000_000_000);

    let words: Vec<String> = values.iter().map(i64::to_string).collect();
    println!("{n}");
    println!("{}", words.join(" "));
}
