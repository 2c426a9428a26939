//! Why a move is illegal, before that is put into words.

use super::{Refusal, RefusalKind, Rules, counted};
use crate::board::{Board, Cell};
use crate::record::{ActionKind, rule};

pub(crate) type Checked<T, V> = Result<T, Illegal<V>>;

/// A rule that many games have, or a family's own violation `V`.
pub(crate) enum Illegal<V> {
    Own(V),
    NoCell(Box<str>),
    Occupied(Cell, char),
    TooManyMoves {
        due: usize,
        noun: &'static str,
    },
    TooFewMoves {
        due: usize,
        made: usize,
        noun: &'static str,
        may_be_cut_off: bool,
    },
    WrongAction(ActionKind),
    /// A refusal in words, for faults so rare in a search that making the text costs nothing.
    Worded(Box<Refusal>),
}

impl<V> From<V> for Illegal<V> {
    fn from(violation: V) -> Self {
        Self::Own(violation)
    }
}

impl<V> Illegal<V> {
    pub fn worded(refusal: Refusal) -> Self {
        Self::Worded(Box::new(refusal))
    }

    pub(super) fn explain<R: Rules<Violation = V>>(self, rules: &R, state: &R::State) -> Refusal {
        let board = rules.board(state);
        let refusal = match self {
            Self::Own(violation) => rules.explain(state, violation),
            Self::NoCell(name) => Refusal::no_cell(&board, &name),
            Self::Occupied(cell, letter) => {
                let name = board.name(cell);
                let why = format!("{name} is occupied: `{letter}` is on it already");
                Refusal::illegal(rule::OCCUPIED, why).marking([name])
            }
            Self::TooManyMoves { due, noun } => {
                let why = format!("this turn has only {}", counted(due, noun));
                Refusal::illegal(rule::TOO_MANY_MOVES, why)
            }
            Self::TooFewMoves { due, made, noun, may_be_cut_off } => {
                let why = format!("this turn needs {}, but has {made}", counted(due, noun));
                match may_be_cut_off {
                    true => Refusal::short(why),
                    false => Refusal::illegal(rule::TOO_FEW_MOVES, why),
                }
            }
            Self::WrongAction(kind) => return Refusal::wrong_action(kind),
            Self::Worded(refusal) => *refusal,
        };
        let is_illegal = refusal.kind == RefusalKind::Illegal;
        is_illegal.then(|| rules.why_over(state)).flatten().unwrap_or(refusal)
    }
}

impl Board {
    /// The cell that a move names.
    pub(crate) fn named<V>(&self, name: &str) -> Checked<Cell, V> {
        self.parse(name).ok_or_else(|| Illegal::NoCell(name.into()))
    }

    /// The cell in a field of an action.
    pub(crate) fn given<V>(&self, field: &Option<String>) -> Checked<Cell, V> {
        self.named(field.as_deref().unwrap_or_default())
    }
}
