fn main() {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [output, answer] = [1, 2].map(|index| {
        let text = std::fs::read_to_string(&paths[index]).unwrap();
        let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
        words.sort();
        words
    });
    if output != answer {
        eprintln!("not the same tokens");
        std::process::exit(1);
    }
    eprintln!("some order of the answer");
}
