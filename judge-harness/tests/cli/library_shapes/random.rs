//! Builds random libraries, and compares a solution that has a copy with the same solution built
//! against the real crate.
//!
//! A library has many independent *parts*. Each part has a `Bag`, which derefs to a `Plain`, and an
//! `impl` in another module that changes what the bag does. If the copy lacks that `impl`, or an
//! import that leads to it, the solution still compiles but prints another number.

use super::library;
use crate::prelude::*;
use fastrand::Rng;
use std::env::consts::EXE_SUFFIX;

const LIBRARIES: u64 = 3;
const PARTS: usize = 30;

/// The code of one part, and a block of the solution that prints one line for it. In both, `PART`
/// stands for the part's module and `METHOD` for a name that no other part uses.
struct Part {
    module: String,
    probe: String,
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Returns code that defines `items` in the current module, directly or through macros.
fn define(rng: &mut Rng, items: &str) -> String {
    let forms = [
        "ITEMS",
        "ITEMS",
        "macro_rules! make { () => { ITEMS } } make!();",
        "macro_rules! same { ($($t:tt)*) => { $($t)* } } same! { ITEMS }",
        "macro_rules! inner { () => { ITEMS } } macro_rules! outer { () => { inner!(); } } outer!();",
    ];
    pick(rng, &forms).replace("ITEMS", items)
}

/// Returns an `impl` that changes what a `Bag<u8>` does, with the imports that it needs.
fn random_impl(rng: &mut Rng) -> String {
    let (import, bag) = *rng
        .choice(&[
            ("", "crate::PART::base::Bag"),
            ("use super::base::Bag;", "Bag"),
            ("use super::base::*;", "Bag"),
            ("use crate::PART::base::Bag as Sack;", "Sack"),
            ("type Row<T> = super::base::Bag<T>;", "Row"),
        ])
        .unwrap();
    let header = pick(
        rng,
        &[
            "impl TRAIT BAG<u8>",
            "impl<T: Small> TRAIT BAG<T>",
            "impl<T> TRAIT BAG<T> where T: Small",
            "impl<Tag: Small> TRAIT BAG<Tag>",
        ],
    );
    let for_trait = |name: &str| header.replace("TRAIT", &format!("{name} for"));
    let inherent = header.replace("TRAIT", "");

    let method = "fn METHOD(&self) -> u32 { 1 }";
    let item = match rng.u8(..8) {
        0 | 1 => format!("{inherent} {{ pub {method} }}"),
        2 => format!("{inherent} {{ pub(crate) {method} }}"),
        3 => format!("{} {{ {method} }}", for_trait("super::traits::Extra<u8>")),
        4 => format!(
            "{} {{}}",
            for_trait("super::traits::Extra<super::tags::Tag>")
        ),
        5 => "impl<T: super::tags::Marked> super::traits::Extra<u8> for T {}".to_owned(),
        6 => "impl<T> Drop for BAG<T> { fn drop(&mut self) { print!(\"dropped \") } }".to_owned(),
        _ => format!(
            "{} {{ type Output = u32; fn index(&self, _: u8) -> &u32 {{ &10 }} }}",
            for_trait("std::ops::Index<u8>")
        ),
    };

    let item = item.replace("BAG", bag);
    let placed = match rng.u8(..6) {
        0 => format!("fn never_called() {{ {item} }}"),
        1 => format!("const _: () = {{ {item} }};"),
        _ => define(rng, &item),
    };
    format!("use super::tags::{{Small, Tag}}; {import} {placed}")
}

fn random_part(rng: &mut Rng) -> Part {
    let bag = define(rng, "pub struct Bag<T>(pub T);");
    let extra = define(rng, "pub trait Extra<A> { fn METHOD(&self) -> u32 { 2 } }");
    let hidden_impl = random_impl(rng);

    let reexport = pick(rng, &["*", "Extra", "Extra as _", "Extra as Other"]);
    let import = pick(
        rng,
        &[
            "traits::Extra",
            "traits::Extra as _",
            "traits::Extra as Other",
            "traits::*",
            "prelude::*",
            "prelude::*",
        ],
    );
    let call = pick(
        rng,
        &[
            "bag.METHOD()",
            "CRATE::PART_fixed!(bag)",
            "CRATE::PART_call!(bag, METHOD)",
        ],
    );
    let side = pick(rng, &["use", "pub use"]);
    let sum = format!("let bag = CRATE::PART::base::bag(); {call} + bag[0]");

    let module = format!(
        "pub mod PART {{
            pub mod base {{
                pub struct Plain;
                impl Plain {{ pub fn METHOD(&self) -> u32 {{ 0 }} }}
                impl std::ops::Index<u8> for Plain {{
                    type Output = u32; fn index(&self, _: u8) -> &u32 {{ &0 }}
                }}
                {bag}
                impl<T> std::ops::Deref for Bag<T> {{
                    type Target = Plain; fn deref(&self) -> &Plain {{ &Plain }}
                }}
                pub fn bag() -> Bag<u8> {{ Bag(0) }}
                PADDING
            }}
            pub mod tags {{
                pub struct Tag;
                pub trait Small {{}} impl Small for u8 {{}}
                pub trait Marked {{}} impl<T> Marked for super::base::Bag<T> {{}}
            }}
            pub mod traits {{ {extra} }}
            pub mod prelude {{ pub use super::traits::{reexport}; }}
            mod hidden {{ {hidden_impl} }}
            pub mod sides {{
                pub enum Side {{ Left, Right }}
                {side} self::Side::*;
                pub fn right() -> u32 {{ match Side::Right {{ Left => 0, _ => 100 }} }}
            }}
            pub mod user {{
                use crate::PART::{import};
                pub fn sum() -> u32 {{ {library_sum} }}
            }}
            pub mod unused {{ pub fn left_out(_: &[impl Copy]) {{}} }}
            #[macro_export] macro_rules! PART_fixed {{ ($x:ident) => {{ $x.METHOD() }} }}
            #[macro_export] macro_rules! PART_call {{ ($x:ident, $m:ident) => {{ $x.$m() }} }}
        }}",
        library_sum = sum.replace("CRATE", "crate")
    );

    let value = match rng.u8(..5) {
        0 => "library::PART::user::sum() + library::PART::sides::right()".to_owned(),
        1 => "library::PART::user::sum()".to_owned(),
        2 => sum.replace("CRATE", "library"),
        _ => format!(
            "use library::PART::{import}; {}",
            sum.replace("CRATE", "library")
        ),
    };
    let probe = format!("{{ let value = {{ {value} }}; println!(\"{{}}\", value); }}");
    Part { module, probe }
}

