//! The search: stages of ever larger corrections, each with a budget counted in steps. A further
//! slip is looked for only after one that takes the replay further, or nearer to the diagram.

use std::collections::HashSet;

use self::Reach::{MissingPair, OneCharacter, OneMove};
use super::alphabet::Alphabet;
use super::attempt::{Attempt, Change, Draft, Player};
use super::regroup;
use super::rewrites::{self, Alternative};
use super::slips::{self, Slip};
use crate::games::Game;
use crate::games::core::{Sequence, State};
use crate::record::Record;
use crate::referee::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Only the likeliest slips, within this many steps in all.
    Quick(u64),
    Full,
}

/// The steps that any quick search gets, and those that the quick searches of a run share besides.
const QUICK_STEPS: u64 = 12_000;
const SHARED_STEPS: u64 = 450_000;
/// A quick search with no more steps than this ends after the first stage.
const FIRST_STAGE_ONLY: u64 = 2 * QUICK_STEPS;

/// Lets the first faults of a run have a longer search, while many faults stay cheap.
pub(crate) struct RepairBudget(u64);

impl Default for RepairBudget {
    fn default() -> Self {
        Self(SHARED_STEPS)
    }
}

impl RepairBudget {
    pub fn depth(&self) -> Depth {
        Depth::Quick(QUICK_STEPS + self.0 / 2)
    }

    pub fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps.saturating_sub(QUICK_STEPS));
    }
}

/// Which slips a stage undoes.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    OneCharacter,
    OneMove,
    MissingPair,
}

struct Stage {
    what: &'static str,
    /// How many slips are already undone in the drafts that it starts from.
    after: usize,
    /// Whether each of those must be, or must not all be, a slip of one character.
    after_small: Option<bool>,
    reach: Reach,
    /// How many of the most promising drafts it starts from.
    width: usize,
    steps: u64,
    is_quick: bool,
}

#[rustfmt::skip]
const STAGES: [Stage; 7] = [
    Stage { after: 0, after_small: None, reach: OneCharacter, width: 1, steps: 4_000_000,
        is_quick: true, what: "one wrong, missing or stray character" },
    Stage { after: 1, after_small: Some(true), reach: OneCharacter, width: 16, steps: 500_000,
        is_quick: true, what: "two such characters" },
    Stage { after: 0, after_small: None, reach: OneMove, width: 1, steps: 1_500_000,
        is_quick: true, what: "a wrong, swapped, missing or doubled move" },
    Stage { after: 2, after_small: None, reach: OneCharacter, width: 8, steps: 400_000,
        is_quick: false, what: "three wrong characters" },
    Stage { after: 1, after_small: Some(false), reach: OneCharacter, width: 12, steps: 300_000,
        is_quick: false, what: "a wrong move and a wrong character" },
    Stage { after: 1, after_small: None, reach: OneMove, width: 6, steps: 600_000,
        is_quick: false, what: "two separate slips" },
    Stage { after: 0, after_small: None, reach: MissingPair, width: 1, steps: 700_000,
        is_quick: false, what: "a missing pair of moves" },
];
/// What it costs to make up one legal turn and write it down, in turns played.
const TURNS_PER_ALTERNATIVE: u64 = 6;
/// A board with more cells than this has its suspect cells tried first.
const LARGE_BOARD: usize = 150;
/// How many solutions, and how many promising drafts, survive a pruning.
const MAX_KEPT: usize = 600;

pub(super) struct Outcome {
    /// The turns that were searched, as written.
    pub written: Vec<String>,
    /// The fewest characters first, then the likeliest slips.
    pub solutions: Vec<Draft>,
    /// The draft that gets furthest without being a solution.
    pub best: Option<Draft>,
    pub searched: Vec<&'static str>,
    pub budget_ran_out: bool,
    pub steps: u64,
}

struct Search<'a> {
    player: Player<'a>,
    steps_per_turn: u64,
    /// The turn sequence, if the record's turns are found by counting its moves.
    counted: Option<Sequence>,
    /// Cells where the diagram differs, whose turns are tried first.
    suspects: Vec<String>,
    solutions: Vec<Draft>,
    /// Drafts that get further than the one that they were made from.
    promising: Vec<Draft>,
    seen: HashSet<Vec<String>>,
}

