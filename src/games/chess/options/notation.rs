//! The `[notation]` of a chess rule file: how its records are written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Numbers;

/// How a chess game's records are written.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "ChessNotation")]
pub(crate) struct NotationOptions {
    /// Whether a word may hold several moves of one piece, as in `g54:f3` or `Ne2g3f5`.
    pub(in crate::games::chess) routes: bool,
    /// What a move number stands for.
    pub(in crate::games::chess) numbers: Numbers,
    /// Whether diagrams are drawn with the letter `O` for White's pawns. Both ways are read.
    pub(in crate::games::chess) round_pawns: bool,
    /// Whether a capture may name its victim or only a file, as in `R:B`, `Ba:Rc3` and `a:b`.
    pub(in crate::games::chess) short_captures: bool,
    /// Where weapons alternate: whether `*` is the grenade and `:` the machine-gun, once a victim.
    pub(in crate::games::chess) weapon_signs: bool,
    /// A FEN that some source writes by mistake. It is ignored, with a warning.
    pub(in crate::games::chess) ignored_fen: Option<String>,
}
