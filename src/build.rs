//! Forces a rebuild when the checkout is copied or moved, or shares a target directory.
//!
//! Cargo compares relative paths and modification times, so it would otherwise reuse binaries that
//! were built from other sources. A recorded absolute path outside the package counts as a change.

fn main() {
    let checkout = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::rerun-if-changed={checkout}/src/build.rs");
}
