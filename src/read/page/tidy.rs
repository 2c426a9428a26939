//! Turns gathered rows into a draft: marks and remarks go to their moves, closing words apart.

use super::block::RawRow;
use super::lexeme::{Kind, Lexeme};
use super::line::{Token, gap};
use super::notes;
use super::run::Run;
use super::vocabulary::{Class, Vocabulary};
use crate::games::core::{Closing, Row, Sheet, WIDE_GAP, Word, closing_at};
use crate::read::draft::{Draft, Paragraph};
use crate::read::passed_limit;
use crate::record::{Claim, MAX_TURNS, Record, Span, WrittenRow};

/// A column of this many `n-m` is a running score.
const RUNNING_SCORE: usize = 3;

enum Piece<'a> {
    Word(Lexeme<'a>),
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

/// A move without what its notation has no place for: the stop that ends a sentence, and a mark
/// or footnote, which is returned apart.
fn undecorated<'a>(
    word: Token<'a>,
    opens_note: bool,
    vocabulary: &Vocabulary,
) -> (Token<'a>, Option<&'a str>) {
    let is_whole = |text: &str| vocabulary.game.as_ref().is_some_and(|game| game.parses(text));
    let quoted =
        word.text.trim_end_matches(['.', ',']).strip_suffix(['"', '”', '»']).unwrap_or(word.text);
    let text = match quoted.strip_suffix(['.', ';', ':']) {
        Some(rest) if !rest.ends_with(['.', ';', ':']) && !is_whole(quoted) => {
            // Games of shots mark their captures with a colon or a semicolon, and some label moves so.
            let is_stop = quoted.ends_with('.')
                || opens_note
                || quoted.ends_with(';') && vocabulary.game.is_some();
            if is_stop { rest } else { quoted }
        }
        _ => quoted,
    };
    let is_label = |label: &str| {
        label.parse::<u16>().is_ok() || label.len() <= 2 && label.chars().all(char::is_uppercase)
    };
    let footnote = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let stem = match footnote.filter(|(_, label)| is_label(label)) {
        Some((stem, _)) if !stem.is_empty() && !is_whole(text) => stem,
        _ => Some(text.trim_end_matches(['+', '!', '?', '*', '#']))
            .filter(|stem| *stem != text && !is_whole(text) && is_whole(stem))
            .unwrap_or(text),
    };
    (word.split_at(stem.len()).0, Some(&text[stem.len()..]).filter(|mark| !mark.is_empty()))
}

