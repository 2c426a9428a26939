//! Which record each diagram of a page belongs to, and which turn it shows.

use super::Syntax;
use super::assemble::{self, Setting, assemble, turns_before};
use super::draft::Draft;
use super::page::{PageDiagram, PageRecord};
use crate::games::Game;
use crate::record::rule;
use crate::record::{Diagram, Fault, Position, Record, Span};
use crate::referee::{Replay, differences, replay};

/// A record is offered only so many of the diagrams around it.
const MAX_NEARBY: usize = 64;

/// How a diagram stands to a record's rows, from the strongest claim down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Placement {
    Beside,
    Between,
    Below,
    Above,
}

/// For each record, the drawings that may be its own, by index.
pub(super) fn nearby(
    records: &[PageRecord],
    drawings: &[PageDiagram],
    text: &str,
) -> Vec<Vec<(usize, Placement)>> {
    let mut starts: Vec<Vec<usize>> = records
        .iter()
        .map(|finding| finding.draft.sheet.words().map(|word| word.span.start).collect())
        .collect();
    starts.iter_mut().for_each(|starts| starts.sort_unstable());
    let first =
        |record: usize| starts[record].first().copied().unwrap_or(records[record].draft.span.start);
    let last =
        |record: usize| starts[record].last().copied().unwrap_or(records[record].draft.span.end);
    let (mut nearby, mut next) = (vec![Vec::new(); records.len()], 0);
    for (index, drawing) in drawings.iter().enumerate() {
        let top = text[..drawing.span.start].rfind('\n').map_or(0, |at| at + 1);
        let foot =
            text[drawing.span.end..].find('\n').map_or(text.len(), |at| drawing.span.end + at);
        while next < records.len() && first(next) < foot {
            next += 1;
        }
        let touching = (0..next)
            .rev()
            .take_while(|record| last(*record) >= top || *record + 1 == next)
            .filter(|record| last(*record) >= top);
        let mut claims: Vec<(usize, Placement)> = touching
            .map(|record| {
                let inside =
                    starts[record].get(starts[record].partition_point(|start| *start < top));
                (
                    record,
                    if inside.is_some_and(|start| *start < foot) {
                        Placement::Beside
                    } else {
                        Placement::Between
                    },
                )
            })
            .collect();
        claims.reverse();
        if claims.is_empty() {
            let neighbours =
                [(next.checked_sub(1), Placement::Below), (Some(next), Placement::Above)];
            let in_section = |record: &usize| {
                records
                    .get(*record)
                    .is_some_and(|finding| finding.context.section == drawing.section)
            };
            claims.extend(
                neighbours
                    .into_iter()
                    .filter_map(|(record, stand)| Some((record.filter(in_section)?, stand))),
            );
        }
        for (record, stand) in claims {
            if nearby[record].len() >= MAX_NEARBY && stand != Placement::Between {
                nearby[record].remove(0);
            }
            nearby[record].push((index, stand));
        }
    }
    nearby
}

/// A drawing read as one record's diagram.
struct CandidateDiagram {
    drawing: usize,
    stand: Placement,
    diagram: Diagram,
    warnings: Vec<Fault>,
    /// Whether it is the record's last position; unknown if a fault or gap comes first.
    is_final: Option<bool>,
    is_taken: bool,
}

/// A record, while diagrams are dealt out.
pub(super) struct DiagramMatcher {
    pub record: Record,
    pub span: Span,
    pub syntax: Syntax,
    replay: Option<Replay>,
    /// The drawing that a puzzle starts from.
    start: Option<usize>,
    offers: Vec<CandidateDiagram>,
}

impl DiagramMatcher {
    pub fn new(
        draft: &Draft,
        game: Option<&Game>,
        syntax: Syntax,
        nearby: Vec<(usize, Placement)>,
        drawings: &[PageDiagram],
    ) -> Self {
        let leads = |(_, stand): &&(usize, Placement)| {
            matches!(stand, Placement::Above | Placement::Beside)
        };
        let start = nearby
            .iter()
            .rfind(leads)
            .map(|(index, _)| *index)
            .filter(|_| game.is_some_and(|game| game.engine().starts_from_diagram()));
        let record = assemble(
            draft,
            game,
            Setting { syntax, start: start.map(|index| &drawings[index].figure) },
        );
        let mut owner = Self {
            record,
            span: draft.span.clone(),
            syntax,
            replay: None,
            start,
            offers: Vec::new(),
        };
        if let Some(start) = start {
            owner.reach(&drawings[start].span);
        }
        for (drawing, stand) in nearby.into_iter().filter(|(index, _)| Some(*index) != start) {
            let (mut diagram, warnings) =
                assemble::diagram(&drawings[drawing].figure, game, &owner.record);
            let is_mid_game = stand == Placement::Between;
            diagram.after_turn = Some(if is_mid_game {
                turns_before(&owner.record, drawings[drawing].span.start)
            } else {
                owner.record.turns.len()
            });
            owner.offers.push(CandidateDiagram {
                drawing,
                stand,
                diagram,
                warnings,
                is_final: None,
                is_taken: false,
            });
        }
        if !owner.offers.is_empty() && game.is_some() {
            owner.try_offers(game);
        }
        owner
    }

