//! Trees. One is drawn as its vertices' depths in preorder, so that deleting a leaf or a subtree
//! deletes its draws and leaves the rest as it is.

use super::{Source, place};

pub const SHAPES: usize = 6;

impl Source {
    #[track_caller]
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        assert!(n > 0, "source.tree(0) has no vertices");
        let turn = self.shape(place(0), 2 * SHAPES);
        let wishes = depths_in_preorder(&self.parents(n, turn % SHAPES));
        // The path from the root to the latest vertex.
        let (mut path, mut edges) = (vec![0], Vec::new());
        for (vertex, wish) in wishes.into_iter().enumerate().skip(1) {
            let depth = self.draw(place(1), 1, path.len() as i128, wish as i128) as usize;
            path.truncate(depth);
            edges.push((path[depth - 1], vertex));
            path.push(vertex);
        }

        let is_shuffled = (turn + turn / SHAPES) % 2 == 1;
        let keys = if is_shuffled {
            self.shuffled((0..n).collect())
        } else {
            vec![0; n]
        };
        let labels = self.ranks(place(2), &keys);
        // Under shuffled labels, neither an edge's order nor its place tells which end is the parent.
        let label = |(parent, child): (usize, usize)| {
            (
                labels[parent].min(labels[child]),
                labels[parent].max(labels[child]),
            )
        };
        let mut edges: Vec<(usize, usize)> = edges.into_iter().map(label).collect();
        edges.sort_unstable_by_key(|&(low, high)| (high, low));
        if !labels.windows(2).all(|pair| pair[0] < pair[1]) {
            for edge in edges.iter_mut().skip(1).step_by(2) {
                *edge = (edge.1, edge.0);
            }
        }
        edges
    }

    /// Of a path, a star, a caterpillar, a binary tree, a deep and a shallow random one. Each
    /// parent comes before its child.
    pub(super) fn parents(&mut self, n: usize, shape: usize) -> Vec<usize> {
        let parent = |vertex: usize| match shape {
            _ if vertex == 0 => 0,
            0 => vertex - 1,
            1 => 0,
            2 => (vertex - 1) / 2 * 2,
            3 => (vertex - 1) / 2,
            4 => vertex - 1 - self.below(vertex.min(4)),
            _ => self.below(vertex),
        };
        (0..n).map(parent).collect()
    }
}

fn depths_in_preorder(parents: &[usize]) -> Vec<usize> {
    let mut sizes = vec![1; parents.len()];
    for vertex in (1..parents.len()).rev() {
        sizes[parents[vertex]] += sizes[vertex];
    }
    // Where each vertex's next child goes, and its own depth.
    let mut placed = vec![(1, 0); parents.len()];
    let mut depths = vec![0; parents.len()];
    for vertex in 1..parents.len() {
        let (position, above) = placed[parents[vertex]];
        placed[parents[vertex]].0 += sizes[vertex];
        placed[vertex] = (position + 1, above + 1);
        depths[position] = above + 1;
    }
    depths
}
