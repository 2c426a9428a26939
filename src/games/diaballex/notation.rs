//! Words such as `h1-f3`, `d1.d5^^`, `f5^` and `^j5h7`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, one_of};
use nom::combinator::verify;
use nom::multi::{many0_count, many1, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::rules::{Move, State};
use super::{Diaballex, rule_ids as rule};
use crate::board::Cell;
use crate::games::core::{
    Conventions, Diagnostic, Layout, Notation, Played, Refusal, Search, Sheet, cell_name, counted,
    whole_word, word_parts,
};
use crate::record::Record;

/// One word of a turn. A pass has nothing in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Part<'a> {
    /// The cells that a soldier goes through: none, or two and more.
    pub route: Vec<&'a str>,
    /// The cells that the king is said to visit.
    pub visits: Vec<&'a str>,
    pub carets: usize,
}

impl<'a> Part<'a> {
    pub fn parse(word: &'a str) -> Option<Self> {
        let visits = preceded(char('^'), many1(cell_name)).map(|visits| Self {
            visits,
            carets: 1,
            ..Self::default()
        });
        whole_word(alt((tag_no_case("pass").map(|_| Self::default()), visits, route)), word)
    }

    pub fn first_cell(&self) -> Option<&'a str> {
        self.route.first().or(self.visits.first()).copied()
    }
}

fn route(input: &str) -> IResult<&str, Part<'_>> {
    let cells_and_carets = (separated_list1(one_of("-.–"), cell_name), many0_count(char('^')));
    let does_something = |(cells, carets): &(Vec<&str>, usize)| cells.len() > 1 || *carets > 0;
    let (rest, (mut route, carets)) = verify(cells_and_carets, does_something).parse(input)?;
    let visits = route.last().filter(|_| carets > 0).into_iter().copied().collect();
    if route.len() == 1 {
        route.clear();
    }
    Ok((rest, Part { route, visits, carets }))
}

#[derive(Clone)]
pub(super) struct Routes;

impl Notation<Diaballex> for Routes {
    type Written<'a> = Part<'a>;

    fn conventions(&self, _: &Diaballex) -> Conventions {
        let expected = "a move such as `h1-f3`, swaps such as `f3^` or `^j5h7`, or `pass`";
        Conventions { reads_gaps: true, ..Conventions::new("jumps and swaps", expected) }
    }

    fn parse<'a>(&self, _: &Diaballex, word: &'a str) -> Option<Part<'a>> {
        Part::parse(word)
    }

    /// Plays the word's route. Its swaps wait for the end of the turn.
    fn resolve(&self, search: &mut Search<Diaballex>, part: &Part) -> Played<Diaballex> {
        let game = search.rules;
        let route = game.cells(&part.route).map_err(|illegal| search.stop(illegal))?;
        let mut route = &route[..];
        while route.len() > 1 {
            search.budget.spend(route.len() as u64 - 2)?;
            let legs = game.legs_of_one_move(&search.branches[0].state, route);
            search.play(|_| Ok(Move::Soldier(route[0], route[legs])))?;
            route = &route[legs..];
        }
        Ok(())
    }

    fn play_turn(&self, search: &mut Search<Diaballex>, text: &str) -> Played<Diaballex> {
        let parts = search.parse_words(self, text, word_parts(text))?;
        if parts.is_empty() {
            let why =
                format!("the turn is empty: expected {}", self.conventions(search.rules).expected);
            return Err(Refusal::unreadable(why).into());
        }
        let (mut named, mut carets, mut marked) = (Vec::new(), 0, None);
        for (place, part) in parts {
            search.part = Some(place.clone());
            self.resolve(search, &part)?;
            named.extend(search.rules.cells(part.visits).map_err(|illegal| search.stop(illegal))?);
            if part.carets > 0 {
                carets += part.carets;
                marked.get_or_insert(place.clone()).end = place.end;
            }
        }
        if marked.is_some() {
            search.part = marked;
            play_swaps(search, &named, carets.max(named.len()))?;
        } else if search.branches[0].state.is_untouched() {
            search.play(|_| Ok(Move::Pass))?;
        }
        search.finish()
    }

    fn write(&self, game: &Diaballex, before: &State, mv: &Move, _: &State) -> String {
        let name = |cell| game.board.name(cell);
        match *mv {
            Move::Soldier(from, to) => format!("{}-{}", name(from), name(to)),
            Move::Swap(partner) if before.trail.is_empty() => format!("^{}", name(partner)),
            Move::Swap(partner) => name(partner),
            Move::Pass => "pass".to_owned(),
        }
    }

    /// The swaps, which come last, make one word.
    fn join(&self, _: &Diaballex, mut words: Vec<String>, after: &State) -> String {
        let swaps = words.split_off(words.len().saturating_sub(after.trail.len())).concat();
        words.extend((!swaps.is_empty()).then_some(swaps));
        if words.is_empty() { "pass".to_owned() } else { words.join(" ") }
    }

    fn split_turns(&self, game: &Diaballex, sheet: &Sheet, record: &mut Record) {
        game.split_rows(sheet, record);
    }

    fn lay_out(&self, _: &Diaballex, record: &Record) -> Layout {
        Layout { needs_gaps: true, ..Layout::in_columns(record, 2) }
    }
}

/// Takes the king through the named cells, in as many swaps as are written if that can be done.
fn play_swaps(search: &mut Search<Diaballex>, named: &[Cell], written: usize) -> Played<Diaballex> {
    let (game, state) = (search.rules, &search.branches[0].state);
    let king = state.king();
    let Some(run) = game.run_of_swaps(state, named, written, search.budget)? else {
        return Err(search.stop(game.why_no_run(state, named).into()));
    };
    run.iter().try_for_each(|partner| search.play(|_| Ok(Move::Swap(*partner))))?;
    if search.budget.explain && run.len() != written {
        let cells: Vec<String> = run.iter().map(|cell| game.board.name(*cell)).collect();
        let (swaps, king) = (counted(written, "swap"), game.board.name(king));
        let why =
            format!("no run of {swaps} takes the king there: it goes {king}-{}", cells.join("-"));
        search.warn_all(Diagnostic { cells, ..Diagnostic::new(rule::FALSE_MARK, why) });
    }
    Ok(())
}
