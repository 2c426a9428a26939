//! What every family is built from, and what it must offer.

mod closing;
mod engine;
mod family;
mod mistake;
mod refusal;
mod sequence;
mod settings;
mod sheet;
mod turn_order;

pub(crate) use closing::{Closing, closing_at};
pub(crate) use engine::{Engine, FamilyEntry, State};
pub(crate) use family::{Effort, Family, Glyph, Layout, LayoutRow, Numbering, Outcome, Reading};
pub(crate) use mistake::{Mistake, suggestion};
pub(crate) use refusal::{Refusal, RefusalKind, Remark, counted, listed};
pub(crate) use sequence::Sequence;
pub(crate) use settings::Settings;
pub(crate) use sheet::{Figure, Row, Sheet, Word, column_heads};
pub(crate) use turn_order::{Clock, TurnOrder, is_declaration};
