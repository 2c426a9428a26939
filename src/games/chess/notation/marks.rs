//! Marks behind a move, and whether they are true. They never choose between moves.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{one_of, space0};
use nom::combinator::{recognize, value};
use nom::error::{Error, ErrorKind};
use nom::multi::fold_many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Chess, Colour, Move, State, Threat};
use crate::games::core::Diagnostic;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    /// How many `+` there are.
    checks: u8,
    mate: bool,
    en_passant: bool,
}

/// Longer spellings come first.
const EN_PASSANT: [&str; 4] = ["e.p.", "e.p", "ep.", "ep"];

pub(super) fn en_passant(input: &str) -> IResult<&str, &str> {
    let mark = |mark: &&str| tag_no_case::<_, _, ()>(*mark)(input).ok();
    let found = input.starts_with(['e', 'E']).then(|| EN_PASSANT.iter().find_map(mark));
    found.flatten().ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
}

pub(crate) fn is_en_passant(word: &str) -> bool {
    EN_PASSANT.iter().any(|mark| word.eq_ignore_ascii_case(mark))
}

/// Older marks of check and mate, with what they are today. Longer ones come first.
#[rustfmt::skip]
const OLDER_MARKS: [(&str, &str); 17] = [
    ("checkmate", "#"), ("check", "+"), ("ch", "+"), ("mates", "#"), ("mate", "#"), ("matt", "#"),
    ("mat", "#"), ("мат", "#"), ("≠", "#"), ("‡", "++"), ("†", "+"), ("discovered", ""),
    ("disc", ""), ("dis", ""), ("double", ""), ("dble", ""), ("dbl", ""),
];

pub(super) fn is_older_mark(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', '!', '?']);
    OLDER_MARKS.iter().any(|(mark, _)| word.eq_ignore_ascii_case(mark))
}

/// A move without its spaces and with today's marks, if that is another text.
pub(super) fn modernized(word: &str) -> Option<String> {
    let end = word.rfind(|c: char| c.is_ascii_digit() || c == 'O')? + 1;
    let is_plain = word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'X');
    if is_plain && !word[end..].contains(|c: char| c.is_ascii_lowercase() || c == ':') {
        return None;
    }
    let mut marks = word[end..].replace("Mate", "mate");
    for (old, new) in &OLDER_MARKS {
        if marks.len() >= old.len() && marks.contains(old) {
            marks = marks.replace(&format!("{old}."), new).replace(old, new);
        }
    }
    if marks.ends_with(['X', '×']) {
        marks.pop();
        marks.push('#');
    }
    // `BXc6` and `Bc6:` are captures.
    let mut stem = word[..end].to_owned();
    let cell = stem.rfind(|c: char| c.is_ascii_lowercase()).filter(|at| *at > 0);
    if let Some(cell) = cell.filter(|at| stem[..*at].ends_with('X') && *at > 1) {
        stem.replace_range(cell - 1..cell, "x");
    } else if let Some((cell, rest)) = cell.zip(marks.strip_prefix(':')) {
        stem.insert(cell, 'x');
        marks = rest.to_owned();
    }
    Some([stem, marks].concat().replace(char::is_whitespace, "")).filter(|it| it != word)
}

pub(super) fn marks(input: &str) -> IResult<&str, Marks> {
    let none = Marks::default();
    // Nearly every move ends in one of these ways.
    if let ([], marks) = Marks::split_off(input.as_bytes()) {
        return Ok(("", marks));
    }
    let judgement = alt((
        tag("+/-"),
        tag("-/+"),
        tag("+-"),
        tag("-+"),
        tag("+="),
        tag("=+"),
        tag("..."),
        recognize(one_of("!?±∓⩲⩱∞‼⁇⁉⁈□⁰¹²³⁴⁵⁶⁷⁸⁹…")),
    ));
    let claim = alt((
        value(Marks { checks: 1, ..none }, tag("+")),
        value(Marks { mate: true, ..none }, tag("#")),
        value(Marks { en_passant: true, ..none }, en_passant),
    ));
    let both = |a: Marks, b: Marks| Marks {
        checks: a.checks.saturating_add(b.checks),
        mate: a.mate || b.mate,
        en_passant: a.en_passant || b.en_passant,
    };
    fold_many0(alt((value(none, judgement), preceded(space0, claim))), Marks::default, both)
        .parse(input)
}

