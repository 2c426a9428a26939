//! The piece that has moved attracts or repels the nearest pieces on its rank and file.

use super::{Chess, Effect, Made, Move, State, Violation, choose};
use crate::board::Cell;
use crate::games::chess::options::{Field, Force};
use crate::games::chess::rules::Piece;

impl Effect for Field {
    fn apply(
        &self,
        rules: &Chess,
        _: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        // Kings neither exert nor feel the field.
        let is_magnetic = |piece: &Piece| Some(piece.kind()) != rules.army.king;
        if after.at(made.actor).filter(is_magnetic).is_none() {
            return Ok(());
        }
        for link in rules.army.straight {
            let line = |from: Cell| rules.ride(after, from, link, u16::MAX);
            let Some(from) = line(made.actor).last() else { continue };
            let Some(piece) = after.at(from).filter(is_magnetic) else { continue };
            let is_empty = |cell: &Cell| after.at(*cell).is_none();
            let is_friend = piece.colour() == mv.piece.colour();
            let to = match if is_friend { self.friends } else { self.enemies } {
                Force::None => None,
                Force::Attract => line(made.actor).next().filter(is_empty),
                Force::Repel => line(from).take_while(is_empty).last(),
            };
            let Some(to) = to else { continue };
            after.shift(from, to);
            let is_pawn = Some(piece.kind()) == rules.army.pawn;
            if is_pawn && rules.is_last_rank(piece.colour(), to) && !rules.promotions.is_empty() {
                let kind = choose(mv, made, to, rules.promotions.iter().copied().collect())?;
                after.put(to, rules.promoted(piece.colour(), kind));
                made.has_promoted = true;
            }
        }
        Ok(())
    }
}
