//! What the page reader is told about the games of a run.

use super::Interpreter;
use crate::read::page::Names;

impl Interpreter<'_> {
    fn is_in_errata(&self, title: &str) -> bool {
        self.errata.is_some_and(|errata| errata.game_for_title(title).is_some())
    }
}

impl Names for Interpreter<'_> {
    fn is_title(&self, line: &str) -> bool {
        self.is_in_errata(line) || self.catalogue.titled(line).is_some()
    }

    fn starts_from_diagram(&self, title: &str) -> bool {
        self.catalogue.titled(title).is_some_and(|game| game.engine().starts_from_diagram())
    }

    fn is_whole_title(&self, line: &str) -> bool {
        self.is_in_errata(line) || self.catalogue.is_whole_title(line)
    }

    fn ends_a_title(&self, word: &str) -> bool {
        self.catalogue.ends_a_title(word)
    }
}
