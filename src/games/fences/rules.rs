//! Steps, jumps, walls and powers.

use super::compass::{Direction, QUADRANTS, STRAIGHTS, Side};
use super::maze::{Points, Units, is_inner, is_on_board, points};
use super::violation::Violation;
use super::{Fences, PowerTiming};
use crate::board::walls::{Point, Unit};
use crate::games::core::{Checked, TurnCounter};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub counter: TurnCounter,
    /// Whose pieces move now: 0 for `x`, 1 for `o`.
    pub colour: usize,
    /// The side that took turn 1.
    pub first: Side,
    /// The pawns, by side.
    pub pawns: [Landing; 2],
    pub walls: Units,
    pub holes: Units,
    /// The middles of the straight walls built so far.
    middles: Points,
    /// The powers used, by side and kind.
    spent: [[u8; 2]; 2],
    /// After how many steps this turn had its wall or power, if it has.
    pub placed: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Move {
    /// One that [`Fences::landings`] has allowed.
    Step(Landing),
    Wall(Wall),
    Power(Power, Unit),
}

/// The cell on which a pawn ends a step; none once it is over its goal edge.
pub(super) type Landing = Option<Point>;

/// A step as it is written: towards a neighbour, and perhaps round the pawn that stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stride {
    pub way: Direction,
    pub bend: Option<Direction>,
}

/// Two units that leave one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wall {
    pub pivot: Point,
    pub arms: [Direction; 2],
}

impl Wall {
    /// The wall of two units in either order, if they meet.
    pub fn joining(a: Unit, b: Unit) -> Option<Self> {
        let shapes = STRAIGHTS.into_iter().chain(QUADRANTS);
        let mut walls =
            shapes.flat_map(|arms| [a.start, a.end()].map(|pivot| Self { pivot, arms }));
        walls.find(|wall| wall.units() == [a, b] || wall.units() == [b, a])
    }

    pub fn units(self) -> [Unit; 2] {
        self.arms.map(|arm| arm.arm(self.pivot))
    }

    pub fn is_straight(self) -> bool {
        STRAIGHTS.contains(&self.arms)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Power {
    Grenade,
    Archway,
}

impl Power {
    pub const BOTH: [Self; 2] = [Self::Grenade, Self::Archway];

    pub fn name(self) -> &'static str {
        ["grenade", "archway"][self as usize]
    }
}

impl State {
    pub fn new(first: Side, starts: [Point; 2]) -> Self {
        Self {
            counter: TurnCounter::default(),
            colour: 0,
            first,
            pawns: starts.map(Some),
            walls: Units::default(),
            holes: Units::default(),
            middles: Points::default(),
            spent: [[0; 2]; 2],
            placed: None,
        }
    }

    pub fn mover(&self) -> Side {
        [self.first, self.first.other()][self.colour]
    }

    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.pawns[*side as usize].is_none())
    }

    /// The mover's pawn and the other one, while the race is on.
    pub fn racers(&self) -> Result<[Point; 2], Violation> {
        match [self.mover(), self.mover().other()].map(|side| self.pawns[side as usize]) {
            [Some(own), Some(enemy)] => Ok([own, enemy]),
            _ => Err(Violation::RaceOver),
        }
    }

    pub fn land(&mut self, landing: Landing) {
        self.pawns[self.mover() as usize] = landing;
        self.counter.count_move();
    }
}

impl Fences {
    /// Where a step can end: on one cell, or on two if a jump may bend either way.
    pub(super) fn landings(
        &self,
        state: &State,
        Stride { way, bend }: Stride,
    ) -> Checked<impl Iterator<Item = Landing> + use<>, Violation> {
        let [own, enemy] = state.racers()?;
        self.order.check_room(state.counter, "step")?;
        if state.placed.is_some_and(|steps| steps > 0) {
            return Err(Violation::StepAfterPlacement.into());
        }
        let next = self.cross(state, own, way)?;
        let straight =
            if next == Some(enemy) { self.cross(state, enemy, way).ok() } else { Some(next) };
        let bent = |flank| self.cross(state, enemy, flank);
        let found = match (straight, bend) {
            (Some(landing), None) => [Some(landing), None],
            (None, None) => way.flanks().map(|flank| bent(flank).ok()),
            (None, Some(flank)) if way.flanks().contains(&flank) => [Some(bent(flank)?), None],
            (_, Some(bend)) => {
                return Err(Violation::NoBend { way, bend, jumps: next == Some(enemy) }.into());
            }
        };
        if found == [None, None] {
            return Err(Violation::NoLanding(enemy).into());
        }
        Ok(found.into_iter().flatten())
    }

    /// What lies over one side of a cell, if the mover may go there.
    fn cross(&self, state: &State, from: Point, way: Direction) -> Result<Landing, Violation> {
        let (side, next) = (way.side_of(from), way.beyond(from));
        if !is_inner(&self.board, side) {
            return if way == state.mover().goal() {
                Ok(None)
            } else {
                Err(Violation::Edge(from, way))
            };
        }
        if state.walls.has(side) {
            return Err(Violation::Walled(from, way));
        }
        if self.floor.has(next) { Ok(Some(next)) } else { Err(Violation::NoFloor(next)) }
    }

