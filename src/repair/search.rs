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
/// With no more than this, even setting out on a later stage would cost too much.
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
    /// Whether those were all of one character.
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
/// In cells.
const LARGE_BOARD: usize = 150;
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
    alphabet: Alphabet,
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
    // A fault keeps the play from the last diagram, which still shows what stones do not belong.
    if let (Some(_), Some(reached), Some(last)) =
        (&replay.verdict.fault, &replay.verdict.position, positions.last())
        && alphabet.cells.len() > LARGE_BOARD
        && last.window.is_none()
    {
        let strays = reached.cells.iter().filter(|(at, stone)| last.cells.get(*at) != Some(stone));
        suspects.extend(strays.map(|(at, _)| at.clone()));
    }
    let mut search = Search {
        alphabet,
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
        let least = match stage.reach {
            OneCharacter => 1,
            OneMove => 2,
            MissingPair => 5,
        };
        for parent in parents {
            if search.player.steps_left > 0 && parent.characters + least <= search.bound() {
                search.expand(parent, stage.reach);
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
    let is_whole = count == record.turns.len() && record.broken.is_none();
    let stopped = if is_whole { Vec::new() } else { std::mem::take(&mut solutions) };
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

    /// On a large board, the turns that are just the faulty turn's cell or a suspect one. There the
    /// steps would run out before every cell was tried at every turn.
    fn likeliest_drops(&self, attempt: &Attempt) -> Vec<usize> {
        let texts = &attempt.draft.texts;
        let faulty = texts.get(attempt.states.len() - 1);
        let is_likely = |text: &String| Some(text) == faulty || self.suspects.contains(text);
        let mut turns = self.turns_to_try(attempt);
        turns.retain(|at| self.alphabet.cells.len() > LARGE_BOARD && is_likely(&texts[*at]));
        turns
    }

    fn alternatives(&mut self, state: Option<&State>, written: &str) -> Vec<Alternative> {
        let found = state.map(|state| rewrites::alternatives(state, written)).unwrap_or_default();
        let words = found.first().map_or(1, |first| first.text.split(' ').count());
        self.player
            .spend((1 + found.len() * words) as u64 * TURNS_PER_ALTERNATIVE * self.steps_per_turn);
        found
    }

    fn expand(&mut self, parent: Draft, reach: Reach) {
        let attempt = self.player.attempt(parent);
        let (texts, turns) = (&attempt.draft.texts, self.turns_to_try(&attempt));
        let is_faulty = |at: usize| at + 1 == attempt.states.len();
        let drops = self.likeliest_drops(&attempt);
        let (alphabet, counted) = (std::mem::take(&mut self.alphabet), self.counted.clone());
        // The end of the record is a place where moves may be missing too.
        let places = || {
            let end = (attempt.states.len() > texts.len()).then_some(texts.len());
            end.into_iter().chain(turns.iter().copied())
        };
        let _ = match reach {
            OneCharacter => turns.iter().all(|at| {
                let (sink, text) =
                    (&mut |change: Change| self.consider(&attempt, change), &texts[*at]);
                match attempt.states[0][0].respellings(text) {
                    Some(all) => all
                        .iter()
                        .all(|new| slips::rewrite(sink, *at, text, new, Slip::WrongCharacter)),
                    None => slips::one_character(sink, *at, text, &alphabet, is_faulty(*at)),
                }
            }),
            OneMove => {
                drops.iter().all(|at| {
                    let sink = &mut |change: Change| self.consider(&attempt, change);
                    slips::one_name(sink, *at, &texts[*at], &alphabet)
                }) && turns.iter().all(|at| {
                    let sink = &mut |change: Change| self.consider(&attempt, change);
                    slips::doubles(sink, *at, texts)
                        && counted
                            .iter()
                            .all(|sequence| regroup::doubled_move(sink, *at, texts, sequence))
                        && slips::swaps(sink, *at, texts)
                }) && places().all(|at| {
                    let text = texts.get(at);
                    let others = self
                        .alternatives(attempt.states[at].first(), text.map_or("", String::as_str));
                    let sink = &mut |change: Change| self.consider(&attempt, change);
                    text.is_none_or(|text| {
                        (drops.contains(&at) || slips::one_name(sink, at, text, &alphabet))
                            && rewrites::wrong_move(sink, at, text, &others, is_faulty(at))
                    }) && rewrites::missing_move(sink, at, &others)
                        && counted.iter().filter(|_| text.is_some()).all(|sequence| {
                            let others: Vec<&str> =
                                others.iter().map(|other| &*other.text).collect();
                            regroup::missing_move(sink, at, texts, sequence, &others)
                        })
                })
            }
            MissingPair => places().all(|at| {
                self.alternatives(attempt.states[at].first(), "").iter().all(|first| {
                    let replies = self.alternatives(Some(&first.state), "");
                    let sink = &mut |change: Change| self.consider(&attempt, change);
                    rewrites::missing_pair(sink, at, first, &replies)
                })
            }),
        };
        self.alphabet = alphabet;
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
