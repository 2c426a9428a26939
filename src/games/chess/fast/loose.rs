//! Moves as people spell them, and marks that are missing or untrue. It is slower than `san`, and
//! knows `♘f3`, `Sf3`, `Ng1-f3`, `e7e8q`, `ed5` and `N:e5`.

use super::attacks::BACK_RANKS;
use super::board::{Bitboards, Move, Role, Special, Square};
use super::san::{San, named_by};
use super::signs::Letters;
use crate::games::chess::notation::{judge_taking, judge_threat};
use crate::games::chess::rules::{Colour, Threat};
use crate::games::core::Diagnostic;
use crate::processor::Scalar;

/// A move that was played from its text.
pub(crate) struct Loose {
    pub step: Move,
    /// The bytes of the text, without the marks of check.
    pub length: usize,
    /// Whether it has a mark of capture.
    takes: bool,
    /// Whether it is two squares and nothing more, as engines write.
    is_bare: bool,
    /// Whether it is not in the standard's notation, whatever its letters.
    pub is_respelled: bool,
}

/// Why a text is not played.
pub(crate) enum Miss {
    /// No reading of it is legal.
    Illegal,
    Unsure,
}

/// The first eight bytes of a text as a little-endian word, padded with zeros.
#[inline]
fn word_of(text: &[u8]) -> u64 {
    let padded = || text.iter().rfold(0, |word, byte| word << 8 | u64::from(*byte));
    text.first_chunk().map_or_else(padded, |bytes| u64::from_le_bytes(*bytes))
}

/// The piece whose sign begins a text, if one does, and the rest of the text.
#[inline]
fn piece<'t>(text: &'t [u8], letters: &mut Letters) -> Result<(Option<Role>, &'t [u8]), Miss> {
    if !matches!(text, [b'A'..=b'Z' | 0x80.., ..]) || text.starts_with(b"O-") {
        return Ok((None, text));
    }
    let (role, length) = letters.read(word_of(text)).ok_or(Miss::Unsure)?;
    Ok((Some(role.ok_or(Miss::Illegal)?), &text[length..]))
}

fn square(text: &[u8]) -> Option<(Square, &[u8])> {
    let [file @ b'a'..=b'h', rank @ b'1'..=b'8', rest @ ..] = text else { return None };
    Some((Square::new(usize::from(file - b'a'), usize::from(rank - b'1')), rest))
}

/// What stands between a piece's sign and its promotion.
struct Way {
    origins: u64,
    joint: Option<u8>,
    to: Square,
}

impl Way {
    fn read(text: &[u8]) -> Option<(Self, &[u8])> {
        let (mut origins, mut rest) = (!0, text);
        for names in [b'a'..=b'h', b'1'..=b'8'] {
            if let Some((name, after)) = rest.split_first().filter(|it| names.contains(it.0)) {
                (origins, rest) = (origins & named_by(*name), after);
            }
        }
        let joint = rest.first().copied().filter(|byte| b"x:-".contains(byte));
        match square(&rest[usize::from(joint.is_some())..]) {
            Some((to, rest)) => Some((Self { origins, joint, to }, rest)),
            None => square(text).map(|(to, rest)| (Self { origins: !0, joint: None, to }, rest)),
        }
    }
}

/// The piece that a text promotes to, if any, and the rest of the text.
fn promotion<'t>(text: &'t [u8], letters: &mut Letters) -> Option<(Option<Role>, &'t [u8])> {
    match text {
        [b'=', rest @ ..] => piece(rest, letters).ok().filter(|(role, _)| role.is_some()),
        [small @ (b'q' | b'r' | b'b' | b'n'), rest @ ..] => {
            letters.read_small(*small).map(|role| (Some(role), rest))
        }
        // It may be an old mark of mate.
        [b'X', ..] => None,
        _ => piece(text, letters).ok(),
    }
}

/// The move with its promotion, if it has one just when it needs one.
fn promoted(step: Move, becomes: Option<Role>) -> Option<Move> {
    match (becomes, step.role == Role::Pawn && step.to.bit() & BACK_RANKS != 0) {
        (None, false) => Some(step),
        (Some(Role::Pawn | Role::King) | None, _) | (_, false) => None,
        (Some(role), true) => Some(Move { special: Special::Promotion(role), ..step }),
    }
}

impl Bitboards {
    /// Plays the one legal move that begins a text, whatever its marks say.
    #[inline]
    pub fn play_loosely(&mut self, text: &[u8], letters: &mut Letters) -> Result<Loose, Miss> {
        // In `E1e4` the general engine sees a file in capitals.
        if matches!(text, [b'E', b'1'..=b'8', ..]) {
            return Err(Miss::Unsure);
        }
        let (role, rest) = piece(text, letters)?;
        let san = San::opening(word_of(rest));
        let lettered = role.map_or(san, |role| san.after(role.letter(false)));
        if let Some(step) = self.play_common(lettered) {
            let length = text.len() - rest.len() + san.len();
            let takes = step.captures;
            return Ok(Loose { step, length, takes, is_bare: false, is_respelled: false });
        }
        let loose = self.find_loosely(text, role, rest, letters)?;
        self.apply(loose.step, Scalar);
        Ok(loose)
    }

