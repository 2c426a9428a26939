//! The table that `normalize` writes. Its columns are known, so any record reads back from it.

use super::rows::{parts, rows};
use crate::games::core::Closing;
use crate::input::Page;
use crate::read::ReadError;
use crate::read::fields::{added, tag_line};
use crate::read::pgn::{CHESS, marker_of};

/// The first columns: the place and the verdict. Of these only `game` is read back.
const FINDINGS: [&str; 7] =
    ["path", "first_line", "record", "game", "status", "winner", "turn_count"];
const GAME: usize = 3;
/// The next columns, with their tags.
pub(crate) const TAG_COLUMNS: [(&str, &str); 11] = [
    ("event", "Event"),
    ("site", "Site"),
    ("date", "Date"),
    ("round", "Round"),
    ("white", "White"),
    ("black", "Black"),
    ("result", "Result"),
    ("white_elo", "WhiteElo"),
    ("black_elo", "BlackElo"),
    ("eco", "ECO"),
    ("fen", "FEN"),
];
/// What a spreadsheet takes for the start of a formula. Such a cell gets a `'` in front.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(crate) fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(FORMULA_SIGNS)
}

pub(crate) fn heads() -> impl Iterator<Item = &'static str> {
    FINDINGS.into_iter().chain(TAG_COLUMNS.map(|(head, _)| head)).chain(["other_tags", "moves"])
}

/// The game of a page that is one row, unless that is blank or a header.
pub(super) fn game(page: &Page, delimiter: u8) -> Result<Option<Page>, ReadError> {
    let text = &*page.text;
    let row = rows(text.as_bytes(), delimiter).find(|row| !row.is_blank(text.as_bytes()));
    let Some(row) = row.filter(|row| !row.values(text).iter().eq(heads())) else { return Ok(None) };
    let (values, due) = (row.values(text), heads().count());
    let ([.., others, _], [.., moves], true) = (&values[..], &row.cells[..], values.len() == due)
    else {
        let why = format!("this row has {} cells where the table has {due}", values.len());
        return Err(ReadError::at(page.place(row.start).line, why));
    };
    let game = Some(("Variant", &*values[GAME])).filter(|(_, id)| *id != CHESS);
    let tags = TAG_COLUMNS.iter().zip(&values[FINDINGS.len()..]).map(|((_, tag), value)| {
        (*tag, value.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(value))
    });
    // SGF's result has no form in PGN, and stands among the other tags too.
    let is_stated = |(tag, value): &(&str, &str)| {
        !value.is_empty() && (*tag != "Result" || !others.contains(tag_line("RE", value).trim()))
    };
    let tags: Vec<_> = tags.chain(game).filter(is_stated).collect();
    let result = tags.iter().find(|(tag, _)| *tag == "Result").map_or("*", |(_, value)| value);
    let is_score = matches!(Closing::parse(result), Some(Closing::Score(_)));
    let marker = marker_of(result).unwrap_or(if is_score { result } else { "*" });

    let mut head: String = tags.iter().map(|(tag, value)| tag_line(tag, value)).collect();
    head.push_str(others);
    if head.is_empty() {
        head = tag_line("Event", "?");
    }
    let mut all = vec![added(row.start, head + "\n\n")];
    all.extend(parts(text, moves));
    all.push(added(moves.end, format!("\n{marker}")));
    Ok(Some(page.excerpt(&all, false)))
}
