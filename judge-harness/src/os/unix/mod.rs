//! Support for Linux and macOS.
//!
//! The module `kernel` contains the code that differs between the two systems. It is compiled from
//! `linux.rs` or from `macos.rs`, and both files define the same items.

mod child;
mod environment;
mod events;
mod files;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod limits;
mod pipes;
mod supervisor;
mod terminal;

pub use child::Child;
pub use environment::{PROGRAM_VARIABLES, PYTHON_NAMES, TOOL_VARIABLES};
pub use events::Events;
pub use files::{
    Lock, canonical, is_executable, is_unlocked, lock, own_executable, retry, stamp,
    use_ordinary_permissions,
};
pub use kernel::{DEBUG_INFO_IS_SEPARATE, can_link_statically};
pub use limits::{allow_large_files, is_stack_linked, raise_system_limit_or_fail, stack_argument};
pub use pipes::{read_ready, stdin_is_file, stdout_is_closed};
pub use std::io::pipe;
pub use supervisor::{Supervisor, live_input, supervisor_link};
pub use terminal::{RawTerminal, echo};
