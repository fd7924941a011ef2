//! Each call of a generator's `Source` against its promise, fresh and replayed.

#[allow(dead_code)]
#[path = "../assets/source/mod.rs"]
mod source;

use source::Source;
use std::collections::{BTreeSet, HashSet};

type Edges = [(usize, usize)];

fn fresh(sizes: &str, turn: usize) -> Source {
    Source::from_request(&format!("{sizes} sizes fresh 76 {turn} 0 0"))
}

/// Fresh ones of both kinds, then ones that replay any numbers at every place of this file.
fn sources() -> impl Iterator<Item = Source> {
    let mut random = fastrand::Rng::with_seed(76);
    let places = (1..120u64).flat_map(|line| (0..400).map(move |rest| line << 20 | rest));
    let places: Vec<u64> = places.filter(|&place| is_a_call(place)).collect();
    let replayed = (0..100).map(move |_| {
        let draws = places
            .iter()
            .flat_map(|place| [place; 30])
            .map(|place| format!(" {place} {}", random.i64(-2..9)));
        Source::from_request(&format!(
            "small sizes replay 1000000{}",
            draws.collect::<String>()
        ))
    });
    (0..300)
        .map(|turn| fresh(["small", "max"][turn % 2], turn / 2))
        .chain(replayed)
}

/// A place is a line, a column and two bits more.
fn is_a_call(place: u64) -> bool {
    let line = include_str!("source.rs")
        .lines()
        .nth((place >> 20) as usize - 1)
        .unwrap_or("");
    line.get(..((place & 0xfffff) >> 2).saturating_sub(1) as usize)
        .is_some_and(|start| start.ends_with("source."))
}

fn parts(n: usize, edges: &Edges) -> usize {
    let mut colours: Vec<usize> = (0..=n).collect();
    for &(a, b) in edges {
        let (old, new) = (colours[a], colours[b]);
        colours
            .iter_mut()
            .filter(|colour| **colour == old)
            .for_each(|colour| *colour = new);
    }
    colours[1..].iter().collect::<HashSet<_>>().len()
}

fn assert_simple(n: usize, m: usize, edges: &Edges) {
    let distinct: HashSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    let is_proper = distinct.iter().all(|&(a, b)| 1 <= a && a < b && b <= n);
    assert!(
        edges.len() == m && distinct.len() == m && is_proper,
        "{n} {m} {edges:?}"
    );
}

#[test]
fn lists_keep_their_promises() {
    for (index, mut source) in sources().enumerate() {
        let n = index % 7;
        for (low, high) in [
            (-3, 3),
            (1, 6),
            (i64::MIN, i64::MAX),
            (i64::MAX - 6, i64::MAX),
        ] {
            let [any, apart] = [source.list(n, low, high), source.distinct(n, low, high)];
            assert!(
                [&any, &apart]
                    .iter()
                    .all(|list| list.len() == n && list.iter().all(|x| (low..=high).contains(x)))
            );
            assert_eq!(apart.iter().collect::<HashSet<_>>().len(), n);
        }
        let mut order = source.permutation(n);
        order.sort();
        assert_eq!(order, Vec::from_iter(1..=n));
        for alphabet in ["x", "aé語"] {
            let text = source.string(n, alphabet);
            assert!(
                text.chars().count() == n && text.chars().all(|letter| alphabet.contains(letter))
            );
        }
        for (total, most) in [(1, 1), (5, 9), (30, 4)] {
            let sizes = source.split(total, most);
            assert!(
                (1..=most).contains(&sizes.len())
                    && !sizes.contains(&0)
                    && sizes.iter().sum::<usize>() <= total
            );
        }
    }
}

#[test]
fn graphs_keep_their_promises() {
    for (index, mut source) in sources().enumerate() {
        let n = 1 + index % 7;
        let tree = source.tree(n);
        assert_simple(n, n - 1, &tree);
        assert_eq!(parts(n, &tree), 1);
        for m in (0..=n * (n - 1) / 2).rev() {
            assert_simple(n, m, &source.graph(n, m));
            if m >= n - 1 {
                let edges = source.connected_graph(n, m);
                assert_simple(n, m, &edges);
                assert_eq!(parts(n, &edges), 1);
            }
        }
    }
}

