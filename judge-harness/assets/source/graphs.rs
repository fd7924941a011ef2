//! The methods of `Source` that generate graphs without self-loops and without duplicate edges.
//!
//! Each edge is generated as two numbers, one for each end. `judge` changes those numbers when it
//! simplifies a failing input. That can create a self-loop or a duplicate, which must be replaced
//! with a valid edge. To find a replacement, all possible edges are numbered in this order:
//!
//! ```text
//! number   0    1    2    3    4    5
//! edge    0-1  0-2  1-2  0-3  1-3  2-3
//! ```
//!
//! A duplicate edge is replaced with the next unused edge. So a second `1-2` becomes `0-3`.

use super::taken::Taken;
use super::trees::{TREE_SHAPES, TreeShape};
use super::{Place, Source, place};

/// The two vertices of an edge, numbered from 0. The public methods add 1 before they return edges.
type Edge = (usize, usize);

#[derive(Clone, Copy)]
enum GraphShape {
    Random,
    /// The edges use as few vertices as possible, so those vertices form an almost complete graph.
    Packed,
    /// No edge joins the first half of the vertices to the second half.
    TwoHalves,
    /// The graph is a tree with extra random edges. If fewer than `n - 1` edges are requested, it
    /// is only a part of a tree.
    AroundTree,
}

const GRAPH_SHAPES: [GraphShape; 4] = [
    GraphShape::Random,
    GraphShape::Packed,
    GraphShape::TwoHalves,
    GraphShape::AroundTree,
];

/// The number of kinds of connected graph. Such a graph is a spanning tree with extra edges, and
/// there are four kinds for each tree shape. The extra edges are either random or concentrated on a
/// few vertices, and the vertex numbers are either shuffled or not.
const CONNECTED_VARIANTS: usize = 4 * TREE_SHAPES.len();

/// A newly chosen graph. `Source::draw_graph` turns it into the final edges, which can differ when
/// `judge` is simplifying a failing input.
struct PreferredGraph {
    vertex_count: usize,
    edges: Vec<Edge>,
    /// Whether the vertices are renumbered at random, and the edges put in a random order.
    is_shuffled: bool,
    must_be_connected: bool,
}

impl Source {
    /// Returns the `m` edges of a graph on the vertices 1 to `n`.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        let most = possible_edges(n);
        assert!(
            m as u128 <= most,
            "source.graph({n}, {m}) can have at most {most} edges"
        );
        let shape_place = place(0);
        let end_places = [place(1), place(2)];

        // `variant` selects the graph shape, the tree shape for `AroundTree`, and whether to
        // shuffle. A *cycle* is a group of four variants, one for each graph shape. Cycle 0
        // (variants 0 to 3) uses the first tree shape, and shuffles the odd variants. Cycle 1
        // (variants 4 to 7) uses the second tree shape, and shuffles the even variants.
        let variant = self.next_variant(shape_place, GRAPH_SHAPES.len() * TREE_SHAPES.len());
        let shape = GRAPH_SHAPES[variant % GRAPH_SHAPES.len()];
        let cycle = variant / GRAPH_SHAPES.len();

        let edges = match shape {
            GraphShape::Random => self.random_edges(n, m),
            GraphShape::TwoHalves if fits_in_two_halves(n, m) => self.edges_in_two_halves(n, m),
            GraphShape::Packed | GraphShape::TwoHalves => packed_edges(m),
            GraphShape::AroundTree => {
                let mut edges = self.tree_edges(n, TREE_SHAPES[cycle]);
                edges.truncate(m);
                edges.extend(self.random_edges(n, m - edges.len()));
                edges
            }
        };

