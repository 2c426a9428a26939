//! Where the two sides start, and which of them a record's first player has.

use super::Diaballex;
use super::notation::Part;
use crate::board::{Board, Cell, FirstRow};
use crate::games::core::{Refusal, RuleFileError, STONES, Settings, words_of};
use crate::record::{Record, Turn};

/// One side as it starts.
#[derive(Clone, Debug)]
pub(super) struct Camp {
    /// `top` or `bottom`, as the board is drawn.
    pub name: &'static str,
    pub king: Cell,
    pub soldiers: Vec<Cell>,
    /// The depth of the row that its king must reach.
    pub goal: i32,
}

impl Camp {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.soldiers.iter().copied().chain([self.king])
    }
}

/// Soldiers on all of each back row, and a king in the middle of the row in front.
fn usual_setup(board: &Board) -> Vec<(Cell, char)> {
    let row = |depth| board.cells().filter(|cell| board.depth(*cell) == depth).collect::<Vec<_>>();
    let last = board.height() - 1;
    let mut pieces = Vec::new();
    for (soldier, back, mut front) in
        [(STONES[0], row(0), row(1)), (STONES[1], row(last), row(last - 1))]
    {
        if soldier == STONES[1] {
            front.reverse();
        }
        pieces.extend(back.into_iter().map(|cell| (cell, soldier)));
        pieces.extend(front.get(front.len() / 2).map(|cell| (*cell, soldier.to_ascii_uppercase())));
    }
    pieces
}

/// The camps of `x`, which moves first unless a record says otherwise, and of `o`.
pub(super) fn camps(settings: &Settings) -> Result<[Camp; 2], RuleFileError> {
    let board = &settings.board;
    let error = |why: &str| RuleFileError::new("setup", why).or("board");
    let pieces = match settings.pieces("xXoO")? {
        Some(pieces) => pieces,
        None if board.height() >= 4 => usual_setup(board),
        None => return Err(error("the usual set-up needs four rows or more: give a `[setup]`")),
    };
    let cells_of =
        |letter| pieces.iter().filter(move |(_, piece)| *piece == letter).map(|(cell, _)| *cell);
    let kings: [Vec<Cell>; 2] =
        STONES.map(|soldier| cells_of(soldier.to_ascii_uppercase()).collect());
    let (&[x_king], &[o_king]) = (&kings[0][..], &kings[1][..]) else {
        return Err(error("`X` and `O` need one cell each: a side has one king"));
    };
    let x_is_low = board.depth(x_king) <= board.depth(o_king);
    let camp = |soldier, king, is_low: bool| Camp {
        name: if is_low == (board.first_row() == FirstRow::Top) { "top" } else { "bottom" },
        king,
        soldiers: cells_of(soldier).collect(),
        goal: if is_low { board.height() - 1 } else { 0 },
    };
    let camps = [camp(STONES[0], x_king, x_is_low), camp(STONES[1], o_king, !x_is_low)];
    if camps.iter().any(|camp| camp.soldiers.is_empty() || board.depth(camp.king) == camp.goal) {
        return Err(error("each side needs a soldier, and a king that is not yet on its goal row"));
    }
    Ok(camps)
}

fn first_cell(turn: &Turn) -> Option<&str> {
    match &turn.actions {
        Some(actions) => actions
            .iter()
            .find_map(|action| action.from.as_ref().or_else(|| action.cells.as_ref()?.first()))
            .map(String::as_str),
        None => words_of(turn.written()).find_map(|(_, word)| Part::parse(word)?.first_cell()),
    }
}

impl Diaballex {
    /// The camp of the first player, going by the first cell of each turn. A pass has none. A
    /// chicken opening is played with the camp of `x`.
    pub(super) fn first_camp<'a>(
        &self,
        first_cells: impl Iterator<Item = Option<&'a str>>,
    ) -> usize {
        let first = first_cells.enumerate().find_map(|(turn, name)| Some((turn, name?)));
        let Some((turn, name)) = first.filter(|_| !self.order.chicken) else { return 0 };
        let cell = self.board.parse(name);
        let holder = self.camps.iter().position(|camp| camp.cells().any(|own| Some(own) == cell));
        let in_low_half =
            self.board.coordinates_of(name).is_some_and(|(_, y)| y < self.board.height() / 2);
        let by_half = usize::from(in_low_half == (self.camps[0].goal == 0));
        (holder.unwrap_or(by_half) + turn) % 2
    }

    pub(super) fn first_camp_of(&self, record: &Record) -> Result<usize, Refusal> {
        let Some(setup) = &record.setup else {
            return Ok(self.first_camp(record.turns.iter().map(first_cell)));
        };
        let named = self.camps.iter().position(|camp| setup.trim().eq_ignore_ascii_case(camp.name));
        named.ok_or_else(|| {
            Refusal::bad_setup("`setup` names the side that moves first: `top` or `bottom`")
        })
    }
}
