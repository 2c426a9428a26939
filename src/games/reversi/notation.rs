//! Slots as they are written (`f5 d6`, `f5-d6`, `f5d6`, `--`), and which turn each belongs to.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while_m_n};
use nom::{IResult, Parser};

use super::rules::{Move, Violation};
use super::{Colours, Reversi, State};
use crate::games::core::{
    Checked, Conventions, Layout, Notation, Played, RefusalKind, Rules, STONES, Search, Sheet,
    Word, cell_name, colour_of, group_by_count, is_declaration, is_run, whole_word, word_parts,
    words_of,
};
use crate::record::{Action, Record, Turn};

/// The name of a cell, or none for a pass.
fn slot(input: &str) -> IResult<&str, Option<&str>> {
    let dashes = take_while_m_n(2, 4, |c| c == '-');
    let pass = alt((tag_no_case("pass"), tag_no_case("pa"), dashes, tag("—")));
    alt((cell_name.map(Some), pass.map(|_| None))).parse(input)
}

fn is_pass(word: &str) -> bool {
    whole_word(slot, word) == Some(None)
}

fn after_slot(text: &str) -> Option<&str> {
    slot(text).ok().map(|(rest, _)| rest)
}

/// The moves of a line of an opening book, which has signs and ends in a colon: `+f5-d6:`.
fn book_line(word: &str) -> Option<&str> {
    word.strip_suffix(':').filter(|moves| moves.starts_with('+'))
}

/// A row's slots. The figures after a book's line are a comment.
fn slots_of(words: &[Word]) -> Vec<Word> {
    let is_figure = |word: &Word| word.text.parse::<f32>().is_ok();
    if let [line, figures @ ..] = words
        && let Some(moves) = book_line(&line.text)
        && figures.iter().all(is_figure)
    {
        let mut line = line.slice(0..moves.len());
        line.notes.comments.extend(figures.iter().map(|figure| figure.text.clone()));
        return line.split_run(after_slot);
    }
    words.iter().flat_map(|word| word.split_run(after_slot)).collect()
}

/// A record's slots in two columns, where turns may straddle rows.
fn two_slots_to_a_row(record: &Record) -> Layout {
    let mut slots: Vec<(String, Option<usize>)> = Vec::new();
    for (index, turn) in record.turns.iter().enumerate() {
        match turn.written() {
            text if is_declaration(text) || text.trim().is_empty() => {
                slots.push((text.to_owned(), None))
            }
            text => slots.extend(words_of(text).map(|(_, word)| (word.to_owned(), None))),
        }
        if let Some((_, ends)) = slots.last_mut() {
            *ends = Some(index);
        }
    }
    Layout::of(&record.players, slots.chunks(2))
}

/// A slot, with its colour if the word names one (`o:f5`); or set-up (`x+e5`).
pub(super) enum Written<'a> {
    Slot(Option<&'a str>, Option<usize>),
    Setup(Box<Action>),
}

impl Written<'_> {
    fn to_move(&self, game: &Reversi) -> Checked<Move, Violation> {
        match self {
            Self::Slot(name, colour) => {
                Ok(Move::Slot(name.map(|name| game.board.named(name)).transpose()?, *colour))
            }
            Self::Setup(action) => game.edit_of(action),
        }
    }
}

/// A word that names a colour.
fn stated<'a>(game: &Reversi, word: &'a str) -> Option<Written<'a>> {
    game.names_colours().then_some(())?;
    match word.split_once(':') {
        Some((stone, word)) => {
            Some(Written::Slot(whole_word(slot, word)?, Some(colour_of(stone)?)))
        }
        None => {
            let is_cell = |action: &Action| {
                action.at.as_ref().is_none_or(|at| whole_word(cell_name, at).is_some())
            };
            Action::setting_up(word).filter(is_cell).map(|action| Written::Setup(Box::new(action)))
        }
    }
}

#[derive(Clone)]
pub(super) struct Slots;

impl Notation<Reversi> for Slots {
    type Written<'a> = Written<'a>;

    fn conventions(&self, _: &Reversi) -> Conventions {
        Conventions::new("cells and passes", "a cell such as `f5`, or `pass`")
    }

