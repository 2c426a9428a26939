//! The kinds of piece in a game, each as a list of leaps and rides.

use super::betza;
use super::links::{Link, Links};
use super::pieces::{Colour, Kind, Kinds, Piece};
use crate::board::{ALL_EIGHT, Board, Step};
use crate::games::chess::options::{Options, PieceSpec};
use crate::games::core::RuleFileError;

/// Clockwise from north, which is towards the higher ranks.
pub(in crate::games::chess) const FACINGS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

const USUAL: [(char, &str, &str); 6] = [
    ('P', "pawn", "fmWfcF"),
    ('N', "knight", "N"),
    ('B', "bishop", "B"),
    ('R', "rook", "R"),
    ('Q', "queen", "Q"),
    ('K', "king", "K"),
];

/// How a stride deals with pieces in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) enum Gait {
    /// It stops at the first.
    Plain,
    /// It must pass exactly one, as a cannon does to capture.
    Hopper,
    /// The same, and it lands just behind that one.
    Grasshopper,
    /// It is one leap, and any piece on the cells that it crosses stops it.
    Lame,
}

/// A leap, repeated up to `range` times over empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) struct Stride {
    pub step: Step,
    /// Set once the board is known.
    pub link: Link,
    pub range: u16,
    pub gait: Gait,
    pub moves: bool,
    pub captures: bool,
    /// Whether double steps, en passant and promotion go with it.
    pub pawn: bool,
}

impl Stride {
    pub const FAR: u16 = u16::MAX;

    /// A stride that both moves and captures.
    pub fn new(step: Step, range: u16) -> Self {
        Self {
            step,
            link: Link::default(),
            range,
            gait: Gait::Plain,
            moves: true,
            captures: true,
            pawn: false,
        }
    }

    /// Whether its line passes through an offset, on a board that does not wrap.
    #[inline]
    pub fn points_at(&self, (dx, dy): Step) -> bool {
        (self.step.0 * dy == self.step.1 * dx) & (self.step.0 * dx + self.step.1 * dy > 0)
    }

    /// Whether the two may lead to the same cell in the same way.
    fn overlaps(&self, other: &Self) -> bool {
        self.points_at(other.step) && (self.moves && other.moves || self.captures && other.captures)
    }
}

/// A kind of piece. One that points is eight breeds with the same letter, one for each facing.
#[derive(Debug)]
pub(in crate::games::chess) struct PieceType {
    pub letter: char,
    pub name: String,
    pub facing: Option<usize>,
    pub has_pawn_moves: bool,
    /// Whether two of its strides may give the same move.
    pub overlapping: bool,
    pub(super) strides: [Vec<Stride>; 2],
}

impl PieceType {
    fn new(letter: char, name: &str, facing: Option<usize>, white: Vec<Stride>) -> Self {
        let sign = if facing.is_some() { 1 } else { -1 };
        let turned = |s: &Stride| Stride { step: (sign * s.step.0, sign * s.step.1), ..*s };
        let black = white.iter().map(turned).collect();
        let overlaps = |(at, a): (usize, &Stride)| white[..at].iter().any(|b| a.overlaps(b));
        Self {
            letter,
            name: name.to_owned(),
            facing,
            has_pawn_moves: white.iter().any(|stride| stride.pawn),
            overlapping: white.iter().enumerate().any(overlaps),
            strides: [white, black],
        }
    }
}

/// A direction from which a cell can be attacked, so that attackers are sought from the target.
#[derive(Debug)]
pub(super) struct Approach {
    pub back: Link,
    pub farthest: u16,
    /// From how far each kind attacks this way; 0 if it does not.
    pub ranges: [u16; Kind::LIMIT],
}

#[derive(Debug, Default)]
pub(in crate::games::chess) struct Army {
    types: Vec<PieceType>,
    approaches: [Vec<Approach>; 2],
    pub(super) links: Links,
    /// The steps to the eight cells around.
    pub(super) around: [Link; 8],
    /// The steps along rank and file.
    pub(super) straight: [Link; 4],
    /// The kinds that have a stride that is not plain, which no approach finds.
    pub(super) with_gaits: Kinds,
    /// The kinds that move as pawns.
    pub(super) with_pawn_moves: Kinds,
    has_facings: bool,
    /// The kinds of each letter from `A`.
    by_letter: [Kinds; 26],
    pub king: Option<Kind>,
    pub pawn: Option<Kind>,
}

