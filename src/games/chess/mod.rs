//! Chess, and every game that is played with its pieces.

mod family;
pub(crate) mod fast;
mod hippodrome;
mod notation;
mod options;
mod rule_ids;
mod rules;
mod trojan;

pub(crate) use notation::{
    BookMove, continues_move, is_en_passant, lacks_piece, sets_pieces_apart, taken_for_novelty,
};
pub(crate) use options::NotationOptions;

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
        "crazyhouse",
        "atomic",
        "antichess",
        "horde",
        "three-check",
        "king-of-the-hill",
        "racing-kings",
        "magnetic-chess",
        "anti-magnetic-chess",
        "gravity-chess",
        "anti-gravity-chess",
        "inertia-chess",
        "revolving-chess",
        "promotions-and-demotions",
        "even-up-odd-down",
        "move-up-take-down",
        "destroy-and-bud",
        "destroy-and-hydra-bud",
        "fragile-progressive-chess",
        "aussie-progressive-chess",
        "one-hit-progressive-chess",
        "truncated-progressive-chess",
        "portuguese-progressive-chess",
        "kiwi-progressive-chess",
        "safe-progressive-chess",
        "slowly-progressive-orthodox-chess",
        "double-move-giveaway-chess",
        "fair-chess",
        "alternating-weapon-chess",
    ])
    .with_rules(rule_ids::TABLE),
    FamilyEntry::of::<trojan::Trojan>(rule_files!["trojan-chess"]),
    FamilyEntry::of::<hippodrome::Hippodrome>(rule_files!["hippodrome"]),
];
