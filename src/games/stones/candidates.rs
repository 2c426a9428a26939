//! Lists the moves that a position may have. Playing one shows whether it is legal.

use super::StoneGame;
use super::options::{Apart, Links, Play, Superko};
use super::parts::slide;
use super::state::{Move, Phase, State};

impl StoneGame {
    /// The moves that are worth trying now; a superset of the legal ones.
    pub(super) fn candidates(&self, state: &State) -> Vec<Move> {
        let (board, play) = (&**self.board(), self.play(state));
        let drop = |at| Move::Drop { at, colour: None };
        let mut moves: Vec<Move> = match (state.turn.phase, play) {
            (Phase::Placed(from), Play::Shoot) => {
                slide::reach(board, state, from).map(drop).collect()
            }
            (Phase::Flipped(_), _) | (Phase::Start, Play::Shoot) => Vec::new(),
            (_, Play::Tile) => {
                let tiles = |at| (0..6).map(move |compass| Move::Tile { at, compass });
                board.cells().flat_map(tiles).collect()
            }
            _ => state.stones.vacancies(board).map(drop).collect(),
        };
        if play == Play::Neutral {
            moves.extend(
                board.cells().filter(|cell| !state.stones.is_vacant(*cell)).map(Move::Flip),
            );
        }
        if state.turn.phase != Phase::Start {
            return moves;
        }
        for from in self.grid.stones_of(state, state.own()) {
            if matches!(play, Play::Sesqui | Play::Shoot) {
                moves.extend(slide::reach(board, state, from).map(|to| Move::Step { from, to }));
            }
            if self.options.links == Links::Move {
                let ends = [(1, 1), (-1, 1)].into_iter().filter_map(|step| board.step(from, step));
                moves.extend(ends.map(|to| Move::Link(from, to)));
            }
        }
        moves.extend(self.may_pass(state).then_some(Move::Pass { colour: None }));
        moves.extend(self.options.swap.then_some(Move::SwapPieces));
        moves
    }

    /// Whether a candidate is a drop that no part can refuse for its place.
    pub(super) fn is_plain_drop(&self, state: &State, mv: Move) -> bool {
        let (Move::Drop { at, .. }, options) = (mv, &self.options) else { return false };
        let has_liberty = || self.grid.touching(at).iter().any(|it| state.stones.is_vacant(*it));
        let cannot_repeat = state.rule_set.superko == Superko::None && options.custodian.is_none();
        state.turn.phase == Phase::Start
            && !matches!(options.apart, Some(Apart::Lines | Apart::Quadrants))
            && !options.opening_isolated
            && (!options.surround || cannot_repeat && has_liberty())
    }

    /// Whether a whole move can be made, or the one in progress be completed.
    pub(super) fn can_move(&self, state: &State) -> bool {
        self.candidates(state).into_iter().any(|mv| {
            let mut after = state.clone();
            self.make(&mut after, mv).is_ok()
                && (after.turn.phase == Phase::Start || self.can_move(&after))
        })
    }
}
