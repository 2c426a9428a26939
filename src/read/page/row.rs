//! Whether one line is moves, or only looks a little like them.

use super::block::Tally;
use super::evidence::{EVIDENCE, Score};
use super::lexeme::{Kind, Lexeme};
use super::line::{Token, gap};
use super::vocabulary::{Class, cells_in};
use crate::games::core::{closing_at, is_declaration};

/// So many moves in a row are a game, and no part of a sentence.
pub(super) const LONG_RUN: usize = 8;

/// What the lines above lead one to expect.
#[derive(Clone, Copy)]
pub(super) struct Expectation<'a> {
    /// The number that opens the last numbered line.
    pub opening: u32,
    /// The last number of all.
    pub last: Option<u32>,
    /// Whether a number follows on from a row above.
    pub is_due: &'a dyn Fn(u32) -> bool,
    /// The last line of moves, if its columns may go on.
    pub above: &'a [Lexeme<'a>],
    /// Whether the line above is moves.
    pub is_open: bool,
    /// Whether it is running text, which may break anywhere.
    pub is_running: bool,
    /// Whether there is a record that closing words could end.
    pub may_close: bool,
    pub is_mid_sentence: bool,
}

/// Takes what stands before the moves off a line, and scores the rest as a row.
pub(super) fn score(lexemes: &mut Vec<Lexeme>, due: Expectation) -> Score {
    let bars = lexemes.iter().take_while(|lexeme| lexeme.kind == Kind::Bar).count();
    lexemes.drain(..bars);
    let is_json = |lexeme: &Lexeme| lexeme.is_word() && lexeme.token.text.contains("\":");
    if lexemes.is_empty() || lexemes.iter().any(is_json) {
        return Score::default();
    }
    let closes = is_closing(lexemes);
    if !closes {
        promote_numbers(lexemes, due);
        resume_in_column(lexemes, due);
    }
    lexemes.drain(..lead_length(lexemes, due));
    let (number, tally) = (lexemes[0].number(), Tally::of(lexemes));
    let is_unnumbered = number.is_none();
    let next = lexemes.iter().find_map(Lexeme::number);
    let is_in_turn = next.is_none_or(|next| {
        next <= 1 || (due.is_due)(next) || due.last.is_some_and(|last| next.abs_diff(last) <= 1)
    });
    let is_due =
        number.is_some_and(|number| (due.is_due)(number) || number <= 1 && tally.is_moves());
    let has_more = is_unnumbered
        || lexemes[1..].iter().any(|it| it.token.text.contains(char::is_alphanumeric));
    let is_clean = tally.prose == 0;
    let carries_on = tally.is_moves()
        || tally.first.is_none()
        || is_clean && (due.is_running || tally.terse > 1);
    let names_a_cell = lexemes.iter().any(|word| {
        word.is(Class::Move)
            && word.token.text.contains(|c: char| c.is_ascii_digit() || c == '-' && due.may_close)
    });
    let prose = lexemes.iter().filter(|word| word.is(Class::Prose)).count();
    let is_long = tally.moves >= LONG_RUN.max(3 * prose);
    let only_moves = names_a_cell && (prose == 0 && !due.is_mid_sentence || is_long);
    let terse = lexemes
        .iter()
        .filter(|it| it.is(Class::Terse) && !it.token.text.starts_with(char::is_uppercase));
    let is_lettered = matches!(lexemes[0].token.text.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b')']);
    EVIDENCE.row.score(&[
        ("numbered", !is_unnumbered),
        ("number-is-due", is_due && (tally.is_moves() || tally.prose <= 2)),
        ("opens-with-prose", tally.first == Some(Class::Prose)),
        ("carries-on", is_unnumbered && due.is_open && carries_on),
        ("only-moves", is_unnumbered && !due.is_open && only_moves),
        ("terse-words", is_unnumbered && is_clean && terse.count() >= 4),
        ("closing-words", closes && (due.is_open || due.may_close)),
        ("turn-in-words", is_turn_in_words(lexemes) && (due.is_open || !due.is_mid_sentence)),
        ("note-in-braces", tally.first.is_none() && lexemes[0].token.text.starts_with('{')),
        ("lettered-item", next.is_some() && is_lettered),
        ("page-number", lexemes[0].token.is_digits() && number > Some(1) && !is_due && !has_more),
        ("number-out-of-turn", is_unnumbered && !is_in_turn),
    ])
}

