//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    NO_PHALANX = "no-phalanx": "the two ends are not in line";
    TOO_FAR = "too-far": "a march is longer than its phalanx";
    OUTNUMBERED = "outnumbered": "the enemy line is not shorter than the phalanx";
    SIDESTEP = "sidestep": "the game has no such sidestep";
    CAPTURE_COUNT = "capture-count": "the written count of captures is untrue";
}
