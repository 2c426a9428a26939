//! Steps such as `NE`, walls such as `EGd` and `Ei4`, and powers such as `gJKf`.

use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::compass::{Direction, QUADRANTS, STRAIGHTS};
use super::rules::{Move, Power, State, Stride, Wall};
use super::violation::Violation;
use super::{Fences, PowerTiming, side_by_heads};
use crate::board::walls::{Point, Unit};
use crate::games::core::{
    Conventions, Layout, Notation, Played, Refusal, Search, Sheet, WIDE_GAP, Word, is_declaration,
    whole_word, word_parts,
};
use crate::record::{Record, Turn};

/// One word of a turn. A span of the wrong length is in the notation, and breaks a rule.
#[derive(Clone, Debug)]
pub(super) enum Part {
    Steps(Vec<Stride>),
    Wall(Result<Wall, Violation>),
    Power(Power, Result<Unit, Violation>),
}

fn direction(input: &str) -> IResult<&str, Direction> {
    anychar.map_opt(Direction::of).parse(input)
}

fn steps(input: &str) -> IResult<&str, Vec<Stride>> {
    let plain = direction.map(|way| Stride { way, bend: None });
    let bent = delimited(char('('), (direction, direction), char(')'))
        .map(|(way, bend)| Stride { way, bend: Some(bend) });
    delimited(opt(one_of("-.–")), many1(alt((plain, bent))), opt(one_of("-–"))).parse(input)
}

fn column(input: &str) -> IResult<&str, i32> {
    satisfy(|c| c.is_ascii_uppercase()).map(|c| c as i32 - 'A' as i32).parse(input)
}

fn row(input: &str) -> IResult<&str, i32> {
    satisfy(|c| c.is_ascii_lowercase()).map(|c| c as i32 - 'a' as i32).parse(input)
}

/// A run along one line: its first unit, and how many it has.
fn span(input: &str) -> IResult<&str, (Unit, usize)> {
    let run = |x, y, horizontal, length: u32| {
        (Unit { start: Point { x, y }, horizontal }, length as usize)
    };
    alt((
        (column, column, row).map(move |(a, b, y)| run(a.min(b), y, true, a.abs_diff(b))),
        (column, row, row).map(move |(x, a, b)| run(x, a.min(b), false, a.abs_diff(b))),
    ))
    .parse(input)
}

fn wall(input: &str) -> IResult<&str, Part> {
    let by_ends = span.map(|(first, length)| match length {
        2 => Ok(Wall { pivot: first.end(), arms: STRAIGHTS[usize::from(!first.horizontal)] }),
        _ => Err(Violation::WallLength(length)),
    });
    let shape = anychar.map_opt(|code| match code {
        '-' => Some(STRAIGHTS[0]),
        '|' => Some(STRAIGHTS[1]),
        '1'..='4' => Some(QUADRANTS[code as usize - '1' as usize]),
        _ => None,
    });
    let by_pivot =
        (column, row, shape).map(|(x, y, arms)| Ok(Wall { pivot: Point { x, y }, arms }));
    alt((by_ends, by_pivot)).map(Part::Wall).parse(input)
}

fn power(input: &str) -> IResult<&str, Part> {
    let kind = alt((char('g').map(|_| Power::Grenade), char('a').map(|_| Power::Archway)));
    let part = |(power, _, (unit, length))| {
        Part::Power(
            power,
            if length == 1 { Ok(unit) } else { Err(Violation::HoleLength(power, length)) },
        )
    };
    (kind, opt(char('@')), span).map(part).parse(input)
}

pub(super) fn part(word: &str) -> Option<Part> {
    // A wall comes first: `EWe` is a span, though its letters are directions.
    whole_word(alt((wall, power, steps.map(Part::Steps))), word)
}

/// How many of these words make the first turn among them.
fn turn_length(game: &Fences, words: &[Word]) -> usize {
    let moves = words.iter().take(4).take_while(|word| !is_declaration(&word.text)).count();
    // `None` is no word at all, and `Some(None)` a garbled one.
    let kind = |index: usize| words[..moves].get(index).map(|word| part(&word.text));
    // With no wall left a turn is only steps, and a power after them opens the next.
    let opens_turn = || {
        matches!(game.options.powers, PowerTiming::BeforeSteps)
            && words[1].gap_to(&words[2]).is_some_and(|gap| gap < WIDE_GAP)
            && !matches!(kind(3), Some(Some(Part::Wall(_))))
    };
    match [kind(0), kind(1), kind(2)] {
        [Some(Some(Part::Steps(_))), Some(Some(Part::Power(..))), Some(Some(Part::Steps(_)))]
            if opens_turn() =>
        {
            1
        }
        [Some(Some(Part::Power(..))), Some(Some(Part::Steps(_))), Some(Some(Part::Wall(_)))] => 3,
        [Some(Some(Part::Power(..))), Some(Some(Part::Steps(_)) | None), _]
        | [
            Some(Some(Part::Steps(_)) | None),
            Some(Some(Part::Wall(_) | Part::Power(..)) | None),
            _,
        ] => 2,
        _ => 1,
    }
}

