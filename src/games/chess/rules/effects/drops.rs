//! A captured piece goes to the capturer's hand, from where it can be dropped, as in Crazyhouse.

use super::{Chess, Effect, Kind, Made, Move, State, Violation};
use crate::games::chess::rules::{Colour, Piece};
use crate::games::core::{counted, listed};

#[derive(Debug)]
pub(super) struct ToHand;

impl Effect for ToHand {
    fn apply(
        &self,
        rules: &Chess,
        _: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        let Some((_, victim)) = made.victim else { return Ok(()) };
        let kind = rules.army.pawn.filter(|_| victim.is_marked()).unwrap_or(victim.kind());
        if Some(kind) != rules.army.king {
            after.add_to_hand(Piece::new(mv.piece.colour(), kind));
        }
        Ok(())
    }
}

impl State {
    pub(in crate::games::chess::rules) fn add_to_hand(&mut self, piece: Piece) {
        let count = &mut self.memory_mut().hands[piece.colour().index()][piece.kind().index()];
        *count = count.saturating_add(1);
    }

    /// Each kind of piece that a side has in hand, and how many.
    pub(in crate::games::chess::rules) fn hand(
        &self,
        colour: Colour,
    ) -> impl Iterator<Item = (Piece, u16)> {
        let hands = self.memory.iter().map(move |memory| &memory.hands[colour.index()]);
        let held = hands.flat_map(|counts| (0..).zip(counts)).filter(|(_, count)| **count > 0);
        held.map(move |(kind, count)| (Piece::new(colour, Kind(kind)), *count))
    }
}

impl Chess {
    /// What a pawn becomes. With drops it is marked, since it goes to a hand as a pawn.
    pub(in crate::games::chess::rules) fn promoted(&self, colour: Colour, kind: Kind) -> Piece {
        let piece = Piece::new(colour, kind);
        if self.options.drops && Some(kind) != self.army.pawn { piece.marked() } else { piece }
    }

    pub(in crate::games::chess::rules) fn is_promoted(&self, piece: Piece) -> bool {
        self.options.drops && piece.is_marked() && Some(piece.kind()) != self.army.pawn
    }

    pub(in crate::games::chess::rules) fn take_from_hand(
        &self,
        state: &mut State,
        mv: &Move,
    ) -> Result<(), Violation> {
        let count =
            &mut state.memory_mut().hands[mv.piece.colour().index()][mv.piece.kind().index()];
        *count = count.checked_sub(1).ok_or(Violation::NotInHand)?;
        if state.at(mv.to).is_some() || self.is_barred(state, mv.to) {
            return Err(Violation::DropOccupied);
        }
        if mv.as_pawn && self.is_end_rank(mv.to) { Err(Violation::PawnDrop) } else { Ok(()) }
    }

    /// `it holds 2 pawns and 1 rook`.
    pub(super) fn describe_hand(&self, state: &State, colour: Colour) -> String {
        let held = |(piece, count): (Piece, u16)| counted(count.into(), &self.army.of(piece).name);
        match &state.hand(colour).map(held).collect::<Vec<_>>()[..] {
            [] => "it is empty".to_owned(),
            held => format!("it holds {}", listed(held, "and")),
        }
    }
}
