//! `cargo insta review` looks for `.snap.new` files only in folders that hold a Cargo target.
//! This empty target of judge-harness makes `cases/` one of them.
