//! Tells a game from the record alone, by trying each. To call a sound game illegal under the
//! wrong rules is the worst outcome, so weak evidence gives no game.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::Arc;

use super::assemble::{self, Setting, assemble};
use super::identify::Choice;
use super::page::PageRecord;
use crate::board::Board;
use crate::games::core::{RefusalKind, SearchBudget};
use crate::games::{Catalogue, Game};
use crate::record::rule;
use crate::record::{ActionKind, Diagram, DiagramStatus, GameSource, Record, Status};
use crate::referee::{Replay, differences, replay};

/// Evidence is counted in bits: how unlikely it is that the moves are legal by chance.
const BITS_TO_ACCEPT: f64 = 8.0;
const BITS_TO_ACCUSE: f64 = 20.0;
const BITS_OF_A_FITTING_DIAGRAM: f64 = 6.0;
const BITS_OF_A_MATCHING_DIAGRAM: f64 = 20.0;
const BITS_OF_SPELLED_NUMBERS: f64 = 10.0;
/// How many turns are weighed, and how many are tried for their notation.
const TURNS_WEIGHED: usize = 24;
/// Longer records are told by their beginning.
const ROWS_TRIED: usize = 500;
const MAX_CANDIDATES: usize = 5;

/// A record replayed as one game.
pub(super) struct Trial {
    game: Arc<Game>,
    record: Record,
    replay: Replay,
    /// The share of the record's text, in thousandths, that is legal turns.
    pub reach: usize,
    pub fits_diagram: bool,
    spells_numbers: bool,
    evidence: OnceCell<f64>,
}

pub(super) fn row_numbers(finding: &PageRecord) -> Vec<usize> {
    let rows = finding.draft.sheet.rows.iter().filter(|row| !row.words.is_empty());
    rows.filter_map(|row| row.number).map(|number| number as usize).collect()
}

impl Trial {
    pub fn of(game: &Arc<Game>, finding: &PageRecord) -> Self {
        Self::of_rows(game, finding, ROWS_TRIED)
    }

    fn of_rows(game: &Arc<Game>, finding: &PageRecord, rows: usize) -> Self {
        let mut draft = std::borrow::Cow::Borrowed(&finding.draft);
        let is_whole = draft.sheet.rows.len() <= rows;
        if !is_whole {
            let sheet = crate::games::core::Sheet {
                rows: draft.sheet.rows[..rows].to_vec(),
                heads: draft.sheet.heads.clone(),
                figures: draft.sheet.figures.clone(),
                is_pgn: draft.sheet.is_pgn,
            };
            let record = Record {
                tags: draft.record.tags.clone(),
                comments: draft.record.comments.clone(),
                ..Record::unknown()
            };
            draft = std::borrow::Cow::Owned(super::draft::Draft {
                sheet,
                record,
                ..Default::default()
            });
        }
        let figures = &draft.sheet.figures;
        let mut record = assemble(
            &draft,
            Some(game),
            Setting { syntax: finding.syntax(), start: figures.first() },
        );
        let skipped = usize::from(game.engine().starts_from_diagram());
        let diagrams: Vec<_> = figures
            .iter()
            .skip(skipped)
            .map(|figure| assemble::diagram(figure, Some(game), &record).0)
            .collect();
        let fits_diagram = diagrams.iter().any(|diagram| !diagram.unread);
        record.diagrams = if is_whole { diagrams } else { Vec::new() };
        let replay = replay(Some(game), &record);
        let weight = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        let legal: usize =
            record.turns.iter().take(replay.legal_turns()).map(|turn| weight(turn.written())).sum();
        let written: usize = draft.sheet.words().map(|word| weight(&word.text)).sum();
        let numbers = row_numbers(finding);
        let spells_numbers =
            game.is_spelled_by(&numbers) && !numbers.iter().copied().eq(1..=numbers.len());
        Self {
            game: Arc::clone(game),
            record,
            replay,
            reach: legal * 1000 / written.max(1),
            fits_diagram,
            spells_numbers,
            evidence: OnceCell::new(),
        }
    }

    pub fn is_legal(&self) -> bool {
        self.is_sound() && self.replay.verdict.status == Status::Legal
    }

    pub fn is_sound(&self) -> bool {
        !self.replay.verdict.status.is_faulty() && self.replay.legal_turns() > 0
    }

    pub fn is_beyond_chance(&self) -> bool {
        self.evidence() >= BITS_TO_ACCEPT
    }

    /// Whether turn 1 names a real cell and is illegal all the same.
    pub fn fails_at_once(&self) -> bool {
        let verdict = &self.replay.verdict;
        verdict.status == Status::Illegal
            && verdict.fault.as_ref().is_some_and(|fault| {
                fault.turn == 1 && !fault.is(rule::NO_SUCH_CELL) && !fault.is(rule::PASS)
            })
    }

