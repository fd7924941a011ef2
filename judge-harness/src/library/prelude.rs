//! Finds the names of std's prelude that a glob import of the library would hide.

use super::names::Names;
use super::tree::Library;

/// The items of the prelude that a library may have its own version of.
const PRELUDE: &[&str] = &[
    "std::borrow::ToOwned",
    "std::boxed::Box",
    "std::convert::AsMut",
    "std::convert::AsRef",
    "std::convert::From",
    "std::convert::Into",
    "std::iter::Extend",
    "std::iter::IntoIterator",
    "std::iter::Iterator",
    "std::mem::drop",
    "std::option::Option",
    "std::option::Option::None",
    "std::option::Option::Some",
    "std::result::Result",
    "std::result::Result::Err",
    "std::result::Result::Ok",
    "std::string::String",
    "std::string::ToString",
    "std::vec::Vec",
];

/// The paths of the prelude's items that the solution uses, and whose names the library has too.
pub fn hidden_by(library: &Library, solution: &Names) -> Vec<&'static str> {
    let mut paths = Vec::new();
    for &path in PRELUDE {
        let name = path.rsplit("::").next().unwrap_or(path);
        let is_used = solution.paths.iter().any(|used| used[0] == name);
        let is_imported = solution.imports.iter().any(|import| import.is_named(name));

        if is_used && !is_imported && library.offers_name(name) {
            paths.push(path);
        }
    }
    paths
}
