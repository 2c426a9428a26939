//! Words for the rule that a move breaks.

use super::Violation::*;
use super::army::Gait;
use super::pieces::Kind;
use super::state::TurnEnd;
use super::{Chess, Move, MovePattern, Place, State, Violation};
use crate::board::Cell;
use crate::games::chess::rule_ids as rule;
use crate::games::core::{Refusal, counted, listed};
use crate::record::{Ending, Rule};

/// Why a written move is not one legal move.
pub(in crate::games::chess) enum Misfit {
    NoMove(MovePattern),
    Ambiguous(Vec<Move>),
    /// No route has the written number of moves.
    RouteLength(usize),
    /// A weapon hits these cells, and not the ones named, or not that many.
    Victims {
        mv: Move,
        hit: Vec<Cell>,
        named: Vec<Place>,
        count: usize,
    },
}

impl Chess {
    pub fn explain_misfit(&self, state: &State, misfit: Misfit) -> Refusal {
        match misfit {
            Misfit::NoMove(pattern) => self.why_not(state, &pattern),
            Misfit::Ambiguous(moves) => self.ambiguity(state, &moves),
            Misfit::RouteLength(moves) => {
                let why = format!("the route cannot be made in {}", counted(moves, "move"));
                Refusal::illegal(rule::UNREACHABLE, why)
            }
            Misfit::Victims { mv, hit, named, count } => {
                let named: Vec<String> = named.into_iter().map(Place::text).collect();
                let claim =
                    if named.is_empty() { counted(count, "victim") } else { listed(&named, "and") };
                let (place, weapon) =
                    (self.board.name(mv.to), mv.weapon.unwrap_or_default().name());
                let names = listed(&self.names(&hit).unwrap_or_default(), "and");
                let why =
                    format!("the mark claims {claim}, but from {place} the {weapon} hits {names}");
                self.refuse(rule::WRONG_VICTIMS, why, &hit)
            }
        }
    }

    pub fn name_of(&self, letter: char) -> &str {
        self.army.kind(letter).map_or("piece", |kind| &self.army.piece_type(kind).name)
    }

    /// `the knight on c6`.
    pub fn describe(&self, state: &State, cell: Cell) -> String {
        let name = state.at(cell).map_or("piece", |piece| &self.army.of(piece).name);
        format!("the {name} on {}", self.board.name(cell))
    }

    /// The piece that makes a move.
    pub(super) fn describe_mover(&self, state: &State, mv: &Move) -> String {
        match mv.from() {
            Some(cell) => self.describe(state, cell),
            None => format!("the {} from the hand", self.army.of(mv.piece).name),
        }
    }

    /// The same, but in castling the rook.
    pub(super) fn describe_actor(&self, state: &State, mv: &Move) -> String {
        match mv.is_castling() {
            true => format!("the castling {}", self.name_of('R')),
            false => self.describe_mover(state, mv),
        }
    }

    /// An illegal turn, with the cells to mark.
    pub fn refuse(&self, rule: Rule, message: String, cells: &[Cell]) -> Refusal {
        Refusal::illegal(rule, message).marking(cells.iter().map(|cell| self.board.name(*cell)))
    }

    /// The refusal of any further play, if the game is over.
    pub fn why_over(&self, state: &State) -> Option<Refusal> {
        let ending = self.outcome(state).filter(|outcome| outcome.binding)?.ending;
        let cause = self.cause_of_end(state).unwrap_or_else(|| match ending {
            Ending::Checkmate => format!("{} is checkmated", state.mover),
            Ending::Stalemate => format!("{} is stalemated", state.mover),
            _ => format!("{} has no move", state.mover),
        });
        Some(Refusal::illegal(rule::GAME_OVER, format!("the game is already over: {cause}")))
    }

