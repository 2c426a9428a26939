//! Faulty record to ranked edits. The search is written once, over what every family offers.

mod alphabet;
mod attempt;
mod edits;
mod regroup;
mod rewrites;
mod search;
mod slips;

use std::collections::HashSet;

use serde::Serialize;

use attempt::Draft;
pub(crate) use search::{Depth, RepairBudget};
pub(crate) use slips::Slip;

use crate::errata::Edit;
use crate::games::Game;
use crate::games::core::{RefusalKind, SearchBudget, State, counted};
use crate::record::{DiagramStatus, Difference, Record, Span, Status, Turn, Verdict};
use crate::referee::Replay;

/// How many solutions are replayed from the text, after a full search and after a quick one.
const MAX_REPLAYED: usize = 120;
const MAX_REPLAYED_QUICKLY: usize = 10;
const STEPS_FOR_ONE_SLIP: u64 = 60_000;
const MAX_PROPOSALS: usize = 20;
/// A diagram that differs in more cells than this has no slip: it shows other rules or other play.
pub(crate) const MAX_SLIPPED_CELLS: usize = 4;

/// Text to put in place of a span of a page.
pub(crate) type Splice = (Span, String);
/// Applies edits to a record's text, and replays the result.
type Prove<'a> = &'a dyn Fn(&[Edit]) -> Option<(Replay, Vec<Splice>)>;

/// A correction that makes the whole record legal and reach its diagrams, but for the places in `diagram`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proposal {
    /// Empty if the slip is in the diagram alone.
    pub edits: Vec<Edit>,
    /// Where the diagram would have to be redrawn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagram: Vec<Difference>,
    /// How many characters it changes.
    pub characters: usize,
    /// How many warnings the corrected record has, for untrue marks and the like.
    pub warnings: usize,
    pub(crate) slips: Vec<Slip>,
    /// The same edits on the page's text.
    #[serde(skip)]
    pub(crate) splices: Vec<Splice>,
    #[serde(skip)]
    pub(crate) turn_count: usize,
}

/// The edits that take the replay furthest, when none mend it all.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct BestAttempt {
    pub edits: Vec<Edit>,
    pub legal_turns: usize,
    /// What is still wrong, in words.
    pub stops_at: String,
}

/// What the search made of a faulty record.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Repairs {
    /// Best first.
    pub repairs: Vec<Proposal>,
    /// How many corrections fit as well as the first, that one included.
    pub tied: usize,
    /// What was tried, in words.
    pub searched: Vec<&'static str>,
    pub budget_ran_out: bool,
    #[serde(skip)]
    pub steps: u64,
    pub best_attempt: Option<BestAttempt>,
}

impl Repairs {
    /// The first correction of the moves, if there is one.
    pub fn first(&self) -> Option<&Proposal> {
        self.repairs.first().filter(|proposal| !proposal.edits.is_empty())
    }
}

fn is_mended(verdict: &Verdict) -> bool {
    verdict.status == Status::Legal
        && verdict.diagrams.iter().all(|diagram| diagram.status == DiagramStatus::Match)
}

/// Searches for corrections of a record that has a fault or misses a diagram.
pub(crate) fn repair(
    game: &Game,
    record: &Record,
    replay: &Replay,
    depth: Depth,
    prove: Prove,
) -> Repairs {
    let Some(outcome) = search::run(game, record, replay, depth) else { return Repairs::default() };
    let (mut proposals, mut plays) = (Vec::new(), HashSet::new());
    let most = if depth == Depth::Full { MAX_REPLAYED } else { MAX_REPLAYED_QUICKLY };
    let replayed = outcome.solutions.iter().take(most).filter_map(|solution| {
        let edits = edits::between(&outcome.written, &solution.texts);
        let (replay, splices) = prove(&edits)?;
        let proposal = Proposal {
            characters: edits.iter().map(edits::characters).sum(),
            edits,
            diagram: Vec::new(),
            warnings: replay.verdict.warnings.len(),
            slips: solution.slips.clone(),
            splices,
            turn_count: replay.legal_turns(),
        };
        is_mended(&replay.verdict).then_some((proposal, replay))
    });
    let mut replayed: Vec<(Proposal, Replay)> = replayed.collect();
    // The sort is stable, so among equals the likelier slip stays first.
    let merit =
        |proposal: &Proposal| (proposal.characters, proposal.warnings, proposal.slips.len());
    replayed.sort_by_key(|(proposal, _)| merit(proposal));
    for (proposal, replay) in replayed {
        if plays.insert(replay.hashes()) {
            proposals.push(proposal);
        }
    }
    let best = outcome.best.filter(|_| proposals.is_empty());
    let best = best.map(|best| (edits::between(&outcome.written, &best.texts), best));
    let is_near = |(_, best): &&(_, Draft)| {
        replay.verdict.status != Status::Legal
            && best.distance.turns_left == 0
            && best.slips.len() == 1
    };
    let in_both = |(edits, best): &(Vec<Edit>, Draft)| slip_in_both(prove, edits, &best.slips);
    proposals.extend(best.as_ref().filter(is_near).and_then(in_both));
    let tied = proposals.iter().filter(|proposal| merit(proposal) == merit(&proposals[0])).count();
    proposals.truncate(MAX_PROPOSALS);
    let best_attempt = best
        .filter(|_| proposals.is_empty() && depth == Depth::Full)
        .and_then(|(edits, _)| best_attempt(prove, edits));
    proposals.extend(slip_in_diagram(&replay.verdict));
    Repairs {
        repairs: proposals,
        tied,
        searched: outcome.searched,
        budget_ran_out: outcome.budget_ran_out,
        steps: outcome.steps,
        best_attempt,
    }
}