    /// Replays the record with every diagram on offer, since one may settle an ambiguous turn.
    fn try_offers(&mut self, game: Option<&Game>) {
        self.record.diagrams = self.offers.iter().map(|offer| offer.diagram.clone()).collect();
        let replay = replay(game, &self.record);
        self.record.diagrams.clear();
        let read = self.offers.iter_mut().filter(|offer| !offer.diagram.unread);
        for (offer, verdict) in read.zip(&replay.verdict.diagrams) {
            offer.is_final = (verdict.status != crate::record::DiagramStatus::Unreached)
                .then_some(verdict.differences.is_empty());
        }
        self.replay = Some(replay);
    }

    fn reach(&mut self, span: &Span) {
        self.span = self.span.start.min(span.start)..self.span.end.max(span.end);
    }

    /// The turn after which the position is this one, if the record has such a turn.
    fn turn_showing(&self, position: &Position, last: usize) -> Option<usize> {
        let replay = self.replay.as_ref()?;
        (0..=last.min(replay.legal_turns())).find(|turn| {
            replay
                .after(*turn)
                .is_some_and(|state| differences(&state.position(), position).is_empty())
        })
    }

    /// Whether an offer only shows how the game starts.
    fn is_set_up(&self, offer: &CandidateDiagram) -> bool {
        offer.stand >= Placement::Below
            && !offer.diagram.unread
            && offer.is_final != Some(true)
            && self.turn_showing(&offer.diagram.position, 0).is_some()
    }

    /// Whether an offer above the moves has next to nothing of the last position, as a picture
    /// among the rules has.
    fn is_illustration(&self, offer: &CandidateDiagram) -> bool {
        let last = self.replay.as_ref().and_then(Replay::last);
        last.filter(|_| offer.stand == Placement::Above && offer.is_final == Some(false))
            .is_some_and(|last| {
                let (reached, drawn) = (last.position().cells, &offer.diagram.position.cells);
                let shared =
                    reached.iter().filter(|(cell, piece)| drawn.get(*cell) == Some(*piece));
                4 * shared.count() < reached.len()
                    && reached.len() >= 8
                    && 2 * drawn.len() < reached.len()
            })
    }

    fn has_last_diagram(&self) -> bool {
        self.offers.iter().any(|offer| {
            offer.is_taken && offer.stand != Placement::Between && !offer.diagram.unread
        })
    }

    /// Keeps the diagrams that were dealt to it. Only one can be accused of missing the last
    /// position; the others may show anything, and so are compared only if they show some turn.
    fn keep(&mut self, drawings: &[PageDiagram]) {
        let offers: Vec<CandidateDiagram> =
            std::mem::take(&mut self.offers).into_iter().filter(|offer| offer.is_taken).collect();
        let rank = |offer: &&CandidateDiagram| {
            let distance = if offer.stand == Placement::Above {
                usize::MAX - offer.drawing
            } else {
                offer.drawing
            };
            (offer.is_final != Some(true), offer.diagram.unread, offer.stand, distance)
        };
        let chief = offers
            .iter()
            .filter(|offer| offer.stand != Placement::Between && !self.is_illustration(offer))
            .min_by_key(rank)
            .map(|offer| offer.drawing);
        for mut offer in offers {
            let is_compared = offer.stand == Placement::Between
                || Some(offer.drawing) == chief
                || offer.is_final == Some(true);
            if !is_compared && !offer.diagram.unread {
                offer.diagram.after_turn = self.turn_showing(&offer.diagram.position, 1_000);
                offer.diagram.unread = offer.diagram.after_turn.is_none();
                let message = "the diagram is not compared: it shows no turn of the record, and nothing says that it should";
                let span = offer.diagram.spans.first().cloned().unwrap_or_default();
                offer.warnings.extend(
                    offer.diagram.unread.then(|| Fault::at(span, "", rule::STRAY_DIAGRAM, message)),
                );
            }
            self.reach(&drawings[offer.drawing].span);
            self.record.warnings.append(&mut offer.warnings);
            self.record.diagrams.push(offer.diagram);
        }
    }
}

/// Deals out the drawings: first those with one claimant or a perfect fit, then the rest.
pub(super) fn settle(owners: &mut [DiagramMatcher], drawings: &[PageDiagram]) {
    let mut claims: Vec<Vec<(usize, usize)>> = vec![Vec::new(); drawings.len()];
    for (index, owner) in owners.iter().enumerate() {
        owner
            .offers
            .iter()
            .enumerate()
            .for_each(|(at, offer)| claims[offer.drawing].push((index, at)));
    }
    owners.iter().filter_map(|owner| owner.start).for_each(|start| claims[start].clear());
    for is_sure_round in [true, false] {
        for claimants in &mut claims {
            let offer = |(owner, at): &(usize, usize)| &owners[*owner].offers[*at];
            let fitting = claimants.iter().find(|claim| offer(claim).is_final == Some(true));
            if fitting.is_none()
                && claimants.iter().any(|claim| owners[claim.0].is_set_up(offer(claim)))
            {
                claimants.clear();
                continue;
            }
            let is_sure = fitting.is_some() || claimants.len() == 1;
            let likeliest = claimants.iter().min_by_key(|claim| {
                (
                    offer(claim).diagram.unread,
                    owners[claim.0].has_last_diagram(),
                    offer(claim).is_final == Some(false),
                )
            });
            if let Some(&(owner, at)) = fitting.or(likeliest).filter(|_| is_sure || !is_sure_round)
            {
                owners[owner].offers[at].is_taken = true;
                claimants.clear();
            }
        }
    }
    owners.iter_mut().for_each(|owner| owner.keep(drawings));
}