/// Makes a number of what opens a line in place of one: `12`, `(12)`, or the dots of `...Be7`.
fn promote_numbers(lexemes: &mut [Lexeme], due: Expectation) {
    let is_near = |value: &u32| {
        *value <= 1
            || [due.opening, due.last.unwrap_or(0)].iter().any(|it| value.abs_diff(*it) <= 9)
    };
    let bracketed = |lexeme: &Lexeme| {
        lexeme.token.text.strip_prefix(['(', '['])?.strip_suffix([')', ']'])?.parse::<u32>().ok()
    };
    let second = lexemes.iter().skip(1).find(|lexeme| lexeme.kind != Kind::Remark).copied();
    let first = &mut lexemes[0];
    if second.is_some_and(|second| second.number().is_some()) {
        // It labels a diagram's row, even if it is `00`.
        if first.token.is_digits() && !due.is_running {
            first.class = Class::Neutral;
        }
    } else if let Some(value) = first.bare_number().filter(is_near)
        && (first.token.is_digits() || second.is_some_and(|second| second.is(Class::Move)))
    {
        first.kind = Kind::Number { value, resumes: false };
    } else if let Some(value) = due.last.filter(|_| first.is_dots() && !due.is_open)
        && second.is_some_and(|second| second.is(Class::Move))
    {
        first.kind = Kind::Number { value, resumes: true };
    } else if let Some(mut value) =
        bracketed(first).filter(|it| *it == 1 && !due.is_running || (due.is_due)(*it))
        && lexemes.iter().all(|lexeme| lexeme.number().is_none())
    {
        for lexeme in lexemes {
            if bracketed(lexeme) == Some(value) {
                lexeme.kind = Kind::Number { value, resumes: false };
                value += 1;
            }
        }
    }
}

/// Marks a lone move as the second player's, if it repeats the last number and stands far right.
fn resume_in_column(lexemes: &mut [Lexeme], due: Expectation) {
    if let [first, word] = lexemes
        && let Kind::Number { value, resumes } = &mut first.kind
    {
        let is_far = gap(&first.token, &word.token) > 7 || first.token.x >= 20;
        *resumes |= is_far && Some(*value) == due.last && !due.is_open && word.is(Class::Move);
    }
}

fn is_label(lexeme: &Lexeme) -> bool {
    lexeme.token.text.ends_with(':')
}

/// Whether lexemes say who speaks, perhaps after a date and a time: `Ann Lee:`, `[10:02] <ann>`.
fn is_speaker(lead: &[Lexeme]) -> bool {
    let is_name =
        |lexeme: &&Lexeme| lexeme.is_word() && lexeme.token.text.contains(char::is_alphabetic);
    let names: Vec<&str> =
        lead.iter().filter(is_name).map(|name| name.token.text).take(4).collect();
    let is_phrase =
        names.len() > 3 || names.iter().skip(1).any(|name| name.starts_with(char::is_lowercase));
    !names.is_empty()
        && !is_phrase
        && lead.last().is_some_and(|last| {
            is_label(last) || last.token.text.starts_with('<') && last.token.text.ends_with('>')
        })
}

