//! The piece that has moved becomes another.

use super::chain::{Chain, Successor};
use super::{Army, Chess, Effect, Kinds, Made, Move, RuleFileError, State, Violation, choose};
use crate::board::Cell;
use crate::games::chess::options::{ChangeSpec, Condition, Options};
use crate::games::chess::rules::{Piece, Special};

#[derive(Debug)]
pub(super) struct Changes {
    /// The first counts whose conditions hold, and whose chain gives the piece a successor.
    entries: Vec<(Vec<Condition>, Chain)>,
    demotes_on_last_rank: bool,
}

/// What the conditions ask about a move.
struct Circumstances<'a> {
    before: &'a State,
    captures: bool,
    number: u32,
}

impl Changes {
    pub fn new(options: &Options, army: &Army) -> Result<Self, RuleFileError> {
        let error = |why| RuleFileError::new("options.changes", why);
        let entry = |spec: &ChangeSpec| {
            let chain = Chain::parse(&spec.chain, army).map_err(error)?;
            if army.king.is_some_and(|king| chain.successor(king).is_some()) {
                return Err(error("a king stays a king, so no chain can change it".to_owned()));
            }
            Ok((spec.when.clone(), chain))
        };
        Ok(Self {
            entries: options.changes.iter().map(entry).collect::<Result<_, _>>()?,
            demotes_on_last_rank: options.demotion_on_last_rank != Some(false),
        })
    }

    fn successor(&self, rules: &Chess, piece: Piece, now: &Circumstances) -> Option<Successor> {
        let is_pawn = |(_, piece): (Cell, Piece)| Some(piece.kind()) == rules.army.pawn;
        let holds = |condition: &Condition| match condition {
            Condition::Capture => now.captures,
            Condition::Quiet => !now.captures,
            Condition::Odd => !now.number.is_multiple_of(2),
            Condition::Even => now.number.is_multiple_of(2),
            Condition::NoPawns => !rules.pieces(now.before).any(is_pawn),
        };
        let mut entries = self.entries.iter().filter(|(when, _)| when.iter().all(holds));
        entries.find_map(|(_, chain)| chain.successor(piece.kind()))
    }

    /// What a piece may end as on a cell. A new pawn on its last rank is promoted at once.
    fn endings(&self, rules: &Chess, piece: Piece, cell: Cell, kinds: Kinds) -> Kinds {
        let is_last_rank = rules.is_last_rank(piece.colour(), cell);
        let Some(pawn) = rules.army.pawn.filter(|pawn| is_last_rank && kinds.contains(*pawn))
        else {
            return kinds;
        };
        let others = kinds.iter().filter(|kind| *kind != pawn);
        match (self.demotes_on_last_rank, &rules.promotions[..]) {
            (false, _) => others.collect(),
            (true, []) => kinds,
            (true, promotions) => others.chain(promotions.iter().copied()).collect(),
        }
    }
}

impl Effect for Changes {
    fn apply(
        &self,
        rules: &Chess,
        before: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        let cell = made.actor;
        let Some(standing) = after.at(cell).filter(|_| !mv.is_drop()) else { return Ok(()) };
        let piece = if matches!(mv.special, Special::Castle(_)) { standing } else { mv.piece };
        let now = Circumstances { before, captures: made.captures(), number: before.number };
        match self.successor(rules, piece, &now) {
            None => {}
            Some(Successor::Barred) => return Err(Violation::CannotChange),
            Some(Successor::Nothing) => {
                after.lift(cell);
                (made.has_promoted, made.has_chosen, made.waives_promotion) = (false, false, true);
            }
            // Promotion takes the place of the change.
            Some(Successor::OneOf(_)) if rules.promotes(mv) => {}
            Some(Successor::OneOf(kinds)) => {
                let endings = self.endings(rules, piece, cell, kinds);
                let kind = match endings.only() {
                    Some(kind) => kind,
                    None if endings.is_empty() => return Err(Violation::DemotesOnLastRank),
                    None => choose(mv, made, cell, endings)?,
                };
                made.has_promoted = !kinds.contains(kind);
                after.lift(cell);
                after.put(cell, Piece::new(piece.colour(), kind));
            }
        }
        Ok(())
    }

    fn allows_attack(&self, rules: &Chess, state: &State, from: Cell, target: Cell) -> bool {
        let Some(piece) = state.at(from) else { return true };
        let number = rules.number_of_next_move(state, piece.colour());
        match self.successor(rules, piece, &Circumstances { before: state, captures: true, number })
        {
            Some(Successor::Barred) => false,
            Some(Successor::OneOf(kinds)) => !self.endings(rules, piece, target, kinds).is_empty(),
            Some(Successor::Nothing) | None => true,
        }
    }
}
