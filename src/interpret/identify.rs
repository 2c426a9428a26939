//! Which game a record is: the user's word, a tag or a title, unless the record says otherwise.

use std::sync::Arc;

use super::Interpreter;
use super::infer::{self, Evidence};
use super::trial::{Subject, Trial};
use crate::board::is_other_shape;
use crate::games::Game;
use crate::read::page::{Title, TitleKind};
use crate::record::{GameSource, Rule, rule};

#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub game: Option<Arc<Game>>,
    pub source: Option<GameSource>,
    pub candidates: Vec<String>,
    pub title: Option<String>,
    /// Set where the user should know how the choice was made.
    pub warning: Option<(Rule, String)>,
}

impl Choice {
    pub fn of(game: &Arc<Game>, source: GameSource) -> Self {
        Self { game: Some(Arc::clone(game)), source: Some(source), ..Self::default() }
    }

    /// No game, but this one as a guess.
    fn as_candidate(&self) -> Self {
        let candidates = self.game.iter().map(|game| game.id().to_owned()).collect();
        Self { candidates, ..Self::default() }
    }

    /// No game, though the title names this one, and why.
    fn withheld(titled: &Game, why: &str) -> Self {
        let message = format!("the record is not judged as {}: {why}", titled.title());
        let candidates = vec![titled.id().to_owned()];
        Self { warning: Some((rule::OTHER_GAME, message)), candidates, ..Self::default() }
    }

    /// Another game than the title's, and why.
    fn instead(game: &Arc<Game>, titled: &Game, why: &str) -> Self {
        let message =
            format!("the record is read as {}, not {}: {why}", game.title(), titled.title());
        Self { warning: Some((rule::OTHER_GAME, message)), ..Self::of(game, GameSource::Inferred) }
    }
}

