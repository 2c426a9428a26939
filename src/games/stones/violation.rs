//! Why a move of a stone game is refused, and the words for it.

use super::state::{NEUTRAL, Oddity, State};
use super::{StoneGame, rule_ids as rule};
use crate::board::{Cell, Shape};
use crate::games::core::{Checked, Diagnostic, Illegal, Refusal, SIDES, counted, listed};
use crate::record::Rule;

/// The most cells of a chain that a message lists.
const MAX_LISTED: usize = 8;

pub(super) type Legality = Checked<(), Violation>;

pub(crate) enum Violation {
    /// A sentence in which `{0}` and `{1}` stand for the cells.
    Stated(Rule, &'static str, [Option<Cell>; 2]),
    NoCell(Box<str>),
    OutOfTurn,
    Suicide(Cell),
    /// The stone that is dropped, and the one that it would take back.
    Ko(Cell, Cell),
    /// With the number of turns after which the position stood.
    Superko(usize),
}

/// Refuses a move, in a sentence about up to two cells.
pub(super) fn refuse<T>(rule: Rule, why: &'static str, cells: &[Cell]) -> Checked<T, Violation> {
    let cells = [cells.first().copied(), cells.get(1).copied()];
    Err(Illegal::Own(Violation::Stated(rule, why, cells)))
}

/// Refuses a cell that does not have this stone.
pub(super) fn check_stone(state: &State, cell: Cell, letter: char) -> Legality {
    let why = match state.stones.on(cell) {
        Some(found) if found == letter => return Ok(()),
        None => "there is no stone on {0}",
        _ if letter == NEUTRAL => "the stone on {0} is not neutral",
        _ => "the stone on {0} is not the mover's",
    };
    refuse(rule::WRONG_STONE, why, &[cell])
}

impl StoneGame {
    fn names(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        cells.into_iter().map(|cell| self.board().name(cell)).collect()
    }

    pub(super) fn refusal(&self, state: &State, violation: Violation) -> Refusal {
        match violation {
            Violation::Stated(rule, why, cells) => {
                let names = self.names(cells.into_iter().flatten());
                let filled = |why: String, (name, gap): (&String, &str)| why.replace(gap, name);
                let why = names.iter().zip(["{0}", "{1}"]).fold(why.to_owned(), filled);
                Refusal::illegal(rule, why).marking(names)
            }
            Violation::NoCell(name) => self.no_cell(&name),
            Violation::OutOfTurn => {
                Refusal::illegal(rule::OUT_OF_TURN, moves_twice(1 - state.colour))
            }
            Violation::Suicide(cell) => self.suicide(state, cell),
            Violation::Ko(cell, taken) => {
                let names = self.names([cell, taken]);
                let (cell, taken, turn) = (&names[0], &names[1], state.counter.turns());
                let why = format!(
                    "{cell} takes the ko back at once: {taken} captured on {cell} in turn {turn}"
                );
                Refusal::illegal(rule::KO, why).marking(names)
            }
            Violation::Superko(turns) => {
                let when = match turns {
                    0 => "at the start".to_owned(),
                    _ => format!("after turn {turns}"),
                };
                let why =
                    format!("the turn brings back the position {when}, which superko forbids");
                Refusal::illegal(rule::SUPERKO, why)
            }
        }
    }

    /// A larger board is a likelier cause than a slip, unless the record has given its size.
    fn no_cell(&self, name: &str) -> Refusal {
        let (board, mut refusal) = (self.board(), Refusal::no_cell(self.board(), name));
        let is_usual = board.shape() == Shape::Square && !self.has_own_board && !self.has_setup;
        let fits = |(x, y)| (0..19).contains(&x) && (0..19).contains(&y);
        if is_usual
            && board.width().max(board.height()) < 19
            && board.parse_cell_or_hole(name).is_none()
            && board.coordinates_of(name).is_some_and(fits)
        {
            refusal.diagnostic.message += "; a larger board needs a tag such as `Size: 19`";
        }
        refusal
    }

    fn suicide(&self, state: &State, cell: Cell) -> Refusal {
        // The move may have been out of turn, so the chain without a liberty may be of either colour.
        let chain_as = |colour: usize| {
            let mut after = state.clone();
            after.colour = colour;
            after.set(cell, Some(after.own()));
            let chain = self.grid.group(&after, cell);
            let around = chain.iter().flat_map(|stone| self.grid.touching(*stone));
            { around }.all(|near| !after.stones.is_vacant(*near)).then_some(chain)
        };
        let chain = chain_as(state.colour).or_else(|| chain_as(1 - state.colour));
        let mut chain = chain.unwrap_or_else(|| vec![cell]);
        chain.sort_unstable();
        let (name, names) = (self.board().name(cell), self.names(chain));
        let what = match names.len() {
            1 => "the stone has".to_owned(),
            ..=MAX_LISTED => format!("its chain of {} has", listed(&names, "and")),
            count => format!("its chain of {} has", counted(count, "stone")),
        };
        let why = format!("{name} is suicide: it captures nothing, and {what} no liberty");
        Refusal::illegal(rule::SUICIDE, why).marking(names)
    }

    pub(super) fn warning_of(&self, state: &State, oddity: Oddity) -> Diagnostic {
        match oddity {
            Oddity::OutOfTurn => {
                let why = moves_twice(state.colour) + ": a pass between is assumed";
                Diagnostic::new(rule::OUT_OF_TURN, why)
            }
            Oddity::Suicide(cell) => {
                let name = self.board().name(cell);
                let why = format!("{name} is the suicide of a chain, which most rule sets forbid");
                Diagnostic::new(rule::SUICIDE, why)
            }
            Oddity::SetupInPlay => {
                let why = "stones are added or taken off outside of play, which is not checked";
                Diagnostic::new(rule::SETUP_IN_PLAY, why)
            }
        }
    }
}

fn moves_twice(colour: usize) -> String {
    format!("{} moves, but it is {}'s turn", SIDES[colour], SIDES[1 - colour])
}
