//! Moves as the common format states them.

use super::options::Play;
use super::parts::{swap, tile};
use super::state::{Move, Phase, State};
use super::violation::{Violation, refuse};
use super::{StoneGame, rule_ids as rule};
use crate::board::Cell;
use crate::games::core::{Checked, Illegal, SIDES, colour_of};
use crate::record::{Action, ActionKind};

impl StoneGame {
    pub(super) fn cell_named(&self, name: &str) -> Checked<Cell, Violation> {
        self.board().parse(name).ok_or_else(|| Violation::NoCell(name.into()).into())
    }

    pub(super) fn read_action(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        let cell = |field: &Option<String>| self.cell_named(field.as_deref().unwrap_or_default());
        let colour = action.piece.as_deref().and_then(colour_of).map(|colour| colour as u8);
        let colour = colour.filter(|_| self.names_colours());
        Ok(match (action.kind, action.cells.as_deref()) {
            (ActionKind::Drop, _) if self.play(state) == Play::Tile => {
                let Some(compass) = action.direction.as_deref().and_then(tile::compass) else {
                    return refuse(
                        rule::WRONG_ACTION,
                        "a tile needs a `direction` such as `ne`",
                        &[],
                    );
                };
                Move::Tile { at: cell(&action.at)?, compass }
            }
            (ActionKind::Drop, _) => Move::Drop { at: cell(&action.at)?, colour },
            (ActionKind::Pass, _) => Move::Pass { colour },
            (ActionKind::Move, _) => {
                Move::Step { from: cell(&action.from)?, to: cell(&action.to)? }
            }
            (ActionKind::Flip, _) => Move::Flip(cell(&action.at)?),
            (ActionKind::Link, Some([a, b])) => {
                Move::Link(self.cell_named(a)?, self.cell_named(b)?)
            }
            (ActionKind::Swap, _) => Move::SwapPieces,
            (ActionKind::Declare, _) if self.options.swap => Move::SwapSides,
            (ActionKind::Setup, _) => Move::Setup {
                at: action.at.is_some().then(|| cell(&action.at)).transpose()?,
                colour,
            },
            (kind, _) => return Err(Illegal::WrongAction(kind)),
        })
    }

    pub(super) fn write_action(&self, before: &State, mv: Move, after: &State) -> Action {
        let name = |cell: Cell| self.board().name(cell);
        let mut action = Action::of(kind_of(mv));
        let (target, origin) = match mv {
            Move::Drop { at, .. } | Move::Flip(at) | Move::Tile { at, .. } => (at, None),
            Move::Step { from, to } => (to, Some(from)),
            Move::Pass { .. } => return Action { piece: Some(after.own().into()), ..action },
            Move::Link(a, b) => return Action { cells: Some(vec![name(a), name(b)]), ..action },
            Move::SwapPieces => {
                let cells = swap::cells(self.board(), before).map(|cells| cells.map(name).into());
                return Action { cells, ..action };
            }
            Move::SwapSides => return Action::declaring(SIDES[1 - before.colour]),
            Move::Setup { at, colour } => {
                return Action::setup(self.board(), at, colour.map(usize::from));
            }
        };
        match origin {
            Some(from) => (action.from, action.to) = (Some(name(from)), Some(name(target))),
            None => action.at = Some(name(target)),
        }
        if let Move::Tile { compass, .. } = mv {
            action.direction = Some(tile::COMPASS[usize::from(compass)].to_owned());
        }
        // After a suicide the cell is empty again.
        let is_own = matches!(mv, Move::Drop { .. }) && before.turn.phase == Phase::Start;
        let letter = after.stones.on(target).filter(|_| !is_own).unwrap_or(after.own());
        let mut changed = after.changed[before.changed.len()..].to_vec();
        changed.sort_unstable();
        changed.dedup();
        changed.retain(|cell| {
            Some(*cell) != origin && (*cell != target || after.stones.is_vacant(target))
        });
        let those = |wanted: &dyn Fn(bool, bool) -> bool| {
            let fits = |cell: &&Cell| {
                wanted(before.stones.is_vacant(**cell), after.stones.is_vacant(**cell))
            };
            Action::list(changed.iter().filter(fits).map(|cell| name(*cell)))
        };
        Action {
            piece: Some(letter.into()),
            captures: those(&|_, is_empty| is_empty),
            flips: those(&|was_empty, is_empty| !was_empty && !is_empty),
            cells: those(&|was_empty, is_empty| was_empty && !is_empty),
            ..action
        }
    }
}

pub(super) fn kind_of(mv: Move) -> ActionKind {
    match mv {
        Move::Drop { .. } | Move::Tile { .. } => ActionKind::Drop,
        Move::Pass { .. } => ActionKind::Pass,
        Move::Step { .. } => ActionKind::Move,
        Move::Flip(_) => ActionKind::Flip,
        Move::Link(..) => ActionKind::Link,
        Move::SwapPieces => ActionKind::Swap,
        Move::SwapSides => ActionKind::Declare,
        Move::Setup { .. } => ActionKind::Setup,
    }
}