    /// Why no legal move fits.
    fn why_not(&self, state: &State, pattern: &MovePattern) -> Refusal {
        if let Err(violation) = self.ready(state) {
            return self.explain_turn(state, violation);
        }
        let mut refused = Vec::new();
        self.moves_matching(state, pattern, |mv| {
            refused.extend(self.attempt(state, &mv).err().map(|violation| (mv, violation)))
        });
        // Of several pieces, the one that gets through the most stages is likeliest to be meant.
        let is_early =
            |violation: Violation| matches!(violation, NotRolled | PromotionUntimely | Rotation);
        match refused.iter().min_by_key(|(_, violation)| is_early(*violation)) {
            Some((mv, violation)) => self.explain_move(state, mv, *violation),
            None => self.why_no_move(state, pattern),
        }
    }

    /// The refusal of a move that several pieces can make.
    pub fn ambiguity(&self, state: &State, moves: &[Move]) -> Refusal {
        let mut cells: Vec<Cell> = moves.iter().map(Move::start).collect();
        cells.dedup();
        let pieces: Vec<String> = cells.iter().map(|cell| self.describe(state, *cell)).collect();
        let to = moves.first().map(|mv| self.board.name(mv.to)).unwrap_or_default();
        let all = if cells.len() == 2 { "both" } else { "all" };
        let why = format!("the move is ambiguous: {} can {all} go to {to}", listed(&pieces, "and"));
        self.refuse(rule::AMBIGUOUS, why, &cells)
    }

    /// Words for what [`Chess::ready`] refuses.
    pub(super) fn explain_turn(&self, state: &State, violation: Violation) -> Refusal {
        let too_many = |why: &str| Refusal::illegal(rule::TOO_MANY_MOVES, why);
        match violation {
            BrokenOff => {
                let why = format!("{} still owes the second move of the turn before", state.mover);
                Refusal::illegal(rule::TOO_FEW_MOVES, why)
            }
            ChanceDue => {
                let example = self.chance_due(state).unwrap_or_default();
                let why =
                    format!("a command such as `{{[%{example}]}}` must come before this move");
                Refusal::illegal(rule::CHANCE_MISSING, why)
            }
            TurnFull if state.counter.is_declaring() => Refusal::late_declaration(),
            TurnFull => too_many(&format!(
                "this turn has only {}",
                counted(self.turn_length(state), "move")
            )),
            TurnStopped(TurnEnd::After(feat)) => self.explain_stop(state, feat, false),
            TurnStopped(TurnEnd::Whole(feat)) => self.explain_stop(state, feat, true),
            TurnStopped(TurnEnd::Pass) => too_many("a pass is a whole turn"),
            TurnStopped(TurnEnd::OtherColour) => {
                too_many(&format!("this turn is over: the next move is {}'s", state.mover))
            }
            _ => Refusal::game_over(),
        }
    }

    pub(super) fn explain_move(&self, state: &State, mv: &Move, violation: Violation) -> Refusal {
        let by_part = match violation {
            Limit(index) => self.explain_limit(state, mv, index.into()),
            _ => self.explain_effect(state, mv, violation),
        };
        if let Some(refusal) = by_part {
            return refusal;
        }
        let (piece, to) = (self.describe_mover(state, mv), self.board.name(mv.to));
        let (made, due) = (state.counter.moves() + 1, self.turn_length(state));
        let allowed = state.roll.map(|roll| self.roll_allows(roll)).unwrap_or_default();
        let offered = self.alternatives(self.promotions.iter().copied());
        let verb = if mv.is_castling() { "castle" } else { "move" };
        #[rustfmt::skip]
        let (rule, why) = match violation {
            ExposesKing { king, by } => return self.explain_exposure(state, mv, king, by),
            CastlesInAttack { cell, by } => return self.explain_attacked_way(state, mv, cell, by),
            PromotionMissing => (rule::PROMOTION, format!("{piece} must be promoted on {to}: name {offered}")),
            PromotionUntimely => (rule::PROMOTION, format!("{piece} cannot be promoted on {to}: only a pawn's move to the last rank promotes")),
            PromotionNotOffered => (rule::PROMOTION, format!("{piece} can only become {offered}")),
            Placing => (rule::PLACING, self.why_not_placed(mv)),
            Rotation => (rule::ROTATION, self.why_not_turned(state, mv)),
            TakesKing => (rule::KING_CAPTURE, format!("{piece} cannot take the king on {to}: a king is mated, never captured")),
            EarlyCheck => (rule::EARLY_CHECK, format!("only a last move may check: {piece} does with move {made} of {due}")),
            InSeries(feat) => self.explain_in_series(&piece, feat),
            FreeMoveTakesKing => (rule::ROLL, format!("{piece} cannot take the king: with the free move of a double, only a pawn can")),
            NotRolled => (rule::ROLL, format!("{piece} may not {verb}: {allowed}")),
            _ => return self.explain_turn(state, violation),
        };
        self.refuse(rule, why, &[mv.start(), mv.to])
    }

