//! Slots as they are written (`f5 d6`, `f5-d6`, `f5d6`, `--`), and which turn each belongs to.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while_m_n};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::{Reversi, State};
use crate::games::core::{
    Family, Layout, LayoutRow, Refusal, Sheet, Word, cell_name, group_by_count, is_declaration,
    marks, whole_word, words_of,
};
use crate::record::{Action, ActionKind, Record, Turn};

/// More slots than the largest board can see. What a word has beyond them is left in one piece.
const MAX_SLOTS_IN_A_WORD: usize = 10_000;

enum Slot<'a> {
    Stone(&'a str),
    Pass,
}

fn slot(input: &str) -> IResult<&str, Slot<'_>> {
    let dashes = take_while_m_n(2, 4, |c| c == '-');
    let pass = alt((tag_no_case("pass"), tag_no_case("pa"), dashes, tag("—")));
    alt((cell_name.map(Slot::Stone), pass.map(|_| Slot::Pass))).parse(input)
}

fn is_pass(word: &str) -> bool {
    matches!(whole_word(slot, word), Some(Slot::Pass))
}

/// The slots of a word that has several run together. Where one is garbled it becomes a word of
/// its own, so that the fault is shown there. A word that starts with no slot is left whole.
fn slots_of(word: &Word) -> Vec<Word> {
    let text = &*word.text;
    let end_of_slot = |at: usize| {
        terminated(slot, marks).parse(&text[at..]).ok().map(|(rest, _)| text.len() - rest.len())
    };
    if end_of_slot(0).is_none() || !word.looks_like_a_move() {
        return vec![word.clone()];
    }
    let (mut slots, mut at) = (Vec::new(), 0);
    while at < text.len() && slots.len() < MAX_SLOTS_IN_A_WORD {
        let mut later = (at + 1..text.len()).filter(|next| text.is_char_boundary(*next));
        let end = match end_of_slot(at) {
            Some(end) => end,
            None if text[at..].starts_with('-') && at + 1 < text.len() => {
                at += 1;
                continue;
            }
            None => later.find(|next| cell_name(&text[*next..]).is_ok()).unwrap_or(text.len()),
        };
        slots.push(word.slice(at..end));
        at = end;
    }
    slots.extend((at < text.len()).then(|| word.slice(at..text.len())));
    slots
}

/// A record's slots in two columns, where turns may straddle rows.
pub(super) fn two_slots_to_a_row(record: &Record) -> Layout {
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
    let row = |(columns, number): (&[_], usize)| LayoutRow { number, columns: columns.to_vec() };
    Layout { heads: record.players.clone(), rows: slots.chunks(2).zip(1..).map(row).collect() }
}

impl Reversi {
    pub(super) fn play_word(
        &self,
        state: &mut State,
        word: &str,
        explain: bool,
    ) -> Result<Option<Action>, Refusal> {
        match whole_word(slot, word) {
            Some(Slot::Stone(name)) => self.place(state, name, explain),
            Some(Slot::Pass) => {
                self.pass(state, explain)?;
                Ok(explain.then(|| Action::of(ActionKind::Pass)))
            }
            None => Err(Refusal::not_a_move(word, "a cell such as `f5`, or `pass`", explain)),
        }
    }

    pub(super) fn cut_slots(&self, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas();
        let sheet = sheet.with_words(|words| words.iter().flat_map(slots_of).collect());
        let sheet = sheet.moves_only(record, is_pass);
        if self.has_runs_of_one_colour()
            && sheet.groups_by_gaps()
            && !sheet.words().any(|word| is_pass(&word.text))
        {
            // The gaps can show a stone too many or too few, which a replay would blame on the next.
            record.turns = group_by_count(&sheet, &self.order, None);
            return;
        }
        let words: Vec<&Word> = sheet.words().collect();
        let mut cutter = Cutter { game: self, state: self.first_state(), sound: true };
        let mut begun = 0;
        for (index, word) in words.iter().enumerate() {
            if index > begun && cutter.ends_turn_before(&word.text) {
                record.turns.push(Turn::from_words(words[begun..index].iter().copied()));
                begun = index;
            }
            cutter.fill_slot(&word.text);
        }
        cutter.end(&words[begun..], record);
    }
}

/// Follows the play, since a pass that is not written fills a slot too. From the first fault on it
/// can only count the words.
struct Cutter<'a> {
    game: &'a Reversi,
    state: State,
    sound: bool,
}

impl Cutter<'_> {
    fn ends_turn_before(&mut self, word: &str) -> bool {
        let (game, state) = (self.game, &mut self.state);
        if self.sound && state.placed && !is_pass(word) {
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
        self.sound = self.sound && game.play_word(state, word, false).is_ok();
        match self.sound {
            true => {}
            false if is_pass(word) => game.skip_slot(state),
            false => {
                state.counter.count_move();
                state.placed = true;
            }
        }
    }

    /// Makes the last turn. Passes with no stone after them are none, unless one is plainly wrong;
    /// those that only pad the last row of a finished game are kept as comments.
    fn end(&self, words: &[&Word], record: &mut Record) {
        let stones = words.iter().rposition(|word| !is_pass(&word.text)).map_or(0, |last| last + 1);
        let is_padding =
            |word: &&Word| word.is_placeholder() && self.game.order.sequence.is_single();
        let idle = (stones == 0 && (self.sound || words.iter().all(is_padding)))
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
