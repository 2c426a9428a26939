//! Takes a move through every stage, and gives the state after it or the rule against it.

use super::pieces::Piece;
use super::state::{DoubleStep, TurnEnd};
use super::{Chess, Move, Special, State};
use crate::board::Cell;
use crate::games::chess::options::EnPassant;

/// The rule against a move that a piece could otherwise make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) enum Violation {
    GameOver,
    BrokenOff,
    TurnFull,
    TurnStopped(TurnEnd),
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

impl Chess {
    /// Makes a move that [`Chess::travels`] or [`Chess::castle`] found, with the player's choices.
    pub fn attempt(&self, state: &State, mv: &Move) -> Result<State, Violation> {
        self.check_change(mv)?;
        let mut next = state.clone();
        self.spend_dice(&mut next, mv)?;
        let displaced = self.displace(&mut next, state, mv)?;
        let shot = self.fire(&mut next, mv)?;
        // A pawn that its own weapon has removed needs no promotion.
        if mv.becomes.is_none() && self.promotes(mv) && next.at(mv.to).is_some() {
            return Err(Violation::PromotionMissing);
        }
        self.guard_castling(state, &next, mv)?;
        self.guard_king(state, &next, mv)?;
        let captured = displaced || shot;
        next.quiet_moves.0 =
            if captured || mv.as_pawn { 0 } else { next.quiet_moves.0.saturating_add(1) };
        self.judge_goal(&mut next);
        self.count_move(&mut next, captured)?;
        Ok(next)
    }

    /// Checks the promotion or rotation.
    fn check_change(&self, mv: &Move) -> Result<(), Violation> {
        let own = self.army.of(mv.piece);
        let Some(kind) = mv.becomes else {
            let idle = mv.from == mv.to && !mv.is_castling();
            return match mv.placed {
                Some(_) => Err(Violation::Placing),
                None if idle => Err(Violation::Rotation),
                None => Ok(()),
            };
        };
        let new = self.army.piece_type(kind);
        if let (Some(before), Some(after)) = (own.facing, new.facing) {
            let turns_once = own.letter == new.letter && matches!(before.abs_diff(after), 1 | 7);
            return if turns_once && mv.placed.is_none() {
                Ok(())
            } else {
                Err(Violation::Rotation)
            };
        }
        if !self.promotes(mv) {
            return Err(Violation::PromotionUntimely);
        }
        if !self.promotions.contains(&kind) {
            return Err(Violation::PromotionNotOffered);
        }
        let stranded =
            Some(kind) == self.army.pawn && self.is_last_rank(mv.piece.colour(), mv.landing());
        if stranded || (mv.placed.is_some() && !self.options.promotion_anywhere) {
            return Err(Violation::Placing);
        }
        Ok(())
    }

    /// Moves the piece, and says whether it took another by going there.
    fn displace(&self, next: &mut State, state: &State, mv: &Move) -> Result<bool, Violation> {
        let colour = mv.piece.colour();
        next.lift(mv.from);
        let taken = match mv.special {
            Special::EnPassant { victim } => next.lift(victim),
            Special::Castle(wing) => {
                if let Some(rook) = state.castling_rooks[colour.index()][wing as usize] {
                    self.move_castling_rook(next, rook, wing);
                }
                None
            }
            _ => next.lift(mv.to),
        };
        if mv.placed.is_some_and(|cell| next.at(cell).is_some() || self.is_barred(next, cell)) {
            return Err(Violation::Placing);
        }
        let piece = match mv.becomes {
            Some(kind) => Piece::new(colour, kind),
            None if mv.as_pawn && self.options.double_step_first_move_only => mv.piece.moved(),
            None => mv.piece,
        };
        self.set_down(next, mv.landing(), piece);
        self.note_double_step(next, mv);
        Ok(taken.is_some())
    }

    pub(super) fn set_down(&self, state: &mut State, cell: Cell, piece: Piece) {
        state.put(cell, piece);
        if Some(piece.kind()) == self.army.king {
            state.kings[piece.colour().index()] = Some(cell);
        }
    }

    fn note_double_step(&self, next: &mut State, mv: &Move) {
        let (rule, grid) = (self.options.en_passant, &next.grid);
        let is_own =
            |cell: Cell| grid[cell.index()].is_some_and(|p| p.colour() == mv.piece.colour());
        next.double_steps.retain(|step| rule == EnPassant::LastTurn && is_own(step.pawn));
        let can_be_taken =
            rule != EnPassant::None && self.options.weapons.is_empty() && mv.becomes.is_none();
        if let (Special::DoubleStep { skipped }, true) = (mv.special, can_be_taken) {
            next.double_steps.push(DoubleStep { skipped, pawn: mv.to });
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
        let gone = self.pieces_of(before, enemy).filter(|(cell, _)| !after.holds(*cell, enemy));
        gone.map(|(cell, _)| cell).collect()
    }
}
