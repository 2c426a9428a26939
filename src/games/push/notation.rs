//! A drop as it is written: a cell, and perhaps the way the ball goes (`e2,sw`, `h11e`).

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::rules::Shove;
use super::{Push, State, diagram};
use crate::games::core::{
    Conventions, Layout, Notation, Played, Search, Sheet, Word, cell_name, group_by_count, marks,
    whole_word,
};
use crate::record::Record;

/// Letters that a digit follows are the next cell, as in `g10,e4`.
fn direction(input: &str) -> IResult<&str, &str> {
    let upright = recognize((one_of("nsNS"), opt(one_of("ewEW"))));
    let name = alt((upright, tag_no_case("e"), tag_no_case("w")));
    delimited(opt(char(',')), name, not(digit1)).parse(input)
}

/// A row's words, split at the commas between drops, and with each direction on its cell.
fn drops_of(words: &[Word]) -> Vec<Word> {
    let mut drops: Vec<Word> = Vec::new();
    for piece in words.iter().flat_map(|word| word.split(&[','])) {
        let follows = |cell: &&mut Word| {
            // A capital that stands apart is a player's initial.
            let is_close =
                cell.gap_to(&piece) == Some(1) || piece.text.starts_with(char::is_lowercase);
            is_close
                && whole_word(cell_name, &cell.text).is_some()
                && whole_word(direction, &piece.text).is_some()
        };
        match drops.last_mut().filter(follows) {
            Some(cell) => {
                cell.text = format!("{},{}", cell.text, piece.text);
                cell.span.end = piece.span.end.max(cell.span.end);
                cell.notes.append(piece.notes);
            }
            None => drops.push(piece),
        }
    }
    drops
}

#[derive(Clone)]
pub(super) struct Drops;

impl Notation<Push> for Drops {
    /// A cell, and the way that the ball goes.
    type Written<'a> = (&'a str, Option<&'a str>);

    fn conventions(&self, _: &Push) -> Conventions {
        Conventions::new("pushes", "a drop such as `q6` or `h7,ne`")
    }

    fn parse<'a>(&self, _: &Push, word: &'a str) -> Option<Self::Written<'a>> {
        whole_word((cell_name, opt(preceded(marks, direction))), word)
    }

    fn resolve(&self, search: &mut Search<Push>, (name, way): &Self::Written<'_>) -> Played<Push> {
        let game = search.rules;
        search.branch(|state, pushes| game.meanings(state, game.board.named(name)?, *way, pushes))
    }

    /// Writes a direction only where there is a choice.
    fn write(&self, game: &Push, before: &State, push: &Shove, _: &State) -> String {
        match (game.board.name(push.at), game.pushes(before, push.at).count()) {
            (name, 1) => name,
            (name, _) => format!("{name},{}", push.way.name),
        }
    }

    fn split_turns(&self, game: &Push, sheet: &Sheet, record: &mut Record) {
        let moves =
            sheet.with_words(drops_of).moves_only(record, |word| self.parse(game, word).is_some());
        record.turns = group_by_count(&moves, &game.order, None);
        if game.has_choice_of_edges() {
            diagram::read_north(&game.board, sheet, record);
        }
    }

    fn lay_out(&self, _: &Push, record: &Record) -> Layout {
        Layout { heads: diagram::heads(record), ..Layout::in_columns(record, 2) }
    }
}
