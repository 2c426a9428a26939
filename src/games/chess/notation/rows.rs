//! Splits numbered rows into turns.

use std::borrow::Cow;

use super::alphabets::fitting;
use super::letters::ALL;
use super::lexer::Lexer;
use super::words::{is_loose_mark, is_null_move, is_pass};
use super::{Grammar, Spelling, apart, comments, gaps, spaced};
use crate::games::chess::options::{Numbers, Order};
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Chess, Colour, State};
use crate::games::core::{Numbering, Row, Sheet, Word, is_declaration};
use crate::record::{Fault, Record, Turn};

/// The most warnings about move numbers that one record gets.
const MAX_WARNINGS: usize = 100;

pub(super) fn numbering(rules: &Chess) -> Numbering {
    if rules.options.notation.numbers == Numbers::Lengths || rules.options.order != Order::Alternate
    {
        Numbering::Own
    } else if rules.is_armed() {
        Numbering::Strict
    } else {
        Numbering::Rows
    }
}

/// The sheet with only moves and their loose marks as words.
fn tidy<'a>(
    grammar: impl Grammar,
    rules: &Chess,
    sheet: &'a Sheet,
    record: &mut Record,
) -> Cow<'a, Sheet> {
    let (mut tidied, options) = (Cow::Borrowed(sheet), &rules.options);
    let commas_join = commas_join(rules);
    if rules.order.chicken {
        let mut parted = sheet.split_at_commas().join_declarations();
        let declares = |row: &Row| row.words.iter().any(|word| is_declaration(&word.text));
        if let Some(last) = parted.rows.iter().position(declares).filter(|_| commas_join) {
            parted.rows.splice(last + 1.., sheet.join_declarations().rows.split_off(last + 1));
        }
        tidied = Cow::Owned(parted);
    } else if !commas_join && !sheet.is_pgn() && options.notation.numbers == Numbers::Pairs {
        tidied = Cow::Owned(sheet.split_at_commas());
    }
    if has_paired_series(rules, &tidied) {
        tidied = Cow::Owned(unpaired(&tidied));
    }
    if sheet.is_pgn() {
        return tidied;
    }
    let is_algebraic = !rules.is_armed() && !options.notation.routes;
    if is_algebraic {
        tidied = Cow::Owned(
            tidied.with_words(|words| words.iter().flat_map(|it| it.split(&[';'])).collect()),
        );
        tidied = Cow::Owned(apart::gather(rules, &tidied));
        spaced::mark_novelties(tidied.to_mut(), &mut record.warnings);
    }
    tidied = Cow::Owned(spaced::join_moves(&tidied, !is_algebraic));
    // A route may have no digit (`Tad`), and then only its alphabet distinguishes it from a remark.
    let mut spellings = Vec::new();
    if rules.has_series_strings() {
        let moves = sheet.words().filter(|word| word.in_move_slot).map(|word| &*word.text);
        spellings = fitting(grammar, rules, Spelling::ENGLISH, ALL, moves);
    }
    if spellings.first().is_none_or(|first| first.alphabet == 0) {
        spellings = vec![Spelling::ENGLISH];
    }
    let is_move = |word: &str| {
        spellings.iter().any(|spelling| grammar.parses(Lexer::new(rules, *spelling), word))
    };
    let in_notation = |word: &str| {
        let bare = word.trim_matches(',');
        (bare.is_empty() && commas_join)
            || bare.split(',').any(|part| is_pass(part) || is_move(part))
            || is_move(word)
            || is_loose_mark(word)
            || (rules.order.chicken && is_declaration(word))
    };
    if rules.has_series_strings() {
        // Before a remark, `a` is its article and no pawn's move.
        for word in tidied.to_mut().rows.iter_mut().flat_map(|row| &mut row.words) {
            if word.text == "a" && !word.notes.comments.is_empty() {
                word.text = format!("a {}", word.notes.comments.remove(0));
            }
        }
    }
    let mut sheet = tidied.without_prose(in_notation, &mut record.comments);
    blank_placeholders(&mut sheet, opening_state(rules, record).mover);
    Cow::Owned(sheet.without_prose(|word| !word.is_empty(), &mut record.comments))
}

/// Whether White's series and Black's share a number, with a comma between them: `1. e4, e5 f6`.
fn has_paired_series(rules: &Chess, sheet: &Sheet) -> bool {
    let commas = |row: &Row| row.words.iter().filter(|word| word.text.ends_with(',')).count();
    let first = sheet.rows.first().map_or(&[][..], |row| &row.words);
    rules.options.notation.numbers == Numbers::Lengths
        && matches!(first, [first, _, ..] if first.text.ends_with(','))
        && rules.listed_length(&rules.empty_state(), 0) == 1
        && sheet.rows.iter().zip(1..).all(|(row, due)| row.number == Some(due) && commas(row) <= 1)
}

