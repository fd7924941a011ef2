//! Graphs without loops and without repeated edges.
//!
//! Each edge is two draws, one for each end. Shrinking may turn an edge into a loop or a repeat,
//! and such an edge is mended. For that, every possible edge has a number, and the edges among the
//! first vertices come first:
//!
//! ```text
//! number   0    1    2    3    4    5
//! edge    0-1  0-2  1-2  0-3  1-3  2-3
//! ```
//!
//! A repeated edge becomes the next edge that is still free. So a second `1-2` becomes `0-3`.

use super::taken::Taken;
use super::trees::{TREE_SHAPES, TreeShape};
use super::{Place, Source, place};

/// The two ends of an edge. Vertices count from 0 here, and from 1 in what a generator gets.
type Edge = (usize, usize);

#[derive(Clone, Copy)]
enum GraphShape {
    Random,
    /// The edges fill a complete graph on as few vertices as possible.
    Packed,
    /// No edge joins the first half of the vertices to the second half.
    TwoHalves,
    /// The graph is a tree with random edges added, or a part of a tree if it has too few edges.
    AroundTree,
}

const GRAPH_SHAPES: [GraphShape; 4] = [
    GraphShape::Random,
    GraphShape::Packed,
    GraphShape::TwoHalves,
    GraphShape::AroundTree,
];

/// A connected graph has four variants for each shape of tree: with the other edges packed or
/// random, and shuffled or not.
const CONNECTED_VARIANTS: usize = 4 * TREE_SHAPES.len();

/// The graph that a call would like to give, before its edges are drawn.
struct WishedGraph {
    vertex_count: usize,
    edges: Vec<Edge>,
    /// Whether the vertices are renumbered at random, and the edges put in a random order.
    is_shuffled: bool,
    must_be_connected: bool,
}

impl Source {
    /// The `m` edges of a graph on the vertices 1 to `n`.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        let most = possible_edges(n);
        assert!(
            m as u128 <= most,
            "source.graph({n}, {m}) has room for only {most} edges"
        );
        let shape_place = place(0);
        let end_places = [place(1), place(2)];

        // The variants make one lap through the shapes of graph for each shape of tree. A shape
        // that is shuffled in one lap is not shuffled in the next.
        let variant = self.next_variant(shape_place, GRAPH_SHAPES.len() * TREE_SHAPES.len());
        let shape = GRAPH_SHAPES[variant % GRAPH_SHAPES.len()];
        let lap = variant / GRAPH_SHAPES.len();

        let edges = match shape {
            GraphShape::Random => self.random_edges(n, m),
            GraphShape::TwoHalves if fits_in_two_halves(n, m) => self.edges_in_two_halves(n, m),
            GraphShape::Packed | GraphShape::TwoHalves => packed_edges(m),
            GraphShape::AroundTree => {
                let mut edges = self.tree_edges(n, TREE_SHAPES[lap]);
                edges.truncate(m);
                edges.extend(self.random_edges(n, m - edges.len()));
                edges
            }
        };

