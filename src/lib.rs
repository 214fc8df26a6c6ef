//! Exports the filter to the game and the tests. It is not a stable API.

#[expect(dead_code, reason = "an exported `main` would compile the whole filter once more")]
#[path = "main.rs"]
pub mod filter;
