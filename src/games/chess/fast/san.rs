//! Standard algebraic notation, read and played with no list of moves and few branches.

use std::hint::{cold_path, select_unpredictable};

use super::attacks::{
    BACK_RANKS, FILE_A, PATHS, PAWN_CAPTURES_FROM, PAWN_PUSHES_FROM, RANK_1, REACH, squares,
};
use super::board::{Bitboards, Move, Role, Special, Square};
use super::draws::Quietness;
use super::roles::{Attack, Lane, Roles};
use crate::processor::{Processor, Scalar, bytes_below, bytes_equal, for_each_processor};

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
    word & !(u64::MAX << (bits & 63))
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
        let ends = bytes_below(word, b'-') | bytes_equal(word, b'?') | bytes_equal(word, b'{');
        Self::in_word(word, ends.trailing_zeros() as usize / 8)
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

    const fn and(self, byte: u8) -> Self {
        Self { word: self.word | (byte as u64) << self.bits, bits: self.bits + 8 }
    }

    const fn and_if(self, pattern: bool, byte: u8) -> Self {
        if pattern { self.and(byte) } else { self }
    }
}

/// Parts the text in a word's first bits into its head and the square that it ends in. Of a text
/// that is too short, it gives a head of six bytes or more.
#[inline(always)]
fn split(word: u64, bits: u32) -> Option<(u64, Square)> {
    let before = bits.wrapping_sub(16);
    let steps =
        usize::from((word >> (before & 63)) as u16).wrapping_sub(u16::from_le_bytes(*b"a1").into());
    (steps & !0x0707 == 0).then(|| (low(word, before), Square::new(steps & 7, steps >> 8)))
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
#[repr(align(64))]
pub(crate) struct Head {
    text: u64,
    /// The squares that the piece may come from.
    origins: u64,
    /// Those that it cannot go to without promoting.
    last_ranks: u64,
    /// All squares if it captures, and none if not.
    captures: u64,
    role: Role,
    lanes: [Lane; 2],
    roles: &'static Roles,
    /// For White and for Black, the row of `REACH` by which the piece comes.
    comes_by: [&'static [u64; 64]; 2],
    pub quietness: Quietness,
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
            assert!(heads[Head::slot(head.text)].text == !0);
            heads[Head::slot(head.text)] = head;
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
            .word;
        let pawn_row = if captures { PAWN_CAPTURES_FROM } else { PAWN_PUSHES_FROM };
        let rows = if is_pawn { [pawn_row, pawn_row + 1] } else { [role as usize; 2] };
        Self {
            text,
            origins: if hint == 0 { !0 } else { named_by(hint) },
            last_ranks: if is_pawn { BACK_RANKS } else { 0 },
            captures: if captures { !0 } else { 0 },
            role,
            lanes: Lane::pair(role),
            roles: Roles::all(role),
            comes_by: [&REACH[rows[0]], &REACH[rows[1]]],
            quietness: Quietness::of(is_pawn || captures),
        }
    }

    const fn slot(text: u64) -> usize {
        (text.wrapping_mul(0x9dfa_35aa_56cd_f11f) >> 55) as usize
    }

    #[inline(always)]
    fn of(text: u64) -> Option<&'static Self> {
        Some(&HEADS[Self::slot(text)]).filter(|head| head.text == text)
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

for_each_processor! {
    fn shift(board: &mut Bitboards, san: San) -> Option<&'static Head> = |cpu| board.shift(san.word, san.bits, cpu);
}

for_each_processor! {
    fn castle(board: &mut Bitboards, san: San) -> Option<Move> = |cpu| board.castle(san, cpu);
}

impl Bitboards {
    /// Plays the one legal move that the text fits, if it has `x` just when it takes. Otherwise
    /// nothing changes.
    #[inline(always)]
    pub fn play(&mut self, san: San) -> Option<Move> {
        match san.word as u8 {
            b'O' | b'0' => castle(self, san),
            _ => self.play_common(san).or_else(|| self.play_rare(san)),
        }
    }

    /// The same, for a move that is not special, and to whose square only one piece has a free way.
    #[inline(always)]
    pub(super) fn play_common(&mut self, san: San) -> Option<Move> {
        let (mover, head) = (self.ours, shift(self, san)?);
        let [from, to] = [mover, !mover].map(|set| Square::first_of(self.last_move & set));
        Some(Move {
            role: head.role,
            from,
            to,
            captures: head.captures != 0,
            special: Special::None,
        })
    }

    /// The same for the innermost loop, which has the text in a word's first bits, and needs no
    /// more of the move than its head.
    #[inline(always)]
    pub fn shift(&mut self, word: u64, bits: u32, cpu: impl Processor) -> Option<&'static Head> {
        let (head, to) = split(word, bits)?;
        let head = Head::of(head)?;
        // With no piece to take, this puts one in the way.
        let theirs = self.theirs ^ to.bit() & head.captures;
        let (paths, occupied) = (&PATHS[to.index()], self.ours | theirs);
        let is_free = move |from: Square| paths[from.index()] & occupied == 0;
        let mut from = self.origins(head, to);
        if !from.is_power_of_two() {
            cold_path();
            from = squares(from).fold(0, |set, it| set | if is_free(it) { it.bit() } else { 0 });
            from.is_power_of_two().then_some(())?;
        }
        if !is_free(Square::first_of(from)) || head.last_ranks & to.bit() != 0 {
            return None;
        }
        let both = from | to.bit();
        let ours = self.ours ^ both;
        let king = select_unpredictable(head.role == Role::King, to, self.king());
        if (Attack { by: theirs, ..self.attack(king, ours | theirs) }).exists(cpu) {
            return None;
        }
        self.roles.copy(head.roles, to.bit(), cpu);
        (self.ours, self.theirs, self.kings[0]) = (ours, theirs, king);
        self.end_move(both, cpu);
        Some(head)
    }

    /// The mover's pieces that fit the head and would reach the square on an empty board.
    #[inline(always)]
    fn origins(&self, head: &Head, to: Square) -> u64 {
        let reach = head.comes_by[usize::from(self.black_to_move)][to.index()];
        reach & head.origins & self.roles.within(&head.lanes) & self.ours
    }

    fn legal_steps(&self, head: &Head, to: Square) -> impl Iterator<Item = Move> + use<'_> {
        let role = head.role;
        let is_clear =
            move |from: &Square| PATHS[to.index()][from.index()] & self.occupied() & !to.bit() == 0;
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

    /// Castles, if the text says so and that is legal.
    #[inline(always)]
    fn castle(&mut self, san: San, cpu: impl Processor) -> Option<Move> {
        let long = match &san.bytes() {
            b"O-O\0\0\0\0\0" | b"0-0\0\0\0\0\0" => false,
            b"O-O-O\0\0\0" | b"0-0-0\0\0\0" => true,
            _ => return None,
        };
        let step = self.castling(long, cpu)?;
        self.apply(step, cpu);
        Some(step)
    }

    #[inline(never)]
    fn play_rare(&mut self, san: San) -> Option<Move> {
        let step = match san.bytes()[..san.len()] {
            [ref step @ .., b'=', letter] | [ref step @ .., letter @ b'B'..=b'R'] => {
                let role = Role::of_capital(letter)
                    .filter(|role| !matches!(role, Role::Pawn | Role::King))?;
                self.only_move(San::in_word(san.word, step.len()), Some(role))
            }
            _ => self.only_move(san, None),
        }?;
        self.apply(step, Scalar);
        Some(step)
    }

    fn only_move(&self, san: San, promotion: Option<Role>) -> Option<Move> {
        let (head, to) = split(san.word, san.bits)?;
        let head = Head::of_any(head)?;
        if self.ours & to.bit() != 0 || (head.last_ranks & to.bit() != 0) != promotion.is_some() {
            return None;
        }
        let mut steps = self.legal_steps(&head, to);
        let step = steps
            .next()
            .filter(|step| step.captures == (head.captures != 0) && steps.next().is_none())?;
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
