//! The catalogue of games, and a folder for each family with its notation, rules and rule files.

mod catalogue;
pub(crate) mod core;

pub(crate) use catalogue::{About, Look, bare_title, check_stated_format, rules_schema, title_key};
pub use catalogue::{Catalogue, Game, RulesError};

use self::core::FamilyEntry;
use crate::record::{Rule, rule};

/// The rule files in the calling folder's `games/`, by id.
macro_rules! rule_files {
    ($($id:literal),* $(,)?) => {
        &[$(($id, include_str!(concat!("games/", $id, ".toml")))),*]
    };
}

pub(crate) mod chess;
mod cubic;
mod diaballex;
mod election;
mod fences;
mod phalanx;
mod push;
mod reversi;
pub(crate) mod stones;

const FAMILIES: &[&[FamilyEntry]] = &[
    chess::FAMILIES,
    cubic::FAMILIES,
    diaballex::FAMILIES,
    election::FAMILIES,
    fences::FAMILIES,
    stones::FAMILIES,
    phalanx::FAMILIES,
    push::FAMILIES,
    reversi::FAMILIES,
];

/// The common rule ids, then those of each family.
pub(crate) fn all_rules() -> impl Iterator<Item = Rule> {
    let own = FAMILIES.iter().copied().flatten().flat_map(|family| family.rules);
    rule::TABLE.iter().chain(own).copied()
}