/// Such a sheet with a row for each series.
fn unpaired(sheet: &Sheet) -> Sheet {
    let series =
        sheet.rows.iter().flat_map(|row| row.words.split_inclusive(|it| it.text.ends_with(',')));
    let bare = |word: &Word| word.slice(0..word.text.trim_end_matches(',').len());
    let row = |(words, number): (&[Word], u32)| {
        let words = words.iter().map(bare).filter(|word| !word.text.is_empty()).collect();
        Row { number: Some(number), resumes: false, words }
    };
    Sheet { rows: series.zip(1..).map(row).collect(), ..sheet.with_words(|_| Vec::new()) }
}

/// Empties each `--` that is no null move: at the end, and in White's place when Black starts.
fn blank_placeholders(sheet: &mut Sheet, first: Colour) {
    let all = sheet.rows.iter_mut().flat_map(|row| &mut row.words);
    all.rev().take_while(|word| is_null_move(&word.text)).for_each(|word| word.text.clear());
    let first_word = sheet.rows.iter_mut().flat_map(|row| &mut row.words).next();
    if let Some(word) = first_word.filter(|word| first == Colour::Black && is_null_move(&word.text))
    {
        word.text.clear();
    }
}

/// Takes out a FEN that the rule file knows to be some source's mistake.
fn drop_ignored_fen(rules: &Chess, sheet: &Sheet, record: &mut Record) {
    let ignored = rules.options.notation.ignored_fen.as_deref();
    if ignored.is_some() && record.tags.get("FEN") == ignored {
        record.tags.remove("FEN");
        record.tags.remove("SetUp");
        let why = "the FEN tag is not this game's set-up but a known mistake, so it is ignored";
        let start = sheet.words().next().map_or(0, |word| word.span.start);
        record.warnings.push(Fault::at(start..start, "", rule::IGNORED_FEN, why));
    }
}

/// An empty board with the side to move and the move number of the record's start.
pub(super) fn opening_state(rules: &Chess, record: &Record) -> State {
    let mut state = rules.empty_state();
    // A wrong FEN is reported when the game starts.
    _ = record.tags.get("FEN").map(|fen| rules.read_move_number(&mut state, fen));
    state
}

/// A word, with its row if it is the first there.
pub(super) type Placed<'a> = (&'a Word, Option<&'a Row>);

pub(in crate::games::chess) fn split_turns(
    grammar: impl Grammar,
    rules: &Chess,
    sheet: &Sheet,
    record: &mut Record,
) {
    drop_ignored_fen(rules, sheet, record);
    let (sheet, start) = (tidy(grammar, rules, sheet, record), opening_state(rules, record));
    if has_plain_rows(rules) && !sheet.words().any(|word| is_loose_mark(&word.text)) {
        record.turns = Vec::with_capacity(sheet.rows.iter().map(|row| row.words.len()).sum());
        for row in &sheet.rows {
            record.turns.extend(row.words.iter().map(|word| Turn::from_words([word])));
        }
        return;
    }
    let words: Vec<Placed> = sheet.rows.iter().flat_map(placed).collect();
    let moves: Vec<&[Placed]> = words.chunk_by(|_, (next, _)| is_loose_mark(&next.text)).collect();
    let opening = match rules.order.chicken {
        true => moves
            .iter()
            .position(|words| is_declaration(&words[0].0.text))
            .map_or(moves.len(), |at| at + 1),
        false => 0,
    };
    let mut lengths = vec![1; opening];
    lengths.extend(match (rules.options.order, rules.options.notation.numbers) {
        _ if rules.splits_at_gaps() => {
            gaps::turn_lengths(rules, &start, &moves[opening..], sheet.is_pgn())
        }
        (Order::Alternate, Numbers::Pairs) => share_rows(rules, &start, &moves[opening..]),
        (Order::Alternate, _) => by_rows(&moves[opening..]),
        _ => by_count(rules, &start, moves.len()),
    });
    let (mut moves_left, mut words_left) = (moves.iter(), &words[..]);
    let take = |length: usize| {
        let count: usize = moves_left.by_ref().take(length).map(|words| words.len()).sum();
        words_left.split_off(..count).unwrap_or_default()
    };
    let turns: Vec<&[Placed]> = lengths.into_iter().map(take).collect();
    if numbering(rules) == Numbering::Own {
        let mut slips = misnumbered(rules, &start, &turns, opening);
        slips.truncate(MAX_WARNINGS);
        record.warnings.append(&mut slips);
    }
    if rules.has_chance() {
        let owned = |turn: &&[Placed]| turn.iter().map(|(word, _)| (*word).clone()).collect();
        (record.turns, record.epilogue) =
            comments::with_commands(rules, turns.iter().map(owned).collect(), &mut record.comments);
    } else {
        let turn = |words: &&[Placed]| Turn::from_words(words.iter().map(|(word, _)| *word));
        record.turns = turns.iter().map(turn).collect();
    }
    if rules.has_chance() || commas_join(rules) {
        let is_series = rules.options.notation.numbers == Numbers::Lengths;
        let due = |turn: usize| Some(rules.listed_length(&start, turn.checked_sub(opening)?));
        comments::recut_variations(rules, &mut record.turns, |turn| {
            due(turn).filter(|_| is_series)
        });
    }
}

