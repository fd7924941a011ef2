fn generate(source: &mut Source) {
    let n = source.size(1, if source.is_max() { 1000 } else { 15 });
    for _ in 0..n {
        println!("{}{}", source.pick(&["", "-"]), source.int(0, 1000));
    }
}