/// Whether a record has no gap among its turns, and its text does not break off.
pub(super) fn is_whole(record: &Record) -> bool {
    record.broken.is_none() && record.gaps.iter().all(|gap| gap.after_turn >= record.turns.len())
}

/// None if there is nothing to search: the set-up is at fault, or the text breaks off.
pub(super) fn run(game: &Game, record: &Record, replay: &Replay, depth: Depth) -> Option<Outcome> {
    let start = replay.start.clone()?;
    let count = record.gaps.iter().map(|gap| gap.after_turn).fold(record.turns.len(), usize::min);
    let normal = replay.normalized(record);
    let written: Vec<String> =
        normal.turns[..count].iter().map(|turn| turn.written().to_owned()).collect();
    let diagrams = record.diagrams.iter().filter(|diagram| !diagram.unread);
    let diagrams =
        diagrams.map(|shown| (shown.after_turn.unwrap_or(record.turns.len()), &shown.position));
    let (diagram_turns, positions): (Vec<usize>, Vec<_>) =
        diagrams.filter(|(turn, _)| *turn <= count).unzip();
    let differences = replay.verdict.diagrams.iter().flat_map(|diagram| &diagram.differences);
    let mut suspects: Vec<String> = differences.map(|it| it.at.to_lowercase()).collect();
    let (alphabet, has_diagram) = (Alphabet::of(&start, &written), !positions.is_empty());
    // The last diagram is not reached after a fault, but a stone that it lacks is still suspect.
    if let (Some(_), Some(reached), Some(last)) =
        (&replay.verdict.fault, &replay.verdict.position, positions.last())
        && alphabet.cells.len() > LARGE_BOARD
        && last.window.is_none()
    {
        let strays = reached.cells.iter().filter(|(at, stone)| last.cells.get(*at) != Some(stone));
        suspects.extend(strays.map(|(at, _)| at.clone()));
    }
    let mut search = Search {
        player: Player::new(game, record, start, positions),
        steps_per_turn: game.engine().steps_per_turn(),
        counted: game.sequence().filter(|sequence| regroup::is_counted(&written, sequence)),
        suspects,
        solutions: Vec::new(),
        promising: Vec::new(),
        seen: HashSet::new(),
    };
    let root = search.player.attempt(Draft::new(written.clone(), diagram_turns)).draft;
    if root.distance.is_zero() {
        return None;
    }
    let (mut searched, mut budget_ran_out, mut steps) = (Vec::new(), false, 0);
    // Without a diagram to bear them out, three slips would explain anything.
    for stage in STAGES.iter().filter(|stage| {
        (stage.is_quick || depth == Depth::Full) && (stage.after < 2 || has_diagram)
    }) {
        let budget = match depth {
            // No stage may take all that is left, but the first and likeliest gets most.
            Depth::Quick(all) if steps == 0 => all * 2 / 3,
            Depth::Quick(..=FIRST_STAGE_ONLY) => break,
            Depth::Quick(all) => all.saturating_sub(steps) / if stage.after > 0 { 2 } else { 1 },
            // With a correction in hand, the rest only looks for a rival.
            Depth::Full if !search.solutions.is_empty() => stage.steps / 2,
            Depth::Full => stage.steps,
        };
        search.player.steps_left = budget;
        let parents = if stage.after == 0 { vec![root.clone()] } else { search.parents(stage) };
        // The fewest characters that a slip of this reach changes.
        let least = match stage.reach {
            OneCharacter => 1,
            OneMove => 2,
            MissingPair => 5,
        };
        for parent in parents {
            if search.player.steps_left > 0 && parent.characters + least <= search.bound() {
                search.expand(parent, stage.reach, &alphabet);
                searched.extend((!searched.contains(&stage.what)).then_some(stage.what));
            }
        }
        budget_ran_out |= search.player.steps_left == 0;
        steps += budget - search.player.steps_left;
    }
    let mut solutions = search.shortened_solutions(&written);
    solutions.sort_by_key(|draft| {
        (draft.characters, draft.slips.len(), draft.slips.iter().max().copied())
    });
    // If the record breaks off, a draft that plays to the break is only the best attempt.
    let stopped = if is_whole(record) { Vec::new() } else { std::mem::take(&mut solutions) };
    let best = stopped.into_iter().next().or_else(|| {
        search.promising.into_iter().min_by_key(|draft| (draft.distance, draft.characters))
    });
    Some(Outcome { written, solutions, best, searched, budget_ran_out, steps })
}

