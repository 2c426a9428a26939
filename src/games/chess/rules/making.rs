//! Takes a move through every stage, and gives the state after it or the rule against it.

use super::limits::{Attempt, Limits};
use super::movement::Origin;
use super::pieces::{Kind, Kinds, Piece};
use super::state::{DoubleStep, TurnEnd};
use super::{Chess, Move, Special, State};
use crate::board::Cell;
use crate::games::chess::options::{EnPassant, Feat};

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
    ExposesKing {
        king: Cell,
        by: Cell,
    },
    CastlesInAttack {
        cell: Cell,
        by: Cell,
    },
    EarlyCheck,
    InSeries(Feat),
    NotRolled,
    FreeMoveTakesKing,
    NotInHand,
    DropOccupied,
    PawnDrop,
    NoSuchWeapon,
    NoVictim,
    SameWeapon,
    KingBlowsUp,
    KingExplodes {
        king: Cell,
    },
    CannotChange,
    DemotesOnLastRank,
    /// The piece on a cell is to become one of these, and the move names none of them.
    NoChoice {
        cell: Cell,
        offered: Kinds,
    },
    /// The move names a piece where there is no choice, and the moved one ends otherwise.
    WrongLetter {
        ends_as: Option<Kind>,
    },
    /// By its place in the game's list.
    Limit(u8),
}

/// What a move has done on the board so far.
pub(super) struct Made {
    /// The cell of the piece that effects start from; in castling, the rook.
    pub actor: Cell,
    /// What the piece took by moving, and where that stood.
    pub victim: Option<(Cell, Piece)>,
    /// The cells of the other pieces that effects removed.
    pub removed: Vec<Cell>,
    pub has_promoted: bool,
    /// Whether the piece that the move names was a choice.
    pub has_chosen: bool,
    /// Whether a pawn was removed before it could be promoted.
    pub waives_promotion: bool,
}

impl Made {
    pub fn captures(&self) -> bool {
        self.victim.is_some() || !self.removed.is_empty()
    }
}

impl Chess {
    /// Makes a move that [`Chess::moves_matching`] or its like found, with the player's choices.
    #[inline]
    pub fn attempt(&self, state: &State, mv: &Move) -> Result<State, Violation> {
        self.attempt_under(&self.limits, state, mv)
    }

    /// The same, under only the first of the game's limits.
    pub(super) fn attempt_under(
        &self,
        limits: &Limits,
        state: &State,
        mv: &Move,
    ) -> Result<State, Violation> {
        self.check_change(mv)?;
        let mut next = state.clone();
        self.go_through(limits, state, mv, &mut next).map(|()| next)
    }

    /// The same as [`Chess::attempt`], into a state whose memory is used again.
    #[inline(always)]
    pub fn attempt_into(
        &self,
        state: &State,
        mv: &Move,
        next: &mut State,
    ) -> Result<(), Violation> {
        self.check_change(mv)?;
        next.clone_from(state);
        self.go_through(&self.limits, state, mv, next)
    }

    /// `next` begins as a copy of `state`.
    fn go_through(
        &self,
        limits: &Limits,
        state: &State,
        mv: &Move,
        next: &mut State,
    ) -> Result<(), Violation> {
        self.spend_dice(next, mv)?;
        let made = self.play_out(state, mv, next)?;
        self.guard_castling(state, next, mv)?;
        self.guard_king(state, next, mv)?;
        next.quiet_moves.0 =
            if made.captures() || mv.as_pawn { 0 } else { next.quiet_moves.0.saturating_add(1) };
        self.count_move(next);
        for limit in &self.limits {
            limit.note(self, state, mv, &made, next);
        }
        if !self.goals.is_empty() {
            self.goals.iter().for_each(|goal| goal.note(self, mv, next));
            self.judge_goals(next);
        }
        for rule in &self.series {
            rule.apply(self, state, &made, next)?;
        }
        for (index, limit) in limits.iter().enumerate() {
            let earlier = &limits[..index];
            if limit.forbids(&Attempt { rules: self, before: state, mv, after: next, earlier }) {
                return Err(Violation::Limit(index as u8));
            }
        }
        Ok(())
    }

