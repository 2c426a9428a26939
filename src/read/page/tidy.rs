//! Turns gathered rows into a draft: marks and remarks go to their moves, closing words apart.

use super::block::RawRow;
use super::lexeme::{Kind, Lexeme};
use super::line::{Token, gap};
use super::run::Run;
use super::word_class::{Class, classify_all, is_plain_word};
use crate::games::core::{Closing, Row, Sheet, Word, closing_at};
use crate::read::draft::Draft;
use crate::record::{Claim, MAX_RECORD_BYTES, MAX_TURNS, Record, Span, WrittenRow};

/// A column of this many `n-m` is a running score.
const RUNNING_SCORE: usize = 3;

enum Piece<'a> {
    /// With whether it stands where a move is due.
    Word(Lexeme<'a>, bool),
    Prefix(String),
    Suffix(String),
    Comment(String),
    Claim(Closing, Claim),
}

fn word_of(token: &Token, line: usize) -> Word {
    Word {
        text: token.text.to_owned(),
        span: token.start..token.end(),
        line,
        x: token.x,
        ..Word::default()
    }
}

fn claim(text: String, span: Span) -> Claim {
    Claim { span: Some(span), ..Claim::new(text) }
}

fn is_word(lexeme: &&Lexeme) -> bool {
    lexeme.kind == Kind::Word
}

/// The count of moves that nearly all rows have, if there is one.
fn usual_moves(rows: &[RawRow]) -> Option<usize> {
    let count = |row: &RawRow| {
        let classes = classify_all(row.lexemes.iter().filter(is_word).map(|word| word.token.text));
        classes
            .iter()
            .take_while(|class| **class != Class::Prose)
            .filter(|class| **class == Class::Move)
            .count()
    };
    let mut counts: Vec<usize> = rows.iter().take(64).map(count).collect();
    counts.sort_unstable();
    let middle = *counts.get(counts.len() / 2)?;
    (counts.iter().filter(|count| **count == middle).count() * 3 >= counts.len() * 2)
        .then_some(middle)
}

/// Which words of a row are a remark in plain words. A cell that such a remark names is no move,
/// unless the row would be short without it.
fn remarks(words: &[&Lexeme], usual: Option<usize>, due: usize) -> Vec<bool> {
    let classes = classify_all(words.iter().map(|word| word.token.text));
    let (mut is_remark, mut moves) = (vec![false; words.len()], 0);
    for (index, word) in words.iter().enumerate() {
        let is_close = |other: usize| {
            words.get(other).is_some_and(|other| {
                other.line == word.line
                    && gap(&other.token, &word.token).max(gap(&word.token, &other.token)) <= 1
            })
        };
        let goes_on = index > 0 && is_remark[index - 1] && is_close(index - 1);
        // Short words with capitals, such as `EK Ffh`, are more likely a garbled turn than a phrase.
        let is_wordy = |word: &&Lexeme| {
            is_plain_word(word.token.text) || word.token.text.starts_with(char::is_lowercase)
        };
        let leads_on = is_close(index + 1)
            && (is_plain_word(word.token.text)
                || classes[index + 1] == Class::Prose
                    && words[index..index + 2].iter().any(is_wordy));
        is_remark[index] = match classes[index] {
            Class::Prose => goes_on || leads_on && index != due,
            Class::Neutral => goes_on && closing_at(&[word.token.text]).is_none(),
            Class::Move => {
                goes_on
                    && moves > 0
                    && match usual {
                        Some(usual) => moves >= usual,
                        None => words[index - 1].token.text.ends_with(char::is_lowercase),
                    }
            }
        };
        moves += usize::from(classes[index] == Class::Move && !is_remark[index]);
    }
    is_remark
}

