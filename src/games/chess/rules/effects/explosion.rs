//! A capture also removes the capturer and the pieces around, as in Atomic.

use super::{Army, Chess, Effect, Kinds, Made, Move, RuleFileError, State, Violation};
use crate::board::Cell;
use crate::games::chess::options::ExplosionSpec;

#[derive(Debug)]
pub(super) struct Explosion {
    spares: Kinds,
}

impl Explosion {
    pub fn new(spec: &ExplosionSpec, army: &Army) -> Result<Self, RuleFileError> {
        let error = |why| RuleFileError::new("options.explosion.spares", why);
        Ok(Self { spares: army.kinds_of(&spec.spares).map_err(error)? })
    }

    /// The cells of the pieces that a capture on a cell would remove around it.
    fn blast(&self, rules: &Chess, state: &State, centre: Cell) -> Vec<Cell> {
        let is_hit =
            |cell: &Cell| state.at(*cell).is_some_and(|it| !self.spares.contains(it.kind()));
        rules.around(state, centre).filter(is_hit).collect()
    }
}

impl Effect for Explosion {
    fn apply(
        &self,
        rules: &Chess,
        before: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        if made.victim.is_none() {
            return Ok(());
        }
        after.lift(made.actor);
        for cell in self.blast(rules, after, mv.to) {
            made.removed.extend(after.lift(cell).map(|_| cell));
        }
        let side = mv.piece.colour().index();
        match (before.kings[side], after.kings[side]) {
            (Some(king), None) => Err(Violation::KingExplodes { king }),
            _ => Ok(()),
        }
    }

    /// No capture may cost the capturer's king, so kings can touch.
    fn allows_attack(&self, rules: &Chess, state: &State, from: Cell, target: Cell) -> bool {
        let king = state.at(from).and_then(|piece| state.kings[piece.colour().index()]);
        king.is_none_or(|king| king != from && !self.blast(rules, state, target).contains(&king))
    }
}
