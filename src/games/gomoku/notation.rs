//! A stone is written as its cell: `h8`.

use super::{Gomoku, State};
use crate::board::Cell;
use crate::games::core::{
    Conventions, Layout, Notation, Played, Search, Sheet, cell_name, group_by_count, whole_word,
};
use crate::record::Record;

#[derive(Clone)]
pub(super) struct Cells;

impl Notation<Gomoku> for Cells {
    type Written<'a> = &'a str;

    fn conventions(&self, _: &Gomoku) -> Conventions {
        Conventions::new("cells", "a cell such as `e5`")
    }

    fn parse<'a>(&self, _: &Gomoku, word: &'a str) -> Option<&'a str> {
        whole_word(cell_name, word)
    }

    fn resolve(&self, search: &mut Search<Gomoku>, name: &&str) -> Played<Gomoku> {
        let board = &search.rules.board;
        search.play(|_| board.named(name))
    }

    fn write(&self, game: &Gomoku, _: &State, cell: &Cell, _: &State) -> String {
        game.board.name(*cell)
    }

    fn split_turns(&self, game: &Gomoku, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas().moves_only(record, |_| false);
        record.turns = group_by_count(&sheet, &game.order, None);
    }

    fn lay_out(&self, game: &Gomoku, record: &Record) -> Layout {
        if game.order.chicken { Layout::by_colour(record) } else { Layout::in_columns(record, 2) }
    }
}