/// The one odd word of a row that is a move short, though the next row follows on. It stands in the
/// place of a move, and to pass over it would put the blame on the next.
fn garbled_move(words: &[&Lexeme], usual: Option<usize>) -> Option<usize> {
    let classes = classify_all(words.iter().map(|word| word.token.text));
    let count = |class| classes.iter().filter(|each| **each == class).count();
    let is_short = Some(count(Class::Move) + 1) == usual
        && count(Class::Prose) == 1
        && usual == Some(classes.len());
    classes.iter().position(|class| *class == Class::Prose).filter(|_| is_short)
}

fn pieces<'a>(row: &RawRow<'a>, next: Option<&RawRow>, usual: Option<usize>) -> Vec<Piece<'a>> {
    let words: Vec<&Lexeme> = row.lexemes.iter().filter(is_word).collect();
    let texts: Vec<&str> = words.iter().map(|word| word.token.text).collect();
    let is_followed = next.is_some_and(|next| {
        next.value() > row.value() && next.lexemes.iter().any(|lexeme| is_word(&lexeme))
    });
    let due = garbled_move(&words, usual).filter(|_| is_followed).unwrap_or(usize::MAX);
    let is_remark = remarks(&words, usual, due);
    let (mut pieces, mut index, mut claimed_until) = (Vec::new(), 0, 0);
    for lexeme in &row.lexemes {
        let (text, span) = (lexeme.token.text, lexeme.token.start..lexeme.token.end());
        match lexeme.kind {
            Kind::Prefix => pieces.push(Piece::Prefix(text.to_owned())),
            Kind::Suffix => pieces.push(Piece::Suffix(text.to_owned())),
            Kind::Remark => {
                let remark = lexeme.remark();
                pieces.push(match Closing::parse(&remark) {
                    Some(closing) => Piece::Claim(closing, claim(remark, span)),
                    None => Piece::Comment(remark),
                });
            }
            Kind::Bar | Kind::Number { .. } => {}
            Kind::Word => {
                // `wins a pawn` is a remark, and `resigns in despair` a claim.
                let is_meant = |(closing, used): &(Closing, usize)| {
                    let runs_on = words.get(index + used).is_some_and(|next| {
                        next.token.text.starts_with(char::is_lowercase)
                            && gap(&words[index + used - 1].token, &next.token) < 3
                    });
                    !(runs_on && matches!(closing, Closing::Wins(_) | Closing::Draw))
                };
                if index < claimed_until {
                } else if let Some((closing, used)) = closing_at(&texts[index..]).filter(is_meant) {
                    claimed_until = index + used;
                    let span = span.start..words[claimed_until - 1].token.end();
                    pieces.push(Piece::Claim(
                        closing,
                        claim(texts[index..claimed_until].join(" "), span),
                    ));
                } else if !is_remark[index] {
                    pieces.push(Piece::Word(*lexeme, index == due));
                } else if let Some(Piece::Comment(comment)) =
                    pieces.last_mut().filter(|_| index > 0 && is_remark[index - 1])
                {
                    comment.extend([" ", text]);
                } else {
                    pieces.push(Piece::Comment(text.to_owned()));
                }
                index += 1;
            }
        }
    }
    pieces
}

/// Makes comments of a running score, and of closing words after which play goes on.
fn demote_false_claims(rows: &mut [Vec<Piece>]) {
    let is_score = |piece: &Piece| {
        matches!(piece, Piece::Claim(Closing::Score(_) | Closing::NamedFirstWins(_), _))
    };
    let is_running = rows.iter().filter(|row| row.iter().any(is_score)).count() >= RUNNING_SCORE;
    let mut play_follows = false;
    for piece in rows.iter_mut().flatten().rev() {
        let is_figures = is_score(piece);
        match piece {
            Piece::Word(word, _) => {
                let text = word.token.text;
                play_follows |=
                    text.contains(char::is_alphanumeric) && text.len() > 1 && !is_plain_word(text)
            }
            Piece::Claim(closing, claim) => {
                let is_final = !play_follows && matches!(closing, Closing::NamedFirstWins(_));
                if is_figures && is_running && !is_final || !is_figures && play_follows {
                    *piece = Piece::Comment(std::mem::take(&mut claim.text));
                }
            }
            _ => {}
        }
    }
}

