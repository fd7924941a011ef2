//! Tests that each method of a generator's `Source` keeps its promise, both when the source draws
//! fresh numbers and when it replays numbers that the shrinker has changed.
//!
//! A replayed number belongs to the line and column of the call that draws it. The tests find
//! those places by searching this file for [`CALL_PREFIX`]. So a call that is to be replayed must
//! be on a variable named `source`, with the method on the same line.

#[allow(dead_code)]
#[path = "../assets/source/mod.rs"]
mod source;

use source::Source;
use std::collections::{BTreeSet, HashSet, VecDeque};

/// The edges of a graph whose vertices are numbered from 1.
type Edges = [(usize, usize)];

/// The text that stands directly before the method's name in each call of a source.
const CALL_PREFIX: &str = "source.";

/// Makes a source that draws fresh numbers. `sizes` is `small` or `max`, and `turn` is the
/// position of the input among the inputs that stress asks for.
fn fresh(sizes: &str, turn: usize) -> Source {
    Source::from_request(&format!("{sizes} sizes fresh 76 {turn} 0 0"))
}

/// Makes a source that replays 30 arbitrary numbers at each of `places`.
fn replaying(places: &[u64], random: &mut fastrand::Rng) -> Source {
    let mut request = "small sizes replay 1000000".to_owned();
    for place in places {
        for _ in 0..30 {
            request += &format!(" {place} {}", random.i64(-2..9));
        }
    }
    Source::from_request(&request)
}

/// Returns fresh sources of both sizes, and then sources that replay arbitrary numbers.
fn sources() -> impl Iterator<Item = Source> {
    let fresh_sources = (0..150).flat_map(|turn| [fresh("small", turn), fresh("max", turn)]);

    let places = places_of_calls();
    let mut random = fastrand::Rng::with_seed(76);
    let replaying_sources = (0..100).map(move |_| replaying(&places, &mut random));

    fresh_sources.chain(replaying_sources)
}

/// Returns every place at which a call in this file can draw a number.
///
/// `Source` packs a place into one number: the line, the column of the method's name, and two
/// bits that tell the parts of one call apart. Lines and columns are counted from 1.
fn places_of_calls() -> Vec<u64> {
    let mut places = Vec::new();
    for (line, text) in (1u64..).zip(include_str!("source.rs").lines()) {
        for (offset, _) in text.match_indices(CALL_PREFIX) {
            let column = (offset + CALL_PREFIX.len() + 1) as u64;
            for part in 0..4 {
                places.push((line << 20) | (column << 2) | part);
            }
        }
    }
    places
}

/// Returns what `generate` makes in each of the first `count` turns at the largest size.
fn first_turns<T>(count: usize, generate: impl Fn(&mut Source) -> T) -> Vec<T> {
    (0..count)
        .map(|turn| generate(&mut fresh("max", turn)))
        .collect()
}

/// Counts the connected components of a graph with `n` vertices.
fn component_count(n: usize, edges: &Edges) -> usize {
    // Two vertices have the same colour when the edges so far connect them.
    let mut colours: Vec<usize> = (0..=n).collect();
    for &(a, b) in edges {
        let old_colour = colours[a];
        let new_colour = colours[b];
        for colour in &mut colours {
            if *colour == old_colour {
                *colour = new_colour;
            }
        }
    }
    colours[1..].iter().collect::<HashSet<_>>().len()
}

/// Asserts that a graph has `m` edges among `n` vertices, with no loop and no repeated edge.
fn assert_simple(n: usize, m: usize, edges: &Edges) {
    let distinct: HashSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    assert_eq!(edges.len(), m, "{n} {m} {edges:?}");
    assert_eq!(distinct.len(), m, "{n} {m} {edges:?}");
    for (a, b) in distinct {
        assert!(1 <= a && a < b && b <= n, "{n} {m} {edges:?}");
    }
}

