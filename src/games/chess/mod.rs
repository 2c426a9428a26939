//! The chess family.

use super::core::FamilyEntry;

pub(super) const FAMILIES: &[FamilyEntry] = &[];