impl Army {
    pub(super) fn new(options: &Options, board: &Board) -> Result<Self, RuleFileError> {
        let usual = options.usual_pieces.as_deref().unwrap_or("KQRBNP");
        if let Some(stray) = usual.chars().find(|c| !"KQRBNP".contains(*c)) {
            let why = format!("`{stray}` is none of the usual pieces `KQRBNP`");
            return Err(RuleFileError::new("options.usual-pieces", why));
        }
        let is_letter = |key: &&String| matches!(key.as_bytes(), [b'A'..=b'Z']);
        if let Some(key) = options.pieces.keys().find(|key| !is_letter(key)) {
            let why = format!("a piece is named by one capital letter, not `{key}`");
            return Err(RuleFileError::new(format!("options.pieces.{key}"), why));
        }
        let mut types: Vec<PieceType> = Vec::new();
        for letter in 'A'..='Z' {
            if usual.contains(letter) || options.pieces.contains_key(&letter.to_string()) {
                types.extend(types_of(letter, options)?);
            }
        }
        if types.len() > Kind::LIMIT {
            let why = "a game can have 32 kinds of piece, and one with a facing counts as eight";
            return Err(RuleFileError::new("options.pieces", why));
        }
        let mut links = Links::default();
        let mut link = |step| links.add(board, step);
        for stride in types.iter_mut().flat_map(|own| own.strides.iter_mut().flatten()) {
            stride.link = link(stride.step);
        }
        let approaches = Colour::BOTH.map(|colour| approaches(&types, colour, &mut link));
        let around = ALL_EIGHT.map(&mut link);
        let straight = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(link);
        let mut army = Self { types, approaches, links, around, straight, ..Self::default() };
        army.with_gaits =
            army.kinds_where(|own| own.strides[0].iter().any(|it| it.gait != Gait::Plain));
        army.has_facings = army.types.iter().any(|own| own.facing.is_some());
        army.with_pawn_moves = army.kinds_where(|own| own.has_pawn_moves);
        for (index, own) in army.types.iter().enumerate() {
            army.by_letter[own.letter as usize - 'A' as usize].0 |= 1 << index;
        }
        army.king = army.kind(options.king.unwrap_or('K'));
        army.pawn = army.kind('P');
        Ok(army)
    }

    /// The kind with this capital letter; for a piece that points, the one facing north.
    pub fn kind(&self, letter: char) -> Option<Kind> {
        self.types.iter().position(|own| own.letter == letter).map(|at| Kind(at as u8))
    }

    /// The same, with every facing.
    #[inline]
    pub(super) fn kinds_lettered(&self, letter: char) -> Kinds {
        let index = (letter as usize).wrapping_sub('A' as usize);
        self.by_letter.get(index).copied().unwrap_or_default()
    }

    /// The kinds with these letters, or why one is none.
    pub(super) fn kinds_of(&self, letters: &str) -> Result<Kinds, String> {
        let kind = |letter| self.kind(letter).ok_or(format!("`{letter}` is no piece of this game"));
        letters.chars().map(kind).collect()
    }

    /// The kinds that an option lists, or else those of its usual letters that the game has.
    pub(super) fn listed_kinds(
        &self,
        key: &str,
        given: Option<&str>,
        usual: &str,
    ) -> Result<Vec<Kind>, RuleFileError> {
        let kind = |letter| {
            self.kind(letter)
                .filter(|kind| Some(*kind) != self.king && self.piece_type(*kind).facing.is_none())
        };
        let Some(given) = given else {
            return Ok(usual.chars().filter_map(kind).collect());
        };
        let listed = |(at, letter): (usize, char)| {
            kind(letter).filter(|_| !given[..at].contains(letter)).ok_or_else(|| {
                let why = "names pieces of the game, once each, and no king";
                RuleFileError::new(
                    format!("options.{key}"),
                    format!("`{letter}` will not do: `{key}` {why}"),
                )
            })
        };
        given.char_indices().map(listed).collect()
    }

    /// The same piece pointing another way, if it points at all.
    pub fn facing(&self, kind: Kind, facing: usize) -> Option<Kind> {
        Some(Kind((kind.index() - self.piece_type(kind).facing? + facing % 8) as u8))
    }

    /// The piece of a FEN letter. One that points faces the enemy.
    pub fn piece(&self, letter: char) -> Option<Piece> {
        let (colour, kind) = (Colour::of_letter(letter), self.kind(letter.to_ascii_uppercase())?);
        Some(Piece::new(colour, self.facing(kind, 4 * colour.index()).unwrap_or(kind)))
    }