fn pieces<'a>(row: &RawRow<'a>, vocabulary: &Vocabulary) -> Vec<Piece<'a>> {
    let (mut pieces, mut claimed_until) = (Vec::new(), 0);
    for (index, lexeme) in row.lexemes.iter().enumerate() {
        let (text, span) = (lexeme.token.text, lexeme.token.start..lexeme.token.end());
        let words = || {
            row.lexemes[index..]
                .iter()
                .take(4)
                .take_while(|it| it.is_word() || it.kind == Kind::Note)
        };
        let closing = || {
            let texts: Vec<&str> = words().map(|word| word.token.text).collect();
            let (closing, used) = closing_at(&texts)?;
            // In `N resigns` the letter is a step, and no player.
            (used != 2 || text.len() > 1 || !vocabulary.parses(text)).then_some(())?;
            let last = &row.lexemes[index + used - 1].token;
            // `wins a pawn` is a remark, and `resigns in despair` a claim.
            let runs_on = words().nth(used).is_some_and(|next| {
                next.token.text.starts_with(char::is_lowercase) && gap(last, &next.token) < WIDE_GAP
            });
            let is_meant = !(runs_on && matches!(closing, Closing::Wins(_) | Closing::Draw));
            is_meant
                .then(|| (closing, used, claim(texts[..used].join(" "), span.start..last.end())))
        };
        match lexeme.kind {
            _ if index < claimed_until => {}
            Kind::Prefix => pieces.push(Piece::Prefix(text.to_owned())),
            Kind::Suffix => pieces.push(Piece::Suffix(text.to_owned())),
            Kind::Remark => {
                let remark = lexeme.remark();
                pieces.push(
                    match Closing::parse(&remark)
                        .filter(|_| remark != text && !remark.contains(':'))
                    {
                        Some(closing) => Piece::Claim(closing, claim(remark, span)),
                        None => Piece::Comment(remark),
                    },
                );
            }
            Kind::Bar | Kind::Number { .. } => {}
            Kind::Note => match pieces.last_mut() {
                Some(Piece::Comment(comment)) if row.lexemes[index - 1].kind == Kind::Note => {
                    comment.extend([" ", text])
                }
                _ => pieces.push(Piece::Comment(text.to_owned())),
            },
            Kind::Word => {
                if let Some((closing, used, claim)) = closing() {
                    claimed_until = index + used;
                    pieces.push(Piece::Claim(closing, claim));
                } else if lexeme.class == Class::Move {
                    let opens_note =
                        row.lexemes.get(index + 1).is_some_and(|next| next.kind == Kind::Note);
                    let (token, mark) = undecorated(lexeme.token, opens_note, vocabulary);
                    pieces.push(Piece::Word(Lexeme { token, ..*lexeme }));
                    pieces.extend(mark.map(|mark| Piece::Suffix(mark.to_owned())));
                } else {
                    pieces.push(Piece::Word(*lexeme));
                }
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
            Piece::Word(word) => play_follows |= matches!(word.class, Class::Move | Class::Terse),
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

fn sheet_rows(raw_rows: &[RawRow], vocabulary: &Vocabulary, record: &mut Record) -> Vec<Row> {
    let mut all: Vec<Vec<Piece>> = raw_rows.iter().map(|row| pieces(row, vocabulary)).collect();
    demote_false_claims(&mut all);
    let (mut rows, mut prefixes): (Vec<Row>, Vec<String>) = (Vec::new(), Vec::new());
    let mut last_filled = 0;
    for (raw, pieces) in raw_rows.iter().zip(all) {
        rows.push(Row { number: raw.value(), resumes: raw.resumes(), words: Vec::new() });
        let current = rows.len() - 1;
        for piece in pieces {
            match (piece, rows[last_filled].words.last_mut()) {
                (Piece::Word(lexeme), _) => {
                    let in_move_slot = lexeme.class == Class::Move;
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

/// The rows as they stand, for a game that turns out to be unknown. Notes in plain words are put
/// in braces.
fn written_rows(rows: &[RawRow], line_of: &dyn Fn(usize) -> usize) -> Vec<WrittenRow> {
    let is_note = |lexeme: &Lexeme| lexeme.kind == Kind::Note;
    let text_of = |lexemes: &[Lexeme]| {
        let words: Vec<_> =
            lexemes.iter().flat_map(|it| it.token.text.split_whitespace()).collect();
        if is_note(&lexemes[0]) {
            format!("{{{}}}", words.join(" ").replace(['{', '}'], ""))
        } else {
            words.join(" ")
        }
    };
    let written = |row: &RawRow| WrittenRow {
        number: row.value(),
        text: row
            .lexemes
            .chunk_by(|a, b| is_note(a) == is_note(b))
            .map(text_of)
            .collect::<Vec<_>>()
            .join(" "),
        line: row.all().next().map(|first| line_of(first.token.start)),
        ..WrittenRow::default()
    };
    rows.iter().filter(|row| !row.lexemes.is_empty()).map(written).collect()
}

/// The paragraphs that some row stands below.
fn paragraphs(prose: &[Span], rows: &[RawRow]) -> Vec<Paragraph> {
    let filled = rows.iter().filter(|row| !row.lexemes.is_empty());
    let placed = filled.enumerate().flat_map(|(index, row)| {
        row.lexemes.iter().enumerate().map(move |(at, it)| (index + usize::from(at > 0), it))
    });
    let mut later = placed.peekable();
    let paragraph = |span: &Span| {
        while later.next_if(|(_, lexeme)| lexeme.token.start < span.start).is_some() {}
        let (rows_above, next) = *later.peek()?;
        Some(Paragraph { span: span.clone(), rows_above, leads_to_note: next.kind == Kind::Note })
    };
    prose.iter().map_while(paragraph).collect()
}

/// The draft of a run. `line_of` gives the raw file's line for an offset.
pub(super) fn draft(
    run: &mut Run,
    vocabulary: &Vocabulary,
    line_of: &dyn Fn(usize) -> usize,
) -> Draft {
    let tokens =
        || run.rows().iter().flat_map(RawRow::all).map(|lexeme| &lexeme.token).chain(&run.heads);
    let start = tokens().map(|token| token.start).chain(run.preamble.start).min().unwrap_or(0);
    let span = start..tokens().map(Token::end).max().unwrap_or(start);
    let refusal = passed_limit(&span, run.is_too_long || run.rows().len() > 2 * MAX_TURNS);
    let mut draft = Draft { record: Record::unknown(), span, refusal, ..Draft::default() };
    if draft.refusal.is_none() {
        for (name, value) in &run.preamble.tags {
            draft.record.tags.insert(name, value);
        }
        draft.named = draft.record.tags.get("Variant").map(str::to_owned);
        notes::separate(&mut run.line.rows, vocabulary);
        draft.record.rows = written_rows(run.rows(), line_of);
        draft.caption = std::mem::take(&mut run.preamble.caption).into_tags();
        draft.prose = paragraphs(&run.prose, run.rows());
        let heads = run.heads.iter().map(|token| word_of(token, 0)).collect();
        draft.sheet = Sheet {
            heads,
            rows: sheet_rows(run.rows(), vocabulary, &mut draft.record),
            ..Sheet::default()
        };
    }
    draft
}
