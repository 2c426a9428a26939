//! Any family behind one object, so that the code over it is compiled once.

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use super::driver::{Driver, notation_for};
use super::{
    Diagrams, Layout, Numbering, Refusal, RuleFileError, Rules, Settings, Sheet, State,
    is_declaration,
};
use crate::record::{Record, Rule};

/// What a game does apart from any position. See [`Rules`] and [`super::Notation`].
pub(crate) trait Engine: Diagrams + Send + Sync {
    fn start(self: Arc<Self>, record: &Record) -> Result<State, Refusal>;
    /// Whether a word is a move in one of the game's notations.
    fn parses(&self, word: &str) -> bool;
    fn notation_name(&self) -> &'static str;
    fn split_turns(&self, sheet: &Sheet, record: &mut Record);
    fn lay_out(&self, record: &Record) -> Layout;
    fn numbering(&self) -> Numbering;
    fn reads_gaps(&self) -> bool;
    fn steps_per_turn(&self) -> u64;
    fn is_puzzle(&self) -> bool;
}

impl<R: Rules> Engine for R {
    fn start(self: Arc<Self>, record: &Record) -> Result<State, Refusal> {
        Driver::start(self, record).map(|(driver, state)| Arc::new(driver).bind(state))
    }

    fn parses(&self, word: &str) -> bool {
        self.notations().iter().any(|notation| notation.parses(self, word))
            || !self.declaration().sides.is_empty() && is_declaration(word)
    }

    fn notation_name(&self) -> &'static str {
        self.notations()[0].conventions(self).name
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        notation_for(self, sheet.words().map(|word| &*word.text)).split_turns(self, sheet, record);
    }

    fn lay_out(&self, record: &Record) -> Layout {
        self.notations()[0].lay_out(self, record)
    }

    fn numbering(&self) -> Numbering {
        self.notations()[0].conventions(self).numbering
    }

    fn reads_gaps(&self) -> bool {
        self.notations()[0].conventions(self).reads_gaps
    }

    fn steps_per_turn(&self) -> u64 {
        Rules::steps_per_turn(self)
    }

    fn is_puzzle(&self) -> bool {
        R::IS_PUZZLE
    }
}

type Build = fn(&Settings, &Value) -> Result<Arc<dyn Engine>, RuleFileError>;

/// A family as the catalogue knows it.
pub(crate) struct FamilyEntry {
    pub name: &'static str,
    /// The rule files of its built-in games, by id.
    pub games: &'static [(&'static str, &'static str)],
    /// The rule ids that it adds to the common ones.
    pub rules: &'static [Rule],
    /// Whether its notation reads every kind of `board.names`.
    pub has_any_names: bool,
    pub build: Build,
    pub options_schema: fn(&mut SchemaGenerator) -> Schema,
}

impl FamilyEntry {
    pub const fn of<R: Rules>(games: &'static [(&'static str, &'static str)]) -> Self {
        Self {
            name: R::NAME,
            games,
            rules: &[],
            has_any_names: false,
            build: |settings, options| {
                let options = RuleFileError::deserialize(options, "options")?;
                Ok(Arc::new(R::build(settings, options)?))
            },
            options_schema: SchemaGenerator::subschema_for::<R::Options>,
        }
    }

    pub const fn with_rules(self, rules: &'static [Rule]) -> Self {
        Self { rules, ..self }
    }
}
