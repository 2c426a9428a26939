//! Which record each diagram of a page belongs to, and which turn it shows.

use super::trial::Trial;
use crate::read::page::{PageDiagram, PageRecord};
use crate::record::{DiagramStatus, Fault, rule};
use crate::referee::{compare_diagrams, distance, replay};

/// A record is offered only so many of the diagrams around it.
const MAX_NEARBY: usize = 64;
/// How many turns are searched for the position of a diagram that could show any.
const TURNS_SEARCHED: usize = 1_000;

/// Where a diagram stands relative to a record's rows, from the strongest claim down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Placement {
    Beside,
    Between,
    Below,
    Above,
}

impl Placement {
    /// Whether a diagram here can show how the moves start.
    pub fn leads(self) -> bool {
        matches!(self, Self::Above | Self::Beside)
    }
}

/// A diagram that may be a record's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Nearby {
    /// Its index among the page's diagrams.
    pub index: usize,
    pub placement: Placement,
    pub start: usize,
    pub end: usize,
}

/// For each record, the diagrams that may be its own.
pub(super) fn nearby(
    records: &[PageRecord],
    drawings: &[PageDiagram],
    text: &str,
) -> Vec<Vec<Nearby>> {
    if drawings.is_empty() {
        return vec![Vec::new(); records.len()];
    }
    let mut starts: Vec<Vec<usize>> = records.iter().map(|it| it.word_starts().collect()).collect();
    starts.iter_mut().for_each(|starts| starts.sort_unstable());
    let first = |at: usize| starts[at].first().copied().unwrap_or(records[at].draft.span.start);
    let last = |at: usize| starts[at].last().copied().unwrap_or(records[at].draft.span.end);
    let (mut nearby, mut next) = (vec![Vec::new(); records.len()], 0);
    for (index, drawing) in drawings.iter().enumerate() {
        let (start, end) = (drawing.span.start, drawing.span.end);
        let top = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let foot = text[end..].find('\n').map_or(text.len(), |at| end + at);
        while next < records.len() && first(next) < foot {
            next += 1;
        }
        let placed = |at: usize| match starts[at].get(starts[at].partition_point(|x| *x < top)) {
            Some(word) if *word < foot => (at, Placement::Beside),
            _ => (at, Placement::Between),
        };
        let touching = (0..next).rev().take_while(|at| last(*at) >= top);
        let mut claims: Vec<_> = touching.map(placed).collect();
        if claims.is_empty() {
            claims.extend(next.checked_sub(1).map(|at| (at, Placement::Below)));
            claims.push((next, Placement::Above));
            claims.retain(|(at, _)| {
                records.get(*at).is_some_and(|record| record.context.section == drawing.section)
            });
        }
        for (at, placement) in claims {
            if nearby[at].len() >= MAX_NEARBY && placement != Placement::Between {
                nearby[at].remove(0);
            }
            nearby[at].push(Nearby { index, placement, start, end });
        }
    }
    nearby
}

/// One record's claim on a diagram.
struct Claim {
    nearby: Nearby,
    is_unread: bool,
    /// Whether it shows the turn at which it stands; unknown if a fault or gap comes first.
    matches: Option<bool>,
    is_granted: bool,
}

impl Trial {
    fn claims(&self) -> Vec<Claim> {
        let mut statuses = self.replay.verdict.diagrams.iter().map(|diagram| diagram.status);
        let claim = |((nearby, _), diagram): (&(Nearby, _), &crate::record::Diagram)| {
            let status = if diagram.unread { None } else { statuses.next() };
            let reached = status.filter(|status| *status != DiagramStatus::Unreached);
            let matches = reached.map(|status| status == DiagramStatus::Match);
            Claim { nearby: *nearby, is_unread: diagram.unread, matches, is_granted: false }
        };
        self.diagrams.iter().zip(&self.record.diagrams).map(claim).collect()
    }

    /// The first turn whose position a diagram shows.
    pub fn turn_shown(&self, diagram: usize) -> Option<usize> {
        let drawn = &self.record.diagrams[diagram].position;
        (0..=TURNS_SEARCHED.min(self.replay.legal_turns()))
            .find(|turn| self.replay.after(*turn).is_some_and(|it| distance(it, drawn) == 0))
    }

    /// Moves a diagram to the turn that it shows. If it shows none, it is not compared, and `excuse`
    /// ends the warning about that.
    pub fn move_diagram(&mut self, at: usize, shown: Option<usize>, excuse: &str) {
        let diagram = &mut self.record.diagrams[at];
        (diagram.after_turn, diagram.unread) = (shown, shown.is_none());
        if diagram.unread {
            let why = format!(
                "the diagram is not compared: it shows no turn of the record, and {excuse}"
            );
            let span = diagram.spans.first().cloned().unwrap_or_default();
            self.diagrams[at].1.push(Fault::at(span, "", rule::STRAY_DIAGRAM, why));
        }
    }

