//! Words for the rule that a move breaks.

use super::state::{End, Stop};
use super::{Move, Rules, State, Veto, Wanted};
use crate::board::Cell;
use crate::games::chess::options::Goal;
use crate::games::core::{Refusal, counted, listed};
use crate::record::Ending;

impl Rules {
    pub fn name_of(&self, letter: char) -> &str {
        self.army.kind(letter).map_or("piece", |kind| &self.army.breed(kind).name)
    }

    /// `the knight on c6`.
    pub fn describe(&self, state: &State, cell: Cell) -> String {
        let name = state.at(cell).map_or("piece", |piece| &self.army.of(piece).name);
        format!("the {name} on {}", self.board.name(cell))
    }

    /// An illegal turn, with the cells to mark.
    pub fn refuse(&self, rule: &'static str, message: String, cells: &[Cell]) -> Refusal {
        Refusal::illegal(rule, message).marking(cells.iter().map(|cell| self.board.name(*cell)))
    }

    /// The refusal of any further play, if the game is over.
    pub fn why_over(&self, state: &State) -> Option<Refusal> {
        let ending = self.outcome(state).filter(|outcome| outcome.binding)?.ending;
        let cause = match (state.end, ending) {
            (Some(End::Won(winner)), _) if self.options.goal == Goal::CaptureAll => {
                format!("{winner} has won")
            }
            (Some(End::Won(winner)), _) => match state.kings[winner.other().index()] {
                None if self.crowned[winner.other().index()] => {
                    format!("{}'s king is gone", winner.other())
                }
                _ => format!("{winner}'s king has reached its goal"),
            },
            (Some(End::Drawn), _) => "both sides have lost at once".to_owned(),
            (_, Ending::Checkmate) => format!("{} is checkmated", state.mover),
            (_, Ending::Stalemate) => format!("{} is stalemated", state.mover),
            _ => format!("{} has no move", state.mover),
        };
        Some(Refusal::illegal("game-over", format!("the game is already over: {cause}")))
    }

    /// Why no legal move fits.
    pub fn why_not(&self, state: &State, wanted: &Wanted) -> Refusal {
        if let Some(over) = self.why_over(state) {
            return over;
        }
        if let Err(veto) = self.ready(state) {
            return self.explain_turn(state, veto);
        }
        let mut vetoed = Vec::new();
        self.ways(state, wanted, |way| {
            vetoed.extend(self.attempt(state, &way).err().map(|veto| (way, veto)))
        });
        // Of several pieces, the one that gets through the most stages is likeliest to be meant.
        let is_early =
            |veto: Veto| matches!(veto, Veto::NotRolled | Veto::PromotionUntimely | Veto::Rotation);
        match vetoed.iter().min_by_key(|(_, veto)| is_early(*veto)) {
            Some((way, veto)) => self.explain_move(state, way, *veto),
            None => self.why_no_way(state, wanted),
        }
    }

    /// The refusal of a move that several pieces can make.
    pub fn ambiguity(&self, state: &State, ways: &[Move]) -> Refusal {
        let mut cells: Vec<Cell> = ways.iter().map(|way| way.from).collect();
        cells.dedup();
        let pieces: Vec<String> = cells.iter().map(|cell| self.describe(state, *cell)).collect();
        let to = ways.first().map(|way| self.board.name(way.to)).unwrap_or_default();
        let all = if cells.len() == 2 { "both" } else { "all" };
        let why = format!("the move is ambiguous: {} can {all} go to {to}", listed(&pieces, "and"));
        self.refuse("ambiguous", why, &cells)
    }

    /// Words for what [`Rules::ready`] refuses.
    pub(super) fn explain_turn(&self, state: &State, veto: Veto) -> Refusal {
        let too_many = |why: &str| Refusal::illegal("too-many-moves", why);
        match veto {
            Veto::BrokenOff => {
                let why = format!("{} still owes the second move of the turn before", state.mover);
                Refusal::illegal("too-few-moves", why)
            }
            Veto::ChanceDue => {
                let example = self.chance_due(state).unwrap_or_default();
                let why =
                    format!("a command such as `{{[%{example}]}}` must come before this move");
                Refusal::illegal("chance-missing", why)
            }
            Veto::TurnFull if state.clock.is_declaring() => {
                Refusal::illegal("declaration", "a declaration is a whole turn")
            }
            Veto::TurnFull => too_many(&format!(
                "this turn has only {}",
                counted(self.turn_length(state), "move")
            )),
            Veto::TurnStopped(Stop::Check) => {
                let by = self.checker(state, state.mover.other());
                let checker = by.map(|cell| self.describe(state, cell)).unwrap_or_default();
                let why = format!("no move may follow a check: {checker} has ended the turn");
                self.refuse("move-after-check", why, by.as_slice())
            }
            Veto::TurnStopped(Stop::Capture) => Refusal::illegal(
                "capture-in-series",
                "a capture is a whole turn, so no move may follow it",
            ),
            Veto::TurnStopped(Stop::Pass) => too_many("a pass is a whole turn"),
            Veto::TurnStopped(Stop::OtherColour) => {
                too_many(&format!("this turn is over: the next move is {}'s", state.mover))
            }
            _ => self.why_over(state).unwrap_or_else(Refusal::game_over),
        }
    }

