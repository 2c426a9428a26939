//! The tags that PGN and SGF both have.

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
