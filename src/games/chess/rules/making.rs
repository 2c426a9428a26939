//! Takes a move through every stage, and gives the state after it or the rule against it.

use super::pieces::Piece;
use super::state::{DoubleStep, Stop};
use super::{Move, Rules, Special, State};
use crate::board::Cell;
use crate::games::chess::options::EnPassant;

/// The rule against a move that a piece could otherwise make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) enum Veto {
    GameOver,
    BrokenOff,
    TurnFull,
    TurnStopped(Stop),
    ChanceDue,
    PromotionMissing,
    PromotionUntimely,
    PromotionNotOffered,
    Placing,
    Rotation,
    TakesKing,
    ExposesKing { king: Cell, by: Cell },
    CastlesInAttack { cell: Cell, by: Cell },
    EarlyCheck,
    CaptureInSeries,
    NoSuchWeapon,
    NoVictim,
    SameWeapon,
    KingBlowsUp,
    NotRolled,
    FreeMoveTakesKing,
}

impl Rules {
    /// Makes a move that [`Rules::travels`] or [`Rules::castle`] found, with the player's choices.
    pub fn attempt(&self, state: &State, way: &Move) -> Result<State, Veto> {
        self.vet_change(way)?;
        let mut next = state.clone();
        self.spend_dice(&mut next, way)?;
        let displaced = self.displace(&mut next, state, way)?;
        let shot = self.fire(&mut next, way)?;
        // A pawn that its own weapon has removed needs no promotion.
        if way.becomes.is_none() && self.promotes(way) && next.at(way.to).is_some() {
            return Err(Veto::PromotionMissing);
        }
        self.guard_castling(state, &next, way)?;
        self.guard_king(state, &next, way)?;
        let captured = displaced || shot;
        next.quiet_moves.0 =
            if captured || way.as_pawn { 0 } else { next.quiet_moves.0.saturating_add(1) };
        self.judge_goal(&mut next);
        self.count_move(&mut next, captured)?;
        Ok(next)
    }

    /// Checks the promotion or rotation.
    fn vet_change(&self, way: &Move) -> Result<(), Veto> {
        let own = self.army.of(way.piece);
        let Some(kind) = way.becomes else {
            let idle = way.from == way.to && !way.is_castling();
            return match way.placed {
                Some(_) => Err(Veto::Placing),
                None if idle => Err(Veto::Rotation),
                None => Ok(()),
            };
        };
        let new = self.army.breed(kind);
        if let (Some(before), Some(after)) = (own.facing, new.facing) {
            let turns_once = own.letter == new.letter && matches!(before.abs_diff(after), 1 | 7);
            return if turns_once && way.placed.is_none() { Ok(()) } else { Err(Veto::Rotation) };
        }
        if !self.promotes(way) {
            return Err(Veto::PromotionUntimely);
        }
        if !self.promotions.contains(&kind) {
            return Err(Veto::PromotionNotOffered);
        }
        let stranded =
            Some(kind) == self.army.pawn && self.is_last_rank(way.piece.colour(), way.landing());
        if stranded || (way.placed.is_some() && !self.options.promotion_anywhere) {
            return Err(Veto::Placing);
        }
        Ok(())
    }

    /// Moves the piece, and says whether it took another by going there.
    fn displace(&self, next: &mut State, state: &State, way: &Move) -> Result<bool, Veto> {
        let colour = way.piece.colour();
        next.lift(way.from);
        let taken = match way.special {
            Special::EnPassant { victim } => next.lift(victim),
            Special::Castle(wing) => {
                if let Some(rook) = state.castlers[colour.index()][wing as usize] {
                    self.move_castling_rook(next, rook, wing);
                }
                None
            }
            _ => next.lift(way.to),
        };
        if way.placed.is_some_and(|cell| next.at(cell).is_some() || self.is_barred(next, cell)) {
            return Err(Veto::Placing);
        }
        let piece = match way.becomes {
            Some(kind) => Piece::new(colour, kind),
            None if way.as_pawn && self.options.double_step_first_move_only => way.piece.moved(),
            None => way.piece,
        };
        self.set_down(next, way.landing(), piece);
        self.note_double_step(next, way);
        Ok(taken.is_some())
    }

    pub(super) fn set_down(&self, state: &mut State, cell: Cell, piece: Piece) {
        state.put(cell, piece);
        if Some(piece.kind()) == self.army.king {
            state.kings[piece.colour().index()] = Some(cell);
        }
    }

    fn note_double_step(&self, next: &mut State, way: &Move) {
        let (rule, grid) = (self.options.en_passant, &next.grid);
        let is_own =
            |cell: Cell| grid[cell.index()].is_some_and(|p| p.colour() == way.piece.colour());
        next.double_steps.retain(|step| rule == EnPassant::LastTurn && is_own(step.pawn));
        let can_be_taken =
            rule != EnPassant::None && self.options.weapons.is_empty() && way.becomes.is_none();
        if let (Special::DoubleStep { skipped }, true) = (way.special, can_be_taken) {
            next.double_steps.push(DoubleStep { skipped, pawn: way.to });
            next.double_steps.sort_unstable();
        }
    }

    /// The cells of the enemy pieces that a move has taken, in whatever way.
    pub fn captures(&self, before: &State, after: &State) -> Vec<Cell> {
        // Every capture resets this count, so most moves need no look at the board.
        if after.quiet_moves.0 > 0 {
            return Vec::new();
        }
        let enemy = before.mover.other();
        let gone = self.men(before, enemy).filter(|(cell, _)| !after.holds(*cell, enemy));
        gone.map(|(cell, _)| cell).collect()
    }
}