fn write_span(from: Point, to: Point) -> String {
    let (a, b) = (from.to_string(), to.to_string());
    if from.y == to.y { format!("{}{b}", &a[..1]) } else { format!("{a}{}", &b[1..]) }
}

#[derive(Clone)]
pub(super) struct Parts;

impl Notation<Fences> for Parts {
    type Written<'a> = Part;

    fn conventions(&self, _: &Fences) -> Conventions {
        let expected =
            "steps such as `NE`, a wall such as `EGd` or `Ei4`, or a power such as `gJKf`";
        Conventions::new("steps and walls", expected)
    }

    fn parse(&self, _: &Fences, word: &str) -> Option<Part> {
        part(word)
    }

    fn resolve(&self, search: &mut Search<Fences>, part: &Part) -> Played<Fences> {
        let game = search.rules;
        match part {
            // A jump that may bend either way makes two readings of one.
            Part::Steps(strides) => strides.iter().try_for_each(|stride| {
                search.branch(|state, moves| {
                    moves.extend(game.landings(state, *stride)?.map(Move::Step));
                    Ok(())
                })
            }),
            Part::Wall(wall) => search.play(|_| Ok(Move::Wall((*wall)?))),
            Part::Power(power, unit) => search.play(|_| Ok(Move::Power(*power, (*unit)?))),
        }
    }

    fn play_turn(&self, search: &mut Search<Fences>, text: &str) -> Played<Fences> {
        let parts = search.parse_words(self, text, word_parts(text))?;
        let ([(_, Part::Steps(_)), ..] | [(_, Part::Power(..)), (_, Part::Steps(_)), ..]) =
            parts[..]
        else {
            let why = "expected the pawn's steps, such as `N` or `NE`, ahead of the wall";
            return Err(Refusal::unreadable(why).into());
        };
        for (place, part) in parts {
            search.part = Some(place);
            self.resolve(search, &part)?;
        }
        search.finish()
    }

    fn write(&self, game: &Fences, before: &State, mv: &Move, _: &State) -> String {
        match *mv {
            Move::Step(landing) => {
                match game.steps(before).into_iter().find(|(_, end)| *end == landing) {
                    Some((Stride { way, bend: Some(bend) }, _)) => {
                        format!("({}{})", way.letter(), bend.letter())
                    }
                    plain => plain.iter().map(|(stride, _)| stride.way.letter()).collect(),
                }
            }
            Move::Wall(wall) => match QUADRANTS.iter().position(|arms| *arms == wall.arms) {
                Some(index) => format!("{}{}", wall.pivot, index + 1),
                None => {
                    write_span(wall.arms[0].beyond(wall.pivot), wall.arms[1].beyond(wall.pivot))
                }
            },
            Move::Power(power, unit) => {
                format!("{}{}", &power.name()[..1], write_span(unit.start, unit.end()))
            }
        }
    }

    /// The steps make one word, with a dash for any that turn 1 leaves out.
    fn join(&self, game: &Fences, mut words: Vec<String>, after: &State) -> String {
        let first = usize::from(after.placed == Some(0)).min(words.len());
        let steps = first..words.len().min(first + after.counter.moves());
        let is_short = after.winner().is_none() && game.order.left(after.counter) > 0;
        let word = if is_short { "-" } else { "" }.to_owned() + &words[steps.clone()].concat();
        words.splice(steps, [word]);
        words.join(" ")
    }

    fn split_turns(&self, game: &Fences, sheet: &Sheet, record: &mut Record) {
        let in_notation = |word: &str| part(word).is_some() || is_declaration(word);
        let sheet = sheet.split_at_commas().join_declarations();
        let sheet = sheet.without_prose(in_notation, &mut record.comments);
        for row in &sheet.rows {
            let mut words = &row.words[..];
            while !words.is_empty() {
                let (turn, rest) = words.split_at(turn_length(game, words));
                record.turns.push(Turn::from_words(turn));
                words = rest;
            }
        }
        if let Some(side) = side_by_heads(record) {
            record.setup = Some(side.name().to_owned());
        }
    }

    fn lay_out(&self, game: &Fences, record: &Record) -> Layout {
        let mut layout = Layout::in_columns(record, 2);
        if !game.names_will_do(record) {
            layout.heads = game.side_initials(record).map(String::from).into();
        }
        layout
    }
}
