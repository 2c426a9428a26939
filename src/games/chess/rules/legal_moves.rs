//! Every legal move of a position, with each choice that the player has.

use super::limits::Limits;
use super::pieces::Kinds;
use super::{Chess, Move, State, Violation, Wing};
use crate::board::Cell;
use crate::games::chess::options::Firing;

impl Chess {
    /// A move, with each promotion, placing, rotation and weapon that might go with it.
    fn choices(&self, state: &State, mv: Move, visit: &mut dyn FnMut(Move)) {
        let mut armed = |choice: Move| {
            visit(choice);
            if self.options.firing != Firing::Automatic {
                for weapon in &self.options.weapons {
                    visit(Move { weapon: Some(*weapon), ..choice });
                }
            }
        };
        armed(mv);
        let kind = mv.piece.kind();
        if let Some(facing) = self.army.piece_type(kind).facing {
            for turn in [1, 7] {
                armed(Move { becomes: self.army.facing(kind, facing + turn), ..mv });
            }
        }
        for kind in self.promotions.iter().filter(|_| self.promotes(&mv)) {
            let promoted = Move { becomes: Some(*kind), ..mv };
            armed(promoted);
            if self.options.promotion_anywhere {
                let free = |cell: &Cell| state.at(*cell).is_none() || Some(*cell) == mv.from();
                for cell in self.board.cells().filter(free).filter(|cell| *cell != mv.to) {
                    armed(Move { placed: Some(cell), ..promoted });
                }
            }
        }
    }

    /// The first move that is `wanted`, is legal under some limits, and passes a test that sees
    /// the state after it.
    pub(super) fn find_move(
        &self,
        limits: &Limits,
        state: &State,
        wanted: &dyn Fn(&Move) -> bool,
        test: &mut dyn FnMut(&Move, &State) -> bool,
    ) -> Option<Move> {
        let mut passing = |mv: Move| match self.attempt_under(limits, state, &mv) {
            Ok(next) => test(&mv, &next).then_some(mv),
            // Only its effects show that such a move has a choice.
            Err(Violation::NoChoice { offered, .. }) if !self.promotes(&mv) => {
                let mut choices = offered.iter().map(|kind| Move { becomes: Some(kind), ..mv });
                choices
                    .find(|mv| self.attempt_under(limits, state, mv).is_ok_and(|it| test(mv, &it)))
            }
            Err(_) => None,
        };
        let mut any_choice = |mv: Move| {
            let mut found = None;
            self.choices(state, mv, &mut |choice| {
                if found.is_none() && wanted(&choice) {
                    found = passing(choice);
                }
            });
            found
        };
        let moved = self.pieces_of(state, state.mover).find_map(|(from, piece)| {
            let mut found = None;
            self.travels(state, from, piece, |mv| found = found.or_else(|| any_choice(mv)));
            found
        });
        let castlings = Wing::BOTH.iter().filter_map(|wing| self.castle(state, *wing).ok());
        let drops = state.hand(state.mover).flat_map(|(piece, _)| {
            let empty = self.board.cells().filter(|cell| state.at(*cell).is_none());
            empty.map(move |to| self.dropping(piece, to))
        });
        moved.or_else(|| castlings.chain(drops).find_map(any_choice))
    }

    /// Whether the mover has a legal move that passes a test, which sees the state after it.
    pub(super) fn any_move(
        &self,
        state: &State,
        mut test: impl FnMut(&Move, &State) -> bool,
    ) -> bool {
        self.find_move(&self.limits, state, &|_| true, &mut test).is_some()
    }

    pub(super) fn can_move(&self, state: &State) -> bool {
        let king = state.kings[state.mover.index()].and_then(|at| Some((at, state.at(at)?)));
        let Some((king, piece)) = king else { return self.any_move(state, |_, _| true) };
        // What mostly is legal is tried first, also after a check: the king's steps to safe cells,
        // and moves that take the checker or shield from it.
        let (enemy, mut next, mut found) = (state.mover.other(), State::default(), false);
        let mut is_legal = |mv: &Move| self.attempt_into(state, mv, &mut next).is_ok();
        self.travels(state, king, piece, |mv| {
            found = found || self.attacker(state, mv.to, enemy).is_none() && is_legal(&mv);
        });
        let Some(checker) = (!found).then(|| self.attacker(state, king, enemy)).flatten() else {
            return found || self.any_move(state, |_, _| true);
        };
        let shields = self.shields(king, checker);
        let are_all = shields.is_some()
            && self.has_check()
            && self.effects.is_empty()
            && self.limits.is_empty();
        let answers: Vec<Cell> = shields.into_iter().flatten().chain([checker]).collect();
        for to in &answers {
            for (from, piece) in self.movers_towards(state, Kinds::ALL, Some(*to)) {
                self.travels_towards(state, from, piece, Some(*to), |mv| {
                    found = found || mv.to == *to && is_legal(&mv);
                });
            }
        }
        let may_answer = |mv: &Move| {
            !are_all
                || mv.piece.kind() == piece.kind()
                || mv.target() == checker
                || answers.contains(&mv.landing())
        };
        found || self.find_move(&self.limits, state, &may_answer, &mut |_, _| true).is_some()
    }
}
