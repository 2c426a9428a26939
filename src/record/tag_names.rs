//! The tags that PGN and SGF both have.

use super::Tags;

/// PGN's name, which pages use too, and SGF's.
pub(crate) const SGF_NAMES: [(&str, &str); 8] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Black", "PB"),
    ("White", "PW"),
    ("Annotator", "AN"),
    ("Result", "RE"),
];

impl Tags {
    /// The value of the tag that has this name in PGN, or of its twin in SGF.
    pub(crate) fn in_either_format(&self, name: &str) -> Option<&str> {
        self.get(name).or_else(|| self.get(SGF_NAMES.iter().find(|(pgn, _)| *pgn == name)?.1))
    }
}