/// How many lexemes only lead into the moves: a speaker, a caption beside them, or words such as
/// `The game went` before a whole game.
fn lead_length(lexemes: &[Lexeme], due: Expectation) -> usize {
    let opens_rows = |lexeme: &Lexeme| {
        lexeme.number().is_some_and(|it| it <= 1 || (due.is_due)(it) || Some(it) == due.last)
    };
    let Some(at) = lexemes.iter().position(opens_rows) else {
        let at = lexemes.iter().position(|lexeme| lexeme.is(Class::Move)).unwrap_or(0);
        let (lead, rest) = lexemes.split_at(at);
        let moves = rest.iter().filter(|lexeme| lexeme.is(Class::Move)).count();
        let is_game = Tally::of(lead).prose > 0 && moves >= LONG_RUN.max(4 * Tally::of(rest).prose);
        // An initial, or a name before several moves, is left for the game to read.
        let is_turn = moves == rest.len()
            && moves == 1
            && !rest[0].token.text.contains(',')
            && lead.iter().any(|it| it.token.text.len() > 2);
        let is_lead = lexemes[0].number().is_none()
            && (is_game && is_label(&lead[at - 1]) || is_turn && is_speaker(lead));
        return if is_lead { at } else { 0 };
    };
    let (lead, rows) = lexemes.split_at(at);
    let Some(last) = lead.last().filter(|_| lexemes[0].number().is_none()) else { return 0 };
    let (before, rest) = (Tally::of(lead), Tally::of(rows));
    let is_speaker = is_speaker(lead) && rest.is_moves() && before.moves == 0;
    let is_in_column = due
        .above
        .iter()
        .any(|it| it.number().is_some() && it.token.end_x() == rows[0].token.end_x());
    let is_caption = gap(&last.token, &rows[0].token) >= 2
        && before.moves == 0
        && (is_in_column || !due.is_open)
        && !lead.iter().any(|it| {
            closing_at(&[it.token.text]).is_some()
                || due.is_running && !it.is_word() && it.kind != Kind::Bar
        })
        && rest.prose <= rest.moves;
    let names_players = lead.iter().any(|word| matches!(word.token.text, "-" | "vs" | "vs."));
    let introduces = !due.is_open
        && (before.prose > 0 || last.token.text.ends_with('='))
        && rows[0].number() == Some(1)
        && match rest.prose {
            _ if rows.get(1).is_some_and(|first| first.is_bold && !lead[0].is_bold)
                && !due.may_close =>
            {
                true
            }
            0 => {
                is_label(last)
                    || last.token.text.ends_with('=')
                    || rest.moves >= if names_players { 4 } else { LONG_RUN }
            }
            prose => rest.moves >= (LONG_RUN + 4 * usize::from(due.may_close)).max(4 * prose),
        };
    if is_speaker || is_caption || introduces { at } else { 0 }
}

/// Whether a line is only closing words: `Black resigns`, `1-0 (35-29)`.
pub(super) fn is_closing(lexemes: &[Lexeme]) -> bool {
    let words = lexemes.iter().filter(|lexeme| lexeme.is_word()).map(|word| word.token.text);
    let words: Vec<&str> = words.take(9).collect();
    let mut rest = &words[..];
    while let Some((_, used)) = closing_at(rest) {
        rest = &rest[used..];
    }
    !words.is_empty() && rest.is_empty() || matches!(lexemes, [star] if star.token.text == "*")
}

/// Whether a line is only a turn that names no cell: `B takes black.`, `pass`.
fn is_turn_in_words(lexemes: &[Lexeme]) -> bool {
    let words: Vec<&str> = lexemes.iter().take(4).map(|lexeme| lexeme.token.text).collect();
    words == ["pass"] || is_declaration(&words.join(" "))
}

/// Whether a line could head columns of moves: a few names, well apart.
pub(super) fn is_heads(tokens: &[Token], is_beside: bool) -> bool {
    let is_name = |token: &Token| !token.text.contains(|c: char| c.is_ascii_digit() || c == ':');
    let is_apart = tokens.len() > 1
        && tokens
            .windows(2)
            .all(|pair| gap(&pair[0], &pair[1]) >= 2 || pair.iter().any(|token| token.text == "|"));
    let names_opener = matches!(tokens, [name, last] if matches!(last.text, "first" | "starts") && name.text.len() > 1);
    let is_ruled = matches!(tokens, [only] if only.text.starts_with('='));
    tokens.len() <= 9
        && tokens.iter().all(is_name)
        && (is_apart || is_beside || names_opener || is_ruled)
}

/// Whether a line is a player's row of a crosstable: a name, then single results.
pub(super) fn is_crosstable(tokens: &[Token]) -> bool {
    let is_points = |token: &&Token| matches!(token.text, "0" | "1" | "½" | "1/2" | "0.5");
    let is_name =
        |token: &Token| token.text.len() > 1 && token.text.starts_with(char::is_uppercase);
    let Some(name) = tokens.iter().take(3).position(is_name) else { return false };
    let is_cell = |token: &Token| token.text == "." || cells_in(token.text) > 0;
    tokens[name..].iter().filter(is_points).count() >= 3 && !tokens.iter().any(is_cell)
}