    fn shows_start(&self, diagram: usize) -> bool {
        let drawn = &self.record.diagrams[diagram].position;
        self.replay.before(0).is_some_and(|start| distance(start, drawn) == 0)
    }

    /// Whether a diagram has next to nothing of the last position, as a picture among the rules has.
    fn is_illustration(&self, diagram: usize) -> bool {
        let reached = self.replay.last().map(|last| last.position().cells).unwrap_or_default();
        let drawn = &self.record.diagrams[diagram].position.cells;
        let shared = reached.iter().filter(|(cell, piece)| drawn.get(*cell) == Some(*piece));
        4 * shared.count() < reached.len() && reached.len() >= 8 && 2 * drawn.len() < reached.len()
    }

    /// Keeps the diagrams that it was granted. Of those outside its rows, only one must show the last
    /// position. The others may show anything, and so are compared only if they show some turn.
    fn keep(&mut self, claims: &[Claim]) {
        let may_be_last = |at: &usize| match claims[*at].nearby.placement {
            _ if !claims[*at].is_granted => false,
            Placement::Above if claims[*at].matches == Some(false) => !self.is_illustration(*at),
            placement => placement != Placement::Between,
        };
        let last = (0..claims.len()).filter(may_be_last).min_by_key(|at| {
            let Claim { nearby: Nearby { index, placement, .. }, is_unread, matches, .. } =
                claims[*at];
            let distance = if placement == Placement::Above { usize::MAX - index } else { index };
            (matches != Some(true), is_unread, placement, distance)
        });
        let mut is_changed = claims.iter().any(|claim| !claim.is_granted);
        for (at, claim) in claims.iter().enumerate().filter(|(_, claim)| claim.is_granted) {
            let is_placed = claim.nearby.placement == Placement::Between || Some(at) == last;
            if is_placed || claim.is_unread || claim.matches == Some(true) {
                continue;
            }
            self.move_diagram(at, self.turn_shown(at), "nothing says that it should");
            is_changed = true;
        }
        retain_granted(&mut self.diagrams, claims);
        retain_granted(&mut self.record.diagrams, claims);
        // A diagram that has gone may have decided between the readings of a turn.
        let warnings = &self.replay.verdict.warnings;
        if is_changed && warnings.iter().any(|warning| warning.is(rule::AMBIGUOUS_TURN)) {
            self.replay = replay(self.game.as_deref(), &self.record);
        } else if is_changed {
            self.replay.verdict.diagrams = compare_diagrams(&self.record, &self.replay);
        }
    }
}

fn retain_granted<T>(items: &mut Vec<T>, claims: &[Claim]) {
    let mut claims = claims.iter();
    items.retain(|_| claims.next().is_none_or(|claim| claim.is_granted));
}

/// Gives each diagram to one record at most: first those that have one claimant or match, then
/// the rest.
pub(super) fn settle(trials: &mut [Trial], diagrams: usize) {
    let mut claims: Vec<Vec<Claim>> = trials.iter().map(Trial::claims).collect();
    let mut rivals: Vec<Vec<(usize, usize)>> = vec![Vec::new(); diagrams];
    for (record, claims) in claims.iter().enumerate() {
        (claims.iter().zip(0..))
            .for_each(|(claim, at)| rivals[claim.nearby.index].push((record, at)));
    }
    // One record may start where another ends.
    for start in trials.iter().filter_map(|trial| trial.start) {
        rivals[start.index].retain(|(record, at)| claims[*record][*at].matches == Some(true));
    }
    for is_first_round in [true, false] {
        for rivals in &mut rivals {
            let matching = rivals
                .iter()
                .find(|(record, at)| claims[*record][*at].matches == Some(true))
                .copied();
            let shows_start = |&(record, at): &(usize, usize)| {
                let Claim { nearby, is_unread, .. } = claims[record][at];
                nearby.placement >= Placement::Below && !is_unread && trials[record].shows_start(at)
            };
            if matching.is_none() && rivals.iter().any(shows_start) {
                rivals.clear();
            }
            let is_last = |claim: &Claim| {
                claim.is_granted && claim.nearby.placement != Placement::Between && !claim.is_unread
            };
            let likeliest = rivals.iter().min_by_key(|(record, at)| {
                let (claim, has_last) =
                    (&claims[*record][*at], claims[*record].iter().any(is_last));
                (claim.is_unread, has_last, claim.matches == Some(false))
            });
            if let Some((record, at)) =
                matching.or(likeliest.copied().filter(|_| rivals.len() == 1 || !is_first_round))
            {
                claims[record][at].is_granted = true;
                rivals.clear();
            }
        }
    }
    trials.iter_mut().zip(&claims).for_each(|(trial, claims)| trial.keep(claims));
}
