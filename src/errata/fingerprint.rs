//! Names a record by its moves. Errata on disk hold these names, so the method must never change.

use crate::record::Record;

/// The 64-bit FNV-1a hash, in hexadecimal, of the record's moves without any white space, and then
/// of the text that could not be read. So it does not depend on where the record stands, on how it
/// is padded, or on how its words are cut into turns.
pub(crate) fn fingerprint(record: &Record) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut add = |text: &str| {
        for byte in text.split_whitespace().flat_map(str::bytes) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    };
    for turn in &record.turns {
        match &turn.text {
            Some(text) => add(text),
            None => add(&serde_json::to_string(&turn.actions).unwrap_or_default()),
        }
    }
    add(record.remainder.as_deref().unwrap_or_default());
    format!("{hash:016x}")
}
