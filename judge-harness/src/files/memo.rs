//! Remembers between commands that a slow step was done, so that it is not repeated.

use super::scratch::Scratch;
use std::fs;
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_128;

/// A small file that holds a hash of the inputs with which a step last succeeded. If the file is
/// lost or damaged, the step simply runs again.
pub struct Memo {
    file: PathBuf,
    hash: String,
}

impl Memo {
    /// `step` names the step, and `inputs` describes everything that its result depends on.
    pub fn new(scratch: &Scratch, step: &str, inputs: &str) -> Memo {
        let hash_of = |text: &str| format!("{:032x}", xxh3_128(text.as_bytes()));
        let folder = scratch.cache_folder().with_file_name("memos");
        Memo {
            file: folder.join(hash_of(step)),
            hash: hash_of(inputs),
        }
    }

    pub fn is_saved(&self) -> bool {
        fs::read(&self.file).is_ok_and(|saved| saved == self.hash.as_bytes())
    }

    pub fn save(&self) {
        let _ = fs::create_dir_all(self.file.with_file_name(""));
        let _ = fs::write(&self.file, &self.hash);
    }
}