    pub fn piece_type(&self, kind: Kind) -> &PieceType {
        &self.types[kind.index()]
    }

    pub fn of(&self, piece: Piece) -> &PieceType {
        self.piece_type(piece.kind())
    }

    pub fn letter(&self, piece: Piece) -> char {
        piece.colour().cased(self.of(piece).letter)
    }

    /// The capital letters of all kinds.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.types.iter().filter(|own| own.facing.unwrap_or(0) == 0).map(|own| own.letter)
    }

    #[inline]
    pub(super) fn kinds_where(&self, test: impl Fn(&PieceType) -> bool) -> Kinds {
        Kinds(self.types.iter().rev().fold(0, |kinds, own| kinds << 1 | u32::from(test(own))))
    }

    pub fn has_facings(&self) -> bool {
        self.has_facings
    }

    pub fn strides(&self, piece: Piece) -> &[Stride] {
        &self.of(piece).strides[piece.colour().index()]
    }

    pub(super) fn approaches(&self, attacker: Colour) -> &[Approach] {
        &self.approaches[attacker.index()]
    }
}

fn strides_of(letter: char, options: &Options) -> Result<Vec<Stride>, RuleFileError> {
    let key = format!("options.pieces.{letter}");
    let own = options.pieces.get(&letter.to_string()).and_then(|spec| spec.moves.as_deref());
    let usual = USUAL.iter().find(|usual| usual.0 == letter).map(|usual| usual.2);
    let text = own.or(usual).ok_or_else(|| {
        RuleFileError::new(&key, format!("the piece `{letter}` needs `moves`, in Betza notation"))
    })?;
    let strides =
        betza::parse(text).map_err(|why| RuleFileError::new(format!("{key}.moves"), why))?;
    Ok(strides.into_iter().map(|stride| Stride { pawn: letter == 'P', ..stride }).collect())
}

fn types_of(letter: char, options: &Options) -> Result<Vec<PieceType>, RuleFileError> {
    let plain = PieceSpec::default();
    let spec = options.pieces.get(&letter.to_string()).unwrap_or(&plain);
    let usual = USUAL.iter().find(|usual| usual.0 == letter).map(|usual| usual.1.to_owned());
    let name = spec.name.clone().or(usual).unwrap_or_else(|| format!("{letter}-piece"));
    let Some(rides) = spec.facing_rides else {
        let borrows = spec.pawn_moves && letter != 'P';
        let mut strides = if borrows { strides_of('P', options)? } else { Vec::new() };
        strides.extend(strides_of(letter, options)?);
        return Ok(vec![PieceType::new(letter, &name, None, strides)]);
    };
    let is_special = letter == 'P' || letter == options.king.unwrap_or('K');
    if spec.moves.is_some() || spec.pawn_moves || is_special || rides.contains(&[0, 0]) {
        let why = "a piece with `facing-rides` needs two real leaps, has no other moves, and is \
                   neither the pawn nor the king";
        return Err(RuleFileError::new(format!("options.pieces.{letter}.facing-rides"), why));
    }
    let piece_type = |facing: usize| {
        let [x, y] = rides[facing % 2].map(i32::from);
        let step = [(x, y), (y, -x), (-x, -y), (-y, x)][facing / 2];
        PieceType::new(letter, &name, Some(facing), vec![Stride::new(step, Stride::FAR)])
    };
    Ok((0..8).map(piece_type).collect())
}

fn approaches(
    types: &[PieceType],
    colour: Colour,
    mut link: impl FnMut(Step) -> Link,
) -> Vec<Approach> {
    let mut found: Vec<Approach> = Vec::new();
    for (kind, piece_type) in types.iter().enumerate() {
        let strides = piece_type.strides[colour.index()].iter();
        for stride in strides.filter(|stride| stride.captures && stride.gait == Gait::Plain) {
            let back = link((-stride.step.0, -stride.step.1));
            let at = found.iter().position(|approach| approach.back == back).unwrap_or_else(|| {
                found.push(Approach { back, farthest: 0, ranges: [0; Kind::LIMIT] });
                found.len() - 1
            });
            let approach = &mut found[at];
            approach.farthest = approach.farthest.max(stride.range);
            approach.ranges[kind] = approach.ranges[kind].max(stride.range);
        }
    }
    found
}
