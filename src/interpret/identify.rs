//! Who names a record's game: the user, a tag or a title. Where nobody clearly does, play decides.

use std::sync::Arc;

use super::choice::Choice;
use super::evidence::{BEYOND_CHANCE, Evidence, FAIR_LENGTH};
use super::infer::{ROWS_FOR_A_GUESS, ROWS_TRIED, Ranking};
use super::interpreter::fingerprint_of;
use super::trial::Subject;
use super::{Interpreter, book, setup};
use crate::games::Game;
use crate::read::page::{Title, TitleKind};
use crate::read::pgn;
use crate::record::GameSource;

/// So many turns are a fair length even where nearly every move is legal, and so earns no bits.
const FAIR_TURNS: usize = 12;

/// The game that a long legal record proves without other trials. Files of Othello seldom name the
/// game, and few cells are legal at any turn.
const PROVED_BY_LENGTH: &str = "othello";
const TURNS_THAT_PROVE: usize = 24;

/// A title's game, below a heading that may name another.
struct Doubted {
    titled: Choice,
    /// Whether play bears the title out. A fragment says nothing.
    holds: Option<bool>,
    /// Whether it is legal at such length that its neighbours have no say.
    is_sure: bool,
}

impl Interpreter<'_> {
    /// Chooses the game of each record of a page, and hands it on. The records below a heading
    /// that may be a title decide together whether the title above it still holds.
    pub(super) fn identify_all<T>(
        &self,
        subjects: &[Subject],
        is_bare: bool,
        conclude: impl Fn(&Subject, Choice) -> T,
    ) -> Vec<T> {
        let heading = |subject: &Subject| subject.context.headings().next().map(Arc::as_ptr);
        let mut concluded = Vec::new();
        for group in subjects.chunk_by(|a, b| heading(a) == heading(b)) {
            let decide = |subject| self.choose(subject, is_bare).map(|it| conclude(subject, it));
            let decisions: Vec<Result<T, Doubted>> = group.iter().map(decide).collect();
            let votes = decisions.iter().filter_map(|decision| decision.as_ref().err()?.holds);
            let balance: isize = votes.map(|holds| if holds { 1 } else { -1 }).sum();
            for (subject, decision) in group.iter().zip(decisions) {
                concluded.push(decision.unwrap_or_else(|doubted| {
                    conclude(subject, self.resolve(subject, doubted, balance))
                }));
            }
        }
        concluded
    }

    /// Chooses the game of a record that stands alone.
    pub(super) fn identify(&self, subject: &Subject, is_bare: bool) -> Choice {
        self.choose(subject, is_bare).unwrap_or_else(|doubted| self.resolve(subject, doubted, 0))
    }

    fn choose(&self, subject: &Subject, is_bare: bool) -> Result<Choice, Doubted> {
        let choice = self.by_name(subject);
        if let Some(table) = &subject.draft.book {
            return Ok(match choice.unwrap_or_else(|| self.of_book(subject)) {
                choice if choice.source == Some(GameSource::Errata) => choice,
                choice => book::unless_in_doubt(subject, table, choice),
            });
        }
        if let Some(choice) = choice {
            return Ok(choice);
        }
        let headings = || subject.context.headings();
        let title = headings().find(|title| title.kind != TitleKind::Unsure);
        let doubts: Vec<_> = headings().take_while(|it| it.kind != TitleKind::Known).collect();
        let game = title.and_then(|title| self.catalogue.titled(&title.text));
        let chess = self.catalogue.shared(pgn::CHESS);
        if let Some(chess) = chess.filter(|_| subject.draft.sheet.is_pgn() && !is_bare) {
            let choice = self.by_default(chess, game, subject);
            let is_titled = |_: &&Arc<Title>| {
                game.is_some_and(|it| choice.game.as_ref().is_some_and(|own| own.id() == it.id()))
            };
            return Ok(match title.filter(is_titled) {
                Some(title) => {
                    Choice { source: Some(GameSource::Title), ..choice.under(&title.text) }
                }
                None => choice,
            });
        }
        let Some(title) = title else { return Ok(self.by_play(subject, is_bare)) };
        let titled = match (self.by_errata(&title.text), game) {
            (Some(game), _) => Choice::of(game, GameSource::Errata),
            (None, Some(game)) if title.kind != TitleKind::Unknown => {
                self.by_title(&setup::sized(self.catalogue, game, subject), subject)
            }
            _ => {
                let ranking = Ranking::of(self.catalogue, subject, ROWS_FOR_A_GUESS);
                return Ok(Choice::unsupported(ranking.candidates()));
            }
        };
        let titled = titled.under(&title.text);
        let Some(game) = titled.game.as_ref().filter(|_| !doubts.is_empty()) else {
            return Ok(titled);
        };
        let (evidence, is_peer) = (Evidence::of(subject, game), doubts.iter().any(|it| it.is_peer));
        let trial = &evidence.trial;
        let needed = match (trial.is_valid(), is_peer) {
            (true, false) => 0.0,
            (true, true) => BEYOND_CHANCE,
            (false, false) if trial.record.turns.len() >= FAIR_TURNS => 0.0,
            (false, _) => FAIR_LENGTH,
        };
        let is_fragment = trial.record.gaps.iter().any(|gap| gap.after_turn == 0);
        let holds = (!is_fragment).then(|| evidence.support() >= Some(needed));
        Err(Doubted { holds, is_sure: trial.is_valid() && evidence.bits >= FAIR_LENGTH, titled })
    }

    /// `balance` is how many more of the records below the heading bear the title out than do not.
    fn resolve(&self, subject: &Subject, doubted: Doubted, balance: isize) -> Choice {
        let Doubted { titled, holds, is_sure } = doubted;
        let is_kept = is_sure || balance > 0 || balance == 0 && holds == Some(true);
        let Some(game) = titled.game.as_ref().filter(|_| !is_kept) else { return titled };
        let ranking = Ranking::of(self.catalogue, subject, ROWS_TRIED);
        let is_qualified = subject.context.headings().any(|it| it.kind == TitleKind::Qualified);
        // Such a title may be a player's name that is also a variant's, as Capablanca is.
        let is_plain = |other: &Evidence| {
            is_qualified
                && other.trial.is_valid()
                && game.extends() == Some(other.game.id())
                && subject.trial(game).after_one_slip().is_none()
        };
        let other = ranking.proven().filter(|it| it.game.family() != game.family() || is_plain(it));
        match (other, subject.context.title_for_source().map(|title| title.kind)) {
            (Some(other), _) => Choice::inferred(other),
            (None, Some(TitleKind::Unsure)) => Choice::unsupported(vec![game.id().to_owned()]),
            (None, _) => Choice::withheld(
                game,
                "the page leaves its title in doubt, and its moves do not bear that title out",
            ),
        }
    }

    /// A book's notation names chess by itself, unless a title names another game.
    fn of_book(&self, subject: &Subject) -> Choice {
        let Some(title) = subject.context.headings().next() else {
            let chess = self.catalogue.shared(pgn::CHESS);
            return chess.map(|it| Choice::of(it, GameSource::Inferred)).unwrap_or_default();
        };
        match self.catalogue.titled(&title.text).filter(|_| title.kind == TitleKind::Known) {
            Some(game) => Choice::of(game, GameSource::Title).under(&title.text),
            None => Choice::unsupported(vec![pgn::CHESS.to_owned()]),
        }
    }

    fn by_errata(&self, title: &str) -> Option<&Arc<Game>> {
        self.errata?.game_for_title(title)
    }

    /// What the user or the record's own tags say. Play has no say against that.
    fn by_name(&self, subject: &Subject) -> Option<Choice> {
        let (draft, nearest) = (&subject.draft, subject.context.headings().next());
        let of = |game, source| Choice::of(&setup::sized(self.catalogue, game, subject), source);
        let in_errata = || {
            if let Some(game) = self.errata?.game_for_record(fingerprint_of(draft)) {
                return Some(of(game, GameSource::Errata));
            }
            let name = draft.record.tags.get("Variant").or(nearest.map(|title| &*title.text))?;
            Some(of(self.by_errata(name)?, GameSource::Errata))
        };
        let by_user = match &self.named {
            Some((game, GameSource::Flag)) => Some(of(game, GameSource::Flag)),
            named => in_errata().or_else(|| named.as_ref().map(|(game, source)| of(game, *source))),
        };
        by_user.or_else(|| draft.refusal.is_some().then(Choice::default)).or_else(|| {
            let name = draft.named.as_deref()?;
            // A rule file may take a name that servers use for chess.
            let own = draft.record.tags.get("Variant").and_then(|it| self.catalogue.named(it));
            let game =
                own.filter(|game| game.carried_rules().is_some()).or(self.catalogue.named(name));
            Some(game.map_or_else(|| Choice::default().under(name), |it| of(it, GameSource::Tag)))
        })
    }

    /// A game in which the record is flawless at such length that no other need be tried.
    pub(super) fn by_long_play(&self, subject: &Subject) -> Option<Choice> {
        let sheet = &subject.draft.sheet;
        (sheet.figures.is_empty() && !self.catalogue.has_users_games()).then_some(())?;
        let letters = sheet.words().flat_map(|word| word.text.chars());
        let opening: String = letters.filter(char::is_ascii_alphanumeric).take(6).collect();
        let cells = [opening.get(..2)?, opening.get(2..4)?, opening.get(4..)?];
        let game =
            self.catalogue.shared(PROVED_BY_LENGTH).filter(|game| game.opens_with(&cells))?;
        let trial = subject.trial(game);
        (trial.is_flawless() && trial.replay.legal_turns() >= TURNS_THAT_PROVE)
            .then(|| Choice::of(game, GameSource::Inferred))
    }

    /// The game of a record that no heading clearly names.
    fn by_play(&self, subject: &Subject, is_bare: bool) -> Choice {
        let of_fen = |fen: &str| self.catalogue.shared(pgn::named(None, Some(fen))?);
        if let Some(game) = setup::fen_above(subject).and_then(of_fen) {
            return self.by_default(game, None, subject);
        }
        if let Some(choice) = self.by_long_play(subject) {
            return choice;
        }
        let chess = self
            .catalogue
            .shared(pgn::CHESS)
            .filter(|chess| is_bare && subject.is_in_notation(chess));
        let is_plain = |chess: &&Arc<Game>| {
            !self.catalogue.has_users_games() && subject.trial(chess).is_flawless()
        };
        if let Some(chess) = chess.filter(is_plain) {
            return Choice::of(chess, GameSource::Inferred);
        }
        let ranking = Ranking::of(self.catalogue, subject, ROWS_TRIED);
        // Bare moves of chess need no further evidence: they are PGN.
        let chess = chess.map(|chess| Evidence::of(subject, chess));
        let chess = chess.filter(|it| it.reach > 0 || subject.has_piece_moves(&it.game));
        let best = match subject.context.headings().next() {
            Some(_) => {
                let proven = ranking.proven();
                ranking.own(proven).filter(|own| own.is_proven()).or(proven)
            }
            None => {
                let best = ranking.convincing().or(chess.as_ref());
                ranking.own(best).or(best)
            }
        };
        match best {
            Some(best) if is_bare && best.game.id() == pgn::CHESS => {
                Choice::of(&best.game, GameSource::Inferred)
            }
            Some(best) => Choice::inferred(best),
            None => Choice::unsupported(ranking.candidates()),
        }
    }
}
