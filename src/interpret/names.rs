//! What the page reader is told about the games of a run.

use std::sync::Arc;

use super::Interpreter;
use crate::games::{Catalogue, Game};
use crate::read::page::Lexicon;

impl Lexicon for Interpreter<'_> {
    fn game_titled(&self, line: &str) -> Option<(Arc<Game>, bool)> {
        let by_errata = self.errata.and_then(|errata| errata.game_for_title(line));
        let game = by_errata.or_else(|| self.catalogue.titled(line))?;
        Some((Arc::clone(game), by_errata.is_some() || self.catalogue.is_whole_title(line)))
    }

    fn named_game(&self) -> Option<Arc<Game>> {
        self.named.as_ref().map(|(game, _)| Arc::clone(game))
    }

    fn catalogue(&self) -> &Catalogue {
        self.catalogue
    }
}
