//! The rules of a turn of several moves: what ends it, and what makes later ones longer.

use super::making::Made;
use super::state::TurnEnd;
use super::{Chess, State, Violation};
use crate::games::chess::options::{CheckRule, Feat, Goal, Lengthening, Options, Order};
use crate::games::chess::rule_ids as rule;
use crate::games::core::Refusal;
use crate::record::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeriesRule {
    /// Such a move must be its turn's only one.
    WholeTurn(Feat),
    /// Such a move is its turn's last.
    EndsTurn(Feat),
    /// Only the last move of a full turn may check.
    CheckLast,
    /// A turn with a capture adds a move to all later ones; by runs, unless the one before had too.
    Lengthens { by_runs: bool },
    /// A turn may stop after any move.
    MayStop,
}

/// A game's rules of a series. `is_single` is whether its sequence gives every turn one move.
pub(super) fn of(options: &Options, is_single: bool) -> Vec<SeriesRule> {
    let mut rules = Vec::new();
    rules.extend(options.capture_is_whole_turn.then_some(SeriesRule::WholeTurn(Feat::Capture)));
    rules.extend(options.whole_turn.iter().copied().map(SeriesRule::WholeTurn));
    rules.extend(options.ends_turn.iter().copied().map(SeriesRule::EndsTurn));
    rules.extend(options.short_turns.then_some(SeriesRule::MayStop));
    let lengthens = options.captures_lengthen_turns != Lengthening::default();
    if lengthens {
        let by_runs = matches!(options.captures_lengthen_turns, Lengthening::By(_));
        rules.push(SeriesRule::Lengthens { by_runs });
    }
    let has_check = options.goal == Goal::Checkmate && options.order == Order::Alternate;
    if has_check && (lengthens || !is_single) {
        rules.extend(match options.check.unwrap_or_default() {
            CheckRule::EndsTurn => Some(SeriesRule::EndsTurn(Feat::Check)),
            CheckRule::LastMoveOnly => Some(SeriesRule::CheckLast),
            CheckRule::Free => None,
        });
    }
    rules
}

impl SeriesRule {
    /// Judges a move that `after` has counted already.
    pub fn apply(
        self,
        rules: &Chess,
        before: &State,
        made: &Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        let is = |feat| match feat {
            Feat::Capture => made.captures(),
            Feat::Promotion => made.has_promoted,
            Feat::Check => rules.checker(after, before.mover.other()).is_some(),
            Feat::Parry => rules.checker(before, before.mover).is_some(),
        };
        let goes_on = || rules.moves_left(after) > 0;
        match self {
            Self::WholeTurn(feat) if is(feat) => {
                if before.counter.moves() > 0 {
                    return Err(Violation::InSeries(feat));
                }
                after.cut_short.get_or_insert(TurnEnd::Whole(feat));
            }
            Self::EndsTurn(feat) if goes_on() && is(feat) => {
                after.cut_short = Some(TurnEnd::After(feat));
            }
            Self::CheckLast if goes_on() && is(Feat::Check) => return Err(Violation::EarlyCheck),
            Self::Lengthens { .. } => after.turn_has_captured |= made.captures(),
            _ => {}
        }
        Ok(())
    }

    pub fn end_turn(self, state: &mut State) {
        if let Self::Lengthens { by_runs } = self {
            state.added_moves += u32::from(state.turn_has_captured && !state.is_in_capturing_run);
            state.is_in_capturing_run = by_runs && state.turn_has_captured;
        }
    }
}

impl Feat {
    fn noun(self) -> &'static str {
        ["a capture", "a promotion", "a check", "a move out of check"][self as usize]
    }

    fn verb(self) -> &'static str {
        ["capture", "promote", "check", "parry"][self as usize]
    }

    fn rule(self) -> Rule {
        if self == Self::Capture { rule::CAPTURE_IN_SERIES } else { rule::WHOLE_TURN }
    }
}

impl Chess {
    pub fn check_ends_turn(&self) -> bool {
        self.series.contains(&SeriesRule::EndsTurn(Feat::Check))
    }

    /// Whether a turn may have fewer moves than its length, for another cause than a check.
    pub fn turns_vary(&self) -> bool {
        let cuts = |rule: &SeriesRule| {
            !matches!(rule, SeriesRule::EndsTurn(Feat::Check) | SeriesRule::CheckLast)
                && !matches!(rule, SeriesRule::Lengthens { .. })
        };
        self.series.iter().any(cuts)
    }

    /// The refusal of a move after one that has ended the turn.
    pub(super) fn explain_stop(&self, state: &State, feat: Feat, is_whole: bool) -> Refusal {
        let noun = feat.noun();
        if is_whole {
            let why = format!("{noun} is a whole turn, so no move may follow it");
            return Refusal::illegal(feat.rule(), why);
        }
        if feat != Feat::Check {
            let why = format!("no move may follow {noun}: it has ended the turn");
            return Refusal::illegal(rule::TURN_ENDED, why);
        }
        let by = self.checker(state, state.mover.other());
        let checker = by.map(|cell| self.describe(state, cell)).unwrap_or_default();
        let why = format!("no move may follow a check: {checker} has ended the turn");
        self.refuse(rule::MOVE_AFTER_CHECK, why, by.as_slice())
    }

    /// The rule and the words against a piece's move that must be a whole turn, and is not.
    pub(super) fn explain_in_series(&self, piece: &str, feat: Feat) -> (Rule, String) {
        let (noun, verb) = (feat.noun(), feat.verb());
        (
            feat.rule(),
            format!("{noun} is a whole turn, so {piece} cannot {verb} after another move"),
        )
    }
}
