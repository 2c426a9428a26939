//! Chance, written as commands in comments: `{[%roll 1 5]}`.

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha1, char};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::words::words;
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Rules, State};
use crate::games::core::{Refusal, SearchBudget};
use crate::record::Action;

/// More values than any command has.
const MAX_VALUES: usize = 128;

/// A command's name, and the text of its values.
fn command(input: &str) -> IResult<&str, (&str, &str)> {
    delimited(tag("[%"), (alpha1, take_till(|c| "[]{}".contains(c))), char(']')).parse(input)
}

/// Takes the commands that the game uses out of some comments, and gives them as one, in braces.
pub(super) fn extract(rules: &Rules, comments: &mut Vec<String>) -> Option<String> {
    let mut commands = Vec::new();
    comments.retain_mut(|comment| {
        let (mut kept, mut rest, known) = (String::new(), comment.as_str(), commands.len());
        while let Some(at) = rest.find("[%") {
            let used = command(&rest[at..]).ok().filter(|(_, (name, _))| rules.uses_command(name));
            let after = used.map_or(&rest[at + 2..], |(after, _)| after);
            let passed = &rest[..rest.len() - after.len()];
            kept.push_str(if used.is_some() { &passed[..at] } else { passed });
            commands.extend(
                used.map(|_| passed[at..].split_whitespace().collect::<Vec<_>>().join(" ")),
            );
            rest = after;
        }
        if commands.len() == known {
            return true;
        }
        *comment = (kept + rest).trim().to_owned();
        !comment.is_empty()
    });
    (!commands.is_empty()).then(|| format!("{{{}}}", commands.join(" ")))
}

/// Plays the commands that open a turn's text, and gives their actions and where the moves begin.
pub(super) fn play(
    rules: &Rules,
    state: &mut State,
    text: &str,
    budget: &mut SearchBudget,
) -> Result<(Vec<Action>, usize), Refusal> {
    let (mut events, mut start) = (Vec::new(), 0);
    let mut parts = words(text, 0).peekable();
    while let Some(part) = parts.next_if(|part| text[part.clone()].starts_with('{')) {
        let braced = &text[part.clone()];
        let mut rest = braced[1..].strip_suffix('}').unwrap_or(braced).trim();
        while !rest.is_empty() {
            budget.spend(1)?;
            let (after, (name, values)) = command(rest).map_err(|_| {
                Refusal::not_a_move(braced, "a command like `{[%roll 1 5]}`", budget.explain)
                    .at(part.clone())
            })?;
            let values = values.split([' ', '\t', ',']).filter(|value| !value.is_empty());
            let event = Action::chance(name, values.take(MAX_VALUES).map(str::to_owned));
            events.push(
                rules.apply_event(state, &event).map_err(|refusal| refusal.at(part.clone()))?,
            );
            rest = after.trim_start();
        }
        start = part.end;
    }
    match parts.find(|part| text[part.clone()].starts_with('{')) {
        Some(part) => Err(Refusal::illegal(
            rule::CHANCE_UNTIMELY,
            "a command cannot stand between the moves of one turn",
        )
        .at(part)),
        None => Ok((events, start)),
    }
}

pub(super) fn write(action: &Action) -> String {
    let name = action.event.as_deref().unwrap_or_default().to_lowercase();
    let mut values = action.chance_words();
    if name == "tsunami" && !values.is_empty() {
        let depths = values.split_off(1).concat();
        values.push(depths);
    }
    format!("{{[%{}]}}", [vec![name], values].concat().join(" "))
}
