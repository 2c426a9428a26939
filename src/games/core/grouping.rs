//! Cuts rows of cell names into turns: at wide gaps, or else by the number due.

use super::chicken::declarer_named;
use super::initials::note_opponent;
use super::{Row, Sheet, TurnCounter, TurnOrder, Word, is_declaration};
use crate::record::{Record, Turn};

/// Words of one turn stand closer than this.
pub(crate) const WIDE_GAP: usize = 3;

impl Sheet {
    /// The sheet with moves and declarations alone. Labels give the record its players, and other
    /// words become comments.
    pub fn moves_only(&self, record: &mut Record, in_notation: impl Fn(&str) -> bool) -> Self {
        let is_move = |word: &str| in_notation(word) || is_declaration(word);
        let sheet = self.without_labels(record).join_declarations();
        let sheet = sheet.without_prose(is_move, &mut record.comments);
        let declarations = sheet.words().filter(|word| is_declaration(&word.text));
        for name in declarations.filter_map(|word| declarer_named(&word.text)) {
            note_opponent(record, name);
        }
        sheet
    }

    /// Whether wide gaps separate the words into groups, some of which have several.
    pub fn groups_by_gaps(&self) -> bool {
        let is_close = |pair: &[Word]| pair[0].gap_to(&pair[1]).is_some_and(|gap| gap < WIDE_GAP);
        self.rows.iter().any(|row| has_wide_gap(&row.words) && row.words.windows(2).any(is_close))
    }
}

/// Whether a wide gap separates two words. One that a removed remark has left does not count.
fn is_wide(before: &Word, after: &Word) -> bool {
    before.notes.comments.is_empty() && before.gap_to(after).is_some_and(|gap| gap >= WIDE_GAP)
}

fn has_wide_gap(words: &[Word]) -> bool {
    words.windows(2).any(|pair| is_wide(&pair[0], &pair[1]))
}

/// Cuts a sheet of [`Sheet::moves_only`] into turns. A word that `is_extra` is played on top of
/// the moves that are due, as an optional step is.
pub(crate) fn group_by_count(
    sheet: &Sheet,
    order: &TurnOrder,
    is_extra: Option<fn(&str) -> bool>,
) -> Vec<Turn> {
    let mut grouper = TurnGrouper {
        order,
        is_extra: is_extra.unwrap_or(|_| false),
        counter: TurnCounter::default(),
        turns: Vec::new(),
    };
    let mut rows: Vec<(&Row, &[Word])> = Vec::new();
    for row in &sheet.rows {
        let mut words = &row.words[..];
        while order.in_opening(grouper.counter) && !words.is_empty() {
            words = grouper.take_turn(words);
        }
        rows.extend((!words.is_empty()).then_some((row, words)));
    }
    let lengths_vary = is_extra.is_some() || !order.sequence.is_single();
    if lengths_vary && rows.iter().any(|(_, words)| has_wide_gap(words)) {
        for (index, (row, words)) in rows.iter().enumerate() {
            grouper.take_row(words, row.number.is_some(), index + 1 == rows.len());
        }
    } else {
        let words: Vec<Word> = rows.iter().flat_map(|(_, words)| *words).cloned().collect();
        grouper.take_turns(&words);
    }
    grouper.turns
}

struct TurnGrouper<'a> {
    order: &'a TurnOrder,
    is_extra: fn(&str) -> bool,
    counter: TurnCounter,
    turns: Vec<Turn>,
}

impl TurnGrouper<'_> {
    fn push(&mut self, words: &[Word]) {
        if matches!(words, [word] if is_declaration(&word.text)) {
            // One that is out of place changes no turn's length, and `play` refuses it.
            self.order.declare(&mut self.counter).ok();
        }
        self.counter.next_turn();
        self.turns.push(Turn::from_words(words));
    }

    /// How many of these words a turn of `due` moves takes: at least one, if there is one.
    fn share(&self, words: &[Word], due: usize) -> usize {
        let mut moves = 0;
        let belongs = |word: &&Word| {
            moves += usize::from(!(self.is_extra)(&word.text));
            moves <= due && !is_declaration(&word.text)
        };
        words.iter().take_while(belongs).count().max(1).min(words.len())
    }

    fn take_turn<'w>(&mut self, words: &'w [Word]) -> &'w [Word] {
        let (turn, rest) = words.split_at(self.share(words, self.order.length(self.counter)));
        self.push(turn);
        rest
    }

    fn take_turns(&mut self, mut words: &[Word]) {
        while !words.is_empty() {
            words = self.take_turn(words);
        }
    }

    /// Cuts a row at its wide gaps. Where they do not make two turns of a numbered row, and the
    /// number of its moves does, the spacing is only untidy.
    fn take_row(&mut self, words: &[Word], numbered: bool, is_last: bool) {
        let together = |a: &Word, b: &Word| !is_wide(a, b) && a.line == b.line;
        let parts = words.chunk_by(together).count();
        let remarked = words.iter().rev().skip(1).any(|word| !word.notes.comments.is_empty());
        let in_doubt = numbered && (parts > 2 || (parts == 1 && !is_last));
        let mut next = self.counter;
        next.next_turn();
        let due = self.order.length(self.counter) + self.order.length(next);
        let moves = words.iter().filter(|word| !(self.is_extra)(&word.text)).count();
        if (in_doubt && moves == due) || (remarked && parts == 1) {
            self.take_turns(words);
        } else {
            words.chunk_by(together).for_each(|turn| self.push(turn));
        }
    }
}
