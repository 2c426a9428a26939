//! What a move does besides moving: each effect runs after the piece has moved and captured, and
//! before its king is tested.

mod chain;
mod changes;
mod drops;
mod explosion;
mod field;
mod leaves;
mod weapons;

use std::fmt::Debug;

use super::army::Army;
use super::making::Made;
use super::pieces::{Kind, Kinds};
use super::{Chess, Move, State, Violation};
use crate::board::Cell;
use crate::games::chess::options::Options;
use crate::games::chess::rule_ids as rule;
use crate::games::core::{Refusal, RuleFileError};

pub(super) trait Effect: Debug + Send + Sync {
    /// Changes `after`, and notes in `made` what it has removed or chosen.
    fn apply(
        &self,
        rules: &Chess,
        before: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation>;

    /// Whether it would let a piece capture on a cell at its owner's next move.
    fn allows_attack(&self, _rules: &Chess, _state: &State, _from: Cell, _target: Cell) -> bool {
        true
    }
}

/// A game's effects, in the order in which they run.
pub(super) fn of(options: &Options, army: &Army) -> Result<Vec<Box<dyn Effect>>, RuleFileError> {
    let mut effects: Vec<Box<dyn Effect>> = Vec::new();
    if !options.weapons.is_empty() {
        effects.push(Box::new(weapons::Weapons::new(options, army)?));
    }
    if options.drops {
        effects.push(Box::new(drops::ToHand));
    }
    if let Some(chain) = &options.leaves {
        effects.push(Box::new(leaves::Leaves::new(chain, army)?));
    }
    if !options.changes.is_empty() {
        effects.push(Box::new(changes::Changes::new(options, army)?));
    }
    if let Some(explosion) = &options.explosion {
        effects.push(Box::new(explosion::Explosion::new(explosion, army)?));
    }
    if let Some(field) = options.field {
        effects.push(Box::new(field));
    }
    Ok(effects)
}

/// The kind that the move names for the piece on a cell, which must be one of those offered.
fn choose(mv: &Move, made: &mut Made, cell: Cell, offered: Kinds) -> Result<Kind, Violation> {
    made.has_chosen = true;
    mv.becomes.filter(|kind| offered.contains(*kind)).ok_or(Violation::NoChoice { cell, offered })
}

impl Chess {
    /// Whether any move, and not only a pawn's to its last rank, may name a piece.
    pub fn effects_name_pieces(&self) -> bool {
        !self.options.changes.is_empty() || self.options.field.is_some()
    }

    /// Words for what an effect refuses.
    pub(super) fn explain_effect(
        &self,
        state: &State,
        mv: &Move,
        violation: Violation,
    ) -> Option<Refusal> {
        use Violation::*;
        let (piece, to) = (self.describe_actor(state, mv), self.board.name(mv.to));
        let (mover, name) = (state.mover, &self.army.of(mv.piece).name);
        let weapon = self.weapon_of(mv).unwrap_or_default().name();
        let letters = |kinds: Kinds| self.alternatives(kinds.iter());
        let mut cells = vec![mv.start(), mv.to];
        if let KingExplodes { king: cell } | NoChoice { cell, .. } = violation {
            cells.push(cell);
        }
        cells.dedup();
        #[rustfmt::skip]
        let (rule, why) = match violation {
            NotInHand => (rule::NOT_IN_HAND, format!("{mover} has no {name} in hand: {}", self.describe_hand(state, mover))),
            DropOccupied => (rule::OCCUPIED, format!("no {name} can be dropped on {to}: {} is in the way", self.describe_obstacle(state, mv.to))),
            PawnDrop => (rule::PAWN_DROP, format!("no pawn can be dropped on {to}: that is the first or the last rank")),
            NoSuchWeapon => (rule::WRONG_WEAPON, format!("this game has no {weapon}")),
            NoVictim => (rule::NO_VICTIM, format!("the {weapon} of {piece} hits nothing from {to}")),
            SameWeapon => (rule::WRONG_WEAPON, format!("{mover} used the {weapon} last time, and must change weapons")),
            KingBlowsUp => (rule::KING_BLOWS_UP, format!("{piece} cannot go to {to}: it would capture there, and be removed itself")),
            KingExplodes { king } if king == mv.start() => (rule::KING_BLOWS_UP, format!("{piece} cannot capture on {to}: it would explode")),
            KingExplodes { king } => (rule::KING_BLOWS_UP, format!("{piece} cannot capture on {to}: {mover}'s own king on {} would explode", self.board.name(king))),
            CannotChange => (rule::CANNOT_CHANGE, format!("{piece} may not make this move: on move {} it has nothing to become", state.number)),
            DemotesOnLastRank => (rule::CANNOT_CHANGE, format!("{piece} cannot go to {to}: it would become a pawn on its last rank")),
            NoChoice { cell, offered } if cell == self.actor(mv) => (rule::PROMOTION, format!("{piece} changes with this move: name {}", letters(offered))),
            NoChoice { cell, offered } => (rule::PROMOTION, format!("the field takes a pawn to {}, where it is promoted: name {}", self.board.name(cell), letters(offered))),
            WrongLetter { ends_as: None } => (rule::WRONG_CHANGE, format!("{piece} becomes nothing: it is removed on {to}")),
            WrongLetter { .. } if self.options.changes.is_empty() => (rule::PROMOTION, format!("{piece} promotes nothing: no pawn comes to its last rank")),
            WrongLetter { ends_as: Some(kind) } => {
                let (real, named) = (self.army.piece_type(kind), self.army.piece_type(mv.becomes?));
                (rule::WRONG_CHANGE, format!("{piece} is a {} after this move, and no {}", real.name, named.name))
            }
            _ => return None,
        };
        Some(self.refuse(rule, why, &cells))
    }
}
