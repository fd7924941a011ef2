//! Graphs without loops and repeats. Each edge is two draws, mended where they would break that.

use super::taken::Taken;
use super::{Source, place, trees};

/// Vertices count from 0 here, and from 1 in what is returned.
type Edge = (usize, usize);

fn pairs(n: usize) -> u128 {
    n as u128 * n.saturating_sub(1) as u128 / 2
}

/// Pairs are numbered so that those of the first vertices come first.
fn number((a, b): Edge) -> u64 {
    pairs(a.max(b)) as u64 + a.min(b) as u64
}

fn pair(number: u64) -> Edge {
    let mut high = (2.0 * number as f64).sqrt() as usize + 1;
    while pairs(high) > number.into() {
        high -= 1;
    }
    ((number - pairs(high) as u64) as usize, high)
}

impl Source {
    /// Sparse, complete on as few vertices as can be, in two halves, or built around a tree.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        assert!(
            m as u128 <= pairs(n),
            "source.graph({n}, {m}) has room for only {} edges",
            pairs(n)
        );
        let (turn, half) = (self.shape(place(0), 4 * trees::SHAPES), n / 2);
        let wishes = match turn % 4 {
            0 => self.random_edges(n, m),
            2 if m as u128 <= 2 * pairs(half) + 1 && (m - m / 2) as u128 <= pairs(n - half) => {
                let second = self
                    .random_edges(n - half, m - m / 2)
                    .into_iter()
                    .map(|(a, b)| (a + half, b + half));
                second.chain(self.random_edges(half, m / 2)).collect()
            }
            3 => self.around_a_tree(n, m, turn / 4, false),
            _ => (0..m as u64).map(pair).collect(),
        };
        self.edges(n, wishes, (turn + turn / 4) % 2 == 1, false)
    }

    /// A tree of each shape, with the other edges spread out or packed together.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        assert!(n > 0, "source.connected_graph(0, {m}) has no vertices");
        let (least, most) = (n - 1, pairs(n));
        assert!(
            least <= m && m as u128 <= most,
            "source.connected_graph({n}, {m}) needs {least} to {most} edges"
        );
        let turn = self.shape(place(0), 4 * trees::SHAPES);
        let lap = turn / trees::SHAPES;
        let wishes = self.around_a_tree(n, m, turn % trees::SHAPES, (turn / 2 + lap / 2) % 2 == 1);
        self.edges(n, wishes, (turn + lap) % 2 == 1, true)
    }

    fn random_edges(&mut self, n: usize, m: usize) -> Vec<Edge> {
        let mut taken = Taken::new(pairs(n), m);
        (0..m)
            .map(|_| pair(taken.take(self.between(0, pairs(n) as i128 - 1) as u64)))
            .collect()
    }

    fn around_a_tree(&mut self, n: usize, m: usize, shape: usize, is_packed: bool) -> Vec<Edge> {
        let mut edges: Vec<Edge> = self
            .parents(n, shape)
            .into_iter()
            .zip(0..)
            .skip(1)
            .take(m)
            .collect();
        let others = m - edges.len();
        edges.extend(if is_packed {
            (0..others as u64).map(pair).collect()
        } else {
            self.random_edges(n, others)
        });
        edges
    }

    #[track_caller]
    fn edges(
        &mut self,
        n: usize,
        wishes: Vec<Edge>,
        is_shuffled: bool,
        must_connect: bool,
    ) -> Vec<Edge> {
        let (mut labels, mut wishes) = ((0..n).collect::<Vec<usize>>(), wishes);
        if is_shuffled {
            (labels, wishes) = (self.shuffled(labels), self.shuffled(wishes));
        }
        let (places, m) = ([place(1), place(2)], wishes.len());
        let (mut taken, mut parts, mut edges) =
            (Taken::new(pairs(n), m), Parts::new(n), Vec::new());
        for (a, b) in wishes {
            let mut end = |place, wish: usize| {
                self.wanted(place, 1, n as i128, labels[wish] as i128 + 1) as usize - 1
            };
            let mut edge = (end(places[0], a), end(places[1], b));
            if edge.0 == edge.1 {
                edge = (0, edge.1.max(1));
            }
            let free = taken.first_free(number(edge));
            if free != number(edge) {
                edge = pair(free);
            }
            // The last edges are kept for joining what is still apart.
            if !parts.join(edge) && must_connect && m - edges.len() < parts.count {
                edge = parts.join_one_more();
            }
            taken.take(number(edge));
            edges.push((edge.0 + 1, edge.1 + 1));
            self.record(places[0], edge.0 as i128 + 1, 1);
            self.record(places[1], edge.1 as i128 + 1, 1);
        }
        edges
    }
}

/// The connected parts so far.
struct Parts {
    leaders: Vec<usize>,
    count: usize,
    /// All vertices below this are with vertex 0.
    joined: usize,
}

impl Parts {
    fn new(n: usize) -> Parts {
        Parts {
            leaders: (0..n).collect(),
            count: n,
            joined: 0,
        }
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.leaders[vertex] != vertex {
            self.leaders[vertex] = self.leaders[self.leaders[vertex]];
            vertex = self.leaders[vertex];
        }
        vertex
    }

    /// Whether they were apart.
    fn join(&mut self, (a, b): Edge) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.leaders[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
        a != b
    }

    fn join_one_more(&mut self) -> Edge {
        while !self.join((0, self.joined)) {
            self.joined += 1;
        }
        (0, self.joined)
    }
}
