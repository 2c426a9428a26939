//! The play of a game of Go that the fast path has passed.

use super::Colour;
use crate::board::{Board, Cell};
use crate::games::core::State;

pub(crate) struct GoLine {
    pub start: State,
    pub(super) first: Colour,
    pub(super) cells: Vec<Option<Cell>>,
}

impl GoLine {
    /// The cell of each move, or none for a pass, and the letter of the stone.
    pub fn moves(&self) -> impl Iterator<Item = (Option<Cell>, char)> {
        let stones = [self.first, self.first.other()].map(Colour::stone);
        self.cells.iter().copied().zip(stones.into_iter().cycle())
    }

    /// Whether the board ever holds just these stones. The moves are known to be legal, so this
    /// only works out their captures: the rules would build a whole position after each move.
    pub fn reaches(&self, cells: &[(Cell, Option<char>)]) -> bool {
        let (board, start) = (self.start.board(), self.start.position());
        let (mut wanted, mut stones) = (vec![None; board.slots()], vec![None; board.slots()]);
        cells.iter().for_each(|(cell, stone)| wanted[cell.index()] = *stone);
        for (cell, name) in start.cells.keys().filter_map(|it| Some((board.parse(it)?, it))) {
            stones[cell.index()] = start.letter_on(name);
        }
        let (mut moves, mut group) = (self.moves(), Vec::new());
        while stones != wanted {
            let Some((cell, stone)) = moves.find_map(|(cell, stone)| Some((cell?, stone))) else {
                return false;
            };
            stones[cell.index()] = Some(stone);
            for next in board.beside(cell) {
                if stones[next.index()] != Some(stone) {
                    take_if_dead(&board, &mut stones, next, &mut group);
                }
            }
            // Some rules allow suicide.
            take_if_dead(&board, &mut stones, cell, &mut group);
        }
        true
    }
}

/// Lifts the group on a cell if it has no liberty. `group` is only memory to work in.
fn take_if_dead(board: &Board, stones: &mut [Option<char>], cell: Cell, group: &mut Vec<Cell>) {
    let Some(own) = stones[cell.index()] else { return };
    group.clear();
    group.push(cell);
    let mut done = 0;
    while let Some(&member) = group.get(done) {
        for next in board.beside(member) {
            match stones[next.index()] {
                None => return,
                Some(stone) if stone == own && !group.contains(&next) => group.push(next),
                Some(_) => {}
            }
        }
        done += 1;
    }
    group.iter().for_each(|member| stones[member.index()] = None);
}
