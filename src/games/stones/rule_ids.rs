//! The rule ids of the stone games.

pub(super) use crate::record::rule::*;

rules! {
    SWAP = "swap": "a swap is not turn 2, or the board has more than one stone";
    SUICIDE = "suicide": "a stone leaves its own group with no liberty";
    KO = "ko": "a turn brings back the position before the opponent's last turn";
    SUPERKO = "superko": "a turn brings back an earlier position";
    WRONG_STONE = "wrong-stone": "the stone to move, turn or link is missing or of another colour";
    BAD_MOVE = "bad-move": "a stone or arrow does not move that way";
    NOT_NEAREST = "not-nearest": "the enemy stone is too far from the own stone";
    OVERLAP = "overlap": "a tile lies on stones without need";
    BAD_LINK = "bad-link": "the stones of a link are not diagonal neighbours";
    LINK_TAKEN = "link-taken": "a diagonal of the square is linked already";
    DAGGER = "dagger": "a turn with the dagger captures or wins";
    NOT_ISOLATED = "not-isolated": "a stone of the opening touches another";
    SAME_GROUP = "same-group": "two stones of a turn are in one group";
    SAME_LINE = "same-line": "two stones of a turn are in one line";
    SAME_QUADRANT = "same-quadrant": "two stones of a turn are in one quarter of the board";
    SAME_PIECE = "same-piece": "a stone moves twice in a turn";
}