    fn explain_move(&self, state: &State, way: &Move, veto: Veto) -> Refusal {
        let (man, to) = (self.describe(state, way.from), self.board.name(way.to));
        let (rule, why) = match veto {
            Veto::ExposesKing { king, by } => return self.explain_exposure(state, way, king, by),
            Veto::CastlesInAttack { cell, by } => {
                return self.explain_attacked_way(state, way, cell, by);
            }
            Veto::PromotionMissing => {
                ("promotion", format!("{man} must be promoted on {to}: name {}", self.offered()))
            }
            Veto::PromotionUntimely => (
                "promotion",
                format!(
                    "{man} cannot be promoted on {to}: only a pawn's move to the last rank promotes"
                ),
            ),
            Veto::PromotionNotOffered => {
                ("promotion", format!("{man} can only become {}", self.offered()))
            }
            Veto::Placing => ("placing", self.why_not_placed(way)),
            Veto::Rotation => ("rotation", self.why_not_turned(state, way)),
            Veto::TakesKing => (
                "king-capture",
                format!("{man} cannot take the king on {to}: a king is mated, never captured"),
            ),
            Veto::EarlyCheck => {
                let (made, due) = (state.clock.moves() + 1, self.turn_length(state));
                (
                    "early-check",
                    format!("only a last move may check: {man} does with move {made} of {due}"),
                )
            }
            Veto::CaptureInSeries
            | Veto::NoSuchWeapon
            | Veto::NoVictim
            | Veto::SameWeapon
            | Veto::KingBlowsUp => self.why_not_captured(state, way, veto),
            Veto::FreeMoveTakesKing => (
                "roll",
                format!(
                    "{man} cannot take the king: with the free move of a double, only a pawn can"
                ),
            ),
            Veto::NotRolled => {
                let allowed = state.roll.map(|roll| self.roll_allows(roll)).unwrap_or_default();
                let verb = if way.is_castling() { "castle" } else { "move" };
                ("roll", format!("{man} may not {verb}: {allowed}"))
            }
            _ => return self.explain_turn(state, veto),
        };
        self.refuse(rule, why, &[way.from, way.to])
    }

    /// The rule against a capture, and its words.
    fn why_not_captured(&self, state: &State, way: &Move, veto: Veto) -> (&'static str, String) {
        let (man, to) = (self.describe(state, way.from), self.board.name(way.to));
        let weapon = self.weapon_of(way).unwrap_or_default().name();
        match veto {
            Veto::CaptureInSeries => (
                "capture-in-series",
                format!("a capture is a whole turn, so {man} cannot capture after another move"),
            ),
            Veto::NoSuchWeapon => ("wrong-weapon", format!("this game has no {weapon}")),
            Veto::NoVictim => {
                ("no-victim", format!("the {weapon} of {man} hits nothing from {to}"))
            }
            Veto::SameWeapon => (
                "wrong-weapon",
                format!("{} used the {weapon} last time, and must change weapons", state.mover),
            ),
            _ => (
                "king-blows-up",
                format!("{man} cannot go to {to}: it would capture there, and be removed itself"),
            ),
        }
    }

    /// `Q, R, B or N`.
    pub(super) fn offered(&self) -> String {
        let letter = |kind| self.army.breed(kind).letter.to_string();
        listed(&self.promotions.iter().copied().map(letter).collect::<Vec<_>>(), "or")
    }

    fn why_not_placed(&self, way: &Move) -> String {
        let cell = self.board.name(way.landing());
        if !self.options.promotion_anywhere || way.becomes.is_none() {
            format!("this move allows no piece to be put on {cell}")
        } else if way.becomes == self.army.pawn
            && self.is_last_rank(way.piece.colour(), way.landing())
        {
            format!("a new pawn cannot be put on {cell}: that is its last rank")
        } else {
            format!("the promoted piece cannot be put on {cell}: the cell is not free")
        }
    }

    fn why_not_turned(&self, state: &State, way: &Move) -> String {
        let (man, facing) =
            (self.describe(state, way.from), self.army.of(way.piece).facing.unwrap_or(0));
        let [now, right, left] = [0, 1, 7].map(|turn| super::FACINGS[(facing + turn) % 8]);
        format!("{man} faces {now}, so it can turn only to {left} or {right}")
    }

    fn explain_exposure(&self, state: &State, way: &Move, king: Cell, by: Cell) -> Refusal {
        let (man, enemy) = (self.describe(state, way.from), self.describe(state, by));
        let was_checking =
            || self.attackers(state, king, state.mover.other()).any(|cell| cell == by);
        let (rule, why) = if king == way.to && way.from != way.to {
            (
                "into-check",
                format!("{man} cannot go to {}: {enemy} attacks it there", self.board.name(king)),
            )
        } else if was_checking() {
            (
                "in-check",
                format!("the move leaves {} in check from {enemy}", self.describe(state, king)),
            )
        } else if way.is_en_passant() {
            (
                "pinned",
                format!("{man} cannot take en passant: that uncovers {enemy} against the king"),
            )
        } else {
            ("pinned", format!("{man} is pinned by {enemy}"))
        };
        self.refuse(rule, why, &[way.from, by, king])
    }

    fn explain_attacked_way(&self, state: &State, way: &Move, cell: Cell, by: Cell) -> Refusal {
        let how = match cell {
            _ if cell == way.from => "out of",
            _ if cell == way.to => "into",
            _ => "through",
        };
        let (enemy, name) = (self.describe(state, by), self.board.name(cell));
        let why = format!("{} cannot castle {how} check: {enemy} attacks {name}", state.mover);
        self.refuse("castling-attacked", why, &[cell, by])
    }
}
