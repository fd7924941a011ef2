//! Support for Windows.

mod calls;
mod child;
mod environment;
mod events;
mod files;
mod job_object;
mod limits;
mod pipes;
mod progress;
mod supervisor;
mod terminal;

pub use child::Child;
pub use environment::{
    DEBUG_INFO_IS_SEPARATE, PROGRAM_VARIABLES, PYTHON_NAMES, TOOL_VARIABLES, can_link_statically,
};
pub use events::Events;
pub use files::{
    Lock, canonical, is_executable, is_unlocked, lock, own_executable, retry, stamp,
    use_ordinary_permissions,
};
pub use limits::{allow_large_files, is_stack_linked, raise_system_limit_or_fail, stack_argument};
pub use pipes::{pipe, read_ready, stdin_is_file, stdout_is_closed};
pub use supervisor::{Supervisor, live_input, supervisor_link};
pub use terminal::{RawTerminal, echo};
