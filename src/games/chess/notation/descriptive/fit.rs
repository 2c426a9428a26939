//! The legal moves that a phrase may mean, and how far-fetched each is.

use super::phrase::{ALL_FILES, Act, Files, Man, Phrase, Spot};
use crate::board::Cell;
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{
    Capture, Change, Chess, Misfit, Move, MovePattern, PieceFilter, Special, State, Threat, Wing,
};
use crate::games::core::{Diagnostic, Illegal, Refusal};

/// The doubt of a reading that takes a word in its second sense, and of one that makes it untrue.
const SECOND_SENSE: usize = 1;
const UNTRUE: usize = 4;

pub(super) struct Fit {
    pub mv: Move,
    pub after: State,
    pub doubt: usize,
    pub warnings: Vec<Diagnostic>,
    /// Whether it is of another wing than the one named, in every sense.
    pub is_of_other_wing: bool,
}

impl Fit {
    fn untrue(&mut self, why: &str) {
        self.doubt += UNTRUE;
        self.warnings.push(Diagnostic::new(rule::FALSE_MARK, why));
    }

    /// Weighs the file or wing by which a man is called. None if it cannot be that man.
    fn weigh_name(&mut self, rules: &Chess, before: &State, man: Man, cell: Cell) -> Option<()> {
        let ((x, y), piece) = (rules.board.xy(cell), before.at(cell)?);
        let first_file = match man.letter {
            // A bishop's colour tells its wing, even from a diagram.
            'B' if (x + y + piece.colour().index() as i32) % 2 == 0 => 2,
            'B' => 5,
            _ => before.first_file(cell).map_or(x, i32::from),
        };
        let (stands, began) = (man.files >> x & 1 == 1, man.files >> first_file & 1 == 1);
        let file = (0..8).filter_map(|y| rules.board.cell(x, y));
        if man.is_doubled && file.filter(|it| before.at(*it) == Some(piece)).count() < 2 {
            self.doubt += SECOND_SENSE;
        }
        let is_pawn = man.letter == 'P';
        match if is_pawn { (stands, began) } else { (began, stands) } {
            (true, _) => {}
            (false, true) => self.doubt += SECOND_SENSE,
            _ if is_pawn => return None,
            _ => {
                let piece = rules.describe(before, cell);
                self.is_of_other_wing = true;
                self.untrue(&format!("{piece} neither began nor stands on the wing that is named"));
            }
        }
        Some(())
    }

    fn weigh(&mut self, rules: &Chess, before: &State, phrase: &Phrase) -> Option<()> {
        let (mv, mover, marks) = (self.mv, before.mover, phrase.marks);
        self.weigh_name(rules, before, phrase.man, mv.start())?;
        let threat = rules.threat(&self.after, mover.other());
        let (checks, mates) =
            (threat != Threat::None, matches!(threat, Threat::Mate | Threat::End));
        match phrase.act {
            Act::Goes(to) if to != Spot::ANYWHERE && mv.victim(before).is_some() => {
                let why = format!("the move takes {}", rules.describe(before, mv.target()));
                self.doubt += UNTRUE;
                self.warnings
                    .push(Diagnostic::new(rule::MISSING_MARK, why + ", but does not say so"));
            }
            Act::Takes(Some(victim), at) => {
                self.weigh_name(rules, before, victim, mv.target())?;
                let is_there = |side| {
                    [mv.to, mv.target()].iter().any(|cell| rules.lies_in(*cell, at.seen_by(side)))
                };
                if !is_there(mover) {
                    is_there(mover.other()).then_some(())?;
                    self.doubt += SECOND_SENSE;
                }
            }
            Act::Steps(count) => {
                let is_double = matches!(mv.special, Special::DoubleStep { .. });
                (is_double == (count == 2)).then_some(())?;
            }
            Act::Promotes => mv.becomes.map(drop)?,
            Act::Checks(_) => checks.then_some(())?,
            Act::Mates(_) => mates.then_some(())?,
            _ => {}
        }
        let says_check = marks.check || matches!(phrase.act, Act::Checks(_) | Act::Mates(_));
        match (says_check, marks.mate) {
            _ if !rules.has_check() => {}
            (_, true) if !mates => self.untrue("the move is marked as mate, but does not mate"),
            (true, _) if !checks => self.untrue("the move is marked as check, but gives none"),
            (false, false) if checks => self.doubt += SECOND_SENSE,
            _ => {}
        }
        if marks.en_passant && !mv.is_en_passant() {
            self.untrue("the move is marked as en passant, but is no such capture");
        }
        Some(())
    }
}

