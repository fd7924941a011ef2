//! Prints the number of people, from 1 to 100000, and then their offers, each from 0 to 100000.

fn generate(source: &mut Source) {
    let people = source.size(1, 100_000);
    let mut offers: Vec<String> = Vec::new();
    for _ in 0..people {
        offers.push(source.int(0, 100_000).to_string());
    }

    println!("{people}");
    println!("{}", offers.join(" "));
}
