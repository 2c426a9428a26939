//! How well one game explains a record. Evidence is counted in bits: how unlikely it is that the
//! record would fit the game by chance.

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use super::trial::{Subject, Trial};
use crate::games::Game;
use crate::record::{ActionKind, DiagramStatus, Status, Turn};
use crate::referee::Replay;
use crate::repair::MAX_SLIPPED_CELLS;

/// Enough to call a record legal: about three moves of chess or Othello.
pub(super) const BEYOND_CHANCE: f64 = 8.0;
/// Enough to report a fault, or to outweigh a heading: about six such moves.
pub(super) const FAIR_LENGTH: f64 = 20.0;
const BITS_OF_A_FITTING_DIAGRAM: f64 = 6.0;
const BITS_OF_A_MATCHING_DIAGRAM: f64 = 20.0;
const BITS_OF_SPELLED_NUMBERS: f64 = 10.0;
const BITS_OF_AN_END_BY_THE_RULES: f64 = 10.0;
/// How many turns are weighed, and how many words are tried for their notation.
const SAMPLE: usize = 24;

pub(super) struct Evidence {
    pub game: Arc<Game>,
    pub trial: Rc<Trial>,
    /// The share of the record's text, in thousandths, that is legal turns.
    pub reach: usize,
    /// Whether the rows are numbered by the lengths of the game's series.
    pub spells_numbers: bool,
    pub matches_diagram: bool,
    /// For the legal turns, the numbers and the diagram.
    pub bits: f64,
}

impl Subject<'_> {
    /// Whether a game's notation parses at least a third of the first words. The others may be
    /// initials, declarations or remarks.
    pub fn is_in_notation(&self, game: &Game) -> bool {
        let words = || self.draft.sheet.words().filter(|word| !word.is_placeholder()).take(SAMPLE);
        3 * words().filter(|word| game.parses_part_of(&word.text)).count() >= words().count()
    }

    /// Whether the rows' numbers are the lengths of a game's series. Any game may number its rows
    /// 1, 2, 3, so that counts only if each of at least three rows is one legal series.
    pub fn spells(&self, game: &Arc<Game>) -> bool {
        let rows = || self.draft.sheet.rows.iter().filter(|row| !row.words.is_empty());
        let numbers: Vec<usize> = rows().filter_map(|row| Some(row.number? as usize)).collect();
        let rows_are_series = || {
            let trial = self.trial(game);
            let starts = trial.record.turns.iter().filter_map(Turn::start);
            trial.replay.legal_turns() >= 3
                && starts.zip(rows()).take(3).all(|(start, row)| start == row.words[0].span.start)
        };
        game.is_spelled_by(&numbers)
            && (!numbers.iter().copied().eq(1..=numbers.len())
                || rows().next().is_some_and(|first| first.words.len() == 1) && rows_are_series())
    }
}

/// The bits of the legal turns.
fn bits_of_play(replay: &Replay) -> f64 {
    let of_turn = |(index, step): (usize, &crate::referee::Step)| {
        let Some(before) = replay.before(index) else { return 0.0 };
        let names_one_cell =
            step.actions.first().is_none_or(|action| action.kind == ActionKind::Drop);
        let writable = before.board().name_count() * if names_one_cell { 1 } else { 6 };
        let bits = (writable as f64 / before.count_moves().max(1) as f64).log2();
        // Where nearly every cell is legal, a legal one shows nothing.
        if bits < 1.0 { 0.0 } else { bits * step.actions.len().clamp(1, 4) as f64 }
    };
    let is_over = replay.verdict.status == Status::Legal
        && replay.legal_turns() > 0
        && replay.last().is_some_and(|last| last.outcome().is_some());
    replay.steps().iter().enumerate().take(SAMPLE).map(of_turn).sum::<f64>()
        + f64::from(is_over) * BITS_OF_AN_END_BY_THE_RULES
}

impl Evidence {
    pub fn of(subject: &Subject, game: &Arc<Game>) -> Self {
        let (trial, spells_numbers) = (subject.trial(game), subject.spells(game));
        let weight = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        let legal = trial.record.turns.iter().take(trial.replay.legal_turns());
        let legal: usize = legal.map(|turn| weight(turn.written())).sum();
        let written: usize = subject.draft.sheet.words().map(|word| weight(&word.text)).sum();
        let diagrams = &trial.replay.verdict.diagrams;
        let matches_diagram = diagrams.iter().any(|diagram| diagram.status == DiagramStatus::Match);
        let bits = bits_of_play(&trial.replay)
            + f64::from(trial.fits_diagram()) * BITS_OF_A_FITTING_DIAGRAM
            + f64::from(matches_diagram) * BITS_OF_A_MATCHING_DIAGRAM
            + f64::from(spells_numbers) * BITS_OF_SPELLED_NUMBERS;
        let (game, reach) = (Arc::clone(game), legal * 1000 / written.max(1));
        Self { game, trial, reach, spells_numbers, matches_diagram, bits }
    }

    /// The bits that the record has if it is valid, or would have after one small correction. None
    /// if it needs more than that.
    pub fn support(&self) -> Option<f64> {
        if self.trial.is_valid() {
            return Some(self.bits);
        }
        let corrected = self.trial.after_one_slip()?;
        Some(self.bits - bits_of_play(&self.trial.replay) + bits_of_play(corrected))
    }

    /// Whether play alone shows that the record is this game's.
    pub fn is_proven(&self) -> bool {
        let diagrams = &self.trial.replay.verdict.diagrams;
        let is_far = |it: &crate::record::DiagramVerdict| {
            it.differences.len() > MAX_SLIPPED_CELLS && it.matches_turn.is_none()
        };
        (diagrams.is_empty() || !diagrams.iter().all(is_far)) && self.support() >= Some(FAIR_LENGTH)
    }

    /// Better evidence sorts first. A game in which anything goes must not outrank one that the
    /// moves really test.
    pub fn rank(&self) -> impl Ord + use<> {
        let (trial, is_tested) = (&self.trial, self.bits >= BEYOND_CHANCE);
        let marks = (trial.fits_diagram(), self.spells_numbers, self.reach);
        (
            Reverse((is_tested, self.matches_diagram, trial.is_legal(), marks)),
            trial.replay.verdict.warnings.len(),
        )
    }
}
