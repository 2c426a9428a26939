//! The pieces' roles as sets of squares side by side, so that vector instructions can look along all
//! the lines to a king at once.

use super::attacks::{self, BACK_RANKS, FILE_A, PAWN_CAPTURES_FROM, REACH, ray, table};
use super::board::{Role, Square};
use crate::processor::{Lanes, Processor};

#[derive(Clone, Copy)]
pub(super) enum Lane {
    Straight = 0,
    Diagonal = 2,
    Pawns = 4,
    Knights,
    Kings,
    NoQueens,
}

impl Lane {
    /// The two that have only this role in common.
    pub const fn pair(role: Role) -> [Self; 2] {
        match role {
            Role::Pawn => [Self::Pawns; 2],
            Role::Knight => [Self::Knights; 2],
            Role::Bishop => [Self::Diagonal, Self::NoQueens],
            Role::Rook => [Self::Straight, Self::NoQueens],
            Role::Queen => [Self::Straight, Self::Diagonal],
            Role::King => [Self::Kings; 2],
        }
    }
}

/// The squares of each [`Lane`], with the sliders' twice: once for each of their lines. An empty
/// square may have any role, so a move changes only the square that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Roles([Lanes; 2]);

impl Roles {
    /// A board full of one role.
    pub const fn all(role: Role) -> &'static Self {
        const X: u64 = !0;
        static FULL: [Roles; 6] = [
            Roles([[0, 0, 0, 0], [X, 0, 0, X]]),
            Roles([[0, 0, 0, 0], [0, X, 0, X]]),
            Roles([[0, 0, X, X], [0, 0, 0, X]]),
            Roles([[X, X, 0, 0], [0, 0, 0, X]]),
            Roles([[X, X, X, X], [0, 0, 0, 0]]),
            Roles([[0, 0, 0, 0], [0, 0, X, X]]),
        ];
        &FULL[role as usize]
    }

    /// Those of the usual start.
    pub const START: Self = {
        let (mut roles, mut index) = (*Self::all(Role::Pawn), 0);
        while index < 64 {
            let (file, half, lane) = (index % 8, index / 32, index / 8 % 4);
            let own = Self::all(Role::of_capital(b"RNBQKBNR"[file]).unwrap()).0[half][lane];
            roles.0[half][lane] ^= (roles.0[half][lane] ^ own) & (BACK_RANKS & FILE_A) << file;
            index += 1;
        }
        roles
    };

    /// Gives some squares the roles that they have in `other`.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self, squares: u64, cpu: impl Processor) {
        let squares = cpu.spread(squares);
        for half in 0..2 {
            let (old, new) = (cpu.load(&self.0[half]), cpu.load(&other.0[half]));
            self.0[half] = cpu.lanes(cpu.xor(old, cpu.and(cpu.xor(old, new), squares)));
        }
    }

    /// The squares of one role, and some empty ones.
    #[inline(always)]
    pub fn within(&self, [one, other]: &[Lane; 2]) -> u64 {
        self.0.as_flattened()[*one as usize] & self.0.as_flattened()[*other as usize]
    }
}

/// From where a square may be attacked, lane by lane.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Approaches {
    /// The rays that lead to higher squares, and those that lead to lower ones.
    up: Lanes,
    down: Lanes,
    /// For White's pieces, and for Black's.
    leaps: [Lanes; 2],
}

static APPROACHES: [Approaches; 64] =
    table!(64, Approaches { up: [0; 4], down: [0; 4], leaps: [[0; 4]; 2] }, |at| Approaches {
        up: [ray(at, 1, 0), ray(at, 0, 1), ray(at, 1, 1), ray(at, -1, 1)],
        down: [ray(at, -1, 0), ray(at, 0, -1), ray(at, -1, -1), ray(at, 1, -1)],
        leaps: table!(2, [0; 4], |side| {
            let [knights, kings] = [Role::Knight as usize, Role::King as usize];
            [REACH[PAWN_CAPTURES_FROM + side][at], REACH[knights][at], REACH[kings][at], 0]
        }),
    });

/// Whether some pieces of one side would attack a square, were these squares occupied.
#[derive(Clone, Copy)]
pub(super) struct Attack<'a> {
    pub roles: &'a Roles,
    pub on: Square,
    pub by: u64,
    pub by_black: bool,
    pub occupied: u64,
}

impl Attack<'_> {
    #[inline(always)]
    pub fn attackers(self) -> u64 {
        let [[straight, _, diagonal, _], leapers] = self.roles.0;
        let leaps = APPROACHES[self.on.index()].leaps[usize::from(self.by_black)];
        let sliders = attacks::straight(self.on, self.occupied) & straight
            | attacks::diagonal(self.on, self.occupied) & diagonal;
        (0..3).fold(sliders, |set, lane| set | leaps[lane] & leapers[lane]) & self.by
    }

    /// Whether there are any, in a third of the instructions.
    #[inline(always)]
    pub fn exists(self, cpu: impl Processor) -> bool {
        let (from, by) = (&APPROACHES[self.on.index()], cpu.spread(self.by));
        let sliders = cpu.and(cpu.load(&self.roles.0[0]), by);
        let others = cpu.xor(cpu.spread(self.occupied), sliders);
        let (up, down) = (cpu.load(&from.up), cpu.load(&from.down));
        // The nearest piece on a ray up is its lowest bit, and on a ray down its highest.
        let below_others = cpu.add(cpu.and(up, others), cpu.spread(u64::MAX));
        let from_above = cpu.and(below_others, cpu.and(up, sliders));
        let from_below = cpu.greater(cpu.and(down, sliders), cpu.and(down, others));
        let leaps = cpu.load(&from.leaps[usize::from(self.by_black)]);
        let leapers = cpu.and(leaps, cpu.load(&self.roles.0[1]));
        cpu.overlap(cpu.or(cpu.or(from_above, from_below), leapers), by)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::processor::{Scalar, for_each_processor};

    for_each_processor! {
        fn best_answer(attack: Attack) -> bool = |cpu| attack.exists(cpu);
    }

    #[test]
    fn every_processor_sees_an_attack_just_where_there_are_attackers() {
        let (mut rng, mut roles) = (fastrand::Rng::with_seed(1), *Roles::all(Role::Pawn));
        for _ in 0..50_000 {
            let (role, square) = (Role::ALL[rng.usize(..6)], 1 << rng.u32(..64));
            roles.copy(Roles::all(role), square, Scalar);
            let on = Square::new(rng.usize(..8), rng.usize(..8));
            let occupied = rng.u64(..) & rng.u64(..) & !on.bit();
            let (by, by_black) = (occupied & rng.u64(..), rng.bool());
            let attack = Attack { roles: &roles, on, by, by_black, occupied };
            assert_eq!([best_answer(attack), attack.exists(Scalar)], [attack.attackers() != 0; 2]);
        }
    }
}