fn untrue(message: String) -> Option<Diagnostic> {
    Some(Diagnostic::new(rule::FALSE_MARK, message))
}

fn missing(message: String) -> Option<Diagnostic> {
    Some(Diagnostic::new(rule::MISSING_MARK, message))
}

impl Marks {
    /// A word without its one `+` or `#`, and what that claims.
    #[inline]
    pub fn split_off(word: &[u8]) -> (&[u8], Self) {
        let (checks, mate) = (word.ends_with(b"+"), word.ends_with(b"#"));
        let marks = Self { checks: checks.into(), mate, en_passant: false };
        (&word[..word.len() - usize::from(checks | mate)], marks)
    }

    pub fn claims_nothing(self) -> bool {
        self.checks == 0 && !self.mate
    }

    pub fn claims_one_check(self) -> bool {
        self.checks == 1 && !self.mate
    }

    /// What is wrong with the marks of capture. `takes` is whether `x` or its like is written.
    #[inline(always)]
    pub fn judge_capture(
        self,
        rules: &Chess,
        before: &State,
        mv: &Move,
        takes: bool,
    ) -> Option<Diagnostic> {
        let victim = mv.victim(before);
        if victim.is_some() == takes && !self.en_passant {
            return None;
        }
        let victim = victim.map(|piece| &*rules.army.of(piece).name);
        judge_taking(victim, takes, || rules.board.name(mv.to)).or_else(|| {
            (self.en_passant && !mv.is_en_passant()).then_some(())?;
            untrue("the move is marked `e.p.`, but is no capture en passant".to_owned())
        })
    }

    /// What is wrong with the marks of check. In a game with no check they mean nothing.
    #[inline(always)]
    pub fn judge_check(self, rules: &Chess, mv: &Move, after: &State) -> Option<Diagnostic> {
        if !rules.has_check() {
            return None;
        }
        let defender = mv.piece.colour().other();
        let threat = rules.threat(after, defender);
        if threat == Threat::None && self.claims_nothing() {
            return None;
        }
        let written =
            if self.mate { "#" } else { ["", "+", "++"][usize::from(self.checks.min(2))] };
        // Players of series write `++` for mate alone; others for a double check too.
        judge_threat(threat, written, defender, rules.has_series())
    }
}

/// What is wrong with a mark of capture, or its lack, on a move that takes a piece of this name.
pub(in crate::games::chess) fn judge_taking(
    victim: Option<&str>,
    takes: bool,
    to: impl Fn() -> String,
) -> Option<Diagnostic> {
    match (victim, takes) {
        (None, true) => {
            untrue(format!("the move is marked as a capture, but takes nothing on {}", to()))
        }
        (Some(victim), false) => {
            missing(format!("the move takes a {victim} on {}, but has no mark of capture", to()))
        }
        _ => None,
    }
}

/// What is wrong with `+`, `++`, `#` or no mark.
pub(in crate::games::chess) fn judge_threat(
    threat: Threat,
    written: &str,
    defender: Colour,
    is_series: bool,
) -> Option<Diagnostic> {
    match (threat, written) {
        (Threat::End, _)
        | (Threat::None, "")
        | (Threat::Check | Threat::DoubleCheck, "+")
        | (Threat::Mate, "#" | "++") => None,
        (Threat::DoubleCheck, "++") if !is_series => None,
        (Threat::None, _) => {
            untrue(format!("the move is marked `{written}`, but {defender} is not in check"))
        }
        (Threat::Mate, _) => missing(format!("the move mates {defender}, but has no `#`")),
        (_, "") => missing("the move gives check, but has no `+`".to_owned()),
        _ => untrue(format!("the move is marked `{written}`, but is only a check")),
    }
}
