//! Facts about the tools and the environment variables on Windows.

/// Whether the line numbers for a backtrace are stored outside the executable. On Windows they are
/// in a second file, which the build cache does not keep.
pub const DEBUG_INFO_IS_SEPARATE: bool = true;

/// The commands that may start Python, in the order in which to try them. `python3` comes last,
/// because it often only opens the Microsoft Store.
pub const PYTHON_NAMES: &[&str] = &["python", "py", "python3"];

/// The environment variables that are passed on to every program that `judge` runs.
pub const PROGRAM_VARIABLES: &[&str] = &["SYSTEMROOT", "SYSTEMDRIVE", "TEMP", "TMP"];

/// The environment variables that are passed on to every compiler. Variables that belong to one
/// language are not listed here. Most of them help the compiler to find the linker.
pub const TOOL_VARIABLES: &[&str] = &[
    "PATH",
    "PATHEXT",
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "WINDIR",
    "COMSPEC",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
    "PROGRAMDATA",
    "LIB",
    "VCINSTALLDIR",
    "VSINSTALLDIR",
    "VCTOOLSINSTALLDIR",
    "VSCMD_ARG_TGT_ARCH",
];

/// Returns whether programs can be linked with a static C library. `judge` never does that on
/// Windows.
pub fn can_link_statically() -> bool {
    false
}
