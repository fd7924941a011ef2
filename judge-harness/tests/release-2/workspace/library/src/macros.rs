#[macro_export]
macro_rules! count {
    ($flag:expr) => {
        usize::from($flag)
    };
}
