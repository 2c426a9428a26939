//! A piece that captures leaves another on the cell that it came from.

use super::chain::{Chain, Successor};
use super::{Army, Chess, Effect, Made, Move, RuleFileError, State, Violation};
use crate::games::chess::rules::Piece;

#[derive(Debug)]
pub(super) struct Leaves(Chain);

impl Leaves {
    pub fn new(text: &str, army: &Army) -> Result<Self, RuleFileError> {
        let error = |why| RuleFileError::new("options.leaves", why);
        let chain = Chain::parse(text, army).map_err(error)?;
        let is_open = |successor| match successor {
            Successor::OneOf(kinds) => kinds.only().is_none(),
            other => other == Successor::Barred,
        };
        if chain.successors().any(is_open) {
            return Err(error("what a piece leaves is no choice, and bars no move".to_owned()));
        }
        Ok(Self(chain))
    }
}

impl Effect for Leaves {
    fn apply(
        &self,
        _: &Chess,
        _: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        if let Some(Successor::OneOf(kinds)) = self.0.successor(mv.piece.kind())
            && let Some((from, kind)) = mv.from().zip(kinds.only())
            && made.captures()
            && after.at(from).is_none()
        {
            after.put(from, Piece::new(mv.piece.colour(), kind));
        }
        Ok(())
    }
}
