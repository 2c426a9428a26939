//! Standard algebraic notation, read and played with no list of moves and few branches.

use super::attacks::{
    BACK_RANKS, BEARINGS, BETWEEN, FILE_A, PAWN_CAPTURES_FROM, PAWN_PUSHES_FROM, RANK_1, REACH,
    squares,
};
use super::board::{Bitboards, Code, Move, Role, Special, Square};

/// Up to seven characters of a move, without `+` or `#`, the first in the lowest byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct San {
    word: u64,
    /// Eight for each character.
    bits: u32,
}

/// The first bytes of a word.
#[inline(always)]
fn low(word: u64, bits: u32) -> u64 {
    word & !(u64::MAX << (bits & 56))
}

impl San {
    const EMPTY: Self = Self { word: 0, bits: 0 };

    /// The first `length` bytes of a little-endian word, seven at most.
    #[inline(always)]
    pub fn in_word(word: u64, length: usize) -> Self {
        let bits = (8 * length as u32) & 56;
        Self { word: low(word, bits), bits }
    }

    /// The move that opens a word. Spaces, `+`, `#`, `!`, `$` and brackets all sort below the
    /// characters of a move.
    #[inline(always)]
    pub fn opening(word: u64) -> Self {
        const ONES: u64 = u64::MAX / 255;
        let below = word.wrapping_sub(ONES * u64::from(b'-')) & !word & ONES << 7;
        Self::in_word(word, below.trailing_zeros() as usize / 8)
    }

    /// The text with a letter before it. One that is full becomes empty.
    pub(super) fn after(self, letter: u8) -> Self {
        Self::in_word(self.word << 8 | u64::from(letter), self.len() + 1)
    }

    /// The characters, padded with zeros.
    pub fn bytes(self) -> [u8; 8] {
        self.word.to_le_bytes()
    }

    pub fn len(self) -> usize {
        self.bits as usize / 8
    }

    /// Whether the export format might spell the move that this text played in another way.
    pub fn may_be_spelt_otherwise(self, step: Move) -> bool {
        step.special != Special::None
            || (step.role != Role::Pawn && self.len() > 3 + usize::from(step.captures))
    }

    /// Parts the text into its head and the square that it ends in.
    #[inline(always)]
    fn split(self) -> Option<(u64, Square)> {
        let before = self.bits.wrapping_sub(16);
        let name = self.word >> (before & 56);
        let steps = name.wrapping_sub(u16::from_le_bytes(*b"a1").into()) as usize;
        let head = low(self.word, before);
        (steps & !0x0707 == 0).then(|| (head, Square::new(steps & 7, steps >> 8)))
    }

    const fn and(self, byte: u8) -> Self {
        Self { word: self.word | (byte as u64) << self.bits, bits: self.bits + 8 }
    }

    const fn and_if(self, pattern: bool, byte: u8) -> Self {
        if pattern { self.and(byte) } else { self }
    }
}

/// The squares of a file or rank.
pub(super) const fn named_by(character: u8) -> u64 {
    match character {
        b'a'..=b'h' => FILE_A << (character - b'a'),
        b'1'..=b'8' => RANK_1 << (8 * (character - b'1')),
        _ => 0,
    }
}

