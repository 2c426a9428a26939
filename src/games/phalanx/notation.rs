//! Moves such as `g1.g2 - g4`, `i6.i11 - i2:2` and `E1,E3-E5`.

use std::ops::Range;

use nom::branch::alt;
use nom::character::complete::{char, multispace0, one_of, usize};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Offset, Parser};

use super::Phalanxes;
use super::rules::{Move, State};
use super::violation::Violation;
use crate::board::Cell;
use crate::games::core::{
    Checked, Conventions, Notation, Numbering, Played, Search, Sheet, TurnCounter, Word, cell_name,
    is_declaration, marks, whole_word,
};
use crate::record::{Record, Turn};

const ARROWS: [char; 4] = ['-', ':', '–', '—'];

#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenMove<'a> {
    pub ends: [&'a str; 2],
    /// Where one of the two ends lands.
    pub target: &'a str,
    /// If given, where the second end lands; `target` is then the first end's.
    pub second_target: Option<&'a str>,
    pub captured: Option<usize>,
}

fn written_move(input: &str) -> IResult<&str, WrittenMove<'_>> {
    let arrow = delimited(multispace0, one_of(&ARROWS[..]), multispace0);
    let in_full = (
        cell_name,
        opt(preceded(one_of(".,"), cell_name)),
        preceded(arrow, cell_name),
        opt(preceded(char('.'), cell_name)),
        opt(preceded(char(':'), usize)),
    )
        .map(|(first, second, target, second_target, captured)| WrittenMove {
            ends: [first, second.unwrap_or(first)],
            target,
            second_target,
            captured,
        });
    let lone = (cell_name, preceded(char('.'), cell_name)).map(|(stone, target)| WrittenMove {
        ends: [stone; 2],
        target,
        second_target: None,
        captured: None,
    });
    alt((in_full, lone)).parse(input)
}

/// The bytes of each move of a turn. From a garbled move on, the rest is one part.
fn parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = Some(text.trim());
    std::iter::from_fn(move || {
        let left = rest.take()?;
        let (start, mut length) = (text.offset(left), left.len());
        if let Ok((after, (words, _))) = (recognize(written_move), marks).parse(left)
            && after.chars().next().is_none_or(char::is_whitespace)
        {
            (length, rest) =
                (words.len(), Some(after.trim_start()).filter(|rest| !rest.is_empty()));
        }
        Some(start..start + length)
    })
}

impl Phalanxes {
    /// Adds the legal moves that these words can mean, each with the end that lands on the target.
    fn meanings(
        &self,
        state: &State,
        written: &WrittenMove,
        moves: &mut Vec<Move>,
    ) -> Checked<(), Violation> {
        self.order.check_room(state.counter, "move")?;
        let board = &self.board;
        let ends = [board.named(written.ends[0])?, board.named(written.ends[1])?];
        let target = board.named(written.target)?;
        let second_target = written.second_target.map(|name| board.named(name)).transpose()?;
        let phalanx = self.phalanx(state, ends)?;
        let landing_with = |end: Cell| {
            let advance = self.advance(state, phalanx, end, target)?;
            if let Some(second) =
                second_target.filter(|cell| *cell != self.landing(&advance, ends[1]))
            {
                return Err(Violation::FalseLanding([target, second]));
            }
            match written.captured {
                Some(written) if written != advance.captured() => {
                    Err(Violation::FalseCount { written, taken: advance.captured() })
                }
                _ => Ok((advance, end)),
            }
        };
        let either_end = phalanx.size > 1 && second_target.is_none();
        match (landing_with(ends[0]), either_end.then(|| landing_with(ends[1]))) {
            (Err(first), Some(Err(second))) if second.nearness() > first.nearness() => {
                Err(second.into())
            }
            (Err(first), None | Some(Err(_))) => Err(first.into()),
            (first, second) => {
                moves.extend(first.into_iter().chain(second.into_iter().flatten()));
                Ok(())
            }
        }
    }
}

fn is_arrow(word: &str) -> bool {
    word.strip_prefix(ARROWS) == Some("")
}

