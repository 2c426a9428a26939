//! Finds the moves among the words of a stone game's rows, and has them cut into turns.

use super::dealer::deal;
use super::grammar::Written;
use crate::board::Names;
use crate::games::core::{Row, Sheet, TurnOrder, Word, cell_name, group_by_count, is_declaration};
use crate::games::stones::StoneGame;
use crate::games::stones::options::Play;
use crate::record::{Fault, Record, Turn, rule};

/// What servers write where a player chooses a colour. Stones alternate all the same.
const CHOICES: [&str; 4] = ["white", "black", "swap", "swap2"];

pub(super) fn split_turns(game: &StoneGame, sheet: &Sheet, record: &mut Record) -> Vec<Turn> {
    let has_commas = game.options.opening_stones > Some(1)
        && sheet
            .words()
            .take_while(|word| !word.text.contains("take"))
            .any(|word| word.text.ends_with(','));
    let is_counted = game.gaps_part_turns
        || game.options.play == Play::Drop && game.order.sequence.is_single() && !varies(game);
    let mut sheet = sheet.with_words(|words| tidy(game, words, is_counted, has_commas));
    if let Some(last) = sheet.rows.iter_mut().rev().find_map(|row| row.words.last_mut()) {
        last.in_move_slot &= record.claims.is_empty() || !names_a_side(&last.text);
    }
    let is_move = |word: &str| match game.parse_word(word.trim_end_matches(',')) {
        Some(Written::Blank) => !is_counted || game.has_passes() && word.starts_with("--"),
        Some(Written::Cell(..) | Written::Cells(_)) if game.gaps_part_turns => {
            !word.contains(['-', '+'])
        }
        other => other.is_some(),
    };
    // Where no count shows that a move is missing, a slip could pass for a remark.
    if game.may_stop_short() && !is_counted || varies(game) || game.options.play == Play::Tile {
        let is_stump = |word: &&Word| {
            !word.in_move_slot && !is_move(&word.text) && !is_choice(word) && is_short(&word.text)
        };
        let warning = |word: &Word| {
            let why =
                format!("`{}` is taken for a remark: if it is a move, write it whole", word.text);
            Fault::at(word.span.clone(), &word.text, rule::LONE_LETTER, why)
        };
        record.warnings.extend(sheet.words().filter(is_stump).take(1).map(warning));
    }
    let mut sheet = sheet.moves_only(record, is_move);
    sheet.rows.retain(|row| !row.words.is_empty());
    if game.names_colours()
        && game.options.surround
        && sheet.rows.first().is_some_and(|row| row.resumes && row.number == Some(1))
    {
        record.tags.insert("PL", "W");
    }
    let mut turns =
        if game.order.chicken { take_opening(&mut sheet.rows, has_commas) } else { Vec::new() };
    let order = TurnOrder { chicken: false, ..game.order.clone() };
    turns.extend(if is_counted {
        group_by_count(&sheet, &order, None)
    } else {
        deal(game, &sheet)
    });
    turns
}

fn is_choice(word: &Word) -> bool {
    CHOICES.iter().any(|choice| word.text.eq_ignore_ascii_case(choice))
}

/// Whether a word is a few letters, as a cell or `pass` is after a slip.
fn is_short(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
        && word.chars().all(char::is_alphanumeric)
        && (word.len() <= 3 || strsim::damerau_levenshtein(word, "pass") == 1)
}

/// Whether a word is how an author names the side that resigns: `OO`, `'x'`, `Red`.
fn names_a_side(word: &str) -> bool {
    let name = word.trim_matches(['\'', '"', '‘', '’']).to_ascii_lowercase();
    ["x", "xx", "xxx", "o", "oo", "ooo", "red", "blue"].contains(&&*name)
}

/// Whether a turn may have more words than the sequence says.
pub(super) fn varies(game: &StoneGame) -> bool {
    game.options.play == Play::Sesqui || game.options.catch_up || game.options.dagger
}

