// Source: https://x.test/own

fn main() {
    println!("0");
}
