//! Which squares reach which. Bit 0 is a1 and bit 63 is h8. The compiler builds every table.

use super::board::Square;
use crate::processor::indices;

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(super) const RANK_1: u64 = 0xff;
pub(super) const BACK_RANKS: u64 = RANK_1 | RANK_1 << 56;

/// Files and ranks. The straight steps come first, and opposite ones are neighbours.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const LEAPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// A table with the value of an expression for each index.
macro_rules! table {
    ($length:expr, $zero:expr, |$index:ident| $value:expr) => {{
        let mut table = [$zero; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

/// The squares that some of the steps reach when repeated, up to and with the first occupied one.
const fn walk(from: usize, steps: &[(i32, i32)], occupied: u64) -> u64 {
    let [(east, north), other_steps @ ..] = steps else { return 0 };
    let (mut file, mut rank, mut reached) = (from as i32 % 8, from as i32 / 8, 0);
    while reached & occupied == 0 {
        (file, rank) = (file + *east, rank + *north);
        if file < 0 || file > 7 || rank < 0 || rank > 7 {
            break;
        }
        reached |= 1 << (8 * rank + file);
    }
    reached | walk(from, other_steps, occupied)
}

/// The squares from one to the board's edge.
pub(super) const fn ray(from: usize, east: i32, north: i32) -> u64 {
    walk(from, &[(east, north)], 0)
}

const fn line(square: usize, first_step: usize) -> u64 {
    walk(square, &[STEPS[first_step], STEPS[first_step + 1]], 0)
}

/// The rows of [`REACH`] after the six roles. Each has White's row, then Black's.
pub(super) const PAWN_PUSHES_FROM: usize = 6;
pub(super) const PAWN_CAPTURES_FROM: usize = 8;

/// On an empty board, the squares from which a piece comes to a square. The pawn's own row is empty.
pub(super) static REACH: [[u64; 64]; 10] =
    table!(10, [0; 64], |row| table!(64, 0, |to| match row {
        1 => walk(to, &LEAPS, !0),
        2 => line(to, 4) | line(to, 6),
        3 => line(to, 0) | line(to, 2),
        4 => walk(to, &STEPS, 0),
        5 => walk(to, &STEPS, !0),
        6 => walk(to, &[(0, -1)], if to / 8 == 3 { RANK_1 << 8 } else { !0 }),
        7 => walk(to, &[(0, 1)], if to / 8 == 4 { RANK_1 << 48 } else { !0 }),
        8 => walk(to, &[(1, -1), (-1, -1)], !0),
        9 => walk(to, &[(1, 1), (-1, 1)], !0),
        _ => 0,
    }));

/// A square, and those between it and another on the same line.
pub(super) static PATHS: [[u64; 64]; 64] = table!(64, [0; 64], |end| {
    let (mut row, mut step) = ([1 << end; 64], 0);
    while step < 8 {
        let mut rest = walk(end, &[STEPS[step]], 0);
        while rest != 0 {
            let other = rest.trailing_zeros() as usize;
            row[other] |= walk(end, &[STEPS[step]], 1 << other) ^ 1 << other;
            rest ^= 1 << other;
        }
        step += 1;
    }
    row
});

static DIAGONALS: [[u64; 2]; 64] = table!(64, [0; 2], |square| [line(square, 4), line(square, 6)]);
/// What a slider on a file sees along a rank with these six inner squares occupied, on every rank.
static ALONG_RANK: [[u64; 64]; 8] = table!(8, [0; 64], |file| table!(64, 0, |inner| {
    walk(file, &[STEPS[0], STEPS[1]], (inner as u64) << 1) * FILE_A
}));
/// The same along file a, by [`file_index`].
static ALONG_FILE: [[u64; 64]; 8] = table!(8, [0; 64], |rank| {
    let (mut seen, mut occupied) = ([0; 64], 0_u64);
    loop {
        seen[file_index(occupied)] = walk(8 * rank, &[STEPS[2], STEPS[3]], occupied);
        occupied = occupied.wrapping_sub(FILE_A & !BACK_RANKS) & FILE_A & !BACK_RANKS;
        if occupied == 0 {
            break seen;
        }
    }
});

/// Gathers the six inner squares of file a into six bits.
const fn file_index(occupied: u64) -> usize {
    ((occupied & FILE_A & !BACK_RANKS).wrapping_mul(0x0080_4020_1008_0400) >> 58) as usize
}

#[inline(always)]
pub(super) fn straight(from: Square, occupied: u64) -> u64 {
    let (file, rank) = (from.file(), from.rank());
    let inner = (occupied >> (8 * rank + 1)) as usize & 63;
    (ALONG_RANK[file][inner] & RANK_1 << (8 * rank))
        | ALONG_FILE[rank][file_index(occupied >> file)] << file
}

#[inline(always)]
pub(super) fn diagonal(from: Square, occupied: u64) -> u64 {
    // A diagonal has one square on each file, so a multiplication folds it into a rank.
    let along = |line: u64| {
        line & ALONG_RANK[from.file()][((occupied & line).wrapping_mul(FILE_A << 1) >> 58) as usize]
    };
    let [rising, falling] = DIAGONALS[from.index()];
    along(rising) | along(falling)
}

/// The squares of a set, from a1 up.
pub(super) fn squares(set: u64) -> impl Iterator<Item = Square> {
    indices(set).map(|index| Square::new(index % 8, index / 8))
}
