//! Follows every reading of a turn, in games where a written move can mean several.

use super::Refusal;

/// What the readings become, or the first refusal if none goes on. `go_on` adds to the list each
/// way in which one reading continues.
pub(crate) fn survivors<T>(
    readings: Vec<T>,
    mut go_on: impl FnMut(T, &mut Vec<T>) -> Result<(), Refusal>,
) -> Result<Vec<T>, Refusal> {
    let (mut next, mut first_refusal) = (Vec::new(), None);
    for reading in readings {
        first_refusal = first_refusal.or(go_on(reading, &mut next).err());
    }
    match first_refusal {
        Some(refusal) if next.is_empty() => Err(refusal),
        _ => Ok(next),
    }
}
