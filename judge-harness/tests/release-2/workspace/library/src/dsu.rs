/// Disjoint sets.
pub struct Dsu(Vec<usize>);

impl Dsu {
    pub fn new(n: usize) -> Dsu {
        Dsu((0..n).collect())
    }

    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.0[a], self.0[b]);
        self.0.iter_mut().filter(|set| **set == a).for_each(|set| *set = b);
        a != b
    }
}