    /// Whether it fails at once, beside a diagram too far from the start for so few moves to
    /// reach: a problem and its solution.
    pub fn starts_elsewhere(&self) -> bool {
        let Some(start) = self.replay.start.as_ref().filter(|_| self.replay.legal_turns() == 0)
        else {
            return false;
        };
        let moves: usize = self.record.turns.iter().map(|turn| turn.written().len() / 2).sum();
        let is_far = |diagram: &Diagram| {
            !diagram.unread
                && differences(&start.position(), &diagram.position).len() > 2 * moves + 8
        };
        self.record.diagrams.iter().any(is_far)
    }

    pub fn board(&self) -> Option<Arc<Board>> {
        self.replay.start.as_ref().map(|start| start.board())
    }

    fn matches_diagram(&self) -> bool {
        self.replay.verdict.diagrams.iter().any(|diagram| diagram.status == DiagramStatus::Match)
    }

    /// Whether the record is in this game's notation, but for a slip or two.
    pub fn is_in_notation(&self) -> bool {
        let Some(last) = self.replay.last().filter(|_| !self.record.turns.is_empty()) else {
            return false;
        };
        let later = self.record.turns.iter().skip(self.replay.legal_turns()).take(TURNS_WEIGHED);
        let refusals = later.filter_map(|turn| {
            last.play(turn.written(), &mut SearchBudget::explaining(10_000)).err()
        });
        let unreadable = refusals.filter(|refusal| refusal.kind == RefusalKind::Unreadable).count();
        unreadable * 8 <= self.record.turns.len().min(TURNS_WEIGHED)
    }

    fn evidence(&self) -> f64 {
        *self.evidence.get_or_init(|| self.weigh())
    }

    fn weigh(&self) -> f64 {
        let of_turn = |(index, step): (usize, &crate::referee::Step)| {
            let Some(before) = self.replay.before(index) else { return 0.0 };
            let names_one_cell =
                step.actions.first().is_none_or(|action| action.kind == ActionKind::Drop);
            let writable = before.board().slots() * if names_one_cell { 1 } else { 6 };
            let bits = (writable as f64 / before.actions().len().max(1) as f64).log2();
            // Where nearly every cell is legal, a legal one shows nothing.
            if bits < 1.0 { 0.0 } else { bits * step.actions.len().clamp(1, 4) as f64 }
        };
        let bonus = |is_earned: bool, bits: f64| if is_earned { bits } else { 0.0 };
        self.replay.steps().iter().enumerate().take(TURNS_WEIGHED).map(of_turn).sum::<f64>()
            + bonus(self.fits_diagram, BITS_OF_A_FITTING_DIAGRAM)
            + bonus(self.matches_diagram(), BITS_OF_A_MATCHING_DIAGRAM)
            + bonus(self.spells_numbers, BITS_OF_SPELLED_NUMBERS)
    }

    /// Better trials sort first; equal ones stay in the catalogue's order, parents first.
    fn rank(&self) -> impl Ord + use<> {
        let is_legal = self.replay.verdict.status == Status::Legal;
        let warnings = self.replay.verdict.warnings.len();
        let is_users = self.game.carried_rules().is_some();
        (
            Reverse((
                self.matches_diagram(),
                is_legal,
                self.fits_diagram,
                self.spells_numbers,
                self.reach,
            )),
            warnings,
            !is_users,
        )
    }
}

/// The games in whose notation the record is written, the likeliest first.
fn trials(catalogue: &Catalogue, finding: &PageRecord, rows: usize) -> Vec<Trial> {
    let mut trials: Vec<Trial> =
        catalogue.all().iter().map(|game| Trial::of_rows(game, finding, rows)).collect();
    trials.retain(|trial| {
        trial.is_in_notation()
            && (trial.reach >= 500
                || !trial.is_sound()
                || trial.replay.verdict.status == Status::Incomplete)
    });
    // A game in which anything goes must not outrank one that the moves really test.
    trials.sort_by_cached_key(|trial| (trial.evidence() < BITS_TO_ACCEPT, trial.rank()));
    trials
}

fn unsupported(trials: &[Trial]) -> Choice {
    let likely = trials.iter().filter(|trial| {
        trial.is_sound() && trial.evidence() > 0.0 || trial.evidence() >= BITS_TO_ACCEPT
    });
    Choice {
        candidates: likely.take(MAX_CANDIDATES).map(|trial| trial.game.id().to_owned()).collect(),
        ..Choice::default()
    }
}

/// No game, but those that the record might be.
pub(super) fn candidates_only(catalogue: &Catalogue, finding: &PageRecord) -> Choice {
    unsupported(&trials(catalogue, finding, TURNS_WEIGHED))
}