/// The replay of a faulty record after the undoing of one slip, if that makes its moves legal.
pub(crate) fn after_one_slip(game: &Game, record: &Record, replay: &Replay) -> Option<Replay> {
    if !search::is_whole(record) || has_two_unreadable_turns(game, record, replay) {
        return None;
    }
    let mut record = Record { diagrams: Vec::new(), ..record.clone() };
    let solutions = search::run(game, &record, replay, Depth::Quick(STEPS_FOR_ONE_SLIP))?.solutions;
    let solution = solutions.into_iter().find(|solution| solution.slips.len() == 1)?;
    record.turns = solution.texts.into_iter().map(Turn::from_text).collect();
    Some(crate::referee::replay(Some(game), &record))
}

/// Whether two turns are no moves in any position, so that no one slip can explain the record.
fn has_two_unreadable_turns(game: &Game, record: &Record, replay: &Replay) -> bool {
    let is_unreadable = |text: &&str| {
        let play = |start: &State| start.play(text, &mut SearchBudget::searching(1_000)).err();
        !game.parses_part_of(text)
            && replay
                .start
                .as_ref()
                .and_then(play)
                .is_some_and(|it| it.kind == RefusalKind::Unreadable)
    };
    let rest = record.turns.iter().skip(replay.legal_turns());
    rest.filter_map(|turn| turn.text.as_deref()).filter(is_unreadable).nth(1).is_some()
}

fn slip_in_diagram(verdict: &Verdict) -> Option<Proposal> {
    let diagram: Vec<Difference> =
        verdict.diagrams.iter().flat_map(|diagram| diagram.differences.clone()).collect();
    let is_early = verdict.diagrams.iter().any(|diagram| diagram.matches_turn.is_some());
    (verdict.status == Status::Legal && (diagram.len() <= MAX_SLIPPED_CELLS || is_early)).then(
        || Proposal {
            edits: Vec::new(),
            characters: diagram.len(),
            diagram,
            warnings: verdict.warnings.len(),
            slips: vec![Slip::Diagram],
            splices: Vec::new(),
            turn_count: verdict.turn_count.unwrap_or(0),
        },
    )
}

/// Edits that make all the moves legal, if what is left could be a slip in the diagram.
fn slip_in_both(prove: Prove, edits: &[Edit], slips: &[Slip]) -> Option<Proposal> {
    let (replay, splices) = prove(edits)?;
    let rest = slip_in_diagram(&replay.verdict)?;
    (1..=MAX_SLIPPED_CELLS).contains(&rest.diagram.len()).then(|| Proposal {
        edits: edits.to_vec(),
        characters: edits.iter().map(edits::characters).sum(),
        slips: [slips, &rest.slips].concat(),
        splices,
        ..rest
    })
}

fn best_attempt(prove: Prove, edits: Vec<Edit>) -> Option<BestAttempt> {
    let (replay, _) = prove(&edits)?;
    let verdict = &replay.verdict;
    let differences: usize = verdict.diagrams.iter().map(|diagram| diagram.differences.len()).sum();
    let stops_at = match verdict.fault_in_words() {
        Some(fault) => fault,
        None if verdict.status == Status::Incomplete => {
            "turns are missing there, so the rest cannot be checked".to_owned()
        }
        None => format!("the diagram still differs in {}", counted(differences, "place")),
    };
    (!is_mended(verdict)).then_some(BestAttempt {
        edits,
        legal_turns: replay.legal_turns(),
        stops_at,
    })
}
