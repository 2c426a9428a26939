//! When a record is not the game that it is taken for. One slip is likelier than another game, so
//! a fault is no reason: it takes numbers, a notation or a board that the game cannot explain.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::sync::Arc;

use super::choice::Choice;
use super::evidence::Evidence;
use super::infer::{ROWS_TRIED, Ranking, has_other_board};
use super::trial::Subject;
use super::{Interpreter, setup};
use crate::games::Game;
use crate::record::GameSource;

/// A record with so many legal turns has shown that it is in its game's notation.
const TURNS_TO_SHOW_A_NOTATION: usize = 6;
/// Fewer words than this are too few to say that they are in no notation of chess.
const WORDS_TO_RULE_OUT_CHESS: usize = 8;
/// So many games are tried for one title, each the `otherwise` of the one before.
const MAX_NAMESAKES: usize = 4;

impl Subject<'_> {
    /// Whether some move names a piece, as no stone game's does.
    pub fn has_piece_moves(&self, chess: &Game) -> bool {
        let has_letters = |word: &str| {
            word.starts_with(|c: char| !c.is_ascii_lowercase())
                && word.chars().filter(|c| !c.is_ascii_digit()).count() > 1
        };
        self.draft.sheet.words().any(|word| has_letters(&word.text) && chess.parses(&word.text))
    }
}

impl Interpreter<'_> {
    /// The title's game, unless the record itself says otherwise.
    pub(super) fn by_title(&self, game: &Arc<Game>, subject: &Subject) -> Choice {
        let (titled, trial) = (Choice::of(game, GameSource::Title), subject.trial(game));
        let legal_turns = trial.replay.legal_turns();
        if trial.is_legal() {
            return titled;
        }
        if legal_turns == 0
            && trial.record.diagrams.iter().any(|it| setup::is_out_of_reach(&trial, it))
        {
            return Choice::withheld(game, "its moves seem to start from its diagram");
        }
        // The same name is in use for several games, and this record opens as only another can.
        let fallback = |game: &&Arc<Game>| self.catalogue.shared(game.fallback_game()?);
        let namesakes = || std::iter::successors(Some(game), fallback).take(MAX_NAMESAKES);
        let slips_at_once = |game: &Arc<Game>| {
            let trial = subject.trial(game);
            trial.replay.legal_turns() == 0 && trial.after_one_slip().is_some()
        };
        let opens = |other: &&Arc<Game>| {
            let other = subject.trial(other);
            other.is_valid() || other.replay.legal_turns() > 0 && !namesakes().any(slips_at_once)
        };
        if legal_turns == 0
            && let Some(namesake) = namesakes().skip(1).find(opens)
        {
            return Choice::of(namesake, GameSource::Inferred);
        }
        if let Some(sibling) = self.by_numbers(game, subject) {
            return Choice::instead(
                sibling,
                game,
                "its move numbers spell that game's turn sequence",
            );
        }
        if trial.is_valid() {
            return titled;
        }
        let ranking = || Ranking::of(self.catalogue, subject, ROWS_TRIED);
        if legal_turns < TURNS_TO_SHOW_A_NOTATION
            && !trial.parses_most_turns()
            && let Some(other) = ranking().proven().filter(|it| it.trial.parses_most_turns())
            && other.game.notation_name() != game.notation_name()
        {
            return Choice::instead(&other.game, game, "its moves are in that game's notation");
        }
        // A picture of something else may stand near a record that has one slip.
        let is_slip = || {
            trial.record.turns.len() >= TURNS_TO_SHOW_A_NOTATION && trial.after_one_slip().is_some()
        };
        if !has_other_board(subject, game) {
            return titled;
        }
        match ranking().convincing().filter(|other| other.trial.fits_diagram()) {
            Some(other) => Choice::instead(&other.game, game, "its diagram has that game's board"),
            None if is_slip() => titled,
            None => Choice::withheld(game, "its diagram has another board"),
        }
    }

    /// Chess, for a record that has tags or a FEN and names no game. It gives way only if it fails
    /// at once and by more than a slip: to the game of the title above, the user's own game, or a
    /// game of another family.
    pub(super) fn by_default(
        &self,
        chess: &Arc<Game>,
        titled: Option<&Arc<Game>>,
        subject: &Subject,
    ) -> Choice {
        if let Some(choice) = titled.is_none().then(|| self.by_long_play(subject)).flatten() {
            return choice;
        }
        let (default, trial) = (Choice::of(chess, GameSource::Inferred), subject.trial(chess));
        let (legal_turns, words) =
            (trial.replay.legal_turns(), subject.draft.sheet.words().count());
        if !trial.replay.verdict.status.is_faulty() || legal_turns >= words {
            return default;
        }
        if let Some(sibling) = self.by_numbers(chess, subject) {
            return Choice::of(sibling, GameSource::Inferred);
        }
        let titled = titled.filter(|game| subject.trial(game).replay.legal_turns() > legal_turns);
        let ranking = LazyCell::new(|| Ranking::of(self.catalogue, subject, ROWS_TRIED));
        let other = || ranking.convincing().filter(|other| other.game.family() != chess.family());
        // The search for a slip is slow, and cannot outweigh sound play in another game.
        let is_another_game =
            || legal_turns == 0 && other().is_some_and(|it| it.trial.is_legal() && it.is_proven());
        if titled.is_none() && legal_turns >= TURNS_TO_SHOW_A_NOTATION
            || !is_another_game() && trial.after_one_slip().is_some()
        {
            return default;
        }
        if let Some(game) = titled {
            return Choice::of(game, GameSource::Title);
        }
        let other = other();
        match ranking.own(other).filter(|own| own.is_proven()).or(other) {
            Some(other) => Choice::inferred(other),
            None if legal_turns < 2
                && words >= WORDS_TO_RULE_OUT_CHESS
                && !subject.has_piece_moves(chess) =>
            {
                Choice::withheld(chess, "its moves are in no notation of chess")
            }
            None => default,
        }
    }

    /// A built-in game of the same family whose series have the lengths that number the rows.
    fn by_numbers(&self, game: &Arc<Game>, subject: &Subject) -> Option<&Arc<Game>> {
        let rows = &subject.draft.sheet.rows;
        let counts = rows.iter().filter_map(|row| row.number).zip(1..).all(|(a, b)| a == b);
        // A game with series of its own may just as well have its rows counted.
        let says_nothing =
            rows.len() < 3 || counts && (rows[0].words.len() > 1 || game.has_series());
        if says_nothing || subject.spells(game) {
            return None;
        }
        let is_sibling = |other: &&Arc<Game>| {
            other.family() == game.family()
                && other.carried_rules().is_none()
                && subject.spells(other)
        };
        let siblings = self.catalogue.inferred().filter(is_sibling);
        let reach = |game| Evidence::of(subject, game).reach;
        siblings
            .min_by_key(|other| Reverse(reach(other)))
            .filter(|other| reach(other) >= reach(game))
    }
}
