//! The limits of one record, and the words that refuse it.

/// The most bytes that one record may have.
pub(crate) const MAX_RECORD_BYTES: usize = 16 << 20;
/// The most turns that one record may have.
pub(crate) const MAX_TURNS: usize = 100_000;
/// More words and numbers than the rows of the most turns have.
pub(crate) const MAX_WORDS: usize = 6 * MAX_TURNS;
/// The most diagrams that one record, or one page, may have.
pub(crate) const MAX_DIAGRAMS: usize = 50_000;
/// How deep variations may nest.
pub(crate) const MAX_VARIATION_DEPTH: usize = 1_000;

/// A count with its thousands set apart: `26,281`.
pub(crate) fn grouped(count: usize) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub(crate) fn too_many(limit: usize, things: &str) -> String {
    format!("the record has more than {} {things}, which is the limit", grouped(limit))
}

pub(crate) fn too_long() -> String {
    format!("the record is longer than {} MiB, which is the limit", MAX_RECORD_BYTES >> 20)
}

pub(crate) fn too_deep() -> String {
    format!(
        "the variations nest more than {} deep, which is the limit",
        grouped(MAX_VARIATION_DEPTH)
    )
}
