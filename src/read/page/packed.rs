//! The rows of a draft in a tenth of their memory, while it waits on a long page.

use std::mem::take;

use crate::games::core::{Row, Word};
use crate::read::Draft;
use crate::record::{Notes, WrittenRow};

/// Offsets and lines fit 32 bits, since a page is far shorter than 4 GiB.
#[derive(Default)]
pub(super) struct Packed {
    /// The text of each word, and then of each written row.
    text: String,
    rows: Vec<PackedRow>,
    words: Vec<PackedWord>,
    /// By the index of the word, for the few that have any.
    notes: Vec<(usize, Notes)>,
    written: Vec<PackedWrittenRow>,
}

struct PackedRow {
    number: Option<u32>,
    resumes: bool,
    words: u32,
}

struct PackedWord {
    length: u32,
    span: [u32; 2],
    line: u32,
    x: u32,
    in_move_slot: bool,
}

struct PackedWrittenRow {
    number: Option<u32>,
    length: u32,
    line: Option<u32>,
}

impl Packed {
    /// Takes the rows out of a draft.
    pub fn out_of(draft: &mut Draft) -> Self {
        let mut packed = Self::default();
        packed.rows.reserve_exact(draft.sheet.rows.len());
        packed.words.reserve_exact(draft.sheet.words().count());
        for Row { number, resumes, words } in take(&mut draft.sheet.rows) {
            packed.rows.push(PackedRow { number, resumes, words: words.len() as u32 });
            for Word { text, span, line, x, in_move_slot, notes } in words {
                if notes != Notes::default() {
                    packed.notes.push((packed.words.len(), notes));
                }
                let [length, start, end, line, x] =
                    [text.len(), span.start, span.end, line, x].map(|it| it as u32);
                packed.words.push(PackedWord { length, span: [start, end], line, x, in_move_slot });
                packed.text += &text;
            }
        }
        if draft.record.rows.iter().all(|row| row.notes == Notes::default()) {
            packed.written.reserve_exact(draft.record.rows.len());
            for WrittenRow { number, text, line, notes: _ } in take(&mut draft.record.rows) {
                let (length, line) = (text.len() as u32, line.map(|line| line as u32));
                packed.written.push(PackedWrittenRow { number, length, line });
                packed.text += &text;
            }
        }
        packed.text.shrink_to_fit();
        packed.notes.shrink_to_fit();
        packed
    }

    pub fn word_starts(&self) -> impl Iterator<Item = usize> {
        self.words.iter().map(|word| word.span[0] as usize)
    }

    /// Gives the draft its rows back.
    pub fn back_into(self, draft: &mut Draft) {
        let (mut rest, mut notes) = (&*self.text, self.notes.into_iter().peekable());
        let mut next_text = |length: u32| {
            let text;
            (text, rest) = rest.split_at(length as usize);
            text.to_owned()
        };
        let mut words = self.words.into_iter().enumerate().map(|(index, word)| Word {
            text: next_text(word.length),
            span: word.span[0] as usize..word.span[1] as usize,
            line: word.line as usize,
            x: word.x as usize,
            in_move_slot: word.in_move_slot,
            notes: notes.next_if(|(at, _)| *at == index).map(|it| it.1).unwrap_or_default(),
        });
        draft.sheet.rows.extend(self.rows.into_iter().map(|row| Row {
            number: row.number,
            resumes: row.resumes,
            words: words.by_ref().take(row.words as usize).collect(),
        }));
        draft.record.rows.extend(self.written.into_iter().map(|row| WrittenRow {
            number: row.number,
            text: next_text(row.length),
            line: row.line.map(|line| line as usize),
            notes: Notes::default(),
        }));
    }
}
