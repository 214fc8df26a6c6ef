//! Tests of the filter, the game and the golden-file harness.

#[path = "../common/mod.rs"]
mod common;
mod filter;
mod game;
mod harness;