fn first_turns<T>(count: usize, make: impl Fn(&mut Source) -> T) -> Vec<T> {
    (0..count)
        .map(|turn| make(&mut fresh("max", turn)))
        .collect()
}

/// The largest degree, the number of leaves, and the longest path in edges.
fn outline(edges: &Edges) -> (usize, usize, usize) {
    let mut neighbours = vec![Vec::new(); edges.len() + 2];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let farthest = |start: usize| {
        let (mut reached, mut at) = (vec![(0, start, 0)], 0);
        while let Some(&(distance, vertex, from)) = reached.get(at) {
            reached.extend(
                neighbours[vertex]
                    .iter()
                    .filter(|&&next| next != from)
                    .map(|&next| (distance + 1, next, vertex)),
            );
            at += 1;
        }
        reached[at - 1]
    };
    let degrees = || neighbours.iter().map(Vec::len);
    (
        degrees().max().unwrap(),
        degrees().filter(|&degree| degree == 1).count(),
        farthest(farthest(1).1).0,
    )
}

#[test]
fn each_shape_of_tree_comes_soon_with_and_without_shuffled_labels() {
    let mut seen = BTreeSet::new();
    for tree in first_turns(12, |source| source.tree(1023)) {
        let shape = match outline(&tree) {
            (2, ..) => "path",
            (1022, ..) => "star",
            (3, 512, 18) => "binary",
            (3, 512, 500..) => "caterpillar",
            (.., 200..) => "deep",
            (.., ..50) => "shallow",
            other => panic!("{other:?}"),
        };
        seen.insert((
            shape,
            tree.iter()
                .zip(2..)
                .all(|(&(parent, child), next)| parent < child && child == next),
        ));
    }
    assert_eq!(seen.len(), 12, "{seen:?}");
}

#[test]
fn the_other_shapes_come_soon() {
    let graphs = first_turns(4, |source| source.graph(60, 435));
    assert!(
        [1, 2, 31]
            .iter()
            .all(|&count| graphs.iter().any(|edges| parts(60, edges) == count))
    );

    let texts = first_turns(4, |source| source.string(100, "abc").into_bytes());
    let period = |text: &Vec<u8>| {
        (1..100)
            .find(|&period| text[period..] == text[..100 - period])
            .unwrap_or(100)
    };
    assert!(
        texts.iter().any(|text| period(text) == 1)
            && texts.iter().any(|text| (2..5).contains(&period(text)))
    );
    assert!(
        texts
            .iter()
            .any(|text| period(text) > 9 && text.iter().eq(text.iter().rev()))
    );

    let splits = first_turns(3, |source| source.split(10_000, 1000));
    assert_eq!(splits[..2], [vec![10_000], vec![10; 1000]]);
    assert!(
        splits[2].iter().sum::<usize>() == 10_000
            && splits[2].iter().min() < splits[2].iter().max()
    );

    let in_one_test = first_turns(18, |source| {
        (source.split(1023, 9) == [1023]).then(|| outline(&source.tree(1023)))
    });
    assert_eq!(
        in_one_test.iter().flatten().collect::<HashSet<_>>().len(),
        6
    );
}

#[test]
fn each_range_rises_by_itself() {
    let mut source = fresh("small", 3);
    let pairs = (0..5).map(|_| format!("{}{}", source.pick(&['a', 'b', 'c']), source.int(1, 99)));
    assert_eq!(pairs.collect::<String>(), "a1b2c3a4b5");
}

#[test]
fn retry_loops_end() {
    for mut source in (0..15)
        .map(|turn| fresh("small", turn))
        .chain([fresh("max", 1)])
    {
        let mut seen = HashSet::new();
        while seen.len() < 20 {
            seen.insert(source.int(1, 20));
        }
        while source.list(3, 0, 1) != [1, 0, 1] {}
        while source.size(1, 50) != 40 {}
        assert_eq!(seen.iter().sum::<i64>(), 210);
    }
}
