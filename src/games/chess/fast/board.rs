//! A position, and what a move does to it.

use super::attacks::{self, BACK_RANKS, BEARINGS, FILE_A, PAWN_CAPTURES_FROM, RANK_1, REACH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Square(u8);

impl Square {
    pub(super) fn new(file: usize, rank: usize) -> Self {
        Self((8 * rank + file) as u8)
    }

    pub(super) fn first_of(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    /// The mask spares every table its bounds check.
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 63)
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

/// For each plane, 0 if a role is in it and all ones if not.
pub(super) type Code = [i64; 3];

impl Role {
    pub(super) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The first plane has rooks, queens and kings; the second bishops and queens; the third
    /// knights and kings.
    pub(super) const fn code(self) -> Code {
        [[-1, -1, -1], [-1, -1, 0], [-1, 0, -1], [0, -1, -1], [0, 0, -1], [0, -1, 0]][self as usize]
    }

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
    /// Each square's [`Role::code`], a bit in each plane; an empty square may have any. A set for
    /// each role would need stores to computed addresses, for which later loads must often wait.
    planes: [u64; 3],
    /// The pieces of the side to move.
    pub(super) ours: u64,
    pub(super) theirs: u64,
    /// The kings and rooks that have not lost the right to castle.
    pub(super) castling_rooks: u64,
    /// The two squares of the last move.
    pub(super) last_move: u64,
    pub(super) black_to_move: bool,
    pub(super) in_check: bool,
}

impl Bitboards {
    pub const START: Self = {
        let (mut board, mut file) = (Self::EMPTY, 0);
        while file < 8 {
            let role = Role::of_capital(b"RNBQKBNR"[file]).unwrap();
            board.put(role.code(), (BACK_RANKS & FILE_A) << file);
            file += 1;
        }
        Self { ours: 0xffff, theirs: 0xffff << 48, castling_rooks: 0x9100_0000_0000_0091, ..board }
    };

    pub(super) const EMPTY: Self = Self {
        planes: [0; 3],
        ours: 0,
        theirs: 0,
        castling_rooks: 0,
        last_move: 0,
        black_to_move: false,
        in_check: false,
    };

    /// Sets the role of whatever piece is or comes on a square.
    #[inline(always)]
    pub(super) const fn put(&mut self, code: Code, square: u64) {
        let [a, b, c] = self.planes;
        self.planes = [
            a ^ square & !(a ^ code[0] as u64),
            b ^ square & !(b ^ code[1] as u64),
            c ^ square & !(c ^ code[2] as u64),
        ];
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

    /// The pieces of a role, and some empty squares.
    #[inline(always)]
    pub(super) fn coded(&self, code: Code) -> u64 {
        let [a, b, c] = self.planes;
        (a ^ code[0] as u64) & (b ^ code[1] as u64) & (c ^ code[2] as u64)
    }

    #[inline(always)]
    pub(super) fn all(&self, role: Role) -> u64 {
        self.coded(role.code()) & self.occupied()
    }

    /// What slides along ranks and files, and what along diagonals, and some empty squares.
    fn sliders(&self) -> (u64, u64) {
        (self.planes[0] & !self.planes[2], self.planes[1])
    }

    pub(super) fn occupied(&self) -> u64 {
        self.ours | self.theirs
    }

    pub(super) fn king_of(&self, side: u64) -> Square {
        Square::first_of(self.planes[0] & self.planes[2] & side)
    }

    pub(super) fn home_rank(&self) -> u64 {
        RANK_1 << (56 * u32::from(self.black_to_move))
    }

    /// The waiting side's pieces that would attack a square, were these squares occupied.
    #[inline(always)]
    pub(super) fn attackers(&self, square: Square, occupied: u64) -> u64 {
        let (at, pawns) = (square.index(), PAWN_CAPTURES_FROM + usize::from(!self.black_to_move));
        let (straight, diagonal) = self.sliders();
        let attackers = attacks::straight(square, occupied) & straight
            | attacks::diagonal(square, occupied) & diagonal
            | REACH[pawns][at] & self.coded(Role::Pawn.code())
            | REACH[Role::Knight as usize][at] & self.coded(Role::Knight.code())
            | REACH[Role::King as usize][at] & self.coded(Role::King.code());
        attackers & self.theirs
    }

    /// Whether the king of the side to move is attacked, worked out afresh.
    #[inline(always)]
    pub(super) fn king_is_attacked(&self) -> bool {
        self.attackers(self.king_of(self.ours), self.occupied()) != 0
    }

    /// Whether a move that is no castling leaves the mover's king safe.
    #[inline(always)]
    pub(super) fn is_safe(&self, step: Move) -> bool {
        let king = if step.role == Role::King { step.to } else { self.king_of(self.ours) };
        let victim = step.victim().bit();
        let occupied = self.occupied() & !step.from.bit() & !victim | step.to.bit();
        self.attackers(king, occupied) & !victim == 0
    }

    /// Whether one of `side`'s sliders stands behind a square which a king sees, so that leaving
    /// the square might open their line.
    #[inline(always)]
    pub(super) fn may_uncover(&self, king: Square, square: Square, side: u64) -> bool {
        // A king passes for a rook here, which only costs a needless look.
        let bearing = &BEARINGS[king.index()][square.index()];
        let sliders =
            (bearing.straight & self.planes[0] | bearing.diagonal & self.planes[1]) & side;
        // Neither half of the test can be predicted, so they are made one.
        ((bearing.between & self.occupied()).trailing_zeros() & !sliders.trailing_zeros()) >= 64
    }

    /// The square that a pawn has just skipped, if any.
    pub(super) fn skipped(&self) -> u64 {
        let by_pawn = self.last_move & self.all(Role::Pawn) != 0;
        if by_pawn { self.last_move << 8 & self.last_move >> 8 } else { 0 }
    }

    /// Moves a piece, takes what stands there and hands the turn over. `in_check` is left stale.
    #[inline(always)]
    pub(super) fn shift(&mut self, code: Code, from: u64, to: u64) {
        let both = from | to;
        self.put(code, to);
        self.castling_rooks &= !both;
        self.last_move = both;
        (self.ours, self.theirs) = (self.theirs & !to, self.ours ^ both);
        self.black_to_move ^= true;
    }

    /// Plays a legal move.
    pub(super) fn apply(&mut self, step: Move) {
        let (from, to) = (step.from.bit(), step.to.bit());
        match step.special {
            Special::None => self.shift(step.role.code(), from, to),
            Special::EnPassant => {
                self.theirs ^= step.victim().bit();
                self.shift(step.role.code(), from, to);
            }
            Special::Promotion(role) => self.shift(role.code(), from, to),
            Special::Castling { long } => {
                let (rook, rook_to) =
                    (self.castler(long), Square::new(if long { 3 } else { 5 }, step.to.rank()));
                self.put(Role::King.code(), step.to.bit());
                self.put(Role::Rook.code(), rook_to.bit());
                self.ours = self.ours & !(step.from.bit() | rook) | step.to.bit() | rook_to.bit();
                self.castling_rooks &= BACK_RANKS ^ self.home_rank();
                self.hand_over();
            }
        }
        self.in_check = self.king_is_attacked();
    }

    /// Gives the turn to the other side.
    pub(super) fn hand_over(&mut self) {
        std::mem::swap(&mut self.ours, &mut self.theirs);
        self.black_to_move ^= true;
        self.last_move = 0;
    }

    /// The rook with which the side to move may castle on that wing, if any.
    pub(super) fn castler(&self, long: bool) -> u64 {
        let king = self.king_of(self.ours).bit();
        let wing = if long { king - 1 } else { !(king - 1) ^ king };
        if self.castling_rooks & king == 0 {
            0
        } else {
            self.castling_rooks & self.home_rank() & wing
        }
    }
}
