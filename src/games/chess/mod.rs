//! Chess, and every game that is played with its pieces.

mod family;
pub(crate) mod fast;
mod hippodrome;
mod notation;
mod options;
mod rule_ids;
mod rules;

mod trojan;

pub(crate) use notation::{continues_move, lacks_piece, sets_pieces_apart, taken_for_novelty};

use super::core::FamilyEntry;

pub(super) const FAMILIES: &[FamilyEntry] = &[
    FamilyEntry::of::<rules::Chess>(rule_files![
        "chess",
        "chess960",
        "progressive-chess",
        "italian-progressive-chess",
        "slowly-progressive-chess",
        "slower-progressive-chess",
        "progressive-orthodox-chess",
        "chicken-chess",
        "royal-hand-grenade-chess",
        "suicide-bomber-chess",
        "paint-gun-chess",
        "weapon-chess",
        "sideways-hourglass-chess",
        "back-to-back-chess",
        "grunwald-chess",
        "revolt-chess",
        "prime-chess",
        "every5-chess",
        "quake-chess",
        "tsunami-chess",
        "volcano-chess",
        "two-dice-burmese-chess",
        "eight-choice-chess",
        "beyond-omega",
        "los-alamos-chess",
        "capablanca-chess",
    ])
    .with_rules(rule_ids::TABLE),
    FamilyEntry::of::<trojan::Trojan>(rule_files!["trojan-chess"]),
    FamilyEntry::of::<hippodrome::Hippodrome>(rule_files!["hippodrome"]),
];
