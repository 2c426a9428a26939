//! What a record of a stone game sets up: the size of its board, and stones that no move has placed.

use super::{Refusal, STONES};
use crate::board::{Board, Cell};
use crate::record::{Action, ActionKind};

/// `19`, `7x9` or `13:5` as columns and rows.
pub(crate) fn size_in(text: &str) -> Option<(usize, usize)> {
    let (columns, rows) = text.split_once([':', 'x', 'X', '×']).unwrap_or((text, text));
    Some((columns.trim().parse().ok()?, rows.trim().parse().ok()?))
}

/// The columns and rows of an `SZ` tag, which must be a size with sides of at `most` so many cells.
pub(crate) fn stated_size(text: &str, most: usize) -> Result<(usize, usize), Refusal> {
    let fits = |side: usize| (1..=most).contains(&side);
    let why = || Refusal::bad_setup(format!("`{text}` is no size: a side has 1 to {most} cells"));
    size_in(text).filter(|(columns, rows)| fits(*columns) && fits(*rows)).ok_or_else(why)
}

/// The stones of a record's set-up, such as `x d4 q16, o k10`.
pub(crate) fn stones_of_setup(board: &Board, setup: &str) -> Result<Vec<(Cell, char)>, Refusal> {
    let (mut stones, mut colour) = (Vec::new(), None);
    for word in setup.split_whitespace().map(|word| word.trim_end_matches([',', ';'])) {
        if let Some(letter) = word.parse().ok().filter(|letter| STONES.contains(letter)) {
            colour = Some(letter);
            continue;
        }
        let off_board =
            || Refusal::bad_setup(format!("in the set-up, {}", board.why_no_cell(word)));
        let no_colour = || Refusal::bad_setup("a set-up looks like `x d4 q16, o k10`");
        stones.push((board.parse(word).ok_or_else(off_board)?, colour.ok_or_else(no_colour)?));
    }
    Ok(stones)
}

impl Action {
    /// The set-up of a stone of a colour on a cell. With no colour it clears the cell.
    pub(crate) fn setup(board: &Board, cell: Option<Cell>, colour: Option<usize>) -> Self {
        let (at, piece) = (cell.map(|it| board.name(it)), colour.map(|it| STONES[it].into()));
        Self { at, piece, ..Self::of(ActionKind::Setup) }
    }

    /// The word of a set-up, which [`Action::setting_up`] reads.
    pub(crate) fn setup_word(&self) -> String {
        format!("{}+{}", self.piece.as_deref().unwrap_or("e"), self.at.as_deref().unwrap_or(""))
    }

    /// The set-up of a word: `x+e5`, `e+e5` to clear the cell, or `o+` to say who plays.
    pub(crate) fn setting_up(word: &str) -> Option<Self> {
        let (piece, cell) =
            word.split_once('+').filter(|(piece, _)| ["x", "o", "e"].contains(piece))?;
        let given = |text: &str, is_given: bool| is_given.then(|| text.to_owned());
        Some(Self {
            at: given(cell, !cell.is_empty()),
            piece: given(piece, piece != "e"),
            ..Self::of(ActionKind::Setup)
        })
    }
}
