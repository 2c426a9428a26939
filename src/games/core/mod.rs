//! What every family is built from, and what it must offer.

mod branching;
mod cell_words;
mod chicken;
mod closing;
mod dealing;
mod engine;
mod family;
mod initials;
mod mistake;
mod refusal;
mod sequence;
mod settings;
mod sheet;
mod stones;
mod turn_order;

pub(crate) use branching::survivors;
pub(crate) use cell_words::{cell_name, marks, play_words, whole_word, words_of};
pub(crate) use chicken::{plain_declaration, play_declaration, write_declaration};
pub(crate) use closing::{Closing, closing_at};
pub(crate) use dealing::deal;
pub(crate) use engine::{Engine, FamilyEntry, State};
pub(crate) use family::{Effort, Family, Glyph, Layout, LayoutRow, Numbering, Outcome, Reading};
pub(crate) use initials::{Initials, is_player_name};
pub(crate) use mistake::{Mistake, suggestion};
pub(crate) use refusal::{Refusal, RefusalKind, Remark, counted, listed};
pub(crate) use sequence::Sequence;
pub(crate) use settings::Settings;
pub(crate) use sheet::{Figure, Row, Sheet, Word, column_heads};
pub(crate) use stones::{STONES, Stones};
pub(crate) use turn_order::{Clock, TurnOrder, is_declaration};