#[test]
fn lists_keep_their_promises() {
    let ranges = [
        (-3, 3),
        (1, 6),
        (i64::MIN, i64::MAX),
        (i64::MAX - 6, i64::MAX),
    ];

    for (index, mut source) in sources().enumerate() {
        let n = index % 7;

        for (low, high) in ranges {
            let any_values = source.list(n, low, high);
            let distinct_values = source.distinct(n, low, high);
            for values in [&any_values, &distinct_values] {
                assert_eq!(values.len(), n);
                assert!(values.iter().all(|value| (low..=high).contains(value)));
            }
            assert_eq!(distinct_values.iter().collect::<HashSet<_>>().len(), n);
        }

        let mut permutation = source.permutation(n);
        permutation.sort();
        assert_eq!(permutation, Vec::from_iter(1..=n));

        for alphabet in ["x", "aé語"] {
            let text = source.string(n, alphabet);
            assert_eq!(text.chars().count(), n);
            assert!(text.chars().all(|letter| alphabet.contains(letter)));
        }

        for (total, most_parts) in [(1, 1), (5, 9), (30, 4)] {
            let sizes = source.split(total, most_parts);
            assert!((1..=most_parts).contains(&sizes.len()));
            assert!(!sizes.contains(&0));
            assert!(sizes.iter().sum::<usize>() <= total);
        }
    }
}

#[test]
fn graphs_keep_their_promises() {
    for (index, mut source) in sources().enumerate() {
        let n = 1 + index % 7;

        let tree = source.tree(n);
        assert_simple(n, n - 1, &tree);
        assert_eq!(component_count(n, &tree), 1);

        let most_edges = n * (n - 1) / 2;
        for m in (0..=most_edges).rev() {
            assert_simple(n, m, &source.graph(n, m));

            if m >= n - 1 {
                let edges = source.connected_graph(n, m);
                assert_simple(n, m, &edges);
                assert_eq!(component_count(n, &edges), 1);
            }
        }
    }
}

/// The measures that tell the shapes of trees apart, however the vertices are numbered.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Outline {
    max_degree: usize,
    leaves: usize,
    /// The number of edges on the longest path.
    diameter: usize,
}

impl Outline {
    fn of(tree: &Edges) -> Outline {
        let vertex_count = tree.len() + 1;
        let mut neighbours = vec![Vec::new(); vertex_count + 1];
        for &(a, b) in tree {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }

        // In a tree, the vertex that is farthest from any start is one end of a longest path.
        let one_end = farthest_from(1, &neighbours);
        let other_end = farthest_from(one_end.vertex, &neighbours);

        Outline {
            max_degree: neighbours.iter().map(Vec::len).max().unwrap(),
            leaves: neighbours.iter().filter(|list| list.len() == 1).count(),
            diameter: other_end.distance,
        }
    }

    /// Names the shape of a tree that has 1023 vertices.
    fn shape(&self) -> &'static str {
        let branches_in_two = self.max_degree == 3 && self.leaves == 512;
        if self.max_degree == 2 {
            "path"
        } else if self.max_degree == 1022 {
            "star"
        } else if branches_in_two && self.diameter == 18 {
            "binary"
        } else if branches_in_two && self.diameter >= 500 {
            "caterpillar"
        } else if self.diameter >= 200 {
            "deep"
        } else if self.diameter < 50 {
            "shallow"
        } else {
            panic!("no known shape has {self:?}")
        }
    }
}

/// A vertex that a search through a tree has reached.
struct Visit {
    vertex: usize,
    parent: Option<usize>,
    distance: usize,
}

/// Finds the vertex that is farthest from `start`. A breadth-first search reaches that vertex last.
fn farthest_from(start: usize, neighbours: &[Vec<usize>]) -> Visit {
    let mut queue = VecDeque::new();
    let mut visit = Visit {
        vertex: start,
        parent: None,
        distance: 0,
    };
    loop {
        for &vertex in &neighbours[visit.vertex] {
            if Some(vertex) != visit.parent {
                queue.push_back(Visit {
                    vertex,
                    parent: Some(visit.vertex),
                    distance: visit.distance + 1,
                });
            }
        }

        match queue.pop_front() {
            Some(next) => visit = next,
            None => return visit,
        }
    }
}

