//! Detects a game from the record alone, by trying those whose notation parses it. To report a
//! valid game as illegal under the wrong rules is the worst outcome, so weak evidence gives no game.

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use super::identify::Choice;
use super::trial::{Subject, Trial};
use crate::games::core::{RefusalKind, SearchBudget};
use crate::games::{Catalogue, Game};
use crate::read::pgn::CHESS;
use crate::record::{ActionKind, Diagram, DiagramStatus, GameSource, Status, rule};
use crate::referee::differences;

/// Evidence is counted in bits: how unlikely it is that the moves are legal by chance.
const BITS_TO_ACCEPT: f64 = 8.0;
const BITS_TO_FAULT: f64 = 20.0;
const BITS_OF_A_FITTING_DIAGRAM: f64 = 6.0;
const BITS_OF_A_MATCHING_DIAGRAM: f64 = 20.0;
const BITS_OF_SPELLED_NUMBERS: f64 = 10.0;
/// How many turns are weighed, and how many are tried for their notation.
const TURNS_WEIGHED: usize = 24;
/// Longer records are detected by their beginning.
const ROWS_TRIED: usize = 500;
const MAX_CANDIDATES: usize = 5;

/// How well one game explains a record.
pub(super) struct Evidence {
    game: Arc<Game>,
    trial: Rc<Trial>,
    /// The share of the record's text, in thousandths, that is legal turns.
    pub reach: usize,
    spells_numbers: bool,
    matches_diagram: bool,
    bits: f64,
}

pub(super) fn row_numbers(subject: &Subject) -> Vec<usize> {
    let rows = subject.draft.sheet.rows.iter().filter(|row| !row.words.is_empty());
    rows.filter_map(|row| row.number).map(|number| number as usize).collect()
}

impl Evidence {
    pub fn of(subject: &Subject, game: &Arc<Game>) -> Self {
        let trial = subject.trial(game);
        let (replay, numbers) = (&trial.replay, row_numbers(subject));
        let weight = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        let legal = trial.record.turns.iter().take(replay.legal_turns());
        let legal: usize = legal.map(|turn| weight(turn.written())).sum();
        let written: usize = subject.draft.sheet.words().map(|word| weight(&word.text)).sum();
        let spells_numbers =
            game.is_spelled_by(&numbers) && !numbers.iter().copied().eq(1..=numbers.len());
        let matches_diagram =
            replay.verdict.diagrams.iter().any(|diagram| diagram.status == DiagramStatus::Match);
        let of_turn = |(index, step): (usize, &crate::referee::Step)| {
            let Some(before) = replay.before(index) else { return 0.0 };
            let names_one_cell =
                step.actions.first().is_none_or(|action| action.kind == ActionKind::Drop);
            let writable = before.board().slots() * if names_one_cell { 1 } else { 6 };
            let bits = (writable as f64 / before.count_moves().max(1) as f64).log2();
            // Where nearly every cell is legal, a legal one shows nothing.
            if bits < 1.0 { 0.0 } else { bits * step.actions.len().clamp(1, 4) as f64 }
        };
        let bits = replay.steps().iter().enumerate().take(TURNS_WEIGHED).map(of_turn).sum::<f64>()
            + f64::from(trial.fits_diagram()) * BITS_OF_A_FITTING_DIAGRAM
            + f64::from(matches_diagram) * BITS_OF_A_MATCHING_DIAGRAM
            + f64::from(spells_numbers) * BITS_OF_SPELLED_NUMBERS;
        let (game, reach) = (Arc::clone(game), legal * 1000 / written.max(1));
        Self { game, trial, reach, spells_numbers, matches_diagram, bits }
    }

    pub fn is_beyond_chance(&self) -> bool {
        self.bits >= BITS_TO_ACCEPT
    }

    fn is_users(&self) -> bool {
        self.game.carried_rules().is_some()
    }

    fn choice(&self) -> Choice {
        Choice::of(&self.game, GameSource::Inferred)
    }

