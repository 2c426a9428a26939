//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    KING_MOVE = "king-move": "a move starts on the king, which only swaps";
    SWAP_PARTNER = "swap-partner": "a swap is not between the king and an unused soldier";
    SWAP_LINE = "swap-line": "the soldier is not in line with the king";
}
