//! What the numeric annotation glyphs of PGN mean, and SGF's properties of the same sense.

use crate::read::pgn::nag;
use crate::record::Turn;

/// A mark as readers know it.
pub(super) enum Mark {
    /// A sign and its meaning, if we know one.
    Sign(String, Option<String>),
    Words(String),
}

#[rustfmt::skip]
const SIGNS: [(u8, &str); 31] = [
    (1, "!"), (2, "?"), (3, "!!"), (4, "??"), (5, "!?"), (6, "?!"), (7, "□"), (10, "="), (13, "∞"),
    (14, "+="), (15, "=+"), (16, "±"), (17, "∓"), (18, "+−"), (19, "−+"), (20, "+−−"), (21, "−−+"),
    (22, "⊙"), (23, "⊙"), (36, "↑"), (37, "↑"), (40, "→"), (41, "→"), (44, "=∞"), (45, "=∞"),
    (132, "⇆"), (133, "⇆"), (138, "⊕"), (139, "⊕"), (140, "Δ"), (146, "N"),
];

/// From `$1`.
#[rustfmt::skip]
const OF_A_MOVE: [&str; 13] = [
    "a good move", "a poor move", "a very good move", "a very poor move", "an interesting move",
    "a doubtful move", "a forced move", "the only move", "the worst move", "an even position",
    "even chances in a quiet position", "even chances in a lively position", "an unclear position",
];

/// From `$14`, for White and then for Black. Each word between bars makes one such pair.
const OF_A_SIDE: [&str; 20] = [
    "has a |slight|clear|decisive|crushing| advantage",
    "is in |zugzwang|",
    "has a |slight|clear|decisive| advantage in space",
    "has a |slight|clear|decisive| lead in development",
    "has |the initiative|a lasting initiative|the attack|",
    "has |too little|enough|more than enough| for the material",
    "has a |slight|clear|decisive| hold on the centre",
    "has a |slight|clear|decisive| hold on the king's side",
    "has a |slight|clear|decisive| hold on the queen's side",
    "has a |weak|safe| back rank",
    "has |an exposed|a safe|a badly placed|a well placed| king",
    "has |very weak|weak|strong|very strong| pawns",
    "has |badly|well| placed knights",
    "has |badly|well| placed bishops",
    "has |badly|well| placed rooks",
    "has |a badly placed queen|a well placed queen|scattered pieces|pieces that work together|",
    "has played the opening |very badly|badly|well|very well|",
    "has played the middle game |very badly|badly|well|very well|",
    "has played the ending |very badly|badly|well|very well|",
    "has |slight counterplay|counterplay|decisive counterplay|little time|very little time|",
];

/// From `$140`.
const OF_A_LINE: [&str; 7] = [
    "with the idea",
    "aimed against",
    "better is",
    "worse is",
    "as good is",
    "editor's note",
    "a novelty",
];

/// A property, its glyph, and that for the value 2, which is emphasis.
#[rustfmt::skip]
const OF_SGF: [(&str, u8, u8); 8] = [
    ("TE", 1, 3), ("BM", 2, 4), ("IT", 5, 5), ("DO", 6, 6), ("DM", 10, 10), ("UC", 13, 13),
    ("GW", 16, 18), ("GB", 17, 19),
];

fn meaning(glyph: u8) -> Option<String> {
    let graded = |pattern: &'static str| {
        let parts: Vec<&str> = pattern.split('|').collect();
        let last = parts.len() - 1;
        (1..last).map(move |grade| [parts[0], parts[grade], parts[last]].concat())
    };
    let glyph = usize::from(glyph);
    match glyph {
        0 => None,
        1..14 => Some(OF_A_MOVE[glyph - 1].to_owned()),
        14..140 => {
            let words = OF_A_SIDE.into_iter().flat_map(graded).nth((glyph - 14) / 2)?;
            Some(format!("{} {words}", ["White", "Black"][glyph % 2]))
        }
        _ => OF_A_LINE.get(glyph - 140).map(|words| (*words).to_owned()),
    }
}

impl Mark {
    fn of_glyph(glyph: u8) -> Option<Self> {
        match SIGNS.iter().find(|(known, _)| *known == glyph) {
            Some((_, sign)) => Some(Self::Sign((*sign).to_owned(), meaning(glyph))),
            None if glyph == 0 => None,
            None => Some(Self::Words(meaning(glyph).unwrap_or_else(|| format!("mark {glyph}")))),
        }
    }

    pub fn of(written: &str) -> Option<Self> {
        match nag(written) {
            Some(glyph) if written.starts_with('$') => Self::of_glyph(glyph),
            glyph => Some(Self::Sign(written.to_owned(), glyph.and_then(meaning))),
        }
    }

    pub fn on(turn: &Turn) -> Vec<Self> {
        let of_sgf = turn.nodes.iter().flatten().filter_map(|property| {
            let (_, plain, strong) = OF_SGF.iter().find(|(name, ..)| *name == property.name)?;
            Self::of_glyph(if property.values == ["2"] { *strong } else { *plain })
        });
        turn.notes.marks.iter().filter_map(|mark| Self::of(mark)).chain(of_sgf).collect()
    }
}
