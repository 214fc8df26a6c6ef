//! The filter, as a process and in memory.

mod cli;
mod errors;
mod instruction_counts;
mod judges;
mod properties;
