//! Parts of a move that a page sets apart from it: `h8 N`, `Nxc2+ (c8=Q)`, `Bxg2 --`.

use super::Spelling;
use super::dialects::pushed_pawn;
use super::lexer::Lexer;
use crate::games::chess::rules::Chess;
use crate::games::core::{Sheet, Word};

/// Whether a word only counts the pieces that a field pulls and pushes.
fn counts_shifts(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| matches!(c, '+' | '-'))
}

/// Whether a word is a pawn's move to the first or last rank, and names no new piece.
fn lacks_promotion(rules: &Chess, word: &str) -> bool {
    let rank = &word[word.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let is_edge = rank.parse().is_ok_and(|rank: i32| rank == 1 || rank == rules.board.height());
    let files = word[..word.len() - rank.len()].replace(['x', ':'], "");
    is_edge
        && rules.has_promotion()
        && (1..=2).contains(&files.len())
        && files.bytes().all(|file| matches!(file, b'a'..=b'h'))
}

/// The sheet with each such part in the move that it belongs to.
pub(super) fn gather(rules: &Chess, sheet: &Sheet) -> Sheet {
    let (lexer, has_field) = (Lexer::new(rules, Spelling::ENGLISH), rules.options.field.is_some());
    sheet.with_words(|words| {
        let mut gathered: Vec<Word> = Vec::new();
        for word in words {
            let is_promotion = matches!(lexer.piece(&word.text), Ok(("", _)));
            match gathered.last_mut() {
                Some(before) if has_field && counts_shifts(&word.text) => {
                    before.notes.append(word.notes.clone());
                }
                Some(before) if is_promotion && lacks_promotion(rules, &before.text) => {
                    before.text.extend(["=", &word.text]);
                    before.span.end = word.span.end;
                    before.notes.append(word.notes.clone());
                }
                _ => gathered.push(word.clone()),
            }
        }
        for word in gathered.iter_mut().filter(|_| has_field) {
            let bracketed = word.notes.comments.first().map(|comment| format!("({comment})"));
            if let Some(note) = bracketed.filter(|it| matches!(pushed_pawn(lexer, it), Ok(("", _))))
            {
                word.text.push_str(&note);
                word.notes.comments.remove(0);
            }
        }
        gathered
    })
}
