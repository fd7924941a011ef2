//! Measures draws, and groups them by place.

use crate::roles::generator::Draw;
use std::collections::HashMap;

/// The length of a short list of draws. An edit that needs many attempts is tried only on a short
/// list, or on this many draws at the start of a longer list.
pub const SHORT_LIST: usize = 24;

/// Orders lists of draws from simple to complex. A shorter list is simpler. Between lists of one
/// length, the first draw that differs decides.
#[derive(PartialEq, PartialOrd)]
pub struct Complexity {
    length: usize,
    distances: Vec<u64>,
}

impl Complexity {
    pub fn of(draws: &[Draw]) -> Complexity {
        Complexity {
            length: draws.len(),
            distances: draws.iter().map(distance).collect(),
        }
    }
}

/// How far a draw is from its simplest value.
pub fn distance(draw: &Draw) -> u64 {
    draw.value.abs_diff(draw.simplest)
}

/// A copy of the draw that is `steps` nearer to its simplest value, and never past that value.
/// To *lower* a negative draw therefore means to move it up towards zero.
pub fn lowered(draw: &Draw, steps: u64) -> Draw {
    let steps = steps.min(distance(draw));
    let value = if draw.value > draw.simplest {
        draw.value.wrapping_sub_unsigned(steps)
    } else {
        draw.value.wrapping_add_unsigned(steps)
    };
    Draw { value, ..*draw }
}

/// All the draws of one place, such as the weights of all edges.
pub struct Column {
    pub place: u64,
    /// Whether the first draw of the column is a size.
    pub is_size: bool,
    /// Where the column's draws are in the whole list, in rising order. There is at least one.
    pub indices: Vec<usize>,
}

/// Groups draws by their place. The columns are in the order of their first draws.
pub fn columns(draws: &[Draw]) -> Vec<Column> {
    let mut by_place = HashMap::new();
    for (index, draw) in draws.iter().enumerate() {
        let column = by_place.entry(draw.place).or_insert_with(|| Column {
            place: draw.place,
            is_size: draw.is_size,
            indices: Vec::new(),
        });
        column.indices.push(index);
    }

    let mut columns: Vec<Column> = by_place.into_values().collect();
    columns.sort_unstable_by_key(|column| column.indices[0]);
    columns
}