/// What the phrase asks for in every sense of its words.
fn pattern(phrase: &Phrase, state: &State) -> MovePattern {
    let is_pawn = phrase.man.letter == 'P';
    let quiet = if is_pawn { Capture::Forbidden } else { Capture::Unsaid };
    let (to, capture) = match phrase.act {
        Act::Castles(wing) => return MovePattern::castling(wing.unwrap_or(Wing::Short)),
        Act::Goes(Spot::ANYWHERE) | Act::Promotes => (Spot::ANYWHERE, Capture::Unsaid),
        // `Pe4-d5` says which pawn takes.
        Act::Goes(to) if phrase.from.is_algebraic => (to, Capture::Unsaid),
        Act::Goes(to) => (to, quiet),
        Act::Steps(_) => (Spot::ANYWHERE, quiet),
        Act::Checks(to) | Act::Mates(to) => (to, Capture::Unsaid),
        Act::Takes(None, to) => (to, Capture::Required),
        Act::Takes(Some(victim), _) => (Spot::ANYWHERE, Capture::Of(victim.letter)),
    };
    MovePattern {
        filter: if is_pawn { PieceFilter::Pawn } else { PieceFilter::Letter(phrase.man.letter) },
        from: phrase.from.seen_by(state.mover),
        to: to.seen_by(state.mover),
        capture,
        change: phrase.marks.promotion.map(Change::Promotion),
        ..MovePattern::default()
    }
}

/// The pattern with the choices that the phrase leaves open: either wing, or a queen.
fn patterns(phrase: &Phrase, state: &State) -> impl Iterator<Item = MovePattern> {
    let first = pattern(phrase, state);
    let second = match phrase.act {
        Act::Castles(None) => Some(MovePattern::castling(Wing::Long)),
        _ if phrase.man.letter == 'P' && first.change.is_none() => {
            Some(MovePattern { change: Some(Change::Promotion('Q')), ..first })
        }
        _ => None,
    };
    [first].into_iter().chain(second)
}

pub(super) fn fits(rules: &Chess, state: &State, phrase: &Phrase) -> Vec<Fit> {
    let mut found: Vec<Fit> = Vec::new();
    for pattern in patterns(phrase, state) {
        rules.fits(state, &pattern, |mv, after| {
            let mut fit =
                Fit { mv, after, doubt: 0, warnings: Vec::new(), is_of_other_wing: false };
            if fit.weigh(rules, state, phrase).is_some() && found.iter().all(|it| it.mv != mv) {
                fit.after.note_first_files(&rules.board, state, &mv);
                found.push(fit);
            }
        });
    }
    found
}

/// Why a phrase has no fit.
pub(super) fn misfit(rules: &Chess, state: &State, phrase: &Phrase) -> Illegal<Misfit> {
    let mut is_possible = false;
    patterns(phrase, state).for_each(|it| rules.fits(state, &it, |_, _| is_possible = true));
    if !is_possible {
        return Misfit::NoMove(pattern(phrase, state)).into();
    }
    let called = |man: Man| {
        let on = |files: Files| Spot { files, ..Spot::ANYWHERE }.seen_by(state.mover).phrase();
        match man.files {
            files if files == ALL_FILES || man.letter != 'P' => {
                rules.name_of(man.letter).to_owned()
            }
            files => format!("pawn of {}", on(files)),
        }
    };
    let (rule, deed) = match phrase.act {
        Act::Takes(Some(victim), Spot::ANYWHERE) => {
            (rule::NO_CAPTURE, format!("take a {}", called(victim)))
        }
        Act::Takes(Some(victim), at) => {
            let place = at.seen_by(state.mover).phrase();
            (rule::NO_CAPTURE, format!("take a {} on {place}", called(victim)))
        }
        Act::Checks(_) => (rule::UNREACHABLE, "give that check".to_owned()),
        Act::Mates(_) => (rule::UNREACHABLE, "give that mate".to_owned()),
        _ => (rule::UNREACHABLE, "make that move".to_owned()),
    };
    let why = format!("{} has no {} that can {deed}", state.mover, called(phrase.man));
    Illegal::worded(Refusal::illegal(rule, why))
}
