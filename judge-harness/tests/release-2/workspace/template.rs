// Source:

fn main() {
    println!("0");
}
