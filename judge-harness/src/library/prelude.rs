//! Finds the names of std's prelude that a glob import of the library would hide.

use super::names::Names;
use super::tree::Library;

/// The items of std's prelude that a user's library may also define, with the same name.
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

/// Returns the paths of the std prelude items that `use library::*;` could shadow in a solution. An
/// example is `Result`, if the solution uses that name and the library also defines it.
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