    /// Better evidence sorts first; equals stay in the catalogue's order, parents first. A game in
    /// which anything goes must not outrank one that the moves really test.
    fn rank(&self) -> impl Ord + use<> {
        let verdict = &self.trial.replay.verdict;
        let (is_legal, fits) = (verdict.status == Status::Legal, self.trial.fits_diagram());
        let merits = (self.matches_diagram, is_legal, fits, self.spells_numbers, self.reach);
        (Reverse((self.is_beyond_chance(), merits)), verdict.warnings.len(), !self.is_users())
    }
}

/// Whether turn 1 names a real cell and is illegal all the same.
pub(super) fn fails_at_once(Trial { replay, .. }: &Trial) -> bool {
    replay.verdict.status == Status::Illegal
        && replay.verdict.fault.as_ref().is_some_and(|fault| {
            fault.turn == 1 && !fault.is(rule::NO_SUCH_CELL) && !fault.is(rule::PASS)
        })
}

/// Whether no turn is legal, beside a diagram too far from the start for so few moves to reach:
/// a problem and its solution.
pub(super) fn starts_elsewhere(Trial { record, replay, .. }: &Trial) -> bool {
    let Some(start) = replay.before(0).filter(|_| replay.legal_turns() == 0) else { return false };
    let moves: usize = record.turns.iter().map(|turn| turn.written().len() / 2).sum();
    let distance = |diagram: &Diagram| differences(&start.position(), &diagram.position).len();
    record.diagrams.iter().any(|diagram| !diagram.unread && distance(diagram) > 2 * moves + 8)
}

/// Whether the record is in its game's notation, but for a slip or two.
pub(super) fn is_in_notation(Trial { record, replay, .. }: &Trial) -> bool {
    let Some(last) = replay.last().filter(|_| !record.turns.is_empty()) else { return false };
    let later = record.turns.iter().skip(replay.legal_turns()).take(TURNS_WEIGHED);
    let refusals = later
        .filter_map(|turn| last.play(turn.written(), &mut SearchBudget::explaining(10_000)).err());
    let unreadable = refusals.filter(|refusal| refusal.kind == RefusalKind::Unreadable).count();
    unreadable * 8 <= record.turns.len().min(TURNS_WEIGHED)
}

/// Whether a game's notation parses enough of the first words to be worth a replay. Some words are
/// no moves, but initials, declarations or remarks.
fn may_parse(game: &Game, subject: &Subject) -> bool {
    let words = || subject.draft.sheet.words().take(TURNS_WEIGHED);
    3 * words().filter(|word| word.text.split(',').any(|it| game.parses(it))).count()
        >= words().count()
}

/// The games in whose notation the record's first rows are written, the likeliest first.
fn ranked(catalogue: &Catalogue, subject: &Subject, rows: usize) -> Vec<Evidence> {
    let opening = subject.opening(rows);
    let subject = opening.as_ref().unwrap_or(subject);
    let games = catalogue.all().iter().filter(|game| may_parse(game, subject));
    let games = games.filter(|game| is_in_notation(&subject.trial(game)));
    let mut all: Vec<_> = games.map(|game| Evidence::of(subject, game)).collect();
    all.retain(|each| each.reach >= 500 || !each.trial.is_legal());
    all.sort_by_key(Evidence::rank);
    all
}

fn unsupported(all: &[Evidence]) -> Choice {
    let likely = all
        .iter()
        .filter(|each| each.trial.is_valid() && each.bits > 0.0 || each.is_beyond_chance());
    let candidates = likely.take(MAX_CANDIDATES).map(|each| each.game.id().to_owned()).collect();
    Choice { candidates, ..Choice::default() }
}

/// No game, but those that the record might be.
pub(super) fn candidates_only(catalogue: &Catalogue, subject: &Subject) -> Choice {
    unsupported(&ranked(catalogue, subject, TURNS_WEIGHED))
}

/// The game under which the record is valid far beyond chance, if there is one.
pub(super) fn game_if_valid(catalogue: &Catalogue, subject: &Subject) -> Choice {
    let all = ranked(catalogue, subject, ROWS_TRIED);
    let is_proven = |best: &&Evidence| {
        best.trial.is_valid() && best.bits >= BITS_TO_FAULT && !best.trial.replay.verdict.is_wrong()
    };
    all.first().filter(is_proven).map_or_else(|| unsupported(&all), Evidence::choice)
}

