//! Limits on the input. The golden test includes this file, to record transcripts.

/// The maximum length of a typed line, in bytes.
pub const MAX_LINE_LENGTH: usize = 4096;
