//! A position, and what a move does to it.

use super::attacks::{self, RANK_1};
use super::roles::{Attack, Lane, Roles};
use crate::processor::Processor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Square(u32);

impl Square {
    pub(super) fn new(file: usize, rank: usize) -> Self {
        Self((8 * rank + file) as u32)
    }

    pub(super) fn first_of(set: u64) -> Self {
        Self(set.trailing_zeros())
    }

    /// The mask spares every table its bounds check.
    pub(super) fn index(self) -> usize {
        self.0 as usize & 63
    }

    pub(super) fn file(self) -> usize {
        self.index() % 8
    }

    pub(super) fn rank(self) -> usize {
        self.index() / 8
    }

    pub(super) fn bit(self) -> u64 {
        1 << self.index()
    }

    pub fn name(self) -> [u8; 2] {
        [b'a' + self.file() as u8, b'1' + self.rank() as u8]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub(super) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// A capital for White.
    pub const fn letter(self, black: bool) -> u8 {
        b"PNBRQK"[self as usize] | (black as u8) << 5
    }

    pub(super) const fn of_capital(letter: u8) -> Option<Self> {
        Some(match letter {
            b'P' => Self::Pawn,
            b'N' => Self::Knight,
            b'B' => Self::Bishop,
            b'R' => Self::Rook,
            b'Q' => Self::Queen,
            b'K' => Self::King,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    None,
    EnPassant,
    Promotion(Role),
    Castling { long: bool },
}

/// In castling, `from` and `to` are the king's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub role: Role,
    pub from: Square,
    pub to: Square,
    pub captures: bool,
    pub special: Special,
}

impl Move {
    /// Whether it captures or moves a pawn, so that no earlier position can come back.
    pub const fn is_irreversible(self) -> bool {
        self.captures | matches!(self.role, Role::Pawn)
    }

    /// Where the piece stands that it takes, if it takes one.
    pub fn victim(self) -> Square {
        match self.special {
            Special::EnPassant => Square::new(self.to.file(), self.from.rank()),
            _ => self.to,
        }
    }
}

/// A position with one king a side, in which the side that has just moved is not in check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bitboards {
    pub(super) roles: Roles,
    /// The pieces of the side to move.
    pub(super) ours: u64,
    pub(super) theirs: u64,
    /// Ours, and theirs.
    pub(super) kings: [Square; 2],
    /// The kings and rooks that have not lost the right to castle.
    pub(super) castling_rooks: u64,
    /// The two squares of the last move.
    pub(super) last_move: u64,
    pub(super) black_to_move: bool,
    pub(super) in_check: bool,
}

impl Bitboards {
    pub const START: Self = Self {
        ours: 0xffff,
        theirs: 0xffff << 48,
        castling_rooks: 0x9100_0000_0000_0091,
        ..Self::EMPTY
    };

    pub(super) const EMPTY: Self = Self {
        roles: Roles::START,
        ours: 0,
        theirs: 0,
        kings: [Square(4), Square(60)],
        castling_rooks: 0,
        last_move: 0,
        black_to_move: false,
        in_check: false,
    };

    /// Sets the role of whatever piece is or comes on a square.
    #[inline(always)]
    pub(super) fn put(&mut self, role: Role, square: u64, cpu: impl Processor) {
        self.roles.copy(Roles::all(role), square, cpu);
    }

    /// Tells the compiler who is to move. It must be true.
    #[inline(always)]
    pub fn assume_mover(&mut self, is_black: bool) {
        self.black_to_move = is_black;
    }

    pub fn black_to_move(&self) -> bool {
        self.black_to_move
    }

    pub fn in_check(&self) -> bool {
        self.in_check
    }

    /// Each piece's square and letter.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, u8)> {
        let black = if self.black_to_move { self.ours } else { self.theirs };
        Role::ALL.into_iter().flat_map(move |role| {
            attacks::squares(self.all(role))
                .map(move |square| (square, role.letter(black & square.bit() != 0)))
        })
    }

    #[inline(always)]
    pub(super) fn all(&self, role: Role) -> u64 {
        self.roles.within(&Lane::pair(role)) & self.occupied()
    }

    pub(super) fn occupied(&self) -> u64 {
        self.ours | self.theirs
    }

    /// That of the side to move.
    pub(super) fn king(&self) -> Square {
        self.kings[0]
    }

    pub(super) fn home_rank(&self) -> u64 {
        RANK_1 << (56 * u32::from(self.black_to_move))
    }

    /// By the waiting side.
    #[inline(always)]
    pub(super) fn attack(&self, on: Square, occupied: u64) -> Attack<'_> {
        Attack { roles: &self.roles, on, by: self.theirs, by_black: !self.black_to_move, occupied }
    }

    /// The pieces that attack the king of the side to move.
    pub(super) fn checkers(&self) -> u64 {
        self.attack(self.king(), self.occupied()).attackers()
    }

    /// Whether a move that is no castling leaves the mover's king safe.
    #[inline(always)]
    pub(super) fn is_safe(&self, step: Move) -> bool {
        let king = if step.role == Role::King { step.to } else { self.king() };
        let victim = step.victim().bit();
        let occupied = self.occupied() & !step.from.bit() & !victim | step.to.bit();
        self.attack(king, occupied).attackers() & !victim == 0
    }

    /// The square that a pawn has just skipped, if any.
    pub(super) fn skipped(&self) -> u64 {
        let by_pawn = self.last_move & self.all(Role::Pawn) != 0;
        if by_pawn { self.last_move << 8 & self.last_move >> 8 } else { 0 }
    }

    /// Plays a legal move.
    #[inline(always)]
    pub(super) fn apply(&mut self, step: Move, cpu: impl Processor) {
        let (from, to) = (step.from.bit(), step.to.bit());
        let (mut left, mut reached, mut role) = (from, to, step.role);
        match step.special {
            Special::None => {}
            Special::EnPassant => self.theirs ^= step.victim().bit(),
            Special::Promotion(new) => role = new,
            Special::Castling { long } => {
                let rook = Square::new(if long { 3 } else { 5 }, step.to.rank()).bit();
                (left, reached) = (left | self.castler(long), reached | rook);
                self.put(Role::Rook, rook, cpu);
            }
        }
        self.put(role, to, cpu);
        self.kings[0] = if role == Role::King { step.to } else { self.king() };
        (self.ours, self.theirs) = (self.ours & !left | reached, self.theirs & !to);
        self.end_move(from | to, cpu);
    }

    /// Does what is left once the pieces stand after a move between two squares.
    #[inline(always)]
    pub(super) fn end_move(&mut self, squares: u64, cpu: impl Processor) {
        self.hand_over();
        self.castling_rooks &= !squares;
        self.last_move = squares;
        self.in_check = self.attack(self.king(), self.occupied()).exists(cpu);
    }

    /// Gives the turn to the other side.
    #[inline(always)]
    pub(super) fn hand_over(&mut self) {
        std::mem::swap(&mut self.ours, &mut self.theirs);
        self.kings = [self.kings[1], self.kings[0]];
        self.black_to_move ^= true;
        self.last_move = 0;
    }

    /// The rook with which the side to move may castle on that wing, if any.
    pub(super) fn castler(&self, long: bool) -> u64 {
        let king = self.king().bit();
        let wing = if long { king - 1 } else { !(king - 1) ^ king };
        if self.castling_rooks & king == 0 {
            0
        } else {
            self.castling_rooks & self.home_rank() & wing
        }
    }
}
