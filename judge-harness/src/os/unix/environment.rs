//! Constants that are specific to Unix: commands and environment variables.

/// These commands may start Python, and are tried in this order.
pub const PYTHON_NAMES: &[&str] = &["python3", "python"];

/// The environment variables that are passed on to every program that `judge` runs.
pub const PROGRAM_VARIABLES: &[&str] = &[];

/// The environment variables that are passed on to every compiler. Variables that belong to one
/// language are not listed here.
pub const TOOL_VARIABLES: &[&str] = &[
    "PATH",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
];