/// What stands before a move's square, such as `Nbx`, and all that follows from it.
#[derive(Clone, Copy)]
struct Head {
    /// The squares that the piece may come from.
    origins: u64,
    text: u32,
    /// The squares that it may go to with no promotion.
    targets: u64,
    role: Role,
    code: Code,
    captures: bool,
    /// For White and for Black, the row of `REACH` by which the piece comes.
    comes_by: [&'static [u64; 64]; 2],
    /// The same for its attacks, as a bit.
    attacks_by: [u16; 2],
}

/// Every head with at most one of a file and a rank, by a hash under which none collide.
static HEADS: [Head; 512] = {
    let mut heads = [Head { text: !0, origins: 0, ..Head::new(Role::Pawn, 0, false) }; 512];
    let mut index = 0;
    while index < 6 * 17 * 2 {
        let (role, captures) = (Role::ALL[index / 34], index % 2 == 1);
        let hint = b"\0abcdefgh12345678"[index / 2 % 17];
        if !matches!(role, Role::Pawn) || (captures && hint >= b'a') || (!captures && hint == 0) {
            let head = Head::new(role, hint, captures);
            assert!(heads[Head::slot(head.text as u64)].text == !0);
            heads[Head::slot(head.text as u64)] = head;
        }
        index += 1;
    }
    heads
};

impl Head {
    const fn new(role: Role, hint: u8, captures: bool) -> Self {
        let is_pawn = matches!(role, Role::Pawn);
        let text = San::EMPTY
            .and_if(!is_pawn, role.letter(false))
            .and_if(hint != 0, hint)
            .and_if(captures, b'x')
            .word as u32;
        let origins = if hint == 0 { !0 } else { named_by(hint) };
        let head = Self {
            origins,
            text,
            targets: !0,
            role,
            code: role.code(),
            captures,
            comes_by: [&REACH[role as usize]; 2],
            attacks_by: [1 << role as u8; 2],
        };
        let comes = if captures { PAWN_CAPTURES_FROM } else { PAWN_PUSHES_FROM };
        match is_pawn {
            true => Self {
                targets: !BACK_RANKS,
                comes_by: [&REACH[comes], &REACH[comes + 1]],
                attacks_by: [1 << PAWN_CAPTURES_FROM, 2 << PAWN_CAPTURES_FROM],
                ..head
            },
            false => head,
        }
    }

    const fn slot(text: u64) -> usize {
        (text.wrapping_mul(0x9dfa_35aa_56cd_f11f) >> 55) as usize
    }

    #[inline(always)]
    fn of(text: u64) -> Option<&'static Self> {
        Some(&HEADS[Self::slot(text)]).filter(|head| u64::from(head.text) == text)
    }

    /// The same, or a piece's head with both a file and a rank.
    fn of_any(text: u64) -> Option<Self> {
        match text.to_le_bytes() {
            [letter @ b'B'..=b'R', file @ b'a'..=b'h', rank @ b'1'..=b'8', ..] => {
                let head = Self::of(u64::from(letter) | text >> 24 << 8)
                    .filter(|head| head.origins == !0)?;
                Some(Self { origins: named_by(file) & named_by(rank), ..*head })
            }
            _ => Self::of(text).copied(),
        }
    }
}

impl Bitboards {
    /// Plays the one legal move that the text fits, if it has `x` just when it takes. Otherwise
    /// nothing changes.
    #[inline(always)]
    pub fn play(&mut self, san: San) -> Option<Move> {
        self.play_common(san).or_else(|| self.play_rare(san))
    }

    /// Plays a move that one piece alone could make on an empty board, and that is not special.
    #[inline(always)]
    pub fn play_common(&mut self, san: San) -> Option<Move> {
        let (head, to) = san.split()?;
        let head = Head::of(head)?;
        let (role, captures, occupied) = (head.role, head.captures, self.occupied());
        let origins = self.origins(head, to);
        let targets = head.targets & if captures { self.theirs } else { !occupied };
        let from = Square::first_of(origins);
        if !origins.is_power_of_two()
            || targets & to.bit() == 0
            || BETWEEN[to.index()][from.index()] & occupied != 0
        {
            return None;
        }
        let step = Move { role, from, to, captures, special: Special::None };
        let is_pinned = self.may_uncover(self.king_of(self.ours), from, self.theirs);
        if (is_pinned | self.in_check | (role == Role::King)) && !self.is_safe(step) {
            return None;
        }
        let king = self.king_of(self.theirs);
        let uncovers = self.may_uncover(king, from, self.ours ^ origins);
        let bearing = &BEARINGS[king.index()][to.index()];
        let is_aimed = bearing.rows & head.attacks_by[usize::from(self.black_to_move)] != 0;
        self.in_check = is_aimed & (bearing.between & occupied == 0);
        self.shift(head.code, origins, to.bit());
        if uncovers {
            self.in_check = self.king_is_attacked();
        }
        Some(step)
    }

