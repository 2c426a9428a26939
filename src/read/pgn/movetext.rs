//! The moves of one game, with their numbers, notes and variations.

use super::header::Ply;
use super::lexer::{Kind, Lexer, Token, is_alphanumeric};
use super::marks::{split_marks, without_stop};
use super::split::closes_variation;
use super::{Cursor, MAX_NOTES, MAX_WARNINGS, fault_note};
use crate::games::chess::{
    continues_move, is_en_passant, lacks_piece, sets_pieces_apart, taken_for_novelty,
};
use crate::games::core::{Closing, Row, Word};
use crate::record::Rule;
use crate::record::rule;
use crate::record::{Fault, MAX_TURNS, MAX_VARIATION_DEPTH, Notes, Span, Turn, Variation, limits};

pub(super) const DASHES: [char; 5] = ['–', '—', '−', '‐', '‑'];
/// No more parts are added to a move of so many bytes.
const MAX_SPACED_MOVE: usize = 32;

/// What the tags say about the moves.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    /// Whether one word is one ply, so that move numbers can be checked.
    pub orthodox: bool,
    /// Whether it is some kind of chess. Elsewhere a lone `N` may be north, and no novelty.
    pub is_chess: bool,
    pub first_ply: Ply,
    pub result_tag: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Movetext {
    pub comments: Vec<String>,
    pub rows: Vec<Row>,
    pub warnings: Vec<Fault>,
    /// The result marker in standard spelling, or a score.
    pub marker: Option<(String, Span)>,
    /// The fault that a comment after the last move keeps, and the text after it.
    pub noted: Option<(Fault, Option<String>)>,
}

/// Why the moves cannot be read to their end.
pub(super) enum Stop {
    /// The text is valid up to `from`.
    Broken {
        from: usize,
        fault: Box<Fault>,
    },
    Limit(String),
}

/// The main line or an open variation.
#[derive(Default)]
struct Line {
    comments: Vec<String>,
    /// Of the main line, only those of its last row.
    words: Vec<Word>,
    /// In a variation, the number before each word, and whether it has several dots.
    numbers: Vec<Option<(u32, bool)>>,
    /// The ply of its next move.
    ply: Ply,
    /// How far its last number was out, so that one slip earns one warning.
    drift: i64,
    last_number: u32,
    /// Where its `(` stands.
    open: usize,
}

struct Number {
    value: u32,
    dots: usize,
    span: Span,
}

struct Reader<'a, 'c> {
    text: &'a str,
    lexer: Lexer<'a>,
    setting: Setting<'a>,
    cursor: &'c mut Cursor,
    line: Line,
    /// The lines that hold `line`, the main one first.
    outer: Vec<Line>,
    /// The number that waits for its move.
    number: Option<Number>,
    /// Whether some number has had its dot.
    is_dotted: bool,
    rows: Vec<Row>,
    turns: usize,
    /// A comment with a `{` inside and no move number after it yet, and where to break for it.
    suspect: Option<(usize, usize)>,
    /// Where the move text begins, and whether it sets its pieces' letters apart.
    start: usize,
    is_spaced: Option<bool>,
    side_turns: usize,
    notes: usize,
    found: Movetext,
}

/// Reads the move text in a span. Tags in it are passed over.
pub(super) fn read(
    text: &str,
    span: Span,
    setting: Setting,
    cursor: &mut Cursor,
) -> Result<Movetext, Stop> {
    let lexer = Lexer::new(&text.as_bytes()[..span.end], span.start);
    let mut reader = Reader {
        text,
        lexer: Lexer { wide_words: !setting.orthodox, ..lexer },
        setting,
        cursor,
        line: Line { ply: setting.first_ply, ..Line::default() },
        outer: Vec::new(),
        number: None,
        is_dotted: false,
        // A row has a dozen bytes.
        rows: Vec::with_capacity((span.len() / 10).min(128)),
        turns: 0,
        suspect: None,
        start: span.start,
        is_spaced: None,
        side_turns: 0,
        notes: 0,
        found: Movetext::default(),
    };
    loop {
        // Most tokens are plain, and are quicker taken apart from the others.
        match reader.lexer.next_plain() {
            Some(Token { kind: Kind::Number { value, dots }, span, .. }) => {
                reader.note_number(Number { value, dots, span });
            }
            Some(Token { span, .. }) => {
                let is_plain = ends_in_cell(&text.as_bytes()[span.clone()]);
                reader.word(span, is_plain)?;
            }
            None => match reader.lexer.next() {
                Some(token) => reader.take(token)?,
                None => return reader.finish(),
            },
        }
        reader.check_limits()?;
    }
}

