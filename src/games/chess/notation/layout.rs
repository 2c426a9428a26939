//! Lays turns out in rows that are cut into the same turns again.

use super::rows::opening_state;
use super::words::words;
use crate::games::chess::options::{Numbers, Order};
use crate::games::chess::rules::{Chess, Colour};
use crate::games::core::{Layout, LayoutRow, is_declaration};
use crate::record::{Record, Turn};

pub(in crate::games::chess) fn lay_out(rules: &Chess, record: &Record) -> Layout {
    let (mut state, options) = (opening_state(rules, record), &rules.options);
    let (start, mut rows) = (state.clone(), Vec::<LayoutRow>::new());
    let mut turns = record.turns.iter().map(Turn::written).enumerate();
    if rules.order.chicken {
        let opening = record.turns.iter().position(|turn| is_declaration(turn.written()));
        let opening = opening.map_or(record.turns.len(), |at| at + 1);
        let column = |(at, text): (usize, &str)| {
            (format!("{text}{}", if at + 1 < opening { "," } else { "" }), Some(at))
        };
        rows.extend((opening > 0).then(|| LayoutRow {
            number: 1,
            columns: turns.by_ref().take(opening).map(column).collect(),
        }));
        (state.mover, state.number) = (Colour::White, 2);
    }
    for (nth, (index, text)) in turns.enumerate() {
        if options.order == Order::Alternate && options.notation.numbers != Numbers::Pairs {
            // A record that opened with a higher number would seem to lack its first turns.
            let number = if options.notation.numbers == Numbers::Lengths && !rows.is_empty() {
                rules.listed_length(&start, nth)
            } else {
                rows.len() + 1
            };
            rows.push(LayoutRow { number, columns: vec![(text.to_owned(), Some(index))] });
            continue;
        }
        let columns = if options.order == Order::Alternate { vec![text] } else { half_moves(text) };
        for (at, column) in columns.iter().enumerate() {
            if rows.last().is_none_or(|row| row.number != state.number as usize) {
                let blank = (state.mover == Colour::Black).then(Default::default);
                rows.push(LayoutRow {
                    number: state.number as usize,
                    columns: blank.into_iter().collect(),
                });
            }
            let ends = (at + 1 == columns.len()).then_some(index);
            if let Some(row) = rows.last_mut() {
                row.columns.push(((*column).to_owned(), ends));
            }
            rules.hand_over(&mut state);
        }
    }
    let has_heads = !rules.order.chicken
        && options.order == Order::Alternate
        && options.notation.numbers == Numbers::Pairs;
    let heads = if has_heads { record.players.clone() } else { Vec::new() };
    Layout { heads, rows, needs_gaps: false }
}

/// The moves of a turn's text, each with the commands before it.
fn half_moves(text: &str) -> Vec<&str> {
    let (mut moves, mut start) = (Vec::new(), None);
    for part in words(text, 0) {
        let from = *start.get_or_insert(part.start);
        if !text[part.clone()].starts_with('{') {
            moves.push(&text[from..part.end]);
            start = None;
        }
    }
    if moves.is_empty() { vec![text] } else { moves }
}
