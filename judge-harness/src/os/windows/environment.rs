//! Facts about the tools and the environment variables on Windows.

/// On Windows, the line numbers for a backtrace are in a second file, which the build cache does
/// not keep.
pub const DEBUG_INFO_IS_SEPARATE: bool = true;

/// `python3` is tried last, because it often only opens the Microsoft Store.
pub const PYTHON_NAMES: &[&str] = &["python", "py", "python3"];

pub const PROGRAM_VARIABLES: &[&str] = &["SYSTEMROOT", "SYSTEMDRIVE", "TEMP", "TMP"];

/// Most of these variables help a compiler to find the linker.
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

pub fn can_link_statically() -> bool {
    false
}
