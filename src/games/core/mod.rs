//! What every family is built from, and what it must offer.

mod branching;
mod cell_words;
mod chicken;
mod closing;
mod engine;
mod family;
mod grouping;
mod initials;
mod refusal;
mod rule_file_error;
mod sequence;
mod settings;
mod sheet;
mod stones;
mod turn_order;

pub(crate) use branching::survivors;
pub(crate) use cell_words::{cell_name, marks, play_words, whole_word, words_of};
pub(crate) use chicken::{plain_declaration, play_declaration, write_declaration};
pub(crate) use closing::{Closing, closing_at};
pub(crate) use engine::{Engine, FamilyEntry, State};
pub(crate) use family::{
    Family, Glyph, Layout, LayoutRow, Numbering, Outcome, Reading, SearchBudget,
};
pub(crate) use grouping::group_by_count;
pub(crate) use initials::{Initials, is_player_name};
pub(crate) use refusal::{Diagnostic, Refusal, RefusalKind, counted, listed};
pub(crate) use rule_file_error::{RuleFileError, suggestion};
pub(crate) use sequence::Sequence;
pub(crate) use settings::Settings;
pub(crate) use sheet::{DiagramText, Row, Sheet, Syntax, Word, column_heads};
pub(crate) use stones::{STONES, Stones};
pub(crate) use turn_order::{TurnCounter, TurnOrder, is_declaration};