        let preferred = PreferredGraph {
            vertex_count: n,
            edges,
            is_shuffled: (variant + cycle) % 2 == 1,
            must_be_connected: false,
        };
        self.draw_graph(end_places, preferred)
    }

    /// Returns the `m` edges of a connected graph on the vertices 1 to `n`.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        assert!(
            n > 0,
            "source.connected_graph(0, {m}) needs at least one vertex"
        );
        let least = n - 1;
        let most = possible_edges(n);
        assert!(
            least <= m && m as u128 <= most,
            "the number of edges in source.connected_graph({n}, {m}) must be from {least} to {most}"
        );
        let shape_place = place(0);
        let end_places = [place(1), place(2)];

        // A *cycle* is a group of six variants, one for each tree shape. Over the four cycles, each
        // tree shape gets every combination of `is_packed` and `is_shuffled`. Both flags also
        // change within a cycle: the variants 0 to 3 are plain, shuffled, packed, and packed and
        // shuffled.
        let variant = self.next_variant(shape_place, CONNECTED_VARIANTS);
        let shape = TREE_SHAPES[variant % TREE_SHAPES.len()];
        let cycle = variant / TREE_SHAPES.len();
        let is_packed = (variant / 2 + cycle / 2) % 2 == 1;

        let mut edges = self.tree_edges(n, shape);
        let other_count = m - edges.len();
        if is_packed {
            edges.extend(packed_edges(other_count));
        } else {
            edges.extend(self.random_edges(n, other_count));
        }

        let preferred = PreferredGraph {
            vertex_count: n,
            edges,
            is_shuffled: (variant + cycle) % 2 == 1,
            must_be_connected: true,
        };
        self.draw_graph(end_places, preferred)
    }

    fn random_edges(&mut self, n: usize, m: usize) -> Vec<Edge> {
        let possible = possible_edges(n);
        let mut taken = Taken::new(possible, m);
        let mut edges = Vec::with_capacity(m);
        for _ in 0..m {
            let preferred = self.random.between(0, possible as i128 - 1) as u64;
            edges.push(edge_with_number(taken.take(preferred)));
        }
        edges
    }

    /// Chooses `m` random edges. Half of them are among the first `n / 2` vertices, and the other
    /// half are among the remaining vertices.
    fn edges_in_two_halves(&mut self, n: usize, m: usize) -> Vec<Edge> {
        let lower_half = n / 2;
        let mut edges = Vec::with_capacity(m);
        for (a, b) in self.random_edges(n - lower_half, m - m / 2) {
            edges.push((lower_half + a, lower_half + b));
        }
        edges.extend(self.random_edges(lower_half, m / 2));
        edges
    }

    fn tree_edges(&mut self, n: usize, shape: TreeShape) -> Vec<Edge> {
        let parents = self.choose_parents(n, shape);
        (1..n).map(|child| (parents[child], child)).collect()
    }

    /// Returns the final edges of a graph, with vertices numbered from 1. `places` has one
    /// [`Place`] for each end of an edge.
    ///
    /// When `judge` simplifies a failing input, it supplies other vertices than those in
    /// `preferred`. An edge may then be a self-loop or a duplicate, or may leave a connected graph
    /// disconnected. Such an edge is replaced with a valid one.
    fn draw_graph(
        &mut self,
        places: [Place; 2],
        mut preferred: PreferredGraph,
    ) -> Vec<(usize, usize)> {
        let n = preferred.vertex_count;
        let m = preferred.edges.len();
        let mut labels: Vec<usize> = (0..n).collect();
        if preferred.is_shuffled {
            self.random.shuffle(&mut labels);
            self.random.shuffle(&mut preferred.edges);
        }

        let mut taken = Taken::new(possible_edges(n), m);
        let mut components = Components::new(n);
        let mut edges = Vec::new();
        for (preferred_a, preferred_b) in preferred.edges {
            let a = self.draw_vertex(places[0], n, labels[preferred_a]);
            let b = self.draw_vertex(places[1], n, labels[preferred_b]);
            let mut edge = without_loop_or_repeat((a, b), &mut taken);

            // Connecting `k` components needs `k - 1` edges. For example, if 3 components and only
            // 2 edges remain, each of those edges must join two components. If the graph must be
            // connected, any other edge is replaced.
            let has_joined = components.join(edge);
            let has_edges_to_spare = m - edges.len() >= components.count;
            if preferred.must_be_connected && !has_joined && !has_edges_to_spare {
                edge = components.join_one_more();
            }
            taken.take(number_of_edge(edge));

            // Report the final edge, after any replacement. If `judge` sends these values back,
            // they are already valid and give the same graph.
            let first_end = edge.0 + 1;
            let second_end = edge.1 + 1;
            self.report_value(places[0], first_end as i128, 1);
            self.report_value(places[1], second_end as i128, 1);
            edges.push((first_end, second_end));
        }
        edges
    }

    /// `preferred` and the result are numbered from 0. The values that `judge` replays are numbered
    /// from 1, as in the input.
    fn draw_vertex(&mut self, place: Place, n: usize, preferred: usize) -> usize {
        self.draw_unreported(place, 1, n as i128, preferred as i128 + 1) as usize - 1
    }
}

