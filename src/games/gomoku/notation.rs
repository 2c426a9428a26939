//! A stone is written as its cell: `h8`. Cells may be run together: `h8i9`.

use super::{Gomoku, State};
use crate::board::Cell;
use crate::games::core::{
    Conventions, Layout, Notation, Played, Search, Sheet, Word, cell_name, group_by_count, is_run,
    whole_word,
};
use crate::record::Record;

/// What servers write where a player chooses a colour. Stones alternate all the same.
const CHOICES: [&str; 4] = ["white", "black", "swap", "swap2"];

fn after_cell(text: &str) -> Option<&str> {
    cell_name(text).ok().map(|(rest, _)| rest)
}

fn stones_of(word: &Word) -> Vec<Word> {
    let is_choice = CHOICES.iter().any(|choice| word.text.eq_ignore_ascii_case(choice));
    if is_choice {
        vec![Word { in_move_slot: false, ..word.clone() }]
    } else {
        word.split_run(after_cell)
    }
}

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

    /// Two cells with a dash between them are some other game's move.
    fn parses(&self, _: &Gomoku, word: &str) -> bool {
        !word.contains(['-', '+']) && is_run(word, after_cell)
    }

    fn resolve(&self, search: &mut Search<Gomoku>, name: &&str) -> Played<Gomoku> {
        let board = &search.rules.board;
        search.play(|_| board.named(name))
    }

    fn write(&self, game: &Gomoku, _: &State, cell: &Cell, _: &State) -> String {
        game.board.name(*cell)
    }

    fn split_turns(&self, game: &Gomoku, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas();
        let sheet = sheet.with_words(|words| words.iter().flat_map(stones_of).collect());
        let sheet = sheet.moves_only(record, |word| self.parse(game, word).is_some());
        record.turns = group_by_count(&sheet, &game.order, None);
    }

    fn lay_out(&self, game: &Gomoku, record: &Record) -> Layout {
        if game.order.chicken { Layout::by_colour(record) } else { Layout::in_columns(record, 2) }
    }
}
