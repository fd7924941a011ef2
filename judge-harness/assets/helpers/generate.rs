//! Prints one valid input. Take every choice from `source`, and failing inputs shrink validly.
//!
//! - `source.size(low, high)`: a length. Small at first, and `high` under `--max`.
//! - `source.int(low, high)`: a value. Both bounds are included.
//! - `source.pick(&['a', 'b'])`: one of these.
//! - `source.is_max()`: whether this is `--max`, for capping what the brute force gets.

fn generate(source: &mut Source) {
    let n = source.size(1, 100_000);
    let values = (0..n).map(|_| source.int(0, 1_000_000_000).to_string());
    println!("{n}\n{}", values.collect::<Vec<String>>().join(" "));
}