        let wished = WishedGraph {
            vertex_count: n,
            edges,
            is_shuffled: (variant + lap) % 2 == 1,
            must_be_connected: false,
        };
        self.draw_graph(end_places, wished)
    }

    /// The `m` edges of a connected graph on the vertices 1 to `n`.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        assert!(n > 0, "source.connected_graph(0, {m}) has no vertices");
        let least = n - 1;
        let most = possible_edges(n);
        assert!(
            least <= m && m as u128 <= most,
            "source.connected_graph({n}, {m}) needs {least} to {most} edges"
        );
        let shape_place = place(0);
        let end_places = [place(1), place(2)];

        // The variants make four laps through the shapes of tree. Packing and shuffling change
        // within a lap too, so that even the first few inputs differ in both.
        let variant = self.next_variant(shape_place, CONNECTED_VARIANTS);
        let shape = TREE_SHAPES[variant % TREE_SHAPES.len()];
        let lap = variant / TREE_SHAPES.len();
        let is_packed = (variant / 2 + lap / 2) % 2 == 1;

        let mut edges = self.tree_edges(n, shape);
        let other_count = m - edges.len();
        if is_packed {
            edges.extend(packed_edges(other_count));
        } else {
            edges.extend(self.random_edges(n, other_count));
        }

        let wished = WishedGraph {
            vertex_count: n,
            edges,
            is_shuffled: (variant + lap) % 2 == 1,
            must_be_connected: true,
        };
        self.draw_graph(end_places, wished)
    }

    /// Chooses `m` different edges among `n` vertices.
    fn random_edges(&mut self, n: usize, m: usize) -> Vec<Edge> {
        let possible = possible_edges(n);
        let mut taken = Taken::new(possible, m);
        let mut edges = Vec::with_capacity(m);
        for _ in 0..m {
            let wish = self.random.between(0, possible as i128 - 1) as u64;
            edges.push(edge_with_number(taken.take(wish)));
        }
        edges
    }

    /// Chooses half of the `m` edges within each half of the `n` vertices.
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
        let parents = self.wish_for_parents(n, shape);
        (1..n).map(|child| (parents[child], child)).collect()
    }

    /// Draws both ends of each wished edge, and mends the edges that would break a promise. Returns
    /// the edges with vertices that count from 1.
    fn draw_graph(&mut self, places: [Place; 2], mut wished: WishedGraph) -> Vec<(usize, usize)> {
        let n = wished.vertex_count;
        let m = wished.edges.len();
        let mut labels: Vec<usize> = (0..n).collect();
        if wished.is_shuffled {
            self.random.shuffle(&mut labels);
            self.random.shuffle(&mut wished.edges);
        }

        let mut taken = Taken::new(possible_edges(n), m);
        let mut components = Components::new(n);
        let mut edges = Vec::new();
        for (wished_a, wished_b) in wished.edges {
            let a = self.draw_vertex(places[0], n, labels[wished_a]);
            let b = self.draw_vertex(places[1], n, labels[wished_b]);
            let mut edge = without_loop_or_repeat((a, b), &mut taken);

            // The last edges are kept for joining the components that are still apart.
            let has_joined = components.join(edge);
            let has_edges_to_spare = m - edges.len() >= components.count;
            if wished.must_be_connected && !has_joined && !has_edges_to_spare {
                edge = components.join_one_more();
            }
            taken.take(number_of_edge(edge));

            // The mended edge is reported, so that replaying it needs no mending.
            let first_end = edge.0 + 1;
            let second_end = edge.1 + 1;
            self.report_value(places[0], first_end as i128, 1);
            self.report_value(places[1], second_end as i128, 1);
            edges.push((first_end, second_end));
        }
        edges
    }

    /// Draws one of `n` vertices, and does not report it. The wish and the result count from 0, but
    /// the draw itself counts from 1, as the input does.
    fn draw_vertex(&mut self, place: Place, n: usize, wish: usize) -> usize {
        self.draw_unreported(place, 1, n as i128, wish as i128 + 1) as usize - 1
    }
}

/// Returns the edge itself if it is free and is not a loop. Otherwise returns another free edge.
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

/// Whether each half of `n` vertices has room for its half of `m` edges.
fn fits_in_two_halves(n: usize, m: usize) -> bool {
    let lower_half_fits = (m / 2) as u128 <= possible_edges(n / 2);
    let upper_half_fits = (m - m / 2) as u128 <= possible_edges(n - n / 2);
    lower_half_fits && upper_half_fits
}

/// The `m` edges that use the fewest vertices.
fn packed_edges(m: usize) -> Vec<Edge> {
    (0..m as u64).map(edge_with_number).collect()
}

/// The number of edges in a complete graph on `n` vertices.
fn possible_edges(n: usize) -> u128 {
    n as u128 * n.saturating_sub(1) as u128 / 2
}

fn number_of_edge((a, b): Edge) -> u64 {
    possible_edges(a.max(b)) as u64 + a.min(b) as u64
}

fn edge_with_number(number: u64) -> Edge {
    // The square root gives the higher end, or a vertex slightly above the higher end.
    let mut high = (2.0 * number as f64).sqrt() as usize + 1;
    while possible_edges(high) > number.into() {
        high -= 1;
    }

    let low = number - possible_edges(high) as u64;
    (low as usize, high)
}

/// The connected components of the edges so far, as a union-find structure.
struct Components {
    /// Following these links from any vertex leads to the lowest vertex of its component.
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

    /// Finds the lowest vertex of a component, and shortens the links on the way.
    fn seek_root(&mut self, mut vertex: usize) -> usize {
        while self.links[vertex] != vertex {
            self.links[vertex] = self.links[self.links[vertex]];
            vertex = self.links[vertex];
        }
        vertex
    }
}
