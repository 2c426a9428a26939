//! Which game a record is: the user's word, a tag or a title, unless the record says otherwise.

use std::sync::Arc;

use super::infer::{self, Trial};
use super::page::{PageRecord, Title, TitleKind};
use super::{Reader, Syntax};
use crate::board::is_other_shape;
use crate::games::Game;
use crate::record::GameSource;
use crate::record::Rule;
use crate::record::rule;

#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub game: Option<Arc<Game>>,
    pub source: Option<GameSource>,
    pub candidates: Vec<String>,
    pub title: Option<String>,
    /// A warning's rule and message, where the choice needs a word.
    pub doubt: Option<(Rule, String)>,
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
    fn withheld(&self, why: &str) -> Self {
        let doubt = self.game.as_ref().map(|game| {
            (rule::OTHER_GAME, format!("the record is not judged as {}: {why}", game.title()))
        });
        Self { doubt, ..self.as_candidate() }
    }

    /// Another game than the title's, and why.
    fn instead(game: &Arc<Game>, titled: &Game, why: &str) -> Self {
        let message =
            format!("the record is read as {}, not {}: {why}", game.title(), titled.title());
        Self { doubt: Some((rule::OTHER_GAME, message)), ..Self::of(game, GameSource::Inferred) }
    }
}