/// The words of each move in a row. An arrow binds its neighbours, however garbled they are.
fn moves_of(words: &[Word]) -> Vec<Vec<&Word>> {
    let mut moves: Vec<Vec<&Word>> = Vec::new();
    for word in words {
        let has_arrow = |so_far: &[&Word]| so_far.iter().any(|word| word.text.contains(ARROWS));
        let goes_on = |so_far: &[&Word]| match so_far.last() {
            Some(last) if last.text.ends_with(ARROWS) => true,
            _ => {
                word.text.starts_with(ARROWS)
                    && (!has_arrow(so_far) || word.text.len() > 1 && word.text.starts_with(':'))
            }
        };
        match moves.last_mut() {
            Some(so_far) if goes_on(so_far) => so_far.push(word),
            // A dash that continues no move stands for a missing one.
            _ if is_arrow(&word.text) => {}
            _ => moves.push(vec![word]),
        }
    }
    moves
}

#[derive(Clone)]
pub(super) struct Ends;

impl Notation<Phalanxes> for Ends {
    type Written<'a> = WrittenMove<'a>;

    fn conventions(&self, _: &Phalanxes) -> Conventions {
        let expected = "the ends of a phalanx and where one lands, as in `g1.g2 - g4`";
        Conventions { numbering: Numbering::Strict, ..Conventions::new("phalanxes", expected) }
    }

    fn parse<'a>(&self, _: &Phalanxes, word: &'a str) -> Option<WrittenMove<'a>> {
        whole_word(written_move, word)
    }

    /// Spaces around its arrow make several words of a move.
    fn parses(&self, _: &Phalanxes, word: &str) -> bool {
        let target = (cell_name, opt((char('.'), cell_name)), opt((char(':'), usize)));
        whole_word(written_move, word).is_some()
            || whole_word(target, word.trim_matches(ARROWS)).is_some()
    }

    fn resolve(&self, search: &mut Search<Phalanxes>, written: &WrittenMove) -> Played<Phalanxes> {
        let game = search.rules;
        search.branch(|state, moves| game.meanings(state, written, moves))
    }

    fn play_turn(&self, search: &mut Search<Phalanxes>, text: &str) -> Played<Phalanxes> {
        // The start of a garbled move may be another move, so syntax is checked first.
        search.parse_words(self, text, parts(text))?;
        search.play_words(self, text, parts(text))?;
        search.finish()
    }

    /// Names the landing of the leading end, else of the other, else of both: the first spelling
    /// that has one meaning.
    fn write(&self, game: &Phalanxes, state: &State, (advance, _): &Move, _: &State) -> String {
        let name = |cell| game.board.name(cell);
        let [a, b] = advance.phalanx.ends;
        let [rear, leader] = if advance.leader() == b { [a, b] } else { [b, a] };
        let [rear_target, target] = [rear, leader].map(|end| name(game.landing(advance, end)));
        let ends =
            if rear == leader { name(leader) } else { format!("{}.{}", name(rear), name(leader)) };
        let count = advance.capture.map(|(_, count)| format!(":{count}")).unwrap_or_default();
        let spell = |target: &str| format!("{ends} - {target}{count}");
        let is_plain = |text: &String| {
            let (written, mut moves) = (whole_word(written_move, text), Vec::new());
            written.is_some_and(|written| game.meanings(state, &written, &mut moves).is_ok())
                && moves.len() == 1
        };
        let plain = [spell(&target), spell(&rear_target)].into_iter().find(is_plain);
        plain.unwrap_or_else(|| spell(&format!("{rear_target}.{target}")))
    }

    fn split_turns(&self, Phalanxes { order, .. }: &Phalanxes, sheet: &Sheet, record: &mut Record) {
        let without_comma =
            |word: &Word| word.slice(0..word.text.trim_end_matches([',', ';']).len());
        let sheet = sheet.with_words(|words| words.iter().map(without_comma).collect());
        let mut counter = TurnCounter::default();
        for row in &sheet.moves_only(record, is_arrow).rows {
            let moves = moves_of(&row.words);
            let mut left = &moves[..];
            while !left.is_empty() {
                let due = left.iter().take(order.length(counter));
                let moves = due.take_while(|words| !is_declaration(&words[0].text)).count();
                if moves == 0 {
                    // A declaration. If it is out of place, the replay will refuse it.
                    order.declare(&mut counter).ok();
                }
                let (turn, rest) = left.split_at(moves.max(1));
                record.turns.push(Turn::from_words(turn.iter().flatten().copied()));
                counter.next_turn();
                left = rest;
            }
        }
    }
}