/// The game under which the record is legal beyond chance, if there is one.
pub(super) fn game_if_sound(catalogue: &Catalogue, finding: &PageRecord) -> Choice {
    let trials = trials(catalogue, finding, ROWS_TRIED);
    match trials.first().filter(|best| {
        best.is_sound() && best.evidence() >= BITS_TO_ACCUSE && !best.replay.verdict.has_mismatch()
    }) {
        Some(best) => Choice::of(&best.game, GameSource::Inferred),
        None => unsupported(&trials),
    }
}

/// The game of a record with no title. Bare chess moves need no further evidence: they are PGN.
pub(super) fn game(catalogue: &Catalogue, finding: &PageRecord, is_bare: bool) -> Choice {
    let chess =
        catalogue.shared("chess").filter(|_| is_bare).map(|chess| Trial::of(chess, finding));
    let is_clean = |trial: &&Trial| trial.is_sound() && trial.replay.verdict.warnings.is_empty();
    if let Some(chess) = chess.as_ref().filter(is_clean).filter(|_| !catalogue.has_users_games()) {
        return Choice::of(&chess.game, GameSource::Inferred);
    }
    let trials = trials(catalogue, finding, ROWS_TRIED);
    let best = trials.first().filter(|best| is_convincing(best, &trials));
    // Among faulty readings, chess gives way only to one that is plainly another game's.
    let chess = chess.as_ref().filter(|chess| {
        chess.is_in_notation() && (chess.reach > 0 || best.is_none() && has_piece_moves(finding))
    });
    let chess = chess.filter(|chess| best.is_none_or(|best| !is_plainly_better(best, chess)));
    let users =
        || trials.iter().find(|trial| trial.game.carried_rules().is_some() && trial.reach > 0);
    let Some(chosen) = chess.or(best).or_else(users) else {
        return unsupported(&trials);
    };
    let doubt = (chosen.replay.verdict.is_wrong() && chess.is_none()).then(|| {
        (rule::INFERRED_GAME, format!("no title names the game, so the record is judged as {}: use --game if that is wrong", chosen.game.title()))
    });
    Choice { doubt, ..Choice::of(&chosen.game, GameSource::Inferred) }
}

fn has_piece_moves(finding: &PageRecord) -> bool {
    finding
        .draft
        .sheet
        .words()
        .any(|word| word.text.len() > 2 && word.text.starts_with(['N', 'B', 'R', 'Q', 'K', 'O']))
}

fn is_convincing(best: &Trial, trials: &[Trial]) -> bool {
    if !best.replay.verdict.is_wrong() {
        return best.is_beyond_chance();
    }
    let has_rival_family = trials.iter().any(|other| {
        other.game.family() != best.game.family() && other.evidence() >= BITS_TO_ACCEPT
    });
    let has_own_marks = best.spells_numbers || best.fits_diagram;
    match best.evidence() {
        bits if bits >= BITS_TO_ACCUSE => best.reach >= 250 || has_own_marks || !has_rival_family,
        bits => {
            bits >= BITS_TO_ACCEPT
                && has_own_marks
                && trials.iter().filter(|other| other.fits_diagram).count() == 1
        }
    }
}

/// Whether a record that would be chess by default is plainly this other game's. One slip in a
/// game of chess can be legal in some variant, so the variant must mend much more than that.
fn is_plainly_better(other: &Trial, chess: &Trial) -> bool {
    let is_alike = other.record.turns.len() == chess.record.turns.len()
        && other.game.family() == chess.game.family();
    let goes_further = other.is_sound() && !chess.is_sound() || other.reach > chess.reach + 300;
    let is_users = other.game.carried_rules().is_some() && other.reach >= chess.reach;
    is_users
        || other.spells_numbers
        || goes_further
            && (!is_alike || other.evidence() >= chess.evidence() + 2.0 * BITS_TO_ACCUSE)
}

/// PGN with no Variant tag is chess, unless its moves are plainly another game's.
pub(super) fn game_of_pgn(catalogue: &Catalogue, finding: &PageRecord) -> Choice {
    let Some(chess) = catalogue.shared("chess") else { return Choice::default() };
    let as_chess = Choice::of(chess, GameSource::Inferred);
    if finding.draft.sheet.rows.is_empty() || Trial::of_rows(chess, finding, 3).is_sound() {
        return as_chess;
    }
    let (chess, trials) = (Trial::of(chess, finding), trials(catalogue, finding, ROWS_TRIED));
    let is_other = |best: &&Trial| {
        is_convincing(best, &trials)
            && is_plainly_better(best, &chess)
            && best.record.turns.len() > 2
    };
    trials
        .first()
        .filter(is_other)
        .map_or(as_chess, |best| Choice::of(&best.game, GameSource::Inferred))
}
