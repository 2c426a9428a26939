//! A drop as it is written: a cell, and perhaps the way the ball goes (`e2,sw`, `h11e`).

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Push, State};
use crate::games::core::{
    Family, Reading, Refusal, SearchBudget, Word, cell_name, marks, survivors, whole_word, words_of,
};
use crate::record::Action;

/// Letters that a digit follows are the next cell, as in `g10,e4`.
fn direction(input: &str) -> IResult<&str, &str> {
    let upright = recognize((one_of("nsNS"), opt(one_of("ewEW"))));
    let name = alt((upright, tag_no_case("e"), tag_no_case("w")));
    delimited(opt(char(',')), name, not(digit1)).parse(input)
}

fn drop(input: &str) -> IResult<&str, (&str, Option<&str>)> {
    (cell_name, opt(preceded(marks, direction))).parse(input)
}

/// A row's words, cut at the commas that part drops, and with each direction on its cell.
pub(super) fn drops_of(words: &[Word]) -> Vec<Word> {
    let mut drops: Vec<Word> = Vec::new();
    for piece in words.iter().flat_map(|word| word.split(&[','])) {
        let follows = |cell: &&mut Word| {
            // A capital that stands apart is a player's initial.
            let is_close =
                cell.gap_to(&piece) == Some(1) || piece.text.starts_with(char::is_lowercase);
            is_close
                && whole_word(cell_name, &cell.text).is_some()
                && whole_word(direction, &piece.text).is_some()
        };
        match drops.last_mut().filter(follows) {
            Some(cell) => {
                cell.text = format!("{},{}", cell.text, piece.text);
                cell.span.end = piece.span.end.max(cell.span.end);
                cell.notes.append(piece.notes);
            }
            None => drops.push(piece),
        }
    }
    drops
}

impl Push {
    /// Plays a turn in every way that its directions allow.
    pub(super) fn play_drops(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        let mut readings = vec![Reading::new(state.clone(), Vec::new())];
        let explain = budget.explain;
        for (part, word) in words_of(text) {
            budget.spend(readings.len() as u64)?;
            let Some((name, direction)) = whole_word(drop, word) else {
                return Err(
                    Refusal::not_a_move(word, "a drop such as `q6` or `h7,ne`", explain).at(part)
                );
            };
            readings = survivors(readings, |reading, next| {
                for push in self.meanings(&reading.state, name, direction, explain)? {
                    let mut reading = reading.clone();
                    reading.actions.extend(explain.then(|| self.action(&reading.state, push)));
                    self.make(&mut reading.state, push);
                    next.push(reading);
                }
                Ok(())
            })
            .map_err(|refusal| refusal.at(part))?;
        }
        survivors(readings, |mut reading, next| {
            self.finish(&mut reading.state).map(|()| next.push(reading))
        })
    }

    /// Writes a direction only where there is a choice.
    pub(super) fn write_drops(&self, state: &State, actions: &[Action]) -> String {
        let mut state = state.clone();
        let word = |action: &Action| {
            let open = self.meanings(&state, action.target(), None, false);
            let is_plain = open.is_ok_and(|open| open.len() == 1);
            // The actions are legal; were one not, the later ones would only keep their directions.
            self.apply_drop(&mut state, action).ok();
            match action.direction.as_deref().filter(|_| !is_plain) {
                Some(direction) => format!("{},{direction}", action.target()),
                None => action.target().to_owned(),
            }
        };
        actions.iter().map(word).collect::<Vec<_>>().join(" ")
    }
}