    /// The mover's pieces that fit the head and would reach the square on an empty board.
    #[inline(always)]
    fn origins(&self, head: &Head, to: Square) -> u64 {
        let reach = head.comes_by[usize::from(self.black_to_move)][to.index()];
        reach & head.origins & self.coded(head.code) & self.ours
    }

    fn legal_steps(&self, head: &Head, to: Square) -> impl Iterator<Item = Move> + use<'_> {
        let role = head.role;
        let is_clear =
            move |from: &Square| BETWEEN[to.index()][from.index()] & self.occupied() == 0;
        let steps = squares(self.origins(head, to)).filter(is_clear);
        steps.map(move |from| self.step(role, from, to)).filter(|step| self.is_safe(*step))
    }

    /// The legal moves of a role from some squares to one, short of any promotion.
    pub(super) fn steps_to(
        &self,
        role: Role,
        origins: u64,
        to: Square,
    ) -> impl Iterator<Item = Move> {
        let takes = to.bit() & (self.theirs | if role == Role::Pawn { self.skipped() } else { 0 });
        let origins = if self.ours & to.bit() == 0 { origins } else { 0 };
        self.legal_steps(&Head { origins, ..Head::new(role, 0, takes != 0) }, to)
    }

    #[inline(never)]
    fn play_rare(&mut self, san: San) -> Option<Move> {
        let step = match san.bytes()[..san.len()] {
            [b'O', b'-', b'O'] | [b'0', b'-', b'0'] => self.castling(false),
            [b'O', b'-', b'O', b'-', b'O'] | [b'0', b'-', b'0', b'-', b'0'] => self.castling(true),
            [ref step @ .., b'=', letter] | [ref step @ .., letter @ b'B'..=b'R'] => {
                let role = Role::of_capital(letter)
                    .filter(|role| !matches!(role, Role::Pawn | Role::King))?;
                self.only_move(San::in_word(san.word, step.len()), Some(role))
            }
            _ => self.only_move(san, None),
        }?;
        self.apply(step);
        Some(step)
    }

    fn only_move(&self, san: San, promotion: Option<Role>) -> Option<Move> {
        let (head, to) = san.split()?;
        let head = Head::of_any(head)?;
        if self.ours & to.bit() != 0 || (head.targets & to.bit() == 0) != promotion.is_some() {
            return None;
        }
        let mut steps = self.legal_steps(&head, to);
        let step =
            steps.next().filter(|step| step.captures == head.captures && steps.next().is_none())?;
        Some(Move { special: promotion.map_or(step.special, Special::Promotion), ..step })
    }

    /// A legal move in the export format, without its check mark.
    pub fn write(&self, step: Move) -> San {
        let Move { role, from, to, captures, special } = step;
        let ([from_file, from_rank], [file, rank]) = (from.name(), to.name());
        let san = match (role, special) {
            (_, Special::Castling { long }) => {
                return San::in_word(u64::from_le_bytes(*b"O-O-O\0\0\0"), if long { 5 } else { 3 });
            }
            (Role::Pawn, _) => San::EMPTY.and_if(captures, from_file),
            _ => {
                let others = Head { origins: !from.bit(), ..Head::new(role, 0, captures) };
                let rivals =
                    self.legal_steps(&others, to).fold(0, |set, rival| set | rival.from.bit());
                let shares = |name: u8| rivals & named_by(name) != 0;
                let needs_file = rivals != 0 && (!shares(from_file) || shares(from_rank));
                San::EMPTY
                    .and(role.letter(false))
                    .and_if(needs_file, from_file)
                    .and_if(shares(from_file), from_rank)
            }
        };
        let san = san.and_if(captures, b'x').and(file).and(rank);
        match special {
            Special::Promotion(role) => san.and(b'=').and(role.letter(false)),
            _ => san,
        }
    }
}