fn sheet_rows(raw_rows: &[RawRow], record: &mut Record) -> Vec<Row> {
    let usual = usual_moves(raw_rows);
    let mut all: Vec<Vec<Piece>> = raw_rows
        .iter()
        .zip(1..)
        .map(|(row, next)| pieces(row, raw_rows.get(next), usual))
        .collect();
    demote_false_claims(&mut all);
    let (mut rows, mut prefixes): (Vec<Row>, Vec<String>) = (Vec::new(), Vec::new());
    let mut last_filled = 0;
    for (raw, pieces) in raw_rows.iter().zip(all) {
        rows.push(Row { number: raw.value(), resumes: raw.resumes(), words: Vec::new() });
        let current = rows.len() - 1;
        for piece in pieces {
            match (piece, rows[last_filled].words.last_mut()) {
                (Piece::Word(lexeme, in_move_slot), _) => {
                    let mut word = Word { in_move_slot, ..word_of(&lexeme.token, lexeme.line) };
                    if !(raw.resumes() && rows[current].words.is_empty() && word.is_placeholder()) {
                        word.notes.marks = std::mem::take(&mut prefixes);
                        rows[current].words.push(word);
                        last_filled = current;
                    }
                }
                (Piece::Prefix(mark), _) => prefixes.push(mark),
                (Piece::Suffix(mark), Some(word)) => word.notes.marks.push(mark),
                (Piece::Comment(comment), Some(word)) => word.notes.comments.push(comment),
                (Piece::Suffix(comment) | Piece::Comment(comment), None) => {
                    record.comments.push(comment)
                }
                (Piece::Claim(_, claim), _) => record.claims.push(claim),
            }
        }
    }
    rows
}

/// The rows as they stand, for a game that turns out to be unknown.
fn written_rows(rows: &[RawRow], line_of: &dyn Fn(usize) -> usize) -> Vec<WrittenRow> {
    let written = |row: &RawRow| WrittenRow {
        number: row.value(),
        text: row
            .lexemes
            .iter()
            .flat_map(|lexeme| lexeme.token.text.split_whitespace())
            .collect::<Vec<_>>()
            .join(" "),
        line: row.all().next().map(|first| line_of(first.token.start)),
        ..WrittenRow::default()
    };
    rows.iter().filter(|row| !row.lexemes.is_empty()).map(written).collect()
}

/// The draft of a run. `line_of` gives the raw file's line for an offset.
pub(super) fn draft(run: &Run, line_of: &dyn Fn(usize) -> usize) -> Draft {
    let tokens =
        || run.rows.iter().flat_map(RawRow::all).map(|lexeme| &lexeme.token).chain(&run.heads);
    let start = tokens().map(|token| token.start).chain(run.opening).min().unwrap_or(0);
    let span = start..tokens().map(Token::end).max().unwrap_or(start);
    let mut draft = Draft { record: Record::unknown(), span, ..Draft::default() };
    if draft.span.len() > MAX_RECORD_BYTES {
        draft.refusal = Some(crate::read::too_many_bytes());
    } else if run.is_too_long || run.rows.len() > 2 * MAX_TURNS {
        draft.refusal = Some(crate::read::too_many_turns());
    } else {
        for (name, value) in &run.tags {
            draft.record.tags.insert(name, value);
        }
        draft.named = draft.record.tags.get("Variant").map(str::to_owned);
        draft.record.rows = written_rows(&run.rows, line_of);
        let heads = run.heads.iter().map(|token| word_of(token, 0)).collect();
        draft.sheet =
            Sheet { heads, rows: sheet_rows(&run.rows, &mut draft.record), ..Sheet::default() };
    }
    draft
}
