//! The game that is chosen for a record, and what the user is told about that.

use std::sync::Arc;

use super::evidence::Evidence;
use crate::games::Game;
use crate::record::{GameSource, Rule, rule};

#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub game: Option<Arc<Game>>,
    pub source: Option<GameSource>,
    /// With no game, those that the record might be, the likeliest first.
    pub candidates: Vec<String>,
    /// The heading or tag that decided, if one did.
    pub title: Option<String>,
    /// Set where the user should know how the choice was made.
    pub warning: Option<(Rule, String)>,
}

impl Choice {
    pub fn of(game: &Arc<Game>, source: GameSource) -> Self {
        Self { game: Some(Arc::clone(game)), source: Some(source), ..Self::default() }
    }

    /// A game that only play speaks for.
    pub fn inferred(Evidence { game, trial, .. }: &Evidence) -> Self {
        let message = || {
            let title = game.title();
            format!(
                "no title names the game, so the record is judged as {title}: use --game if that is wrong"
            )
        };
        let warning = trial.replay.verdict.is_wrong().then(|| (rule::INFERRED_GAME, message()));
        Self { warning, ..Self::of(game, GameSource::Inferred) }
    }

    pub fn unsupported(candidates: Vec<String>) -> Self {
        Self { candidates, ..Self::default() }
    }

    /// No game, though this one is named, and why.
    pub fn withheld(named: &Game, why: &str) -> Self {
        let message = format!("the record is not judged as {}: {why}", named.title());
        Self {
            warning: Some((rule::OTHER_GAME, message)),
            ..Self::unsupported(vec![named.id().to_owned()])
        }
    }

    /// Another game than the one that is named, and why.
    pub fn instead(game: &Arc<Game>, named: &Game, why: &str) -> Self {
        let message =
            format!("the record is read as {}, not {}: {why}", game.title(), named.title());
        Self { warning: Some((rule::OTHER_GAME, message)), ..Self::of(game, GameSource::Inferred) }
    }

    pub fn under(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }
}