/// Returns `edge` if it is not a self-loop and is not in `taken`. Otherwise returns a different
/// edge that is not in `taken`.
fn without_loop_or_repeat(mut edge: Edge, taken: &mut Taken) -> Edge {
    if edge.0 == edge.1 {
        edge = (0, edge.1.max(1));
    }

    let number = number_of_edge(edge);
    let free_number = taken.seek_free(number);
    if free_number == number {
        edge
    } else {
        edge_with_number(free_number)
    }
}

/// Returns whether `m` different edges can be divided evenly between two halves of `n` vertices.
fn fits_in_two_halves(n: usize, m: usize) -> bool {
    let lower_half_fits = (m / 2) as u128 <= possible_edges(n / 2);
    let upper_half_fits = (m - m / 2) as u128 <= possible_edges(n - n / 2);
    lower_half_fits && upper_half_fits
}

fn packed_edges(m: usize) -> Vec<Edge> {
    (0..m as u64).map(edge_with_number).collect()
}

fn possible_edges(n: usize) -> u128 {
    n as u128 * n.saturating_sub(1) as u128 / 2
}

/// Returns the number of an edge in the order 0-1, 0-2, 1-2, 0-3, and so on. For example, the edge
/// 1-3 has number 4: it follows the three edges among the vertices 0 to 2, and the edge 0-3.
fn number_of_edge((a, b): Edge) -> u64 {
    possible_edges(a.max(b)) as u64 + a.min(b) as u64
}

fn edge_with_number(number: u64) -> Edge {
    // Find the edge's larger vertex, which is the largest `high` such that
    // `high * (high - 1) / 2 <= number`. The square root is an estimate that may be slightly too
    // large.
    let mut high = (2.0 * number as f64).sqrt() as usize + 1;
    while possible_edges(high) > number.into() {
        high -= 1;
    }

    let low = number - possible_edges(high) as u64;
    (low as usize, high)
}

/// A union-find structure that tracks the connected components of a graph while edges are added.
struct Components {
    /// The parent of each vertex in the union-find forest. The root of each component is its
    /// smallest vertex.
    links: Vec<usize>,
    count: usize,
    /// All vertices below this one are known to be connected to vertex 0.
    first_maybe_apart: usize,
}

impl Components {
    fn new(n: usize) -> Components {
        Components {
            links: (0..n).collect(),
            count: n,
            first_maybe_apart: 0,
        }
    }

    /// Adds an edge, and returns whether its ends were in different components before.
    fn join(&mut self, (a, b): Edge) -> bool {
        let root_a = self.seek_root(a);
        let root_b = self.seek_root(b);
        if root_a == root_b {
            return false;
        }

        self.links[root_a.max(root_b)] = root_a.min(root_b);
        self.count -= 1;
        true
    }

    /// Joins vertex 0 to the lowest vertex of another component, and returns the new edge.
    fn join_one_more(&mut self) -> Edge {
        loop {
            let edge = (0, self.first_maybe_apart);
            if self.join(edge) {
                return edge;
            }
            self.first_maybe_apart += 1;
        }
    }

    /// Returns the root of the component that contains `vertex`, and compresses the path to it.
    fn seek_root(&mut self, mut vertex: usize) -> usize {
        while self.links[vertex] != vertex {
            self.links[vertex] = self.links[self.links[vertex]];
            vertex = self.links[vertex];
        }
        vertex
    }
}
