//! What a record may state beside its stones, as SGF does: the board's size, set-up, and colours.

use std::sync::Arc;

use super::rules::{Move, Slot, Violation};
use super::{Colours, Reversi, State};
use crate::board::{BoardSpec, Cell, Shape};
use crate::games::core::{
    Checked, Refusal, STONES, Settings, Stones, colour_of, stated_size, stones_of_setup,
};
use crate::record::{Action, Record};

impl Reversi {
    /// Whether each colour is one player's from the start, and has one stone a turn.
    pub(super) fn names_colours(&self) -> bool {
        self.options.colours == Colours::Own
            && self.order.sequence.is_single()
            && !self.order.chicken
    }

    /// The game with the record's `SZ` and first colour, if they are not its own.
    pub(super) fn as_stated(&self, record: &Record) -> Result<Option<Self>, Refusal> {
        let size = record.tags.get("SZ").filter(|_| self.board.shape() == Shape::Square);
        let first_colour = usize::from(self.names_colours() && white_begins(record));
        if size.is_none() && first_colour == 0 {
            return Ok(None);
        }
        let mut settings = self.settings.clone();
        if let Some(size) = size {
            let (columns, rows) = stated_size(size, 26)?;
            let spec =
                BoardSpec { columns: Some(columns), rows: Some(rows), ..settings.spec.clone() };
            let board = Arc::new(spec.build().map_err(|(_, why)| Refusal::bad_setup(why))?);
            settings = Settings { board, spec, ..settings };
        }
        let game =
            Self::set_up(&settings, self.options).map_err(|why| Refusal::bad_setup(why.message))?;
        Ok(Some(Self { first_colour, ..game }))
    }

    /// The stones before turn 1. A record's set-up takes the place of the game's.
    pub(super) fn stones_at_start(&self, record: &Record) -> Result<Stones, Refusal> {
        match &record.setup {
            Some(setup) => Ok(Stones::new(&self.board, stones_of_setup(&self.board, setup)?)),
            None => Ok(self.start.clone()),
        }
    }

    pub(super) fn edit(state: &mut State, cell: Option<Cell>, colour: Option<usize>) {
        match (cell, colour) {
            (Some(cell), Some(colour)) => state.stones.put(cell, STONES[colour]),
            (Some(cell), None) => _ = state.stones.lift(cell),
            (None, _) => {}
        }
        state.is_newly_edited = cell.is_some() && !state.is_edited && state.counter.turns() > 0;
        state.is_edited |= cell.is_some();
        state.is_open_to_both = true;
    }

    /// Gives a slot to the colour that the record names for it, if the rules let that colour play.
    pub(super) fn take_turn(
        &self,
        state: &mut State,
        slot: Slot,
        colour: usize,
    ) -> Checked<(), Violation> {
        if state.is_open_to_both && self.colour(state.counter) != colour {
            state.counter.next_turn();
        }
        if slot.is_some() {
            self.pass_while_forced(state);
        }
        if self.colour(state.counter) == colour {
            Ok(())
        } else {
            Err(Violation::OutOfTurn(colour).into())
        }
    }

    pub(super) fn edit_of(&self, action: &Action) -> Checked<Move, Violation> {
        let cell = action.at.as_deref().map(|name| self.board.named(name)).transpose()?;
        Ok(Move::Setup(cell, action.piece.as_deref().and_then(colour_of)))
    }
}

/// The `PL` tag decides. Without one, in a record with a set-up, the colour of turn 1 does.
fn white_begins(record: &Record) -> bool {
    let first = record.turns.first().filter(|_| record.setup.is_some());
    let is_white = first.is_some_and(|turn| match turn.actions.as_deref() {
        Some([action, ..]) => action.piece.as_deref() == Some("o"),
        _ => turn.written().starts_with("o:"),
    });
    record.tags.get("PL").map_or(is_white, |colour| colour == "W")
}