impl Search<'_> {
    /// The most characters that a correction may change and still be among the best.
    fn bound(&self) -> usize {
        self.solutions.iter().map(|draft| draft.characters).min().unwrap_or(usize::MAX)
    }

    fn parents(&mut self, stage: &Stage) -> Vec<Draft> {
        self.promising.sort_by_key(|draft| (draft.distance, draft.characters));
        let is_small = |draft: &Draft| draft.characters == draft.slips.len();
        let fits = |draft: &&Draft| {
            draft.slips.len() == stage.after
                && stage.after_small.is_none_or(|small| small == is_small(draft))
        };
        self.promising.iter().filter(fits).take(stage.width).cloned().collect()
    }

    /// The turns that may hold the slip: back from the fault, those that name a suspect cell first.
    fn turns_to_try(&self, attempt: &Attempt) -> Vec<usize> {
        let texts = &attempt.draft.texts;
        let mut turns: Vec<usize> = (0..attempt.states.len().min(texts.len())).rev().collect();
        if attempt.draft.distance.turns_left == 0 {
            let names = |turn: usize, cell: &String| texts[turn].to_lowercase().contains(cell);
            turns.sort_by_key(|turn| !self.suspects.iter().any(|cell| names(*turn, cell)));
        }
        turns
    }

    /// Whether a turn is just the cell of the faulty turn, or one where the diagram differs.
    fn is_suspect(&self, attempt: &Attempt, at: usize) -> bool {
        let texts = &attempt.draft.texts;
        texts.get(attempt.states.len() - 1) == Some(&texts[at])
            || self.suspects.contains(&texts[at])
    }

    fn alternatives(&mut self, state: Option<&State>, written: &str) -> Vec<Alternative> {
        let found = state.map(|state| rewrites::alternatives(state, written)).unwrap_or_default();
        let words = found.first().map_or(1, |first| first.text.split(' ').count());
        self.player
            .spend((1 + found.len() * words) as u64 * TURNS_PER_ALTERNATIVE * self.steps_per_turn);
        found
    }

    /// Tries every change of this reach on a draft, until the steps run out.
    fn expand(&mut self, parent: Draft, reach: Reach, alphabet: &Alphabet) {
        let attempt = self.player.attempt(parent);
        let turns = self.turns_to_try(&attempt);
        // The end of the record is a place where moves may be missing too.
        let end = Some(attempt.draft.texts.len()).filter(|end| attempt.states.len() > *end);
        let mut places = end.into_iter().chain(turns.iter().copied());
        match reach {
            OneCharacter => turns.iter().all(|at| self.try_characters(&attempt, *at, alphabet)),
            OneMove => {
                // On a large board the steps would run out before every cell was tried everywhere.
                let mut first = turns.clone();
                first.retain(|at| {
                    alphabet.cells.len() > LARGE_BOARD && self.is_suspect(&attempt, *at)
                });
                first.iter().all(|at| self.try_cells(&attempt, *at, alphabet))
                    && turns.iter().all(|at| self.try_doubles_and_swaps(&attempt, *at))
                    && places.all(|at| {
                        self.try_moves(&attempt, at, (!first.contains(&at)).then_some(alphabet))
                    })
            }
            MissingPair => places.all(|at| self.try_pairs(&attempt, at)),
        };
    }

    // Each of these tries changes at one turn, and says whether there are steps left for more.

    fn try_characters(&mut self, attempt: &Attempt, at: usize, alphabet: &Alphabet) -> bool {
        let text = &attempt.draft.texts[at];
        let sink = &mut |change: Change| self.consider(attempt, change);
        match attempt.states[0][0].respellings(text) {
            Some(all) => {
                all.iter().all(|new| slips::rewrite(sink, at, text, new, Slip::WrongCharacter))
            }
            None => slips::one_character(sink, at, text, alphabet, attempt.is_faulty(at)),
        }
    }

    fn try_cells(&mut self, attempt: &Attempt, at: usize, alphabet: &Alphabet) -> bool {
        let sink = &mut |change: Change| self.consider(attempt, change);
        slips::one_name(sink, at, &attempt.draft.texts[at], alphabet)
    }

    fn try_doubles_and_swaps(&mut self, attempt: &Attempt, at: usize) -> bool {
        let (texts, counted) = (&attempt.draft.texts, self.counted.clone());
        let sink = &mut |change: Change| self.consider(attempt, change);
        slips::doubles(sink, at, texts)
            && counted.is_none_or(|sequence| regroup::doubled_move(sink, at, texts, &sequence))
            && slips::swaps(sink, at, texts)
    }

    /// Wrong and missing moves. With an `alphabet`, wrong cells come first.
    fn try_moves(&mut self, attempt: &Attempt, at: usize, alphabet: Option<&Alphabet>) -> bool {
        let (texts, counted) = (&attempt.draft.texts, self.counted.clone());
        let text = texts.get(at);
        let others = self.alternatives(attempt.states[at].first(), text.map_or("", String::as_str));
        let sink = &mut |change: Change| self.consider(attempt, change);
        text.is_none_or(|text| {
            alphabet.is_none_or(|alphabet| slips::one_name(sink, at, text, alphabet))
                && rewrites::wrong_move(sink, at, text, &others, attempt.is_faulty(at))
        }) && rewrites::missing_move(sink, at, &others)
            && text
                .and(counted)
                .is_none_or(|sequence| regroup::missing_move(sink, at, texts, &sequence, &others))
    }

    fn try_pairs(&mut self, attempt: &Attempt, at: usize) -> bool {
        self.alternatives(attempt.states[at].first(), "").iter().all(|first| {
            let replies = self.alternatives(Some(&first.state), "");
            let sink = &mut |change: Change| self.consider(attempt, change);
            rewrites::missing_pair(sink, at, first, &replies)
        })
    }

    /// Tries a change, and says whether there are steps left for more.
    fn consider(&mut self, attempt: &Attempt, change: Change) -> bool {
        // A made-up move may shed some characters once it is known to work.
        let slack = if change.slip == Slip::WrongMove { 1 } else { 0 };
        self.player.spend(1 + change.texts.len() as u64 / 4);
        if (attempt.draft.characters + change.characters).saturating_sub(slack) <= self.bound()
            && let Some(distance) = self.player.try_change(attempt, &change)
            && (change.as_written.is_none() || distance.is_zero())
        {
            self.player.spend(attempt.draft.texts.len() as u64 / 4);
            let draft = attempt.draft.with(&change, distance);
            let kept = if distance.is_zero() { &mut self.solutions } else { &mut self.promising };
            if self.seen.len() < 50 * MAX_KEPT && self.seen.insert(draft.texts.clone())
                || distance.is_zero() && kept.is_empty()
            {
                kept.push(draft);
            }
            if kept.len() >= 2 * MAX_KEPT {
                kept.sort_by_key(|draft| (draft.distance, draft.characters));
                kept.truncate(MAX_KEPT);
            }
        }
        self.player.steps_left > 0
    }

    /// The solutions, with each made-up move as close to the author's spelling as it can be.
    fn shortened_solutions(&mut self, written: &[String]) -> Vec<Draft> {
        let mut solutions = std::mem::take(&mut self.solutions);
        solutions.sort_by_key(|draft| draft.characters);
        let is_made_up = |draft: &&mut Draft| {
            draft.slips.contains(&Slip::WrongMove) && draft.texts.len() == written.len()
        };
        for draft in solutions.iter_mut().filter(is_made_up).take(24) {
            for (at, old) in written.iter().enumerate() {
                while let Some(shorter) = self.shorter(draft, at, old) {
                    *draft = shorter;
                }
            }
        }
        solutions
    }

    fn shorter(&mut self, draft: &Draft, at: usize, old: &str) -> Option<Draft> {
        let new = &draft.texts[at];
        let changed = strsim::levenshtein(old, new);
        let without = |(start, c): (usize, char)| {
            format!("{}{}", &new[..start], &new[start + c.len_utf8()..])
        };
        let mut closer = new
            .char_indices()
            .filter(|(_, c)| changed > 1 && ",+# ".contains(*c))
            .map(without)
            .filter(|text| strsim::levenshtein(old, text) < changed);
        closer.find_map(|text| {
            let mut shorter = Draft { characters: draft.characters - 1, ..draft.clone() };
            shorter.texts[at] = text;
            Some(self.player.attempt(shorter).draft).filter(|shorter| shorter.distance.is_zero())
        })
    }
}
