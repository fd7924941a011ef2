//! The method of `Source` that generates trees.
//!
//! A tree is generated as the list of the depths of its vertices in preorder, without the root. The
//! parent of a vertex at depth `d` is the last earlier vertex at depth `d - 1`. So the depths
//! `1, 2, 2, 1` give this tree:
//!
//! ```text
//! 0 ─┬─ 1 ─┬─ 2
//!    │     └─ 3
//!    └─ 4
//! ```
//!
//! This representation helps `judge` to make a failing input smaller. Deleting the depths of a leaf
//! or of a subtree from the list does not change the rest of the tree.

use super::{Place, Source, place};

/// In `TreeShape::DeepRandom`, the parent of vertex `v` is chosen among this many vertices that
/// come directly before `v`.
const DEEP_TREE_REACH: usize = 4;

#[derive(Clone, Copy)]
pub enum TreeShape {
    Path,
    Star,
    /// A path with a leaf on each of its vertices.
    Caterpillar,
    Binary,
    DeepRandom,
    ShallowRandom,
}

pub const TREE_SHAPES: [TreeShape; 6] = [
    TreeShape::Path,
    TreeShape::Star,
    TreeShape::Caterpillar,
    TreeShape::Binary,
    TreeShape::DeepRandom,
    TreeShape::ShallowRandom,
];

impl Source {
    /// Returns the `n - 1` edges of a tree on the vertices 1 to `n`.
    #[track_caller]
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        assert!(n > 0, "source.tree(0) needs at least one vertex");
        let shape_place = place(0);
        let depth_place = place(1);
        let label_place = place(2);

        // Each tree shape occurs in two variants: with and without shuffled vertex numbers. A
        // *cycle* is a group of six variants, one for each shape. Cycle 0 (variants 0 to 5)
        // shuffles the odd variants, and cycle 1 (variants 6 to 11) shuffles the even variants.
        let variant = self.next_variant(shape_place, 2 * TREE_SHAPES.len());
        let shape = TREE_SHAPES[variant % TREE_SHAPES.len()];
        let cycle = variant / TREE_SHAPES.len();
        let is_shuffled = (variant + cycle) % 2 == 1;

        let parents = self.choose_parents(n, shape);
        let edges = self.draw_tree(depth_place, &depths_in_preorder(&parents));

        // The vertices are numbered by the ranks of these keys. If all the keys are equal, the
        // vertices keep their original order.
        let mut keys = vec![0; n];
        if is_shuffled {
            keys = (0..n).collect();
            self.random.shuffle(&mut keys);
        }
        let labels = self.draw_ranks(label_place, &keys);
        labelled(&edges, &labels)
    }

    /// Chooses the parent of each vertex, where vertices count from 0. Each parent comes before its
    /// child. The root is vertex 0, and is listed as its own parent.
    pub(super) fn choose_parents(&mut self, n: usize, shape: TreeShape) -> Vec<usize> {
        let mut parents = vec![0; n];
        for (vertex, parent) in parents.iter_mut().enumerate().skip(1) {
            let previous = vertex - 1;
            *parent = match shape {
                TreeShape::Path => previous,
                TreeShape::Star => 0,
                // The even vertices form a path, and each odd vertex is a leaf on that path.
                TreeShape::Caterpillar => previous / 2 * 2,
                TreeShape::Binary => previous / 2,
                TreeShape::DeepRandom => previous - self.random.below(vertex.min(DEEP_TREE_REACH)),
                TreeShape::ShallowRandom => self.random.below(vertex),
            };
        }
        parents
    }

    /// Returns the edges of a tree as `(parent, child)`. The depth of each vertex except the root
    /// comes from [`Self::draw`], so `judge` can change it during shrinking.
    fn draw_tree(&mut self, place: Place, preferred_depths: &[usize]) -> Vec<(usize, usize)> {
        // The vertices on the path from the root to the most recently added vertex.
        let mut path = vec![0];
        let mut edges = Vec::new();
        for (vertex, &preferred) in preferred_depths.iter().enumerate().skip(1) {
            let depth = self.draw(place, 1, path.len() as i128, preferred as i128) as usize;
            let parent = path[depth - 1];
            edges.push((parent, vertex));

            path.truncate(depth);
            path.push(vertex);
        }
        edges
    }
}

/// Replaces each vertex `v` with `labels[v]`. If the labels are shuffled, the order of the edges
/// and of their ends does not show which end is the parent.
fn labelled(edges: &[(usize, usize)], labels: &[usize]) -> Vec<(usize, usize)> {
    let mut labelled = Vec::with_capacity(edges.len());
    for &(parent, child) in edges {
        let low = labels[parent].min(labels[child]);
        let high = labels[parent].max(labels[child]);
        labelled.push((low, high));
    }
    labelled.sort_unstable_by_key(|&(low, high)| (high, low));

    // If the labels are shuffled, swap the ends of every second edge. A solution then cannot rely
    // on the smaller vertex number being first.
    let is_shuffled = labels.windows(2).any(|pair| pair[0] > pair[1]);
    if is_shuffled {
        for (low, high) in labelled.iter_mut().skip(1).step_by(2) {
            std::mem::swap(low, high);
        }
    }
    labelled
}

/// Lists the depths of a tree's vertices in preorder, in which each vertex is directly followed by
/// its subtree. Each parent must have a lower number than its child.
///
/// For example, the parents `0, 0, 0, 1` give the preorder 0, 1, 3, 2, and the depths `0, 1, 2, 1`.
fn depths_in_preorder(parents: &[usize]) -> Vec<usize> {
    let n = parents.len();
    let mut subtree_sizes = vec![1; n];
    for vertex in (1..n).rev() {
        subtree_sizes[parents[vertex]] += subtree_sizes[vertex];
    }

    let mut depths = vec![0; n];
    // For each vertex, this is the position in preorder that its next child will get.
    let mut next_child_positions = vec![1; n];
    let mut in_preorder = vec![0; n];
    for vertex in 1..n {
        // The vertex and its subtree fill the next free positions under the parent. The first child
        // of the vertex comes directly after the vertex.
        let parent = parents[vertex];
        let position = next_child_positions[parent];
        next_child_positions[parent] += subtree_sizes[vertex];
        next_child_positions[vertex] = position + 1;

        depths[vertex] = depths[parent] + 1;
        in_preorder[position] = depths[vertex];
    }
    in_preorder
}
