//! Splits rows that hold White's turn and Black's, where words cannot be counted: a turn may be
//! short, or a word may be several moves.

use super::rows::{Placed, joined_by_comma};
use crate::games::chess::rules::{Chess, State};
use crate::games::core::WIDE_GAP;

/// How far to the left of Black's column one of his turns may begin.
const SLACK: usize = 2;

/// The words of one row's moves, each with its loose marks.
type Moves<'a, 'w> = &'a [&'a [Placed<'w>]];

/// The index of the move after a row's widest gap, if that is wide.
fn after_gap(row: Moves) -> Option<usize> {
    let gap = |at: usize| {
        let (before, after) = (row[at - 1].last()?.0, row[at][0].0);
        Some(before.gap_to(after).unwrap_or(usize::MAX))
    };
    let wide = (1..row.len()).filter_map(|at| Some((gap(at).filter(|it| *it >= WIDE_GAP)?, at)));
    wide.max().map(|(_, at)| at)
}

/// How many moves each turn has.
pub(super) fn turn_lengths(rules: &Chess, start: &State, moves: Moves, is_pgn: bool) -> Vec<usize> {
    let rows: Vec<Moves> = moves.chunk_by(|_, next| next[0].1.is_none()).collect();
    let gaps: Vec<Option<usize>> =
        rows.iter().map(|row| after_gap(row).filter(|_| !is_pgn)).collect();
    let column = |(row, gap): (&Moves, &Option<usize>)| Some(row[(*gap)?][0].0.x);
    let earlier_rows = rows.iter().zip(&gaps).take(rows.len().saturating_sub(1));
    let black_column = earlier_rows.filter_map(column).min();
    let has_commas = moves.iter().copied().flatten().any(|(word, _)| word.text.contains(','));
    let has_one_word_a_turn = rules.turns_vary() && rows.iter().all(|row| row.len() <= 2);
    let resumes = |index: usize| {
        rows.get(index).and_then(|row| row[0][0].1).is_some_and(|row| row.resumes && index > 0)
    };
    let mut lengths = Vec::new();
    for (index, (row, gap)) in rows.iter().zip(&gaps).enumerate() {
        let is_last = index + 1 == rows.len();
        let is_in_column = |at: &usize| black_column.is_none_or(|x| row[*at][0].0.x + SLACK >= x);
        let white = match gap.filter(|at| !is_last || is_in_column(at)) {
            Some(at) => at,
            None if is_last && black_column.is_some() => row.len(),
            None if has_commas || has_one_word_a_turn => {
                lengths.extend(row.chunk_by(joined_by_comma).map(<[_]>::len));
                continue;
            }
            None if resumes(index) || resumes(index + 1) => row.len(),
            None => {
                let checks = |words: &&[Placed]| words.iter().any(|(it, _)| it.text.contains('+'));
                let check = row.iter().position(checks).filter(|_| rules.check_ends_turn());
                let room = row.len() - usize::from(!is_last && row.len() > 1);
                let due = rules.listed_length(start, lengths.len());
                due.min(room).min(check.map_or(usize::MAX, |at| at + 1))
            }
        };
        lengths.extend([white, row.len() - white].into_iter().filter(|length| *length > 0));
    }
    lengths
}
