//! Go diagrams as Sensei's Library writes them: each line begins with `$$`.

use crate::board::Cell;
use crate::games::core::{Rules, STONES};
use crate::games::stones::StoneGame;
use crate::games::stones::parts::surround;
use crate::record::Position;

/// The first line: `$$Wcm41 A title`.
struct Head {
    /// The colour that plays move 1.
    colour: usize,
    /// Its number in the game.
    first_move: Option<usize>,
}

pub(super) fn is_dollars(lines: &[String]) -> bool {
    lines.first().is_some_and(|line| line.trim_start().starts_with("$$"))
}

fn inside(line: &str) -> &str {
    line.trim_start().trim_start_matches('$')
}

fn head(lines: &[String]) -> Head {
    let keys = inside(&lines[0]).split(' ').next().unwrap_or_default();
    let first_move = keys.split_once('m').and_then(|(_, number)| number.parse::<u16>().ok());
    Head { colour: usize::from(keys.starts_with('W')), first_move: first_move.map(usize::from) }
}

/// The lines of the board, without spaces, links and arrows. A first line with no keys and no
/// title is one of them.
fn body(lines: &[String]) -> Vec<String> {
    let first = inside(&lines[0]);
    let is_drawn = first.contains("---") || first.trim().starts_with('|') || first.contains(". .");
    let packed = lines[usize::from(!is_drawn)..]
        .iter()
        .map(|line| inside(line).replace(char::is_whitespace, ""));
    packed.filter(|line| !line.is_empty() && !line.starts_with(['[', '{'])).collect()
}

fn move_number(glyph: char) -> Option<usize> {
    glyph.to_digit(10).map(|digit| if digit == 0 { 10 } else { digit as usize })
}

/// The turn of the highest move, if the moves are numbered from the game's start.
pub(super) fn turn_shown(lines: &[String]) -> Option<usize> {
    let highest = body(lines).concat().chars().filter_map(move_number).max()?;
    Some(head(lines).first_move? + highest - 1)
}

/// The side of a square board that is drawn whole, with its four edges.
pub(super) fn size(lines: &[String]) -> Option<usize> {
    let body = body(lines);
    let [_, rows @ .., _] = &body[..] else { return None };
    let is_whole = |row: &String| {
        row.starts_with('|') && row.ends_with('|') && row.chars().count() == rows.len() + 2
    };
    (!rows.is_empty() && rows.iter().all(is_whole)).then_some(rows.len())
}

/// The glyph on each cell that is shown. Two edges that meet place the drawing on the board.
fn glyphs(game: &StoneGame, lines: &[String]) -> Result<Vec<(Cell, char)>, String> {
    let (board, body) = (game.board(), body(lines));
    let is_edge = |line: &String| line.chars().all(|c| matches!(c, '-' | '+' | '|'));
    let is_side = |c: char| matches!(c, '|' | '+' | '-');
    let rows: Vec<&String> = body.iter().filter(|line| !is_edge(line)).collect();
    let cells: Vec<Vec<char>> =
        rows.iter().map(|row| row.trim_matches(is_side).chars().collect()).collect();
    let (width, height) = (cells.first().map_or(0, Vec::len), cells.len());
    if let Some(at) = cells.iter().position(|row| row.len() != width) {
        return Err(format!(
            "its row {} from the top has {} cells, not {width}",
            at + 1,
            cells[at].len()
        ));
    }
    let place = |edges: [bool; 2], drawn: usize, whole: i32, what: &str| match (
        edges,
        whole - drawn as i32,
    ) {
        ([false, false], _) => {
            Err("it shows no corner, so nothing says where on the board it is".to_owned())
        }
        ([true, true], 1..) | (_, ..=-1) => {
            Err(format!("it has {drawn} {what}, and the board has {whole}"))
        }
        ([true, _], _) => Ok(0),
        (_, rest) => Ok(rest),
    };
    let sides = [
        rows.iter().any(|row| row.starts_with(is_side)),
        rows.iter().any(|row| row.ends_with(is_side)),
    ];
    let left = place(sides, width, board.width(), "columns")?;
    let top = place(
        [body.first(), body.last()].map(|line| line.is_some_and(is_edge)),
        height,
        board.height(),
        "rows",
    )?;
    let mut shown = Vec::new();
    for (row, drawn) in cells.into_iter().zip(top..) {
        let on_cell = |(glyph, x)| Some((board.cell(x, board.drawn_y(drawn))?, glyph));
        shown.extend(row.into_iter().zip(left..).filter_map(on_cell));
    }
    Ok(shown)
}

pub(super) fn read(game: &StoneGame, lines: &[String]) -> Result<Position, String> {
    let (shown, mut state, mut moves) = (glyphs(game, lines)?, game.first_state(), Vec::new());
    let name = |cell: Cell| game.board().name(cell);
    for &(cell, glyph) in &shown {
        match (glyph, move_number(glyph)) {
            (_, Some(number)) => moves.push((number, cell)),
            ('X' | 'B' | '#' | 'Y' | 'Z', _) => state.set(cell, Some(STONES[0])),
            ('O' | 'W' | '@' | 'Q' | 'P', _) => state.set(cell, Some(STONES[1])),
            ('.' | ',' | 'C' | 'S' | 'T' | 'M' | 'a'..='z', _) => {}
            _ => return Err(format!("`{glyph}` on {} is no piece of this game", name(cell))),
        }
    }
    moves.sort_unstable();
    for (number, cell) in moves {
        state.colour = (head(lines).colour + number - 1) % 2;
        state.set(cell, Some(state.own()));
        // A drawing is no record, so a stone with no liberty just stays.
        _ = surround::capture(&game.grid, &mut state, cell, &|_| true);
    }
    let window = (shown.len() < game.cell_count)
        .then(|| shown.iter().map(|(cell, _)| name(*cell)).collect());
    Ok(Position { window, ..game.position(&state) })
}