/// Whether each word is a turn, and the numbers count pairs of them.
fn has_plain_rows(rules: &Chess) -> bool {
    rules.options.notation.numbers == Numbers::Pairs
        && rules.options.order == Order::Alternate
        && rules.order.sequence.is_single()
        && !rules.order.chicken
        && !rules.has_chance()
}

/// Whether a comma joins two moves of a turn, and does not separate two turns.
fn commas_join(rules: &Chess) -> bool {
    rules.options.dice.is_some()
        || (rules.options.order == Order::Alternate && !rules.order.sequence.is_single())
}

fn placed(row: &Row) -> impl Iterator<Item = Placed<'_>> {
    row.words.iter().enumerate().map(move |(at, word)| (word, (at == 0).then_some(row)))
}

/// The moves in each turn, where a turn is a row; without numbers, a line.
fn by_rows(moves: &[&[Placed]]) -> Vec<usize> {
    let is_numbered = moves.iter().any(|words| words[0].1.is_some_and(|row| row.number.is_some()));
    let goes_on = |a: &&[Placed], b: &&[Placed]| {
        if is_numbered { b[0].1.is_none() } else { a[0].0.line == b[0].0.line }
    };
    moves.chunk_by(goes_on).map(<[_]>::len).collect()
}

/// The same, where the colours' moves are written in the order played and only counting tells.
fn by_count(rules: &Chess, start: &State, mut left: usize) -> Vec<usize> {
    let (mut lengths, mut state) = (Vec::new(), start.clone());
    while left > 0 {
        let (colour, mut length) = (state.mover, 0);
        while rules.options.order == Order::Prime && state.mover == colour {
            rules.hand_over(&mut state);
            length += 1;
        }
        let length = length.max(rules.listed_length(start, lengths.len())).min(left);
        lengths.push(length);
        left -= length;
    }
    lengths
}

pub(super) fn joined_by_comma(a: &&[Placed], b: &&[Placed]) -> bool {
    a.last().is_some_and(|(word, _)| word.text.ends_with(',')) || b[0].0.text.starts_with(',')
}

/// The same, where White's turn and Black's share a row. Commas join the moves of a turn. With no
/// commas, a turn is a row if most rows look so, and otherwise as many words as are due.
fn share_rows(rules: &Chess, start: &State, moves: &[&[Placed]]) -> Vec<usize> {
    let last_text =
        |words: &[Placed<'_>]| words.last().map_or(String::new(), |(word, _)| word.text.clone());
    if rules.order.sequence.is_single() && rules.options.dice.is_none() {
        return vec![1; moves.len()];
    }
    if rules.options.dice.is_some()
        || moves.iter().copied().flatten().any(|(word, _)| word.text.contains(','))
    {
        return moves.chunk_by(joined_by_comma).map(<[_]>::len).collect();
    }
    let (rows, due) = (by_rows(moves), |turn| rules.listed_length(start, turn));
    let fitting = |fits: &dyn Fn(usize) -> usize| {
        (0..rows.len()).filter(|row| rows[*row] == fits(*row)).count()
    };
    if rows.len() > 1 && fitting(&due) > fitting(&|row| due(2 * row) + due(2 * row + 1)) {
        return rows;
    }
    let (mut lengths, mut is_open) = (Vec::new(), false);
    for words in moves {
        if !is_open || words[0].1.is_some_and(|row| row.number.is_some()) {
            lengths.push(0);
        }
        let turn = lengths.len() - 1;
        lengths[turn] += 1;
        let checks = rules.check_ends_turn() && last_text(words).contains(['+', '#']);
        is_open = lengths[turn] < due(turn) && !checks;
    }
    lengths
}

/// Warnings for numbers that the reader cannot judge, as they do not count rows.
fn misnumbered(rules: &Chess, start: &State, turns: &[&[Placed]], opening: usize) -> Vec<Fault> {
    let (mut state, mut slips) = (start.clone(), Vec::new());
    for (index, turn) in turns.iter().enumerate().skip(opening) {
        for (word, row) in turn.iter().filter(|(word, _)| !is_loose_mark(&word.text)) {
            let length = rules.listed_length(start, index - opening);
            let why = match row.and_then(|row| row.number) {
                Some(number) if rules.options.order != Order::Alternate => (number != state.number)
                    .then(|| format!("this is move {}, but it is numbered {number}", state.number)),
                Some(number) if ![length, index + 1].contains(&(number as usize)) => Some(format!(
                    "turn {} is a series of {length}, but it is numbered {number}",
                    index + 1
                )),
                _ => None,
            };
            let slip = |why| Fault {
                turn: index + 1,
                ..Fault::at(word.span.clone(), &word.text, rule::MOVE_NUMBER, why)
            };
            slips.extend(why.map(slip));
            rules.hand_over(&mut state);
        }
    }
    slips
}