    /// Plays a whole text in the standard's notation. With a wrong mark it moves, and gives none.
    pub fn play_marked(&mut self, text: &str) -> Option<Move> {
        let san = San::opening(word_of(text.as_bytes()));
        let step = self.play(san)?;
        (text.get(san.len()..)? == self.mark()).then_some(step)
    }

    /// Plays the legal move between two squares, with the capital of any promotion.
    pub fn play_between(&mut self, from: &str, to: &str, promotion: Option<&str>) -> Option<Move> {
        let [from, to] =
            [from, to].map(|name| square(name.as_bytes()).filter(|it| it.1.is_empty()));
        let way = Way { origins: from?.0.bit(), joint: None, to: to?.0 };
        let becomes = match promotion.map(str::as_bytes) {
            Some([letter]) => Some(Role::of_capital(*letter)?),
            Some(_) => return None,
            None => None,
        };
        promoted(self.only_step(None, &way).ok()?, becomes)
            .inspect(|step| self.apply(*step, Scalar))
    }

    /// The mark that the last move deserves.
    #[inline]
    pub fn mark(&self) -> &'static str {
        match self.in_check {
            false => "",
            true if self.has_move() => "+",
            true => "#",
        }
    }

    /// `rest` is the text after the sign of `role`.
    #[inline(never)]
    fn find_loosely(
        &self,
        text: &[u8],
        role: Option<Role>,
        rest: &[u8],
        letters: &mut Letters,
    ) -> Result<Loose, Miss> {
        if let [ring @ (b'O' | b'0'), b'-', second, more @ ..] = text
            && ring == second
        {
            let long = more.starts_with(&[b'-', *ring]);
            let (step, length) =
                (self.castling(long, Scalar).ok_or(Miss::Illegal)?, 3 + 2 * long as usize);
            return Ok(Loose { step, length, takes: false, is_bare: false, is_respelled: false });
        }
        let (way, rest) = Way::read(rest).ok_or(Miss::Unsure)?;
        let (becomes, rest) = promotion(rest, letters).ok_or(Miss::Unsure)?;
        let (step, is_whole) = (self.only_step(role, &way)?, way.origins.is_power_of_two());
        Ok(Loose {
            step: promoted(step, becomes).ok_or(Miss::Unsure)?,
            length: text.len() - rest.len(),
            takes: matches!(way.joint, Some(b'x' | b':')),
            is_bare: role.is_none() && is_whole && way.joint.is_none(),
            is_respelled: is_whole || way.joint == Some(b':') || role == Some(Role::Pawn),
        })
    }

    /// The one legal move that goes a way, short of any promotion.
    fn only_step(&self, sign: Option<Role>, way: &Way) -> Result<Move, Miss> {
        let Way { origins, joint, to } = *way;
        let is_whole = origins.is_power_of_two();
        let names_file = origins & origins >> 1 == 0;
        let is_known = sign.is_some() || names_file || origins == !0 && joint.is_none();
        if !is_known || joint == Some(b'-') && !is_whole {
            return Err(Miss::Unsure);
        }
        let standing = is_whole.then(|| self.role_on(origins & self.ours)).flatten();
        let role = sign.or(standing).unwrap_or(Role::Pawn);
        let may_take = role != Role::Pawn || origins != !0 || joint.is_some();
        let steps = self.steps_to(role, origins, to);
        let mut steps = steps.filter(|step| may_take || !step.captures);
        match (steps.next(), steps.next()) {
            (Some(step), None) => Ok(step),
            (None, _) if role == Role::King && is_whole => {
                let from = Square::first_of(origins);
                let jumps =
                    from.file().abs_diff(to.file()) > 1 && matches!(joint, None | Some(b'-'));
                let castling = self.castling(to.file() < from.file(), Scalar);
                castling.filter(|it| jumps && (it.from, it.to) == (from, to)).ok_or(Miss::Unsure)
            }
            (None, _) => Err(Miss::Illegal),
            _ => Err(Miss::Unsure),
        }
    }

    fn role_on(&self, square: u64) -> Option<Role> {
        Role::ALL.into_iter().find(|role| self.all(*role) & square != 0)
    }
}

impl Loose {
    /// Whether it needs no judging, given that it is no check and has no mark of one.
    pub fn takes_as_marked(&self) -> bool {
        self.takes == self.step.captures
    }

    /// What is wrong with its marks. `written` is its mark of check.
    pub fn warnings(
        &self,
        [before, after]: [&Bitboards; 2],
        written: &str,
        mates: bool,
    ) -> [Option<Diagnostic>; 2] {
        const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
        if self.is_bare && written.is_empty() {
            return [None, None];
        }
        let victim = before.role_on(self.step.victim().bit() & before.theirs);
        let to = || self.step.to.name().map(char::from).iter().collect();
        let threat = match after.checkers() {
            0 => Threat::None,
            _ if mates => Threat::Mate,
            checkers if checkers.is_power_of_two() => Threat::Check,
            _ => Threat::DoubleCheck,
        };
        let defender = Colour::BOTH[usize::from(after.black_to_move)];
        [
            judge_taking(victim.map(|role| NAMES[role as usize]), self.takes, to),
            judge_threat(threat, written, defender, false),
        ]
    }
}
