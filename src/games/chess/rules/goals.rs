//! The ways to win that need no search for moves. Mate and stalemate are in `royalty`.

use super::pieces::Colour;
use super::state::End;
use super::{Chess, Move, State};
use crate::board::{Board, Cell};
use crate::games::chess::options::{Goal, Options};
use crate::games::core::{RuleFileError, counted};

#[derive(Debug)]
pub(super) enum Win {
    /// The enemy's king is gone.
    KingGone,
    /// The enemy has no piece. If only `kingless`, a side that plays with a king cannot lose so.
    PiecesGone {
        kingless: bool,
    },
    /// The winner has no piece.
    LostAll,
    /// The king stands on one of these cells. With a `last_chance`, the side that moves second may
    /// draw by arriving next.
    Arrival {
        cells: Vec<Cell>,
        last_chance: bool,
    },
    Checks(u8),
}

/// A game's ways to win. `has_king` is whether each side plays with one.
pub(super) fn of(
    options: &Options,
    board: &Board,
    has_king: [bool; 2],
) -> Result<Vec<Win>, RuleFileError> {
    let mut wins = Vec::new();
    match options.goal {
        Goal::Checkmate => {
            let removes_kings = options.explosion.is_some() || !options.events.is_empty();
            wins.extend(removes_kings.then_some(Win::KingGone));
            wins.extend(has_king.contains(&false).then_some(Win::PiecesGone { kingless: true }));
        }
        Goal::CaptureKing => wins.push(Win::KingGone),
        Goal::CaptureAll => wins.push(Win::PiecesGone { kingless: false }),
        Goal::LoseAll => wins.push(Win::LostAll),
    }
    let cell = |name: &String| {
        let error = || RuleFileError::new("options.king-wins-on", board.why_no_cell(name));
        board.parse(name).ok_or_else(error)
    };
    let cells: Vec<Cell> = options.king_wins_on.iter().map(cell).collect::<Result<_, _>>()?;
    if !cells.is_empty() {
        wins.push(Win::Arrival { cells, last_chance: options.last_chance });
    }
    wins.extend(options.checks_to_win.map(Win::Checks));
    Ok(wins)
}

impl Win {
    /// Writes into `after` what it must remember of a move.
    pub fn note(&self, rules: &Chess, mv: &Move, after: &mut State) {
        let colour = mv.piece.colour();
        if matches!(self, Self::Checks(_)) && rules.checker(after, colour.other()).is_some() {
            let checks = &mut after.memory_mut().checks[colour.index()];
            *checks = checks.saturating_add(1);
        }
    }

    #[inline(always)]
    fn is_won_by(&self, rules: &Chess, state: &State, colour: Colour) -> bool {
        let enemy = colour.other();
        let has_nothing = |side| {
            rules.pieces_of(state, side).next().is_none() && state.hand(side).next().is_none()
        };
        match self {
            Self::KingGone => rules.has_king[enemy.index()] && state.kings[enemy.index()].is_none(),
            Self::PiecesGone { kingless } => {
                !(*kingless && rules.has_king[enemy.index()]) && has_nothing(enemy)
            }
            Self::LostAll => has_nothing(colour),
            Self::Arrival { cells, last_chance } => {
                has_arrived(state, colour, cells)
                    && !(*last_chance
                        && colour == rules.options.starts
                        && can_follow(rules, state, enemy, cells))
            }
            Self::Checks(due) => state.memory().checks[colour.index()] >= *due,
        }
    }

    fn cause(&self, winner: Colour) -> String {
        match self {
            Self::KingGone => format!("{}'s king is gone", winner.other()),
            Self::PiecesGone { .. } => format!("{} has no piece left", winner.other()),
            Self::LostAll => format!("{winner} has no piece left, and so has won"),
            Self::Arrival { .. } => format!("{winner}'s king has reached its goal"),
            Self::Checks(due) => format!("{winner} has given {}", counted((*due).into(), "check")),
        }
    }
}

fn has_arrived(state: &State, colour: Colour, cells: &[Cell]) -> bool {
    state.kings[colour.index()].is_some_and(|king| cells.contains(&king))
}

/// Whether a side moves next, and its king can arrive with that move.
#[inline(never)]
fn can_follow(rules: &Chess, state: &State, colour: Colour, cells: &[Cell]) -> bool {
    let mut reply = State { end: None, ..state.clone() };
    if rules.next_to_move(&reply) != colour || has_arrived(state, colour, cells) {
        return false;
    }
    (reply.mover == colour || rules.finish(&mut reply).is_ok())
        && rules.any_move(&reply, |_, after| has_arrived(after, colour, cells))
}

impl Chess {
    fn win_of(&self, state: &State, colour: Colour) -> Option<&Win> {
        self.goals.iter().find(|win| win.is_won_by(self, state, colour))
    }

    /// Ends the game if a side has won. If both have, it is drawn.
    pub(super) fn judge_goals(&self, state: &mut State) {
        let (mut white, mut black) = (false, false);
        for win in &self.goals {
            white |= win.is_won_by(self, state, Colour::White);
            black |= win.is_won_by(self, state, Colour::Black);
        }
        state.end = match [white, black] {
            [false, false] => return,
            [true, true] => Some(End::Drawn),
            [true, false] => Some(End::Won(Colour::White)),
            [false, true] => Some(End::Won(Colour::Black)),
        };
        if self.order.in_opening(state.counter) {
            state.white = state.counter.seat().other();
        }
    }

    /// In words, how a game with this end was decided.
    pub(super) fn cause_of_end(&self, state: &State) -> Option<String> {
        match state.end? {
            End::Won(winner) => Some(self.win_of(state, winner)?.cause(winner)),
            End::Drawn => Some(match self.win_of(state, Colour::White)? {
                Win::Arrival { .. } => "both kings have reached their goal".to_owned(),
                _ => "both sides have lost at once".to_owned(),
            }),
            End::Stuck | End::BrokenOff => None,
        }
    }
}
