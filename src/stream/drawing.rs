//! An entry as a picture.

use super::Entry;
use crate::write::svg;

impl Entry {
    /// The position after so many turns as SVG that needs no other file, if those turns are legal.
    pub fn svg(&self, turn: usize) -> Option<String> {
        let judged = self.judged();
        Some(svg::picture(judged.game.as_deref()?, judged.replay.after(turn)?))
    }
}
