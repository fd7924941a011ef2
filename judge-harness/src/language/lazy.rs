//! A value that is made at most once, when it is first needed.

use anyhow::{Result, anyhow};
use std::sync::OnceLock;

/// If making the value fails, every later caller gets the same error.
pub struct Lazy<T>(OnceLock<Result<T, String>>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Lazy(OnceLock::new())
    }
}

impl<T> Lazy<T> {
    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        // Every caller needs the error, but `anyhow::Error` is not `Clone`. So it is stored as
        // text.
        let made = self
            .0
            .get_or_init(|| make().map_err(|error| format!("{error:#}")));

        made.as_ref().map_err(|message| anyhow!("{message}"))
    }
}
