//! Exports the filter to the game and the tests. It is not a stable API.

#[expect(dead_code, reason = "only the binary calls `main`")]
#[path = "main.rs"]
pub mod filter;