    fn parse<'a>(&self, game: &Reversi, word: &'a str) -> Option<Written<'a>> {
        whole_word(slot, word).map(|name| Written::Slot(name, None)).or_else(|| stated(game, word))
    }

    /// A transcript runs its slots together.
    fn parses(&self, game: &Reversi, word: &str) -> bool {
        is_run(book_line(word).unwrap_or(word), after_slot) || stated(game, word).is_some()
    }

    fn resolve(&self, search: &mut Search<Reversi>, written: &Written) -> Played<Reversi> {
        let game = search.rules;
        search.play(|_| written.to_move(game))
    }

    fn play_turn(&self, search: &mut Search<Reversi>, text: &str) -> Played<Reversi> {
        // Turns of both colours straddle rows, and are cited by the line where they begin.
        let straddles = search.rules.options.colours == Colours::Alternating;
        search.play_words(self, text, word_parts(text)).map_err(|mut failure| {
            let is_illegal = failure.kind() == RefusalKind::Illegal;
            failure.part.take_if(|_| straddles && is_illegal);
            failure
        })?;
        search.finish()
    }

    fn write(&self, game: &Reversi, _: &State, mv: &Move, _: &State) -> String {
        match *mv {
            Move::Slot(slot, colour) => {
                let stone = colour.map(|colour| format!("{}:", STONES[colour])).unwrap_or_default();
                stone + slot.map(|cell| game.board.name(cell)).as_deref().unwrap_or("pass")
            }
            Move::Setup(cell, colour) => Action::setup(&game.board, cell, colour).setup_word(),
        }
    }

    fn lay_out(&self, game: &Reversi, record: &Record) -> Layout {
        match game.has_runs_of_one_colour() {
            true => Layout::in_columns(record, 2),
            false => two_slots_to_a_row(record),
        }
    }

    fn split_turns(&self, game: &Reversi, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas();
        let sheet = sheet.with_words(slots_of);
        let sheet = sheet.moves_only(record, |word| self.parse(game, word).is_some());
        if game.has_runs_of_one_colour()
            && sheet.groups_by_gaps()
            && !sheet.words().any(|word| is_pass(&word.text))
        {
            // The gaps can show a stone too many or too few, which a replay would blame on the next.
            record.turns = group_by_count(&sheet, &game.order, None);
            return;
        }
        let words: Vec<&Word> = sheet.words().collect();
        let own = game.as_stated(record).ok().flatten();
        let game = own.as_ref().unwrap_or(game);
        let state = game.start(record).unwrap_or_else(|_| game.first_state());
        let mut splitter = Splitter { game, state, is_legal: true };
        let mut begun = 0;
        for (index, word) in words.iter().enumerate() {
            if index > begun && splitter.ends_turn_before(&word.text) {
                record.turns.push(Turn::from_words(words[begun..index].iter().copied()));
                begun = index;
            }
            splitter.fill_slot(&word.text);
        }
        splitter.end(&words[begun..], record);
    }
}

/// Follows the play, since a pass that is not written fills a slot too. From the first fault on it
/// can only count the words.
struct Splitter<'a> {
    game: &'a Reversi,
    state: State,
    is_legal: bool,
}

impl Splitter<'_> {
    fn ends_turn_before(&mut self, word: &str) -> bool {
        let (game, state) = (self.game, &mut self.state);
        if self.is_legal && state.placed && !is_pass(word) {
            game.pass_while_forced(state);
        }
        let ends = game.order.left(state.counter) == 0 || is_declaration(word);
        if ends {
            state.counter.next_turn();
            state.placed = false;
        }
        ends
    }

    fn fill_slot(&mut self, word: &str) {
        let (game, state) = (self.game, &mut self.state);
        if is_declaration(word) && game.order.declare(&mut state.counter).is_ok() {
            return;
        }
        let mv = Slots.parse(game, word).and_then(|written| written.to_move(game).ok());
        self.is_legal = self.is_legal && mv.is_some_and(|mv| game.apply(state, &mv).is_ok());
        match self.is_legal {
            true => {}
            false if matches!(mv, Some(Move::Setup(..))) => {}
            false if is_pass(word) => game.skip_slot(state),
            false => {
                state.counter.count_move();
                state.placed = true;
            }
        }
    }

    /// Makes the last turn. Passes at the end of the record become comments if the game is over, or
    /// if they are legal or mere padding and would be a whole turn. Others stay, to be judged.
    fn end(&self, words: &[&Word], record: &mut Record) {
        let stones = words.iter().rposition(|word| !is_pass(&word.text)).map_or(0, |last| last + 1);
        let is_padding =
            |word: &&Word| word.is_placeholder() && self.game.order.sequence.is_single();
        let idle = (stones == 0 && (self.is_legal || words.iter().all(is_padding)))
            || self.game.outcome(&self.state).is_some();
        let (turn, passes) = words.split_at(if idle { stones } else { words.len() });
        record.turns.extend((!turn.is_empty()).then(|| Turn::from_words(turn.iter().copied())));
        if let Some(last) = record.turns.last_mut() {
            for pass in passes {
                last.notes.comments.extend((!pass.is_placeholder()).then(|| pass.text.clone()));
                last.notes.append(pass.notes.clone());
            }
        }
    }
}
