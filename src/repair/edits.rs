//! States the difference between two lists of turns as edits of whole words.

use similar::DiffOp;

use crate::errata::Edit;
use crate::record::difference;

/// What separates new turns in the `to` of one edit.
const BETWEEN_TURNS: &str = "   ";

/// How many characters an edit changes.
pub(super) fn characters(edit: &Edit) -> usize {
    strsim::levenshtein(&edit.from, &edit.to.replace(BETWEEN_TURNS, " "))
}

pub(super) fn between(old: &[String], new: &[String]) -> Vec<Edit> {
    if old.len() == new.len() {
        let turns = old.iter().zip(new).zip(1..);
        return turns.flat_map(|((old, new), turn)| within_turn(turn, old, new)).collect();
    }
    let mut edits = Vec::new();
    let texts = [old, new].map(|turns| turns.iter().map(String::as_str).collect::<Vec<_>>());
    let ops = difference::between(&texts[0], &texts[1]);
    for op in ops.iter().filter(|op| !matches!(op, DiffOp::Equal { .. })) {
        let (gone, come) = (op.old_range(), &new[op.new_range()]);
        for (offset, index) in gone.clone().enumerate() {
            let new = come.get(offset).map_or("", String::as_str);
            edits.extend(within_turn(index + 1, &old[index], new));
        }
        if let Some(added) = come.get(gone.len()..).filter(|added| !added.is_empty()) {
            let to = added.join(BETWEEN_TURNS);
            edits.push(Edit { turn: gone.end + 1, from: String::new(), to });
        }
    }
    edits
}

fn within_turn(turn: usize, old: &str, new: &str) -> Vec<Edit> {
    let edit = |from: &str, to: &str| Edit { turn, from: from.to_owned(), to: to.to_owned() };
    let (before, after): (Vec<&str>, Vec<&str>) =
        (old.split(' ').collect(), new.split(' ').collect());
    let changed = before.iter().zip(&after).filter(|(from, to)| from != to);
    // An edit finds its words by their text, which must therefore stand only once in the turn.
    let is_plain = |(from, to): (&&str, &&str)| {
        !from.is_empty() && !to.is_empty() && old.matches(*from).count() == 1
    };
    match old == new {
        true => Vec::new(),
        false if before.len() == after.len() && changed.clone().all(is_plain) => {
            changed.map(|(from, to)| edit(from, to)).collect()
        }
        false => vec![edit(old, new)],
    }
}
