//! A record's rows cut into passages, each of which is all the game or all a side line, and the
//! evidence that a passage is the game.

use super::block::RawRow;
use super::evidence::EVIDENCE;
use super::lexeme::Lexeme;
use super::row::is_closing;
use super::vocabulary::{Class, bare};

/// So many words of a row show what it is.
const SAMPLE: usize = 16;
/// A passage counts for no more than so many rows.
const MAX_WEIGHED_ROWS: usize = 3;

/// A place in a game: a row's number, and whether it is the second player's half.
pub(super) type Ply = (u32, bool);

/// What stands right before a row's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lead {
    /// The moves of the row before.
    Moves,
    /// The end of a sentence, or of a line of its own.
    Stop,
    /// Words that lead into it.
    Words,
}

/// A row in its place on the page.
pub(super) struct Placed<'a> {
    pub row: RawRow<'a>,
    pub lead: Lead,
    /// Whether it stands in a paragraph that is no part of the record.
    pub is_in_prose: bool,
}

pub(super) struct Passage<'a> {
    pub rows: Vec<RawRow<'a>>,
    pub is_in_prose: bool,
    /// Whether words lead into it.
    pub is_introduced: bool,
    /// The evidence of each row.
    weight: i32,
}

pub(super) fn moves_of(row: &RawRow) -> usize {
    let words = row.words().take(SAMPLE).take_while(|word| word.class != Class::Prose);
    words.filter(|word| word.class == Class::Move).count()
}

fn prose_of<'r, 'a>(row: &'r RawRow<'a>) -> impl Iterator<Item = &'r Lexeme<'a>> {
    row.words().filter(|word| word.class == Class::Prose)
}

pub(super) fn first_move<'r, 'a>(rows: &'r [RawRow<'a>]) -> Option<&'r Lexeme<'a>> {
    rows.iter().flat_map(RawRow::words).take(SAMPLE).find(|word| word.class == Class::Move)
}

fn is_bold(row: &RawRow) -> bool {
    first_move(std::slice::from_ref(row)).is_some_and(|first| first.is_bold)
}

fn ends_sentence(word: &str, is_prose: bool) -> bool {
    let word = word.trim_end_matches([')', '"', '”']);
    let is_abbreviation = word.matches('.').count() > 1 && EVIDENCE.words.small.has(bare(word));
    word.ends_with('.') && !is_abbreviation || is_prose && word.ends_with(['!', '?'])
}

/// Whether a word is a common one with a capital: `If`, `Not`.
fn opens_note(word: &str) -> bool {
    word.len() > 1 && word.starts_with(char::is_uppercase) && EVIDENCE.words.small.has(word)
}

/// What stands between a row and the one before it, in a block of rows.
pub(super) fn lead_between(before: &RawRow, row: &RawRow) -> Lead {
    let (Some(last), Some(first)) = (before.lexemes.last(), row.all().next()) else {
        return Lead::Moves;
    };
    let follows_on = !row.resumes() && row.value() == before.value().map(|number| number + 1);
    // One odd word in a short row before the next number is more likely a garbled move.
    let may_be_short = follows_on && moves_of(before) + usize::from(before.resumes()) < 2;
    let has_phrase = prose_of(before).nth(usize::from(may_be_short)).is_some()
        || last.class != Class::Move && opens_note(last.token.text);
    if !has_phrase && !last.token.text.ends_with(['.', ',']) {
        Lead::Moves
    } else if has_phrase
        && last.is_word()
        && last.touches(first)
        && !ends_sentence(last.token.text, last.class == Class::Prose)
    {
        Lead::Words
    } else {
        Lead::Stop
    }
}

/// What stands before a row in a paragraph, whose text up to the row is given.
pub(super) fn lead_in(text: &str) -> Lead {
    let before = text.trim_end();
    let word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    let opens_paragraph = text[before.len()..].matches('\n').count() > 1;
    let is_open = !opens_paragraph && !word.is_empty() && !ends_sentence(word, true);
    if is_open || word.ends_with(':') { Lead::Words } else { Lead::Stop }
}

/// Whether a sentence goes on from a row's moves, or ends with them: `4. Bxc6 is also played.`
pub(super) fn runs_on(row: &RawRow) -> bool {
    let ends = |last: &Lexeme| ends_sentence(last.token.text, last.class == Class::Prose);
    let is_whole = row.lexemes.last().is_some_and(ends);
    match prose_of(row).next() {
        Some(word) => {
            word.token.text.starts_with(char::is_lowercase)
                && (is_whole || prose_of(row).nth(2).is_some())
                || row.lexemes.windows(2).any(|pair| {
                    pair[0].is(Class::Move)
                        && pair[0].token.text.ends_with(',')
                        && pair[1].class != Class::Move
                })
        }
        None => is_whole,
    }
}

/// Whether a result such as `1-0` follows a row's moves.
fn has_result(row: &RawRow) -> bool {
    let mut words = row.words().take(SAMPLE).take_while(|word| word.class != Class::Prose);
    words.any(|word| {
        word.class == Class::Neutral && is_closing(&[*word]) && word.token.text.contains(['-', '–'])
    })
}

/// How the numbers of a game go on.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// Whether each number stands for one move of each player, so that none can come twice.
    pub is_in_pairs: bool,
}

