#[macro_use]
pub mod macros;
pub mod math;
pub mod tables;