    /// Each legal step with where it ends. A landing's plainest spelling comes first.
    pub(super) fn steps(&self, state: &State) -> Vec<(Stride, Landing)> {
        let plain = Direction::ALL.map(|way| Stride { way, bend: None });
        let bent = |way: Direction| way.flanks().map(|bend| Stride { way, bend: Some(bend) });
        let sole_landing = |stride| {
            let mut landings = self.landings(state, stride).ok()?;
            landings.next().filter(|_| landings.next().is_none()).map(|end| (stride, end))
        };
        let strides = plain.into_iter().chain(Direction::ALL.into_iter().flat_map(bent));
        strides.filter_map(sole_landing).collect()
    }

    fn require_steps_taken(&self, state: &State) -> Checked<(), Violation> {
        let excused = self.options.short_first_turn
            && state.counter.turns() == 0
            && state.counter.moves() > 0;
        if excused { Ok(()) } else { self.order.check_complete(state.counter, "step", false) }
    }

    fn require_free(&self, state: &State, unit: Unit) -> Result<(), Violation> {
        self.require_inner(unit)?;
        match (state.walls.has(unit), state.holes.has(unit)) {
            (true, _) => Err(Violation::Overlap(unit)),
            (_, true) => Err(Violation::Hole(unit)),
            _ => Ok(()),
        }
    }

    fn require_inner(&self, unit: Unit) -> Result<(), Violation> {
        match is_inner(&self.board, unit) {
            true => Ok(()),
            false if is_on_board(&self.board, unit) => Err(Violation::OnFrame(unit)),
            false => Err(Violation::Outside),
        }
    }

    pub(super) fn check_wall(&self, state: &State, wall: Wall) -> Checked<(), Violation> {
        let [_, enemy] = state.racers()?;
        if state.placed.is_some() {
            return Err(Violation::SecondPlacement.into());
        }
        self.require_steps_taken(state)?;
        if !wall.is_straight() && !self.options.l_walls {
            return Err(Violation::LWall.into());
        }
        let mut walls = state.walls;
        for unit in wall.units() {
            self.require_free(state, unit)?;
            walls.set(unit, true);
        }
        let across = wall.arms[0].flanks().map(|flank| flank.arm(wall.pivot));
        if wall.is_straight()
            && state.middles.has(wall.pivot)
            && across.iter().all(|unit| state.walls.has(*unit))
        {
            return Err(Violation::Crossing(wall.pivot, across).into());
        }
        let (height, side) = (self.board.height() as usize, state.mover().other());
        let has_route = |walls: &Units| walls.leave_route(&self.floor, height, enemy, side);
        if !has_route(&walls) && has_route(&state.walls) {
            return Err(Violation::LastRoute(enemy, wall).into());
        }
        Ok(())
    }

    pub(super) fn build_wall(&self, state: &mut State, wall: Wall) -> Checked<(), Violation> {
        self.check_wall(state, wall)?;
        for unit in wall.units() {
            state.walls.set(unit, true);
        }
        if wall.is_straight() {
            state.middles.set(wall.pivot, true);
        }
        state.placed = Some(state.counter.moves());
        Ok(())
    }

    pub(super) fn legal_walls(&self, state: &State) -> impl Iterator<Item = Wall> {
        let shapes =
            |pivot| STRAIGHTS.into_iter().chain(QUADRANTS).map(move |arms| Wall { pivot, arms });
        points(&self.board).flat_map(shapes).filter(|wall| self.check_wall(state, *wall).is_ok())
    }

    pub(super) fn supply(&self, power: Power) -> u8 {
        [self.options.grenades, self.options.archways][power as usize]
    }

    pub(super) fn use_power(
        &self,
        state: &mut State,
        power: Power,
        unit: Unit,
    ) -> Checked<(), Violation> {
        state.racers()?;
        let (mover, supply) = (state.mover() as usize, self.supply(power));
        if state.spent[mover][power as usize] >= supply {
            return Err(Violation::NoPower(power, supply).into());
        }
        if state.placed.is_some() {
            return Err(Violation::SecondPlacement.into());
        }
        match (self.options.powers, state.counter.moves()) {
            (PowerTiming::BeforeSteps, 0) => {}
            (PowerTiming::AfterSteps, 1..) => self.require_steps_taken(state)?,
            (timing, _) => return Err(Violation::Mistimed(power, timing).into()),
        }
        match power {
            Power::Archway => self.require_free(state, unit)?,
            Power::Grenade => {
                self.require_inner(unit)?;
                if !state.walls.has(unit) {
                    return Err(Violation::NothingToBlast(unit).into());
                }
            }
        }
        state.walls.set(unit, false);
        state.holes.set(unit, true);
        state.spent[mover][power as usize] += 1;
        state.placed = Some(state.counter.moves());
        Ok(())
    }

    pub(super) fn end_turn(&self, state: &mut State) -> Checked<(), Violation> {
        if state.winner().is_none() {
            self.require_steps_taken(state)?;
            if state.placed.is_none() && self.legal_walls(state).next().is_some() {
                return Err(Violation::NoPlacement.into());
            }
        }
        state.placed = None;
        state.counter.next_turn();
        state.colour = self.order.colour(state.counter);
        Ok(())
    }
}
