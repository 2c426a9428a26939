//! The state in which a game starts, and the positions that none can start from.

use super::castling::Wing;
use super::pieces::Colour;
use super::{Chess, State};
use crate::board::Cell;
use crate::games::core::Refusal;
use crate::record::Seat;

/// White's seat, given the colour that moves first and so has the first seat.
pub(super) fn seat_of_white(first: Colour) -> Seat {
    [Seat::First, Seat::Second][first.index()]
}

impl Chess {
    pub fn empty_state(&self) -> State {
        let (grid, mover) = (vec![None; self.board.slots()].into(), self.options.starts);
        State { grid, mover, white: seat_of_white(mover), number: 1, ..State::default() }
    }

    /// The state before turn 1: the FEN's if there is one, or else the rule file's.
    pub fn start(&self, fen: Option<&str>) -> Result<State, Refusal> {
        let mut state = match fen {
            Some(fen) => self
                .read_fen(fen)
                .map_err(|why| Refusal::bad_setup(format!("the FEN tag is wrong: {why}")))?,
            None => self.usual_start().ok_or_else(|| {
                Refusal::bad_setup("this game has no fixed set-up, so the record needs a FEN tag")
            })?,
        };
        if self.order.chicken {
            state.mover = Colour::Black;
        }
        self.judge_goals(&mut state);
        Ok(state)
    }

    pub(super) fn usual_start(&self) -> Option<State> {
        self.usual_start.get_or_init(|| self.set_up()).clone()
    }

    fn set_up(&self) -> Option<State> {
        let mut state = self.empty_state();
        for (cell, piece) in self.setup.as_ref()? {
            self.set_down(&mut state, *cell, *piece);
        }
        for colour in Colour::BOTH.into_iter().filter(|colour| self.may_ever_castle(*colour)) {
            for wing in Wing::BOTH {
                state.castling_rooks[colour.index()][wing as usize] =
                    self.rooks_beside(&state, colour, wing).first().copied();
            }
        }
        Some(state)
    }

    /// Whether a cell is on the first or the last rank, where no pawn is set down.
    pub(super) fn is_end_rank(&self, cell: Cell) -> bool {
        Colour::BOTH.iter().any(|side| self.is_last_rank(*side, cell))
    }

    /// Refuses kings and pawns that the game cannot have.
    pub(super) fn check_position(&self, state: &State) -> Result<(), String> {
        for colour in Colour::BOTH {
            let of_kind = |kind| {
                self.pieces_of(state, colour).filter(move |(_, piece)| Some(piece.kind()) == kind)
            };
            let (kings, due) =
                (of_kind(self.army.king).count(), usize::from(self.has_king[colour.index()]));
            if kings != due && self.options.has_royalty() {
                let king = self.name_of(self.options.king.unwrap_or('K'));
                let due = ["no", "one"][due];
                return Err(format!("{colour} needs {due} {king}, but has {kings}"));
            }
            for (cell, _) in of_kind(self.army.pawn) {
                if self.options.pawnless == Some(colour)
                    || (self.orthodox && self.is_end_rank(cell))
                {
                    let name = self.board.name(cell);
                    return Err(format!("{colour} cannot have a pawn on {name}"));
                }
            }
        }
        let (mover, waiting) = (state.mover, state.mover.other());
        let by = self
            .checker(state, waiting)
            .filter(|_| self.orthodox)
            .map(|by| self.describe(state, by));
        by.map_or(Ok(()), |by| {
            Err(format!("{mover} is to move, but {waiting} is in check from {by}"))
        })
    }
}