fn rustc(scratch: &Scratch, arguments: &str) {
    let mut command = scratch.process("rustc");
    command.args(["--edition=2021", "--cap-lints=allow"]);
    let output = command.args(arguments.split(' ')).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
}

/// Builds the solution with rustc alone, and returns the lines that it prints.
fn output_of_solution(scratch: &Scratch, flags: &str) -> Vec<String> {
    rustc(scratch, &format!("p/src/main.rs{flags}"));
    let program = scratch.root.join(format!("main{EXE_SUFFIX}"));
    let output = scratch.process(program).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(str::to_owned).collect()
}

/// `padding` is an unused item in a module that the solution uses.
fn assert_copies_behave_like_the_crate(first_seed: u64, padding: &str) {
    for seed in first_seed..first_seed + LIBRARIES {
        let mut rng = Rng::with_seed(seed);
        let mut modules = Vec::new();
        let mut probes = Vec::new();
        for number in 0..PARTS {
            let part = random_part(&mut rng);
            let fill_in = |code: &str| {
                code.replace("PART", &format!("part{number}"))
                    .replace("METHOD", &format!("method{number}"))
                    .replace("PADDING", if number == 0 { padding } else { "" })
            };
            modules.push(fill_in(&part.module));
            probes.push(fill_in(&part.probe));
        }

        let root = modules.join("\n");
        let scratch = library("site = 'codeforces'", &[("src/lib.rs", &root)]);
        let manifest = scratch.read("p/Cargo.toml");
        scratch
            .write(
                "p/Cargo.toml",
                manifest.replacen('\n', "\nedition = '2021'\n", 1),
            )
            .write(
                "p/src/main.rs",
                format!("fn main() {{\n{}\n}}\n", probes.join("\n")),
            );

        rustc(
            &scratch,
            "--crate-type=lib --crate-name=library library/src/lib.rs",
        );
        let expected = output_of_solution(&scratch, " --extern=library=liblibrary.rlib");
        assert_eq!(expected.len(), PARTS);

        scratch.judge("use p").success();
        let actual = output_of_solution(&scratch, "");
        for number in 0..PARTS {
            let (probe, module) = (&probes[number], modules[number].replace(padding, ""));
            assert_eq!(
                actual[number], expected[number],
                "seed {seed}\n{probe}\n{module}"
            );
        }

        // A copy of the whole library would pass the comparison without testing any rule.
        let source = scratch.read("p/src/main.rs");
        assert!(
            !source.contains("left_out") && source.len() <= 64_000,
            "seed {seed}"
        );
    }
}

#[test]
fn a_copy_of_modules_prints_what_the_real_crate_prints() {
    assert_copies_behave_like_the_crate(0, "");
}

#[test]
fn a_copy_of_single_items_prints_what_the_real_crate_prints() {
    let padding = format!("pub const UNUSED: &str = \"{}\";", "a".repeat(70_000));
    assert_copies_behave_like_the_crate(1000, &padding);
}