fn after_cell(text: &str) -> Option<&str> {
    cell_name(text).ok().map(|(rest, _)| rest)
}

/// The words of a row, cut apart where they are several moves and joined where they are one.
fn tidy(game: &StoneGame, words: &[Word], is_counted: bool, keeps_commas: bool) -> Vec<Word> {
    let runs_together = is_counted && !game.joins_cells() && game.options.opening_stones.is_none();
    let mut tidied: Vec<Word> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let written = game.parse_word(&word.text);
        match (&written, tidied.last_mut()) {
            (Some(Written::Tile(None, _)), Some(cell))
                if matches!(game.parse_word(&cell.text), Some(Written::Cell(..))) =>
            {
                *cell = Word::join(&[cell.clone(), word.clone()]);
                cell.in_move_slot = true;
            }
            // Set-up opens the turn that follows it.
            (_, Some(before))
                if matches!(
                    before.text.rsplit(' ').next().and_then(|it| game.parse_word(it)),
                    Some(Written::Setup(..))
                ) =>
            {
                *before =
                    Word { in_move_slot: true, ..Word::join(&[before.clone(), word.clone()]) };
            }
            (None, _) if is_choice(word) => {
                tidied.push(Word { in_move_slot: false, ..word.clone() });
            }
            (None, _)
                if is_reversed_cell(game, &word.text)
                    || !game.options.fixed_colours && is_stray_letter(words, at) =>
            {
                tidied.push(Word { in_move_slot: true, ..word.clone() });
            }
            (Some(Written::Cell(..) | Written::Setup(..)), _) if !game.gaps_part_turns => {
                tidied.push(word.clone())
            }
            _ if game.spec.names == Names::Pairs
                || keeps_commas
                || !is_counted && !word.text.ends_with(',') =>
            {
                tidied.push(word.clone())
            }
            _ if runs_together => {
                tidied
                    .extend(word.split(&[',']).iter().flat_map(|word| word.split_run(after_cell)));
            }
            _ => tidied.extend(word.split(&[','])),
        }
    }
    tidied
}

/// Whether a word is a cell with its number first: `4a`. But `3d` and `9p` may be a Go player's rank.
fn is_reversed_cell(game: &StoneGame, word: &str) -> bool {
    let letter = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_rank = game.options.fixed_colours && ["d", "k", "p"].contains(&letter);
    letter.len() < word.len() && !is_rank && letter.parse().is_ok_and(char::is_alphabetic)
}

/// Whether a word is what is left of a cell: a small letter among moves. `f` marks a forced move.
fn is_stray_letter(words: &[Word], at: usize) -> bool {
    matches!(words[at].text.as_bytes(), [b'a'..=b'e' | b'g'..=b'z'])
        && words
            .iter()
            .enumerate()
            .all(|(other, word)| other == at || word.in_move_slot || word.is_placeholder())
}

/// Takes the turns up to the declaration off the rows. They end at commas, or else at each word.
fn take_opening(rows: &mut [Row], has_commas: bool) -> Vec<Turn> {
    let mut turns = Vec::new();
    for row in rows {
        let declaration = row.words.iter().position(|word| is_declaration(&word.text));
        let words: Vec<Word> =
            row.words.drain(..declaration.map_or(row.words.len(), |at| at + 1)).collect();
        let together =
            |a: &Word, b: &Word| has_commas && !a.text.ends_with(',') && !is_declaration(&b.text);
        let bare = |word: &Word| Word {
            notes: word.notes.clone(),
            ..word.slice(0..word.text.trim_end_matches(',').len())
        };
        let turn = |words: &[Word]| Turn::from_words(&words.iter().map(bare).collect::<Vec<_>>());
        turns.extend(words.chunk_by(together).map(turn));
        if declaration.is_some() {
            break;
        }
    }
    turns
}
