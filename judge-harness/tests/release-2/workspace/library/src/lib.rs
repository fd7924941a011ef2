pub mod dsu;
pub mod macros;
pub use dsu::Dsu;