    /// Checks the promotion or rotation.
    #[inline(always)]
    fn check_change(&self, mv: &Move) -> Result<(), Violation> {
        let Some(kind) = mv.becomes else {
            let idle = mv.origin == Origin::Cell(mv.to) && !mv.is_castling();
            return match mv.placed {
                Some(_) => Err(Violation::Placing),
                None if idle => Err(Violation::Rotation),
                None => Ok(()),
            };
        };
        let (own, new) = (self.army.of(mv.piece), self.army.piece_type(kind));
        if let (Some(before), Some(after)) = (own.facing, new.facing) {
            let turns_once = own.letter == new.letter && matches!(before.abs_diff(after), 1 | 7);
            return if turns_once && mv.placed.is_none() {
                Ok(())
            } else {
                Err(Violation::Rotation)
            };
        }
        if !self.promotes(mv) {
            let is_for_effects = self.effects_name_pieces() && mv.placed.is_none();
            return if is_for_effects { Ok(()) } else { Err(Violation::PromotionUntimely) };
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

    /// Does all that a move does to the board, whatever that means for the kings or the turn.
    #[inline(always)]
    pub(super) fn play_out(
        &self,
        state: &State,
        mv: &Move,
        next: &mut State,
    ) -> Result<Made, Violation> {
        let mut made = self.displace(state, mv, next)?;
        for effect in &self.effects {
            effect.apply(self, state, mv, &mut made, next)?;
        }
        let ends_as = || next.at(made.actor).map(Piece::kind);
        match mv.becomes {
            None if self.promotes(mv) && !made.waives_promotion => Err(Violation::PromotionMissing),
            Some(_) if !made.has_chosen && ends_as() != mv.becomes => {
                Err(Violation::WrongLetter { ends_as: ends_as() })
            }
            _ => Ok(made),
        }
    }

    /// Moves the piece, and takes what stands in its way.
    #[inline(always)]
    fn displace(&self, state: &State, mv: &Move, next: &mut State) -> Result<Made, Violation> {
        let colour = mv.piece.colour();
        match mv.origin {
            Origin::Cell(from) => _ = next.lift(from),
            Origin::Hand => self.take_from_hand(next, mv)?,
        }
        let victim = match mv.special {
            Special::Castle(wing) => {
                if let Some(rook) = state.castling_rooks[colour.index()][wing as usize] {
                    self.move_castling_rook(next, rook, wing);
                }
                None
            }
            _ => next.lift(mv.target()).map(|piece| (mv.target(), piece)),
        };
        if mv.placed.is_some_and(|cell| next.at(cell).is_some() || self.is_barred(next, cell)) {
            return Err(Violation::Placing);
        }
        let has_promoted = mv.becomes.is_some() && self.promotes(mv);
        let piece = match mv.becomes {
            Some(kind) if has_promoted => self.promoted(colour, kind),
            Some(kind) if self.army.of(mv.piece).facing.is_some() => Piece::new(colour, kind),
            _ if mv.as_pawn && self.options.double_step_first_move_only && !mv.is_drop() => {
                mv.piece.marked()
            }
            _ => mv.piece,
        };
        self.set_down(next, mv.landing(), piece);
        self.note_double_step(next, mv);
        Ok(Made {
            actor: self.actor(mv),
            victim,
            removed: Vec::new(),
            has_promoted,
            has_chosen: has_promoted,
            waives_promotion: false,
        })
    }

    /// Where the piece arrives that effects start from; in castling, the rook.
    #[inline]
    pub(super) fn actor(&self, mv: &Move) -> Cell {
        match mv.special {
            Special::Castle(wing) => self.rook_landing(mv.to, wing).unwrap_or(mv.to),
            _ => mv.landing(),
        }
    }

    pub(super) fn set_down(&self, state: &mut State, cell: Cell, piece: Piece) {
        state.put(cell, piece);
        if Some(piece.kind()) == self.army.king {
            state.kings[piece.colour().index()] = Some(cell);
        }
    }

    #[inline(always)]
    fn note_double_step(&self, next: &mut State, mv: &Move) {
        let (rule, grid) = (self.options.en_passant, &next.grid);
        let is_own =
            |cell: Cell| grid[cell.index()].is_some_and(|p| p.colour() == mv.piece.colour());
        match rule {
            EnPassant::LastTurn if !next.double_steps.is_empty() => {
                next.double_steps.retain(|step| is_own(step.pawn));
            }
            _ => next.double_steps.clear(),
        }
        if let Special::DoubleStep { skipped } = mv.special
            && !self.promotes(mv)
            && self.is_open_to_en_passant(mv.start(), mv.piece)
        {
            next.double_steps.push(DoubleStep { skipped, pawn: mv.to });
            next.double_steps.sort_unstable();
        }
    }

    /// Whether a pawn's double step from a cell may be answered en passant.
    pub(super) fn is_open_to_en_passant(&self, from: Cell, pawn: Piece) -> bool {
        let is_listed =
            |ranks: &Vec<u8>| ranks.contains(&(self.own_rank(pawn.colour(), from) as u8));
        self.options.en_passant != EnPassant::None
            && !self.is_armed()
            && self.options.en_passant_ranks.as_ref().is_none_or(is_listed)
    }

    /// The cells of the pieces that a move takes, in whatever way.
    pub fn captures(&self, before: &State, mv: &Move) -> Vec<Cell> {
        let mut cells = Vec::from_iter(mv.victim(before).map(|_| mv.target()));
        if !self.effects.is_empty()
            && let Ok(made) = self.play_out(before, mv, &mut before.clone())
        {
            cells.extend(made.removed);
        }
        cells.sort_unstable();
        cells
    }
}
