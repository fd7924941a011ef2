#[macro_export]
macro_rules! chmax {
    ($best:expr, $value:expr) => {
        $best = $best.max($value)
    };
}