impl Reader<'_> {
    /// The game of each record of a page. The records below a doubtful heading decide together
    /// whether the title above it still holds.
    pub(super) fn identify_all(&self, findings: &[PageRecord], is_bare: bool) -> Vec<Choice> {
        let doubt = |finding: &PageRecord| finding.context.doubt.as_ref().map(Arc::as_ptr);
        let mut choices = Vec::new();
        for group in findings.chunk_by(|a, b| doubt(a).is_some() && doubt(a) == doubt(b)) {
            let mut own: Vec<_> = group.iter().map(|each| self.identify(each, is_bare)).collect();
            let sound = own.iter().filter(|choice| choice.game.is_some()).count();
            for (finding, choice) in group.iter().zip(&mut own) {
                if 2 * sound > group.len() && choice.game.is_none() {
                    *choice = self.identify_under(finding, None, is_bare);
                } else if 2 * sound < group.len()
                    && choice.source == Some(GameSource::Title)
                    && !finding.is_pgn
                {
                    let title = finding.context.doubt.as_ref().map(|doubt| doubt.text.clone());
                    *choice = Choice { title, ..choice.as_candidate() };
                }
            }
            choices.append(&mut own);
        }
        choices
    }

    pub(super) fn identify(&self, finding: &PageRecord, is_bare: bool) -> Choice {
        self.identify_under(finding, finding.context.doubt.as_deref(), is_bare)
    }

    fn identify_under(&self, finding: &PageRecord, doubt: Option<&Title>, is_bare: bool) -> Choice {
        let titles = [doubt, finding.context.title.as_deref()];
        let (mut choice, title) = self.choose(finding, titles, is_bare);
        choice.title = title.map(|title| title.text.clone()).or(choice.title);
        choice
    }

    fn choose<'t>(
        &self,
        finding: &PageRecord,
        [doubt, title]: [Option<&'t Title>; 2],
        is_bare: bool,
    ) -> (Choice, Option<&'t Title>) {
        let by_errata = |name: &str| {
            self.errata?.game_for_title(name).map(|game| Choice::of(game, GameSource::Errata))
        };
        let variant = finding.draft.record.tags.get("Variant");
        let by_word = match &self.named {
            Some((game, GameSource::Flag)) => Some(Choice::of(game, GameSource::Flag)),
            named => variant
                .or(title.filter(|_| doubt.is_none()).map(|title| &*title.text))
                .and_then(by_errata)
                .or(named.as_ref().map(|(game, source)| Choice::of(game, *source))),
        };
        if let Some(choice) =
            by_word.or_else(|| finding.draft.refusal.is_some().then(Choice::default))
        {
            return (choice, title.or(doubt));
        }
        if let Some(name) = &finding.draft.named {
            let game = self.catalogue.named(name);
            let unknown = || Choice { title: Some(name.clone()), ..Choice::default() };
            return (
                game.map_or_else(unknown, |game| Choice::of(game, GameSource::Tag)),
                title.filter(|_| game.is_some()),
            );
        }
        let known = title.and_then(|title| {
            by_errata(&title.text).or_else(|| {
                Some(Choice::of(self.catalogue.titled(&title.text)?, GameSource::Title))
            })
        });
        let is_plainly_unknown = title.is_some_and(|title| title.kind == TitleKind::Unknown);
        // A heading set like the title is likely the next title.
        let is_peer = doubt.zip(title).is_some_and(|(heading, title)| {
            heading != title && heading.is_in_capitals() && title.is_in_capitals()
        });
        match (known, doubt) {
            (Some(known), None) => (self.checked(known, finding), title),
            (Some(known), Some(_)) => {
                let choice = self.checked(known, finding);
                let holds = |game| {
                    let trial = Trial::of(game, finding);
                    trial.is_sound() && (!is_peer || trial.is_beyond_chance())
                };
                if finding.is_pgn || choice.game.as_ref().is_some_and(holds) {
                    (choice, title)
                } else {
                    (choice.as_candidate(), doubt)
                }
            }
            (None, _) if finding.is_pgn && !is_plainly_unknown => {
                (infer::game_of_pgn(self.catalogue, finding), None)
            }
            (None, None) if title.is_none() => {
                (infer::game(self.catalogue, finding, is_bare), None)
            }
            // A page's own title is often about anything but the game.
            (None, None)
                if title.is_some_and(|title| title.start.is_none()) && !is_plainly_unknown =>
            {
                (infer::game_if_sound(self.catalogue, finding), title)
            }
            (None, _) => (
                infer::candidates_only(self.catalogue, finding),
                title.filter(|_| is_plainly_unknown && !is_peer).or(doubt).or(title),
            ),
        }
    }

    /// The title's game, unless the record itself says otherwise.
    fn checked(&self, titled: Choice, finding: &PageRecord) -> Choice {
        let Some(game) = titled.game.as_ref().filter(|_| titled.source == Some(GameSource::Title))
        else {
            return titled;
        };
        let trial = Trial::of(game, finding);
        if trial.is_legal() {
            return titled;
        }
        if trial.starts_elsewhere() && !trial.is_sound() {
            return titled.withheld("its moves seem to start from its diagram");
        }
        let otherwise = game.fallback_game().and_then(|id| self.catalogue.shared(id));
        if let Some(other) = otherwise.filter(|_| trial.fails_at_once()) {
            return Choice { doubt: None, ..Choice::instead(other, game, "") };
        }
        if let Some(sibling) = self.by_numbers(game, finding) {
            return Choice::instead(
                sibling,
                game,
                "its move numbers spell that game's turn sequence",
            );
        }
        if trial.is_sound() {
            return titled;
        }
        if trial.reach == 0
            && !trial.is_in_notation()
            && let Some(other) = infer::game_if_sound(self.catalogue, finding).game
        {
            return Choice::instead(&other, game, "its moves are in that game's notation");
        }
        let figures = &finding.draft.sheet.figures;
        let is_foreign = |board: Arc<_>| {
            !figures.is_empty()
                && figures.iter().all(|figure| is_other_shape(&board, &figure.lines))
        };
        if game.engine().starts_from_diagram() || !trial.board().is_some_and(is_foreign) {
            return titled;
        }
        let inferred = infer::game(self.catalogue, finding, false);
        match &inferred.game {
            Some(other) if Trial::of(other, finding).fits_diagram => {
                Choice::instead(other, game, "its diagram has that game's board")
            }
            _ => titled.withheld("its diagram has another board"),
        }
    }

    /// A game of the same family whose series have the lengths that number the record's rows.
    fn by_numbers(&self, game: &Game, finding: &PageRecord) -> Option<&Arc<Game>> {
        let numbers = infer::row_numbers(finding);
        if finding.draft.sheet.rows.len() < 3 || game.is_spelled_by(&numbers) {
            return None;
        }
        // Any game may number its turns 1, 2, 3, so that alone says nothing.
        let merely_counts = numbers.iter().copied().eq(1..=numbers.len());
        let siblings = self
            .catalogue
            .all()
            .iter()
            .filter(|other| other.family() == game.family() && other.is_spelled_by(&numbers));
        let mut trials: Vec<_> = siblings.map(|other| (other, Trial::of(other, finding))).collect();
        trials.retain(|(_, trial)| {
            !merely_counts || trial.is_sound() && numbers.len() >= 5 && !game.has_series()
        });
        trials.sort_by_key(|(_, trial)| std::cmp::Reverse(trial.reach));
        trials.first().map(|(other, _)| *other)
    }
}

impl PageRecord {
    pub(super) fn syntax(&self) -> Syntax {
        if self.is_pgn { Syntax::Pgn } else { Syntax::Page }
    }
}
