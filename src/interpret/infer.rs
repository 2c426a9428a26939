//! Detects a game from the record alone, by trying those whose notation parses it. To report a
//! valid game as illegal under the wrong rules is the worst outcome, so weak evidence gives no game.

use std::sync::Arc;

use super::evidence::{BEYOND_CHANCE, Evidence, FAIR_LENGTH};
use super::trial::Subject;
use crate::board::is_other_shape;
use crate::games::{Catalogue, Game};
use crate::record::{Status, rule};

/// Longer records are detected by their beginning.
pub(super) const ROWS_TRIED: usize = 500;
/// So many rows are enough for a guess that decides nothing.
pub(super) const ROWS_FOR_A_GUESS: usize = 24;
const MAX_CANDIDATES: usize = 5;
/// The reach of a record that is half legal.
const HALF: usize = 500;

/// The games that a record may be, the likeliest first.
pub(super) struct Ranking {
    all: Vec<Evidence>,
    /// For each family, the index in `all` of its best game: the plainest that no variant outweighs.
    leaders: Vec<usize>,
    /// The user's own games, unless a diagram says otherwise.
    own: Vec<Evidence>,
}

impl Ranking {
    /// Tries the record's first rows. The variants of a game that explains it fully are not tried.
    pub fn of(catalogue: &Catalogue, subject: &Subject, rows: usize) -> Self {
        let opening = subject.opening(rows);
        let subject = opening.as_ref().unwrap_or(subject);
        let (mut all, mut own) = (Vec::<Evidence>::new(), Vec::new());
        for game in catalogue.inferred() {
            let explains = |it: &Arc<Game>| {
                all.iter().any(|tried| Arc::ptr_eq(&tried.game, it) && tried.trial.is_flawless())
            };
            let is_own = game.carried_rules().is_some();
            let is_needless = || game.ancestors().any(explains) && !subject.spells(game);
            if !is_own && is_needless() || !subject.is_in_notation(game) {
                continue;
            }
            let each = Evidence::of(subject, game);
            // A game that takes most words for remarks has not explained them.
            if each.trial.record.turns.is_empty() || each.trial.is_legal() && each.reach < HALF {
                continue;
            }
            match is_own {
                true => {
                    own.extend((each.reach > 0 && !has_other_board(subject, game)).then_some(each))
                }
                false => all.push(each),
            }
        }
        all.sort_by_key(Evidence::rank);
        own.sort_by_key(Evidence::rank);
        // To look for a slip in other families is slow, and cannot outweigh sound play.
        if let Some(best) = all.first().filter(|best| best.trial.is_legal() && best.is_proven()) {
            let best = Arc::clone(&best.game);
            all.retain(|each| each.trial.is_valid() || each.game.family() == best.family());
        }
        let mut leaders: Vec<usize> = Vec::new();
        for (index, each) in all.iter().enumerate() {
            if leaders.iter().all(|leader| all[*leader].game.family() != each.game.family()) {
                let tried = |game| all.iter().position(|it| Arc::ptr_eq(&it.game, game));
                let plainer: Vec<_> = each.game.ancestors().filter_map(tried).collect();
                let plainest = plainer.into_iter().rfind(|at| !outweighs(each, &all[*at]));
                leaders.push(plainest.unwrap_or(index));
            }
        }
        Self { all, leaders, own }
    }

    fn leaders(&self) -> impl Iterator<Item = &Evidence> {
        self.leaders.iter().map(|index| &self.all[*index])
    }

    /// The built-in game that play alone proves.
    pub fn proven(&self) -> Option<&Evidence> {
        self.leaders().find(|each| each.is_proven())
    }

    /// The built-in game of a record that has no title at all.
    pub fn convincing(&self) -> Option<&Evidence> {
        let is_clear = |each: &&Evidence| match each.trial.replay.verdict.is_wrong() {
            false => each.bits >= BEYOND_CHANCE,
            true => self.is_unrivalled(each) || each.is_proven(),
        };
        self.leaders().find(is_clear)
    }