impl Interpreter<'_> {
    /// The game of each record of a page. The records below a possible title decide together
    /// whether the title above it still holds.
    pub(super) fn identify_all(&self, subjects: &[Subject], is_bare: bool) -> Vec<(Choice, Trial)> {
        let heading = |subject: &Subject| subject.context.doubt().map(Arc::as_ptr);
        let mut chosen = Vec::new();
        for group in subjects.chunk_by(|a, b| heading(a).is_some() && heading(a) == heading(b)) {
            let own: Vec<_> = group.iter().map(|each| self.identify(each, is_bare)).collect();
            let known = own.iter().filter(|choice| choice.game.is_some()).count();
            for (subject, mut choice) in group.iter().zip(own) {
                if 2 * known > group.len() && choice.game.is_none() {
                    choice = self.identify_under(subject, None, is_bare);
                } else if 2 * known < group.len()
                    && choice.source == Some(GameSource::Title)
                    && !subject.draft.sheet.is_pgn()
                {
                    let title = subject.context.doubt().map(|it| it.text.clone());
                    choice = Choice { title, ..choice.as_candidate() };
                }
                let trial = subject.conclude(choice.game.as_ref());
                chosen.push((choice, trial));
            }
        }
        chosen
    }

    pub(super) fn identify(&self, subject: &Subject, is_bare: bool) -> Choice {
        self.identify_under(subject, subject.context.doubt().map(|it| &**it), is_bare)
    }

    fn identify_under(&self, subject: &Subject, heading: Option<&Title>, is_bare: bool) -> Choice {
        let (mut choice, title) = self.choose(subject, heading, is_bare);
        let is_unnamed = choice.game.is_none() && subject.draft.named.is_none();
        let title =
            if is_unnamed { subject.context.title_for_source().map(|it| &**it) } else { title };
        choice.title = title.map(|title| title.text.clone()).or(choice.title);
        choice
    }

    /// The choice under a heading that may be a title, and the title that the record has.
    fn choose<'t>(
        &self,
        subject: &'t Subject,
        heading: Option<&'t Title>,
        is_bare: bool,
    ) -> (Choice, Option<&'t Title>) {
        let (title, draft) = (subject.context.title().map(|it| &**it), &subject.draft);
        let by_errata = |name: &str| {
            self.errata?.game_for_title(name).map(|game| Choice::of(game, GameSource::Errata))
        };
        let by_user = match &self.named {
            Some((game, GameSource::Flag)) => Some(Choice::of(game, GameSource::Flag)),
            named => (draft.record.tags.get("Variant"))
                .or(title.filter(|_| heading.is_none()).map(|title| &*title.text))
                .and_then(by_errata)
                .or(named.as_ref().map(|(game, source)| Choice::of(game, *source))),
        };
        if let Some(choice) = by_user.or_else(|| draft.refusal.is_some().then(Choice::default)) {
            return (choice, title.or(heading));
        }
        if let Some(name) = &draft.named {
            return match self.catalogue.named(name) {
                Some(game) => (Choice::of(game, GameSource::Tag), title),
                None => (Choice { title: Some(name.clone()), ..Choice::default() }, None),
            };
        }
        let known = title.and_then(|title| {
            let titled = || Some(self.checked(self.catalogue.titled(&title.text)?, subject));
            by_errata(&title.text).or_else(titled)
        });
        let is_pgn = draft.sheet.is_pgn() && !is_bare;
        let is_unknown = title.is_some_and(|title| title.kind == TitleKind::Unknown);
        // A heading set like the title is likely the next title.
        let is_peer =
            heading.zip(title).is_some_and(|(heading, title)| heading != title && heading.is_peer);
        let holds = |game: &Arc<Game>| {
            subject.trial(game).is_valid()
                && (!is_peer || Evidence::of(subject, game).is_beyond_chance())
        };
        match (known, heading, title) {
            (Some(known), Some(_), _) if !is_pgn && !known.game.as_ref().is_some_and(holds) => {
                (known.as_candidate(), heading)
            }
            (Some(known), ..) => (known, title),
            _ if is_pgn && !is_unknown => (infer::game_of_pgn(self.catalogue, subject), None),
            (_, None, None) => (infer::game(self.catalogue, subject, is_bare), None),
            // A page's own title is often about anything but the game.
            (_, None, Some(own)) if own.start.is_none() && !is_unknown => {
                (infer::game_if_valid(self.catalogue, subject), title)
            }
            _ => (
                infer::candidates_only(self.catalogue, subject),
                title.filter(|_| is_unknown && !is_peer).or(heading).or(title),
            ),
        }
    }

    /// The title's game, unless the record itself says otherwise.
    fn checked(&self, game: &Arc<Game>, subject: &Subject) -> Choice {
        let (titled, trial) = (Choice::of(game, GameSource::Title), subject.trial(game));
        if trial.is_legal() {
            return titled;
        }
        if infer::starts_elsewhere(&trial) {
            return Choice::withheld(game, "its moves seem to start from its diagram");
        }
        let fallback = game.fallback_game().and_then(|id| self.catalogue.shared(id));
        if let Some(other) = fallback.filter(|_| infer::fails_at_once(&trial)) {
            return Choice::of(other, GameSource::Inferred);
        }
        if let Some(sibling) = self.by_numbers(game, subject) {
            let why = "its move numbers spell that game's turn sequence";
            return Choice::instead(sibling, game, why);
        }
        if trial.is_valid() {
            return titled;
        }
        if trial.replay.legal_turns() == 0
            && !infer::is_in_notation(&trial)
            && let Some(other) = infer::game_if_valid(self.catalogue, subject).game
        {
            return Choice::instead(&other, game, "its moves are in that game's notation");
        }
        let figures = &subject.draft.sheet.figures;
        let board =
            trial.replay.before(0).map(|start| start.board()).filter(|_| !figures.is_empty());
        let is_foreign = |board: Arc<_>| figures.iter().all(|it| is_other_shape(&board, &it.lines));
        if game.engine().starts_from_diagram() || !board.is_some_and(is_foreign) {
            return titled;
        }
        match infer::game(self.catalogue, subject, false).game {
            Some(other) if subject.trial(&other).fits_diagram() => {
                Choice::instead(&other, game, "its diagram has that game's board")
            }
            _ => Choice::withheld(game, "its diagram has another board"),
        }
    }

    /// A game of the same family whose series have the lengths that number the record's rows.
    fn by_numbers(&self, game: &Game, subject: &Subject) -> Option<&Arc<Game>> {
        let numbers = infer::row_numbers(subject);
        if subject.draft.sheet.rows.len() < 3 || game.is_spelled_by(&numbers) {
            return None;
        }
        // Any game may number its turns 1, 2, 3, so that alone says nothing.
        let merely_counts = numbers.iter().copied().eq(1..=numbers.len());
        let is_sibling = |other: &&Arc<Game>| {
            other.family() == game.family()
                && other.is_spelled_by(&numbers)
                && (!merely_counts
                    || numbers.len() >= 5 && !game.has_series() && subject.trial(other).is_valid())
        };
        let siblings = self.catalogue.all().iter().filter(is_sibling);
        siblings.min_by_key(|other| std::cmp::Reverse(Evidence::of(subject, other).reach))
    }
}

impl crate::read::page::Context {
    fn doubt(&self) -> Option<&Arc<Title>> {
        self.headings().next().filter(|it| {
            it.kind == TitleKind::Qualified || it.kind == TitleKind::Unsure && it.start.is_some()
        })
    }

    fn title(&self) -> Option<&Arc<Title>> {
        self.headings().find(|it| it.kind != TitleKind::Unsure || it.start.is_none())
    }
}
