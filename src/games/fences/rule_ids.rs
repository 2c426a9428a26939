//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    ONE_PLACEMENT = "one-placement": "the turn has no wall or power, or two";
    WALL_SHAPE = "wall-shape": "the game has no wall of that shape";
    ON_FRAME = "on-frame": "a wall or power lies along the frame";
    WALL_CROSSING = "wall-crossing": "a wall crosses another";
    LAST_ROUTE = "last-route": "a wall takes away the opponent's last route";
    NO_POWER = "no-power": "the player has no such power left";
    HOLE_LENGTH = "hole-length": "a power covers more or less than one unit";
    NOTHING_TO_BLAST = "nothing-to-blast": "a grenade is thrown where no wall stands";
}