/// Tells whether the edges attach the vertices 2, 3, 4 and so on, each to a smaller vertex.
fn has_ordered_labels(tree: &Edges) -> bool {
    tree.iter()
        .zip(2..)
        .all(|(&(parent, child), next)| parent < child && child == next)
}

/// Returns the smallest shift at which a text matches itself, or the text's length if none does.
fn period(text: &[u8]) -> usize {
    let length = text.len();
    (1..length)
        .find(|&shift| text[shift..] == text[..length - shift])
        .unwrap_or(length)
}

fn is_palindrome(text: &[u8]) -> bool {
    text.iter().eq(text.iter().rev())
}

#[test]
fn each_shape_of_tree_comes_soon_with_and_without_shuffled_labels() {
    let mut seen = BTreeSet::new();
    for tree in first_turns(12, |source| source.tree(1023)) {
        seen.insert((Outline::of(&tree).shape(), has_ordered_labels(&tree)));
    }
    assert_eq!(seen.len(), 12, "{seen:?}");
}

#[test]
fn each_shape_of_graph_comes_soon() {
    // 435 edges make a clique of 30 vertices, which leaves 31 components.
    let graphs = first_turns(4, |source| source.graph(60, 435));
    for count in [1, 2, 31] {
        assert!(
            graphs
                .iter()
                .any(|edges| component_count(60, edges) == count)
        );
    }
}

#[test]
fn each_shape_of_string_comes_soon() {
    let texts = first_turns(4, |source| source.string(100, "abc").into_bytes());
    assert!(texts.iter().all(|text| text.len() == 100));
    assert!(texts.iter().any(|text| period(text) == 1));
    assert!(texts.iter().any(|text| (2..5).contains(&period(text))));
    assert!(
        texts
            .iter()
            .any(|text| period(text) > 9 && is_palindrome(text))
    );
}

#[test]
fn each_shape_of_split_comes_soon() {
    let splits = first_turns(3, |source| source.split(10_000, 1000));
    assert_eq!(splits[..2], [vec![10_000], vec![10; 1000]]);

    let uneven = &splits[2];
    assert_eq!(uneven.iter().sum::<usize>(), 10_000);
    assert!(uneven.iter().min() < uneven.iter().max());
}

#[test]
fn each_shape_of_tree_comes_soon_as_the_only_test_of_an_input() {
    let mut outlines = HashSet::new();
    for turn in 0..18 {
        let mut source = fresh("max", turn);
        if source.split(1023, 9) == [1023] {
            outlines.insert(Outline::of(&source.tree(1023)));
        }
    }
    assert_eq!(outlines.len(), 6);
}

#[test]
fn each_range_rises_by_itself() {
    let mut source = fresh("small", 3);
    let mut drawn = String::new();
    for _ in 0..5 {
        let letter = source.pick(&['a', 'b', 'c']);
        let number = source.int(1, 99);
        drawn += &format!("{letter}{number}");
    }
    assert_eq!(drawn, "a1b2c3a4b5");
}

/// A generator may draw again until it likes the result. This test hangs if such a loop cannot end.
#[test]
fn retry_loops_end() {
    let small_sources = (0..15).map(|turn| fresh("small", turn));
    for mut source in small_sources.chain([fresh("max", 1)]) {
        let mut seen = HashSet::new();
        while seen.len() < 20 {
            seen.insert(source.int(1, 20));
        }
        while source.list(3, 0, 1) != [1, 0, 1] {}
        while source.size(1, 50) != 40 {}
        assert_eq!(seen.iter().sum::<i64>(), 210);
    }
}
