//! The record of what a solution and its interactor wrote to each other.

use crate::text;
use serde::{Deserialize, Serialize};

/// This many bytes are always kept from the start of an interaction, and also from its end.
const KEPT_AT_EACH_END: usize = 4 << 10;

/// When more than this many bytes are stored, the middle part is deleted. The value is well above
/// the amount that is kept, so the deletion happens rarely.
const MOST_KEPT: usize = 4 * KEPT_AT_EACH_END;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
}

type Lines = Vec<(Speaker, String)>;

/// The lines that a solution and its interactor wrote to each other. If there are many, the lines
/// in the middle are omitted.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    /// The lines before the omitted middle part, or all lines if nothing was omitted.
    pub start: Lines,
    /// The lines after the omitted middle part. The list is empty if nothing was omitted.
    pub end: Lines,
}

/// The builder keeps only the start and the end, so its memory use is limited.
#[derive(Default)]
pub struct TranscriptBuilder {
    kept: Vec<WrittenByte>,
    is_middle_omitted: bool,
}

struct WrittenByte {
    speaker: Speaker,
    byte: u8,
}

impl TranscriptBuilder {
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        let written = bytes.iter().map(|&byte| WrittenByte { speaker, byte });
        self.kept.extend(written);

        if self.kept.len() > MOST_KEPT {
            let middle = KEPT_AT_EACH_END..self.kept.len() - KEPT_AT_EACH_END;
            self.kept.drain(middle);
            self.is_middle_omitted = true;
        }
    }

    pub fn build(&self) -> Transcript {
        let start_length = if self.is_middle_omitted {
            KEPT_AT_EACH_END
        } else {
            self.kept.len()
        };

        let (start, end) = self.kept.split_at(start_length);
        Transcript {
            start: split_into_lines(start),
            end: split_into_lines(end),
        }
    }
}

/// A line ends after a newline, and also where the other program starts to write.
fn split_into_lines(written: &[WrittenByte]) -> Lines {
    written
        .chunk_by(|previous, next| previous.speaker == next.speaker && previous.byte != b'\n')
        .map(|line| (line[0].speaker, text_of(line)))
        .collect()
}

fn text_of(line: &[WrittenByte]) -> String {
    let bytes: Vec<u8> = line.iter().map(|written| written.byte).collect();
    text::from_bytes(&bytes)
}
