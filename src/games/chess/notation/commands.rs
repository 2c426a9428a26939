//! Chance, written as commands in comments: `{[%roll 1 5]}`.

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha1, char};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::words::words;
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{AnyMove, Chance, Chess, Misfit};
use crate::games::core::{Failure, Illegal, Refusal, Search};
use crate::record::ChanceValue;

/// More values than any command has.
const MAX_VALUES: usize = 128;

/// A command's name, and the text of its values.
fn command(input: &str) -> IResult<&str, (&str, &str)> {
    delimited(tag("[%"), (alpha1, take_till(|c| "[]{}".contains(c))), char(']')).parse(input)
}

/// Takes the commands that the game uses out of some comments, and gives them as one, in braces.
pub(super) fn extract(rules: &Chess, comments: &mut Vec<String>) -> Option<String> {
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

/// Plays the commands that open a turn's text, and says where its moves begin.
pub(super) fn play(search: &mut Search<Chess>, text: &str) -> Result<usize, Failure<Misfit>> {
    let (rules, mut start) = (search.rules, 0);
    let mut parts = words(text, 0).peekable();
    while let Some(part) = parts.next_if(|part| text[part.clone()].starts_with('{')) {
        let braced = &text[part.clone()];
        let mut rest = braced[1..].strip_suffix('}').unwrap_or(braced).trim();
        (start, search.part) = (part.end, Some(part.clone()));
        while !rest.is_empty() {
            let Ok((after, (name, values))) = command(rest) else {
                return Err(Failure::syntax(part, "a command like `{[%roll 1 5]}`"));
            };
            let values = values.split([' ', '\t', ',']).filter(|value| !value.is_empty());
            let values: Vec<&str> = values.take(MAX_VALUES).collect();
            search.play(|_| {
                rules.chance_of(name, &values).map(AnyMove::Chance).map_err(Illegal::worded)
            })?;
            rest = after.trim_start();
        }
    }
    let why = "a command cannot stand between the moves of one turn";
    match parts.find(|part| text[part.clone()].starts_with('{')) {
        Some(part) => Err(Refusal::illegal(rule::CHANCE_UNTIMELY, why).at(part).into()),
        None => Ok(start),
    }
}

pub(super) fn write(rules: &Chess, chance: &Chance) -> String {
    let (name, values) = rules.command_of(chance);
    let mut words: Vec<String> = values.iter().map(ChanceValue::spelled).collect();
    if let Chance::Tsunami { .. } = chance {
        let depths = words.split_off(1).concat();
        words.push(depths);
    }
    format!("{{[%{}]}}", [vec![name.to_owned()], words].concat().join(" "))
}