impl Numbering {
    pub fn of(rows: &[Placed]) -> Self {
        let is_firm = |it: &&Placed| {
            !it.is_in_prose
                && it.lead != Lead::Words
                && it.row.number.is_some()
                && !runs_on(&it.row)
        };
        let firm: Vec<&RawRow> = rows.iter().filter(is_firm).map(|it| &it.row).take(64).collect();
        let long = firm.iter().filter(|row| moves_of(row) > 2).count();
        let paired = firm.iter().filter(|row| row.resumes() || moves_of(row) == 2).count();
        let repeats =
            firm.windows(2).filter(|it| it[0].value() == it[1].value() && !it[1].resumes()).count();
        let is_in_pairs = 4 * (long + repeats) < firm.len().max(1)
            && (firm.len() < 3 || 3 * paired >= firm.len());
        Self { is_in_pairs }
    }

    pub fn start(self, row: &RawRow) -> Option<Ply> {
        Some((row.value()?, self.is_in_pairs && row.resumes()))
    }

    /// The place after a row that begins at a place.
    pub fn after(self, (number, is_second): Ply, row: &RawRow) -> Ply {
        match self.is_in_pairs && !is_second && moves_of(row) < 2 {
            true => (number, true),
            false => (number + 1, false),
        }
    }

    fn follows(self, before: &RawRow, row: &RawRow) -> bool {
        self.start(before).map(|start| self.after(start, before)) == self.start(row)
    }
}

/// The passages of a record's rows. Rows with no prose near them stay together whatever their
/// numbers, since a number is sooner mistyped than a side line left bare.
pub(super) fn passages<'a>(rows: Vec<Placed<'a>>, numbering: Numbering) -> Vec<Passage<'a>> {
    let is_game_bold = rows.first().is_some_and(|first| is_bold(&first.row));
    let (mut passages, mut rows) = (Vec::new(), rows.into_iter().peekable());
    let mut is_over = false;
    while let Some(Placed { row, lead, is_in_prose }) = rows.next() {
        let mut chain = vec![row];
        // A caption above the first row has no place in the game.
        if passages.is_empty() && chain[0].number.is_none() && moves_of(&chain[0]) == 0 {
            chain.extend(rows.next().map(|first| first.row));
        }
        while let Some(next) = rows.next_if(|next| {
            next.lead == Lead::Moves && (is_bold(&next.row) == is_bold(&chain[0]) || !is_game_bold)
        }) {
            chain.push(next.row);
        }
        // Its moves are the subject of a sentence: `4. Bxc6 is also played`.
        let is_subject = chain.last().is_some_and(runs_on);
        let mut is_introduced = lead == Lead::Words;
        let mut cuts = Vec::new();
        if is_introduced || is_subject {
            let breaks = |at: &usize| {
                let is_last = is_subject && !is_introduced && at + 1 == chain.len();
                is_last || chain[*at].resumes() || !numbering.follows(&chain[at - 1], &chain[*at])
            };
            cuts.extend((1..chain.len()).filter(breaks));
        }
        // A side line may go on for some rows before the sentence does.
        let opens_subject = |at: &&usize| !numbering.follows(&chain[**at - 1], &chain[**at]);
        let subject = match cuts.iter().rfind(opens_subject) {
            Some(at) => *at,
            None if lead == Lead::Stop && chain.len() <= MAX_WEIGHED_ROWS => 0,
            None => cuts.last().copied().unwrap_or(0),
        };
        let (mut chain, mut start) = (chain.into_iter(), 0);
        for end in cuts.into_iter().chain([usize::MAX]) {
            let rows: Vec<RawRow> = chain.by_ref().take(end - start).collect();
            let is_subject = is_subject && start >= subject;
            let has_result = rows.last().is_some_and(has_result);
            let score = EVIDENCE.passage.score(&[
                ("rows", true),
                ("runs-into-prose", is_subject),
                ("introduced", is_introduced),
                ("quoted", is_introduced && is_subject || is_in_prose),
                ("bold", is_game_bold && is_bold(&rows[0])),
                ("plain-among-bold", is_game_bold && !is_bold(&rows[0])),
                ("ends-in-result", has_result && !is_over),
                ("follows-result", is_over && (is_introduced || is_subject)),
            ]);
            is_over |= has_result && !is_introduced;
            passages.push(Passage { rows, is_in_prose, is_introduced, weight: score.total() });
            (start, is_introduced) = (end, false);
        }
    }
    passages
}

impl Passage<'_> {
    pub fn evidence(&self) -> i32 {
        self.weight * self.rows.len().min(MAX_WEIGHED_ROWS) as i32
    }

    /// Whether nothing speaks against it, so that it is the game's unless its numbers go back.
    pub fn is_firm(&self) -> bool {
        self.weight >= EVIDENCE.passage.get("firm")
    }

    /// Where it begins. Moves before the first number end the row before that.
    pub fn start(&self, numbering: Numbering) -> Option<Ply> {
        let before = |row: &RawRow| Some((row.value()?.saturating_sub(1), numbering.is_in_pairs));
        numbering.start(&self.rows[0]).or_else(|| before(self.rows.get(1)?))
    }

    /// Two places at which the game may go on after it. The first follows from its numbers. The
    /// second allows for a mistyped number, or for a reply that stands among its last words.
    pub fn ends(&self, due: Ply, numbering: Numbering) -> [Ply; 2] {
        let last = self.rows.iter().rfind(|row| !row.lexemes.is_empty()).unwrap_or(&self.rows[0]);
        let written = numbering.after(numbering.start(last).unwrap_or(due), last);
        let has_late_move = last.words().filter(|word| word.class != Class::Neutral).count() > 1;
        match self.rows.len() {
            1 if self.start(numbering).is_some_and(|start| start != due) => {
                [written, numbering.after(due, last)]
            }
            _ if written.1 && has_late_move => [written, (written.0 + 1, false)],
            _ => [written; 2],
        }
    }
}
