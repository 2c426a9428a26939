//! The colours and pieces of each look that a rule file can name.

use super::symbol::{Shade, Symbol};
use crate::board::{Board, Shape};
use crate::games::Look;

pub(super) const BLACK: &str = "#2b2b30";
pub(super) const WHITE: &str = "#fdfcf8";
/// The rim and its labels, where no style sheet gives them other colours.
pub(super) const RIM: &str = "#f6f1e7";
pub(super) const LABEL: &str = "#5f5648";

impl Look {
    /// The colour of the cells, and of the lines between them.
    pub(super) fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Chess => ("#efdcb7", "#7d5d3e"),
            Self::Blocks => ("#e9edf2", "#cfd6df"),
            Self::Felt => ("#3d9463", "#1f5c3a"),
            Self::Ball | Self::Stones => ("#e6c48a", "#94703c"),
            Self::Go => ("#e6c48a", "#4a3514"),
        }
    }

    pub(super) fn symbol(self, board: &Board, letter: char) -> Symbol {
        let by_case = if letter.is_lowercase() { Shade::Dark } else { Shade::Light };
        match (self, letter) {
            (Self::Chess, _) => Symbol::Chessman(by_case, letter.to_ascii_uppercase()),
            (Self::Blocks, _) => Symbol::Block(letter),
            (Self::Ball, 'o') => Symbol::Ball,
            // Where the stones have colours, White begins.
            (Self::Ball, 'x') if board.shape() == Shape::Square => Symbol::Stone(Shade::Light),
            (Self::Go, 'x') => Symbol::GoStone(Shade::Dark),
            (Self::Go, 'o') => Symbol::GoStone(Shade::Light),
            (_, '?') => Symbol::Neutral,
            (_, '#') => Symbol::Arrow,
            (_, 'x' | 'y') => Symbol::Stone(Shade::Dark),
            (_, 'o') => Symbol::Stone(Shade::Light),
            (_, 'X') => Symbol::Crowned(Shade::Dark),
            (_, 'O') => Symbol::Crowned(Shade::Light),
            _ => Symbol::Block(letter),
        }
    }
}
