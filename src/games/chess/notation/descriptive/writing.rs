//! Writes a move in descriptive notation, as briefly as leaves no other reading.

use super::fit::fits;
use super::grammar::phrase;
use crate::board::Cell;
use crate::games::chess::rules::{Chess, Move, Special, State, Threat, Wing};

const FILES: [&str; 8] = ["QR", "QKt", "QB", "Q", "K", "KB", "KKt", "KR"];

fn name(letter: char) -> String {
    if letter == 'N' { "Kt".to_owned() } else { letter.to_string() }
}

/// A cell's file and its rank from the mover's side, without its wing and with it.
fn cell_names(rules: &Chess, state: &State, cell: Cell) -> [(&'static str, i32); 2] {
    let file = FILES[rules.board.xy(cell).0 as usize];
    let short = if file.len() > 1 { &file[1..] } else { file };
    [short, file].map(|file| (file, rules.own_rank(state.mover, cell)))
}

/// The ways to call the man on a cell, the vaguest first.
fn man_names(rules: &Chess, state: &State, cell: Cell) -> Vec<String> {
    let letter = state.at(cell).map_or('P', |piece| rules.army.of(piece).letter);
    let (man, cells) = (name(letter), cell_names(rules, state, cell));
    let fronts = match letter {
        'P' => cells.map(|(file, _)| file).to_vec(),
        'R' | 'N' | 'B' => vec!["K", "Q"],
        _ => Vec::new(),
    };
    let by_cell = cells.map(|(file, rank)| format!("{man}({file}{rank})"));
    let by_file = fronts.iter().map(|front| format!("{front}{man}"));
    [man.clone()].into_iter().chain(by_file).chain(by_cell).collect()
}

pub(super) fn word(
    rules: &Chess,
    before: &State,
    mv: &Move,
    after: &State,
    is_algebraic: bool,
) -> String {
    let mark = match rules.threat(after, before.mover.other()) {
        Threat::Check | Threat::DoubleCheck if is_algebraic => "+",
        Threat::Check | Threat::DoubleCheck => "ch",
        Threat::Mate => " mate",
        Threat::None | Threat::End => "",
    };
    let ends: Vec<String> = match mv.special {
        Special::Castle(Wing::Short) => return format!("O-O {}", mark.trim()).trim().to_owned(),
        Special::Castle(Wing::Long) => return format!("O-O-O {}", mark.trim()).trim().to_owned(),
        _ if is_algebraic => {
            let joint = if mv.victim(before).is_some() { "x" } else { "-" };
            vec![format!("{joint}{}", rules.board.name(mv.to))]
        }
        _ if mv.victim(before).is_some() => {
            man_names(rules, before, mv.target()).iter().map(|it| format!("x{it}")).collect()
        }
        _ => cell_names(rules, before, mv.to).map(|(file, rank)| format!("-{file}{rank}")).into(),
    };
    let new = mv.becomes.map(|kind| format!("({})", name(rules.army.piece_type(kind).letter)));
    let passing = if mv.is_en_passant() { " e.p." } else { "" };
    let tail = [&new.unwrap_or_default(), passing, mark].concat().replace(".ch", ". ch");
    let mut men = man_names(rules, before, mv.start());
    if is_algebraic {
        men = vec![men[0].clone(), men[0].clone() + &rules.board.name(mv.start())];
    }
    let mut texts: Vec<String> =
        men.iter().flat_map(|man| ends.iter().map(|end| [man, end, &*tail].concat())).collect();
    let fullest = texts[texts.len() - 1].clone();
    texts.sort_by_key(|text| text.replace("Kt", "N").len());
    // A mark alone does not count as telling two moves apart: a reader may overlook it.
    let is_plain = |text: &String| {
        let found = phrase(text).map(|(_, it)| fits(rules, before, &it)).unwrap_or_default();
        let mut meant = found.iter().filter(|fit| !fit.is_of_other_wing);
        meant.next().is_some_and(|fit| fit.mv == *mv && fit.doubt == 0) && meant.next().is_none()
    };
    texts.into_iter().find(is_plain).unwrap_or(fullest)
}