    /// `Q, R, B or N`.
    pub(super) fn alternatives(&self, kinds: impl Iterator<Item = Kind>) -> String {
        let letters = kinds.map(|kind| self.army.piece_type(kind).letter.to_string());
        listed(&letters.collect::<Vec<_>>(), "or")
    }

    fn why_not_placed(&self, mv: &Move) -> String {
        let cell = self.board.name(mv.landing());
        if !self.options.promotion_anywhere || mv.becomes.is_none() {
            format!("this move allows no piece to be put on {cell}")
        } else if mv.becomes == self.army.pawn && self.is_last_rank(mv.piece.colour(), mv.landing())
        {
            format!("a new pawn cannot be put on {cell}: that is its last rank")
        } else {
            format!("the promoted piece cannot be put on {cell}: the cell is not free")
        }
    }

    fn why_not_turned(&self, state: &State, mv: &Move) -> String {
        let (piece, facing) =
            (self.describe_mover(state, mv), self.army.of(mv.piece).facing.unwrap_or(0));
        let [now, right, left] = [0, 1, 7].map(|turn| super::FACINGS[(facing + turn) % 8]);
        format!("{piece} faces {now}, so it can turn only to {left} or {right}")
    }

    fn explain_exposure(&self, state: &State, mv: &Move, king: Cell, by: Cell) -> Refusal {
        // The attacker and the king are named as they would stand, since an effect may change that.
        let mut after = state.clone();
        _ = self.play_out(state, mv, &mut after);
        let piece = self.describe_mover(state, mv);
        let [enemy, royal] = [by, king].map(|cell| self.describe(&after, cell));
        let was_checking =
            self.find_attacker(state, king, state.mover.other(), |it| it == by).is_some();
        let strides = after.at(by).map_or(&[][..], |it| self.army.strides(it));
        let is_pin = self.effects.is_empty() || self.options.drops;
        let is_pin = is_pin && strides.iter().all(|stride| stride.gait == Gait::Plain);
        let (rule, why) = if king == mv.to && mv.start() != mv.to {
            let to = self.board.name(king);
            (rule::INTO_CHECK, format!("{piece} cannot go to {to}: {enemy} attacks it there"))
        } else if was_checking {
            (rule::IN_CHECK, format!("the move leaves {royal} in check from {enemy}"))
        } else if mv.is_en_passant() {
            let cause = format!("that uncovers {enemy} against the king");
            (rule::PINNED, format!("{piece} cannot take en passant: {cause}"))
        } else if is_pin {
            (rule::PINNED, format!("{piece} is pinned by {enemy}"))
        } else {
            let to = self.board.name(mv.to);
            (rule::PINNED, format!("{piece} cannot go to {to}: then {enemy} attacks {royal}"))
        };
        self.refuse(rule, why, &[mv.start(), by, king])
    }

    fn explain_attacked_way(&self, state: &State, mv: &Move, cell: Cell, by: Cell) -> Refusal {
        let how = match cell {
            _ if cell == mv.start() => "out of",
            _ if cell == mv.to => "into",
            _ => "through",
        };
        let (enemy, name) = (self.describe(state, by), self.board.name(cell));
        let why = format!("{} cannot castle {how} check: {enemy} attacks {name}", state.mover);
        self.refuse(rule::CASTLING_ATTACKED, why, &[cell, by])
    }
}
