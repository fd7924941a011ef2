//! Reads the functions of a program from the unoptimised LLVM IR that rustc writes.
//!
//! rustc generates this code after it has expanded macros, applied `cfg` and filled in generic
//! types. A `println!` in line 9 of `solve` looks like this:
//!
//! ```text
//! ; main::solve
//! define void @_RNvCs…5solve() {
//! start:
//! ; call std::io::stdio::_print
//!   call void @_RNvNtNtCs…6__print(ptr %0, ptr %1), !dbg !21
//!   br label %bb1
//! …
//! }
//!
//! !9 = !DIFile(filename: "solution.rs", directory: "")
//! !16 = distinct !DISubprogram(name: "solve", file: !9, line: 6)
//! !21 = !DILocation(line: 9, column: 17, scope: !16)
//! ```

use crate::files;
use anyhow::Result;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// These flags make rustc write LLVM IR in which no call is inlined or merged. Each call has its
/// line number and the full name of the called function.
pub const FLAGS: [&str; 5] = [
    "--emit=llvm-ir",
    "-Cdebuginfo=line-tables-only",
    "-Cno-prepopulate-passes",
    "-Csymbol-mangling-version=v0",
    "--cap-lints=allow",
];

/// The callee of a call through `dyn` or a function pointer.
pub const UNKNOWN_CALLEE: &str = "a function pointer";

pub struct Function {
    pub name: String,
    /// The function starts in the first block.
    pub blocks: Vec<Block>,
}

/// Instructions that always run one after the other.
#[derive(Default)]
pub struct Block {
    pub calls: Vec<Call>,
    /// The indexes of the blocks that can run next. The clean-up after a panic is left out.
    pub next: Vec<usize>,
}

pub struct Call {
    /// The full name of the called function, such as `<main::contest_io::Io>::line::<u32>`. A C
    /// function has its plain name, such as `mmap`.
    pub callee: String,
    /// This is `None` for code that the compiler generated.
    pub place: Option<Place>,
    /// The first place in the source that uses the value of the first argument.
    pub place_of_argument: Option<Place>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Function {
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.blocks.iter().flat_map(|block| &block.calls)
    }
}

impl Call {
    /// Returns `Vec<u8>` for a call of `core::ptr::drop_in_place::<Vec<u8>>`.
    pub fn dropped_type(&self) -> Option<&str> {
        let rest = self.callee.strip_prefix("core::ptr::drop_")?;
        let (_, type_name) = rest.split_once("::<")?;
        type_name.strip_suffix('>')
    }
}

/// Returns the text of every `.ll` file in `folder`. The file's name is not known, because
/// `#![crate_name]` can change it.
pub fn texts_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = files::names_in(folder);
    names.retain(|name| name.ends_with(".ll"));
    names.sort();

    let mut texts = Vec::new();
    for name in names {
        let path = folder.join(name);
        let ir = fs::read(&path).map_err(files::read_error(&path))?;
        texts.push(String::from_utf8_lossy(&ir).into_owned());
    }
    Ok(texts)
}

pub fn functions_in(texts: &[String]) -> Vec<Function> {
    texts.iter().flat_map(|text| parse(text)).collect()
}

/// Returns the lines without the debug information, which has a hash of the source.
pub fn code_lines(texts: &[String]) -> impl Iterator<Item = &str> {
    let lines = texts.iter().flat_map(|text| text.lines());
    lines.filter(|line| !line.starts_with('!'))
}

/// The lines such as `!9 = !DIFile(…)`, by their numbers.
type Metadata<'a> = HashMap<&'a str, &'a str>;

fn parse(ir: &str) -> Vec<Function> {
    // `invoke` is a call that takes two lines. After this step, every call is one line.
    let ir = ir.replace("\n          to label ", " to label ");
    let metadata: Metadata = ir
        .lines()
        .filter(|line| line.starts_with('!'))
        .filter_map(|line| line.split_once(" = "))
        .collect();

    let mut functions = Vec::new();
    let mut name = "";
    let mut lines = ir.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("define ") {
            let body: Vec<&str> = lines.by_ref().take_while(|&line| line != "}").collect();
            functions.push(Function {
                name: name.to_owned(),
                blocks: parse_blocks(&body, &metadata),
            });
            name = "";
        } else if !line.starts_with("; Function Attrs") {
            name = line.strip_prefix("; ").unwrap_or("");
        }
    }
    functions
}

