//! The names of keys, programs and environment variables on Unix.

/// The keys that the user presses to end the input in a terminal.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// The commands that may start Python, in the order in which to try them.
pub const PYTHON_NAMES: &[&str] = &["python3", "python"];

/// The environment variables that every program needs.
pub const PROGRAM_VARIABLES: &[&str] = &[];

/// The environment variables that a compiler needs, apart from the compiler's own variables.
pub const TOOL_VARIABLES: &[&str] = &[
    "PATH",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
];