    /// Whether a record with several faults is this game's all the same.
    fn is_unrivalled(&self, faulty: &Evidence) -> bool {
        let rivals = || self.leaders().filter(|other| other.game.family() != faulty.game.family());
        if faulty.bits >= FAIR_LENGTH {
            faulty.reach >= HALF / 2
                || faulty.spells_numbers
                || faulty.trial.fits_diagram()
                || rivals().all(|other| other.bits < BEYOND_CHANCE)
        } else {
            let fitting = self.all.iter().filter(|each| each.trial.fits_diagram());
            // Many games that we lack share a board, so its size proves nothing without some play.
            faulty.bits >= BEYOND_CHANCE
                && faulty.trial.replay.legal_turns() >= 2
                && faulty.trial.fits_diagram()
                && fitting.count() == 1
        }
    }

    /// The user's game, if it explains the record as well as the game that would be chosen.
    pub fn own(&self, otherwise: Option<&Evidence>) -> Option<&Evidence> {
        self.own.iter().find(|own| {
            otherwise
                .is_none_or(|it| own.reach >= it.reach && own.matches_diagram >= it.matches_diagram)
        })
    }

    /// The ids of the games that the record might be, the likeliest first.
    pub fn candidates(&self) -> Vec<String> {
        let is_likely = |each: &&Evidence| match each.trial.is_valid() {
            true => each.bits > 0.0,
            false => each.bits >= FAIR_LENGTH || each.support() >= Some(BEYOND_CHANCE),
        };
        let likely: Vec<_> = self.leaders().chain(&self.own).filter(is_likely).collect();
        let goes_further = |each: &&Evidence| {
            each.bits >= FAIR_LENGTH && likely.iter().all(|other| each.reach > other.reach)
        };
        let all = likely.iter().copied().chain(self.all.iter().filter(goes_further));
        all.take(MAX_CANDIDATES).map(|each| each.game.id().to_owned()).collect()
    }
}

/// Whether a variant is likelier than the game that it extends. One slip can be legal in some
/// variant, so it must have marks of its own, or explain what no one slip does.
fn outweighs(variant: &Evidence, plain: &Evidence) -> bool {
    if variant.spells_numbers && !plain.spells_numbers
        || variant.trial.fits_diagram() && !plain.trial.fits_diagram()
    {
        return true;
    }
    if plain.trial.is_valid() {
        return variant.matches_diagram && !plain.matches_diagram;
    }
    let (verdict, failed) = (&variant.trial.replay.verdict, &plain.trial.replay.verdict);
    // To guess what an ambiguous move meant is not to explain it.
    let guesses = verdict.warnings.iter().any(|warning| {
        warning.is(rule::AMBIGUOUS_TURN)
            && failed.fault.as_ref().is_some_and(|it| it.line == warning.line)
    });
    let explains = || {
        failed.status == Status::Unreadable
            || variant.bits >= plain.bits + BEYOND_CHANCE
            || variant.support() >= Some(FAIR_LENGTH)
    };
    variant.reach > plain.reach
        && !guesses
        && (variant.matches_diagram || plain.support().is_none() && explains())
}

/// Whether the record has diagrams, and all are of another board than the game's.
pub(super) fn has_other_board(subject: &Subject, game: &Arc<Game>) -> bool {
    let figures = &subject.draft.sheet.figures;
    let is_foreign = |board: Arc<_>| figures.iter().all(|it| is_other_shape(&board, &it.lines));
    let gives_board = || {
        game.engine().has_boards_by_record()
            && subject.trial(game).record.diagrams.iter().any(|diagram| !diagram.unread)
    };
    !figures.is_empty()
        && !game.engine().starts_from_diagram()
        && !gives_board()
        && subject.trial(game).replay.before(0).is_some_and(|start| is_foreign(start.board()))
}