/// The game of a record with no title. Bare chess moves need no further evidence: they are PGN.
pub(super) fn game(catalogue: &Catalogue, subject: &Subject, is_bare: bool) -> Choice {
    let chess = catalogue.shared(CHESS).filter(|_| is_bare);
    let is_clean = |trial: Rc<Trial>| {
        trial.is_valid()
            && trial.replay.verdict.warnings.iter().all(|it| it.is(rule::MISSING_RESULT))
    };
    if let Some(chess) =
        chess.filter(|it| !catalogue.has_users_games() && is_clean(subject.trial(it)))
    {
        return Choice::of(chess, GameSource::Inferred);
    }
    let all = ranked(catalogue, subject, ROWS_TRIED);
    let best = all.first().filter(|best| is_convincing(best, &all));
    let is_piece_move =
        |word: &str| word.len() > 2 && word.starts_with(['N', 'B', 'R', 'Q', 'K', 'O']);
    let has_piece_moves = subject.draft.sheet.words().any(|word| is_piece_move(&word.text));
    // Among faulty readings, chess gives way only to one that is plainly another game's.
    let chess = chess.map(|chess| Evidence::of(subject, chess)).filter(|chess| {
        is_in_notation(&chess.trial)
            && (chess.reach > 0 || best.is_none() && has_piece_moves)
            && best.is_none_or(|best| !is_plainly_better(best, chess))
    });
    let users = || all.iter().find(|each| each.is_users() && each.reach > 0);
    let Some(chosen) = chess.as_ref().or(best).or_else(users) else { return unsupported(&all) };
    let warning = (chosen.trial.replay.verdict.is_wrong() && chess.is_none()).then(|| {
        (rule::INFERRED_GAME, format!("no title names the game, so the record is judged as {}: use --game if that is wrong", chosen.game.title()))
    });
    Choice { warning, ..chosen.choice() }
}

fn is_convincing(best: &Evidence, all: &[Evidence]) -> bool {
    let is_rival =
        |other: &Evidence| other.game.family() != best.game.family() && other.is_beyond_chance();
    let has_own_marks = best.spells_numbers || best.trial.fits_diagram();
    if !best.is_beyond_chance() || !best.trial.replay.verdict.is_wrong() {
        best.is_beyond_chance()
    } else if best.bits >= BITS_TO_FAULT {
        best.reach >= 250 || has_own_marks || !all.iter().any(is_rival)
    } else {
        has_own_marks && all.iter().filter(|other| other.trial.fits_diagram()).count() == 1
    }
}

/// Whether a record that would be chess by default is plainly this other game's. One slip in a
/// game of chess can be legal in some variant, so the variant must mend much more than that.
fn is_plainly_better(other: &Evidence, chess: &Evidence) -> bool {
    let is_alike = other.trial.record.turns.len() == chess.trial.record.turns.len()
        && other.game.family() == chess.game.family();
    let goes_further =
        other.trial.is_valid() && !chess.trial.is_valid() || other.reach > chess.reach + 300;
    other.is_users() && other.reach >= chess.reach
        || other.spells_numbers
        || goes_further && (!is_alike || other.bits >= chess.bits + 2.0 * BITS_TO_FAULT)
}

/// PGN with no Variant tag is chess, unless its first moves fail and are plainly another game's.
pub(super) fn game_of_pgn(catalogue: &Catalogue, subject: &Subject) -> Choice {
    let Some(chess) = catalogue.shared(CHESS) else { return Choice::default() };
    let first_moves = subject.draft.sheet.rows.iter().take(3).map(|row| row.words.len()).sum();
    let trial = subject.trial(chess);
    if trial.is_valid() || trial.replay.legal_turns() >= first_moves {
        return Choice::of(chess, GameSource::Inferred);
    }
    let (chess, all) = (Evidence::of(subject, chess), ranked(catalogue, subject, ROWS_TRIED));
    let is_other = |best: &&Evidence| {
        is_convincing(best, &all)
            && is_plainly_better(best, &chess)
            && best.trial.record.turns.len() > 2
    };
    all.first().filter(is_other).unwrap_or(&chess).choice()
}