fn parse_blocks(body: &[&str], metadata: &Metadata) -> Vec<Block> {
    let labels = body.iter().filter_map(|line| label_in(line));
    let positions: HashMap<&str, usize> = labels.zip(0..).collect();
    let first_uses = first_uses(body, metadata);

    let mut blocks = Vec::new();
    for lines in body.split(|line| label_in(line).is_some()).skip(1) {
        let targets = lines.iter().flat_map(|line| jump_targets(line));
        let next = targets.filter_map(|label| positions.get(label));
        blocks.push(Block {
            calls: parse_calls(lines, &first_uses, metadata),
            next: next.copied().collect(),
        });
    }
    blocks
}

fn parse_calls(
    lines: &[&str],
    first_uses: &HashMap<&str, Place>,
    metadata: &Metadata,
) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut name_in_comment = None;
    for line in lines {
        if let Some(comment) = line.strip_prefix("; ") {
            name_in_comment = comment.split_once(' ').map(|(_, name)| name);
            continue;
        }

        let name = name_in_comment.take();
        if let Some((symbol, arguments)) = split_call(line) {
            let argument = values_in(arguments).next();
            calls.push(Call {
                callee: name.unwrap_or(symbol).to_owned(),
                place: place_of(line, metadata),
                place_of_argument: argument.and_then(|value| first_uses.get(value)).cloned(),
            });
        }
    }
    calls
}

/// For each IR value in a function's body, returns the first line and column that use it.
fn first_uses<'a>(body: &[&'a str], metadata: &Metadata) -> HashMap<&'a str, Place> {
    let mut first_uses: HashMap<&str, Place> = HashMap::new();
    for line in body {
        let Some(place) = place_of(line, metadata) else {
            continue;
        };
        for value in values_in(line) {
            if first_uses.get(value).is_none_or(|known| place < *known) {
                first_uses.insert(value, place.clone());
            }
        }
    }
    first_uses
}

/// Returns `_7` and `graph` for `store ptr %_7, ptr %graph`.
fn values_in(text: &str) -> impl Iterator<Item = &str> {
    let rests = text.split('%').skip(1);
    rests.filter_map(|rest| rest.split([',', ' ', ')', '(']).next())
}

/// Returns `bb2` for the line `bb2:`. Instructions are indented, and labels are not.
fn label_in(line: &str) -> Option<&str> {
    let (label, _) = line.split_once(':')?;
    (!line.starts_with([' ', ';'])).then_some(label)
}

/// Returns `bb2` for `to label %bb2 unwind label %cleanup`.
fn jump_targets(instruction: &str) -> impl Iterator<Item = &str> {
    let without_panic = instruction.split(" unwind ").next().unwrap_or_default();
    let targets = without_panic.split("label %").skip(1);
    targets.filter_map(|rest| rest.split([',', ' ']).next())
}

/// Returns the callee's symbol and the text of the arguments, if the instruction is a call. A Rust
/// function has its readable name in a comment above the call. A C function has no such comment.
fn split_call(instruction: &str) -> Option<(&str, &str)> {
    if !instruction.contains(" call ") && !instruction.contains(" invoke ") {
        return None;
    }

    // The return type can have brackets too, but only the callee starts with `@` or `%`.
    instruction.match_indices('(').find_map(|(position, _)| {
        let (before, arguments) = instruction.split_at(position);
        let callee = before.rsplit(' ').next()?;
        match callee.strip_prefix('@') {
            Some(symbol) if symbol.starts_with("llvm.") => None,
            Some(symbol) => Some((symbol, arguments)),
            None => callee
                .starts_with('%')
                .then_some((UNKNOWN_CALLEE, arguments)),
        }
    })
}

fn place_of(instruction: &str, metadata: &Metadata) -> Option<Place> {
    let location = metadata.get(field(instruction, "!dbg ")?)?;
    let scope = metadata.get(field(location, "scope: ")?)?;
    let file = metadata.get(field(scope, "file: ")?)?;
    let file = field(file, "filename: ")?.trim_matches('"').to_owned();

    // Code that the compiler generated has line 0. With MSVC, there are no columns.
    let line = field(location, "line: ")?.parse().ok()?;
    let column = field(location, "column: ").unwrap_or("1").parse().ok()?;
    (line > 0).then_some(Place { file, line, column })
}

/// Returns the value after `label`, such as `9` for the label `line: ` in `(line: 9, column: 17)`.
fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = text.rsplit_once(label)?;
    rest.split([',', ')']).next()
}
