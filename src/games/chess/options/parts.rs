//! The values of the options that add effects, limits and rules of a series.

use schemars::JsonSchema;
use serde::Deserialize;

/// One way in which a piece changes when it moves.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::games::chess) struct ChangeSpec {
    /// What must all hold; with none, every move counts.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Each piece becomes the next: `P>NB>R>Q`. `-` removes it, and `!` bars the move.
    pub chain: String,
}

/// What a moved piece does to the nearest pieces on its rank and file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::games::chess) struct Field {
    /// To those of its own colour.
    pub friends: Force,
    /// To those of the other.
    pub enemies: Force,
}

/// A capture removes the capturer, and the pieces on the eight cells around.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::games::chess) struct ExplosionSpec {
    /// The letters of the pieces that survive on the cells around.
    pub spares: String,
}

/// Whether captures add moves to later turns.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "invalid value: expected `true`, `false` or `\"runs\"`")]
pub(in crate::games::chess) enum Lengthening {
    /// One for each turn with a capture.
    EachTurn(bool),
    By(Runs),
}

impl Default for Lengthening {
    fn default() -> Self {
        Self::EachTurn(false)
    }
}

choice! {
    /// How captures are counted.
    Runs {
        /// One move for each unbroken run of turns with a capture.
        Runs,
    }
}

choice! {
    /// When a piece changes.
    Condition {
        /// The move captures.
        Capture,
        /// It does not.
        Quiet,
        /// Its number, which both colours share, is odd.
        Odd,
        /// Its number is even.
        Even,
        /// Neither side has a pawn before it.
        NoPawns,
    }
}

choice! {
    /// What a field does to a piece.
    Force {
        /// Nothing.
        None,
        /// The piece slides up next to the mover.
        Attract,
        /// The piece slides away until something stops it.
        Repel,
    }
}

choice! {
    /// A kind of move that bears on a series.
    Feat {
        /// It captures.
        Capture,
        /// It promotes a pawn.
        Promotion,
        /// It gives check.
        Check,
        /// It is made in check.
        Parry,
    }
}

choice! {
    /// Whether a kind of move may be made.
    Legality {
        /// It may.
        Legal,
        /// It may not.
        Illegal,
    }
}

choice! {
    /// Which mates may be given. A move that gives another is illegal.
    MateRule {
        /// All.
        Any,
        /// Those of a series that has not captured.
        QuietTurn,
        /// Those of a king that has no other piece left.
        BareKing,
    }
}