impl Reader<'_, '_> {
    #[inline(never)]
    fn take(&mut self, Token { kind, span, .. }: Token) -> Result<(), Stop> {
        match kind {
            Kind::Comment(inner) => self.comment(span.start, inner),
            Kind::Unclosed => {
                return Err(self.unclosed_comment(span.start, "this comment is never closed"));
            }
            Kind::Open => self.open(span)?,
            Kind::Close => self.close(span)?,
            Kind::Number { value, dots } if self.is_move_number(value, dots, span.len()) => {
                self.note_number(Number { value, dots, span });
            }
            Kind::Dots(count) => self.number.iter_mut().for_each(|number| number.dots += count),
            Kind::Result(marker) if self.outer.is_empty() => {
                self.found.marker = Some((marker.to_owned(), span))
            }
            Kind::Result(marker) if closes_variation(&self.lexer) => self.note(marker.to_owned()),
            Kind::Result(_) => {}
            Kind::Tag(_) => return Err(self.stray(span, "is no move, and a comment needs braces")),
            Kind::Number { .. } | Kind::Word => {
                self.word(span.clone(), is_plain(&self.text[span]))?
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn note_number(&mut self, number: Number) {
        self.is_dotted |= number.dots > 0;
        self.number = Some(number);
    }

    /// Digits with no dot may be a move: `00`, `5254`, a cell of some games, or what is left of `f3`.
    fn is_move_number(&self, value: u32, dots: usize, digits: usize) -> bool {
        if dots > 0 {
            return true;
        }
        let next = self.lexer.peek_past_comments().map(|token| token.kind);
        let is_next = value == self.line.last_number.saturating_add(1);
        let is_due = is_next || self.setting.orthodox && Ply::from(value) == self.line.ply / 2;
        let may_be_wrong =
            self.setting.orthodox && value > 0 && digits < 4 && next == Some(Kind::Word);
        let stands_for_move = (self.setting.orthodox || self.is_dotted)
            && matches!(next, Some(Kind::Number { dots: 1.., .. }))
            || self.is_dotted && matches!(next, None | Some(Kind::Result(_)));
        matches!(next, Some(Kind::Dots(_)))
            || self.number.is_none() && !stands_for_move && (is_due || may_be_wrong)
    }

    /// Whether a lone `N` is a knight. It marks a novelty if no cell follows, and also, with a
    /// warning, if it follows a move in a game that does not set its pieces' letters apart.
    fn is_knight(&mut self, span: &Span) -> bool {
        let text = self.text;
        let word = |token: &Token| (token.kind == Kind::Word).then(|| &text[token.span.clone()]);
        let next = self.lexer.clone().next();
        let Some(next) = next.as_ref().and_then(word).filter(|it| lacks_piece(it) || *it == "x")
        else {
            return self.number.is_some();
        };
        let all = Lexer { at: self.start, ..self.lexer.clone() };
        let is_spaced = *self
            .is_spaced
            .get_or_insert_with(|| sets_pieces_apart(all.filter_map(|it| word(&it))));
        if is_spaced || self.number.is_some() || self.line.words.is_empty() || next.starts_with('x')
        {
            return true;
        }
        if self.found.warnings.len() < MAX_WARNINGS {
            self.found.warnings.push(taken_for_novelty(span.clone(), next));
        }
        false
    }

    fn comment(&mut self, start: usize, inner: Span) {
        let written = &self.text[inner.clone()];
        let noted = fault_note::read(written, inner.clone()).filter(|_| self.outer.is_empty());
        if noted.is_some() && self.found.noted.is_none() {
            self.found.noted = noted;
            return;
        }
        if self.text[start..].starts_with('{') && written.contains('{') && self.suspect.is_none() {
            self.suspect = Some((start, self.valid_until(start)));
        }
        self.note(written.trim().to_owned());
    }

    fn note(&mut self, comment: String) {
        self.notes += 1;
        let Some(word) = self.line.words.last_mut() else {
            return self.line.comments.push(comment);
        };
        // A roll or another command counts wherever it stands, and families look for it on the word.
        let is_command = !self.setting.orthodox && comment.contains("[%");
        match word.notes.variations.last_mut().filter(|_| !is_command) {
            Some(variation) => variation.closing_comments.push(comment),
            None => word.notes.comments.push(comment),
        }
    }

    fn open(&mut self, span: Span) -> Result<(), Stop> {
        if self.line.words.is_empty() {
            return Err(
                self.stray(span, "opens a variation, but there is no move for it to replace")
            );
        }
        let Line { ply, drift, last_number, .. } = self.line;
        let inner = Line { ply: ply - 1, drift, last_number, open: span.start, ..Line::default() };
        self.outer.push(std::mem::replace(&mut self.line, inner));
        self.number = None;
        Ok(())
    }

    fn close(&mut self, span: Span) -> Result<(), Stop> {
        let Some(outer) = self.outer.pop() else {
            return Err(self.stray(span, "closes no variation"));
        };
        let Line { comments, words, numbers, .. } = std::mem::replace(&mut self.line, outer);
        self.number = None;
        if words.is_empty() {
            comments.into_iter().for_each(|comment| self.note(comment));
            return Ok(());
        }
        // The notes are moved, as copying them at every depth would take quadratic time.
        let turn = |(mut word, row): (Word, _)| Turn {
            row,
            notes: std::mem::take(&mut word.notes),
            ..Turn::from_words([&word])
        };
        let variation = Variation {
            comments,
            turns: words.into_iter().zip(numbers).map(turn).collect(),
            ..Variation::default()
        };
        if let Some(word) = self.line.words.last_mut() {
            word.notes.variations.reserve_exact(usize::from(word.notes.variations.is_empty()));
            word.notes.variations.push(variation);
        }
        Ok(())
    }

    #[inline(always)]
    fn word(&mut self, span: Span, is_plain_word: bool) -> Result<(), Stop> {
        let follows_whole = || self.line.words.last().is_none_or(|last| is_plain(&last.text));
        match is_plain_word && (self.number.is_some() || follows_whole()) {
            true => self.push_move(self.text[span.clone()].to_owned(), true, span),
            false => self.unusual_word(span),
        }
    }

    /// A word with marks, a part of a move, or something that is no move.
    #[inline(never)]
    fn unusual_word(&mut self, span: Span) -> Result<(), Stop> {
        let written = &self.text[span.clone()];
        if self.notes + written.len() > MAX_NOTES + 64
            && written.ends_with(|c: char| !c.is_alphanumeric())
        {
            return Err(Stop::Limit(too_many_notes()));
        }
        let written = if self.setting.is_chess { without_stop(written) } else { written };
        let span = span.start..span.start + written.len();
        let (text, marks) = match written {
            "N" if !self.setting.is_chess || self.is_knight(&span) => {
                (written.to_owned(), Vec::new())
            }
            _ => split_marks(&written.replace(DASHES, "-")),
        };
        let kept = written.char_indices().nth(text.chars().count());
        let span = span.start..kept.map_or(span.end, |(length, _)| span.start + length);
        if !text.is_empty() && !self.joins_last_move(&text, &span) && !self.is_no_turn(&text, &span)
        {
            if text == "}" {
                return Err(self.stray(span, "closes no comment"));
            }
            // Chess reads typeset dashes itself, and a fault then quotes the move as it stands.
            let raw = &self.text[span.clone()];
            let is_typeset = !raw.is_ascii() && raw.replace(DASHES, "-") == text;
            let keeps_raw = self.setting.orthodox && is_typeset && text != "--";
            let word = Word::due(if keeps_raw { raw.to_owned() } else { text });
            self.push_move(word.text, word.in_move_slot, span)?;
        }
        self.notes += marks.len();
        match self.line.words.last_mut() {
            Some(word) => word.notes.marks.extend(marks),
            None => self.line.comments.extend(marks),
        }
        Ok(())
    }

    /// Adds to a move of chess the parts that spaces separate from it, such as `e.p.`.
    fn joins_last_move(&mut self, text: &str, span: &Span) -> bool {
        let bare = text.trim_end_matches(['+', '#']).trim_matches(['(', ')']);
        let is_mark = is_en_passant(bare);
        let may_continue = self.setting.is_chess && self.number.is_none();
        let belongs = |word: &&mut Word| {
            is_mark
                || may_continue
                    && word.text.len() < MAX_SPACED_MOVE
                    && continues_move(&word.text, text)
                    && self.text[word.span.end..span.start].trim_start().is_empty()
        };
        let Some(word) = self.line.words.last_mut().filter(belongs) else { return false };
        word.text.push(' ');
        word.text.push_str(&text.replace(['(', ')'], ""));
        if self.text[word.span.end..span.start].trim_start().is_empty() {
            word.span.end = span.end;
        }
        true
    }

    /// Whether the word is a placeholder, or a score that ends the game.
    fn is_no_turn(&mut self, text: &str, span: &Span) -> bool {
        let ends_game = || {
            let next = || self.lexer.peek_past_comments().map(|token| token.kind);
            self.outer.is_empty() && matches!(next(), None | Some(Kind::Result(_)))
        };
        if matches!(text, "--" | "Z0") {
            let in_whites_place = self.line.words.is_empty()
                && (self.setting.orthodox || self.outer.is_empty())
                && self.line.ply % 2 == 1
                && self.number.as_ref().is_some_and(|number| number.dots < 2);
            let black_follows = || {
                self.lexer.peek_past_comments().is_some_and(|next| match next.kind {
                    Kind::Number { dots, .. } => dots > 1,
                    kind => kind == Kind::Word,
                })
            };
            if in_whites_place && black_follows() {
                self.number.iter_mut().for_each(|number| number.dots = 3);
                return true;
            }
            return ends_game();
        }
        let is_score = text.starts_with(|c: char| c.is_ascii_digit())
            && (self.setting.result_tag == Some(text)
                || (!self.setting.orthodox
                    && matches!(Closing::parse(text), Some(Closing::Score(_)))))
            && self.outer.is_empty()
            && self.lexer.peek_past_comments().is_none();
        if is_score {
            self.found.marker = Some((text.to_owned(), span.clone()));
        }
        is_score
    }

    #[inline(always)]
    fn push_move(&mut self, text: String, in_move_slot: bool, span: Span) -> Result<(), Stop> {
        // If play goes on, someone has mended the fault.
        if self.found.noted.is_some()
            && let Some(span) = self.found.noted.take().and_then(|(fault, _)| fault.span)
        {
            self.note(self.text[span].to_owned());
        }
        let number = self.number.take();
        if let Some(number) = &number {
            self.check_number(number)?;
        }
        self.turns += usize::from(self.outer.is_empty());
        if !self.outer.is_empty() {
            self.side_turns += 1;
            self.line.numbers.push(number.map(|number| (number.value, number.dots > 1)));
        } else if number.is_some() || self.rows.is_empty() {
            let resumes = number.as_ref().is_some_and(|number| number.dots > 1);
            let number = number.map(|number| number.value);
            // `5. e4 {note} 5... e5` is one row.
            if !resumes || self.rows.last().is_none_or(|last| last.number != number) {
                self.end_row(Vec::with_capacity(2));
                self.rows.push(Row { number, resumes, words: Vec::new() });
            }
        }
        let (line, x) = self.cursor.advance(self.text, span.start);
        self.line.words.push(Word { text, span, line, x, in_move_slot, notes: Notes::default() });
        self.line.ply += 1;
        Ok(())
    }

    /// Gives the last row its words.
    #[inline(always)]
    fn end_row(&mut self, next: Vec<Word>) {
        let words = std::mem::replace(&mut self.line.words, next);
        if let Some(row) = self.rows.last_mut() {
            row.words = words;
        }
    }

    fn check_number(&mut self, number: &Number) -> Result<(), Stop> {
        let due = self.line.ply / 2;
        let drift = i64::from(number.value) - due as i64;
        let jumps = if self.setting.orthodox {
            let skips_white = number.dots == 3 && self.line.ply.is_multiple_of(2);
            drift > self.line.drift || (drift == self.line.drift && skips_white)
        } else {
            number.value > self.line.last_number.saturating_add(1) && self.line.last_number > 0
        };
        if let Some((brace, from)) = self.suspect.take().filter(|_| jumps) {
            let message = format!(
                "this comment has lost its closing brace: another opens inside it, and the moves go on at number {}",
                number.value
            );
            let fault = Box::new(Fault::at(brace..brace + 1, "{", rule::UNCLOSED_COMMENT, message));
            return Err(Stop::Broken { from, fault });
        }
        let is_news = drift != 0 && drift != self.line.drift;
        if self.setting.orthodox && is_news && self.found.warnings.len() < MAX_WARNINGS {
            let side = if self.line.ply.is_multiple_of(2) { "White" } else { "Black" };
            let message =
                format!("this is {side}'s move {due}, but it is numbered {}", number.value);
            let warning = Fault::at(
                number.span.clone(),
                &self.text[number.span.clone()],
                rule::MOVE_NUMBER,
                message,
            );
            let turn = self.turns + usize::from(self.outer.is_empty());
            self.found.warnings.push(Fault { turn, ..warning });
        }
        (self.line.drift, self.line.last_number) = (drift, number.value);
        Ok(())
    }

    #[inline(always)]
    fn check_limits(&self) -> Result<(), Stop> {
        let passed = if self.turns > MAX_TURNS {
            limits::too_many(MAX_TURNS, "turns")
        } else if self.side_turns > MAX_TURNS {
            limits::too_many(MAX_TURNS, "turns in variations")
        } else if self.outer.len() > MAX_VARIATION_DEPTH {
            limits::too_deep()
        } else if self.notes > MAX_NOTES {
            too_many_notes()
        } else {
            return Ok(());
        };
        Err(Stop::Limit(passed))
    }

    /// A break within a variation costs that whole variation.
    fn valid_until(&self, at: usize) -> usize {
        match self.outer.len() {
            0 => at,
            1 => self.line.open,
            _ => self.outer[1].open,
        }
    }

    fn broken(&self, span: Span, rule: Rule, message: String) -> Stop {
        let fault = Box::new(Fault::at(span.clone(), &self.text[span.clone()], rule, message));
        Stop::Broken { from: self.valid_until(span.start), fault }
    }

    fn stray(&self, span: Span, why: &str) -> Stop {
        self.broken(span.clone(), rule::SYNTAX, format!("`{}` {why}", &self.text[span]))
    }

    fn unclosed_comment(&self, brace: usize, message: &str) -> Stop {
        self.broken(brace..brace + 1, rule::UNCLOSED_COMMENT, message.to_owned())
    }

    fn finish(mut self) -> Result<Movetext, Stop> {
        if !self.outer.is_empty() {
            let open = self.line.open;
            return Err(self.broken(
                open..open + 1,
                rule::UNCLOSED_VARIATION,
                "this variation is never closed".to_owned(),
            ));
        }
        self.end_row(Vec::new());
        Ok(Movetext { comments: self.line.comments, rows: self.rows, ..self.found })
    }
}

/// Whether a word is like `e4`, `Nxf3+` or `O-O`: a whole move, with nothing to split off.
#[inline]
fn is_plain(word: &str) -> bool {
    let ([bare @ .., b'+' | b'#'] | bare) = word.as_bytes();
    match ends_in_cell(word.as_bytes()) {
        true => bare[0].is_ascii_alphabetic() && bare.iter().all(is_alphanumeric),
        false => matches!(bare, b"O-O" | b"O-O-O"),
    }
}

/// Whether a word ends in a cell, with at most one mark of check after it.
#[inline(always)]
fn ends_in_cell(word: &[u8]) -> bool {
    let ([bare @ .., b'+' | b'#'] | bare) = word;
    matches!(bare, [.., b'a'..=b'z', b'1'..=b'9'])
}

pub(super) fn too_many_notes() -> String {
    limits::too_many(MAX_NOTES, "tags, comments and marks")
}
