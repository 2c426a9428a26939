//! Plays progressive chess strings, as a search over the positions that each step can reach.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::Lexer;
use super::search::{Line, Search, merge};
use super::series_grammar::{Gap, Route, Step, routes};
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Capture, MovePattern, PieceFilter, Place, Rules, State};
use crate::games::core::{Refusal, RefusalKind, counted};

type Lines<'s> = Result<Vec<Line<'s>>, Refusal>;

pub(super) fn is_move(lexer: Lexer, word: &str) -> bool {
    // Such a word is `bad` or `face`, and never a pawn's steps from file to file.
    let is_prose = word.len() > 2 && word.bytes().all(|b| matches!(b, b'a'..=b'h'));
    !is_prose && routes(lexer, word, 0, 64).is_ok_and(|routes| !routes.is_empty())
}

/// Plays and finishes a turn. Commas are first taken as written, and then for any number of moves.
pub(super) fn play<'s>(
    search: &mut Search,
    lexer: Lexer,
    first: Line<'s>,
    text: &str,
    start: usize,
) -> Lines<'s> {
    let left = lexer.rules.moves_left(&first.state);
    let mut routes = routes(lexer, text, start, left).map_err(|part| {
        let expected = "one like `Nf3`, `d5:e4` or `g54:f3:g2:h1Q+`";
        Refusal::not_a_move(&text[part.clone()], expected, search.budget.explain).at(part)
    })?;
    let refusal = match play_routes(search, first.clone(), &routes) {
        Err(refusal) if refusal.kind != RefusalKind::Exhausted => refusal,
        settled => return settled,
    };
    let steps = routes.iter_mut().flat_map(|route| &mut route.steps);
    let loosened =
        steps.filter(|step| matches!(step.gap, Gap::Commas(_))).map(|step| step.gap = Gap::Any);
    if loosened.count() == 0 {
        return Err(refusal);
    }
    play_routes(search, first, &routes)
        .map_err(|second| if second.kind == RefusalKind::Exhausted { second } else { refusal })
}

/// The finished lines that take the fewest commas for joints.
fn play_routes<'s>(search: &mut Search, first: Line<'s>, routes: &[Route]) -> Lines<'s> {
    let mut waiting: Vec<Vec<Line>> = vec![Vec::new(); routes.len() + 1];
    waiting[0].push(first);
    for (index, word) in routes.iter().enumerate() {
        let mut lines = std::mem::take(&mut waiting[index]);
        if lines.is_empty() || !word.stands_alone() {
            continue;
        }
        merge(&mut lines, false);
        let mut route = Cow::Borrowed(word);
        for (joints, next) in (index + 1..=routes.len()).enumerate() {
            let ends_turn = next == routes.len();
            for line in &mut lines {
                line.joints += usize::from(joints > 0);
                waiting[next].extend(walk(search, line, &route, ends_turn)?);
            }
            let is_open = route.count.is_none() && route.steps[0].pattern.castle.is_none();
            let Some(more) = routes.get(next).filter(|more| more.may_join && is_open) else {
                break;
            };
            let joined = route.to_mut();
            joined.steps.extend_from_slice(&more.steps);
            joined.count = more.count;
        }
    }
    let mut lines = search.finish(waiting.pop().unwrap_or_default());
    let fewest = lines.iter().map(|line| line.joints).min();
    lines.retain(|line| Some(line.joints) == fewest);
    search.survivors(lines)
}

/// The place that a word's first step names, if that is where its piece comes from.
fn origin(rules: &Rules, state: &State, filter: PieceFilter, steps: &[Step]) -> Option<Place> {
    let [Step { gap: Gap::None, has_dash: false, pattern, .. }, _, ..] = steps else {
        return None;
    };
    let from = Some(pattern.to)
        .filter(|_| pattern.capture == Capture::Unsaid && pattern.change.is_none())?;
    let is_bare = from.file.is_none() || (filter == PieceFilter::Pawn && from.rank.is_none());
    let stands_there = || {
        rules
            .pieces_matching(state, &MovePattern { filter, from, ..MovePattern::default() })
            .next()
            .is_some()
    };
    (is_bare || stands_there()).then_some(from)
}

/// The piece that a word moves.
#[derive(Clone, Copy)]
struct Walker {
    filter: PieceFilter,
    from: Place,
    /// The moves that the turn had before the word.
    moves_before: usize,
}

impl Walker {
    fn moves_made(self, line: &Line) -> usize {
        line.state.counter.moves() - self.moves_before
    }

    /// A move of this piece: the one that the word names until it has moved, and then that one.
    fn making(self, rules: &Rules, line: &Line, pattern: MovePattern) -> MovePattern {
        match line.last.filter(|_| self.moves_made(line) > 0) {
            Some(last) => MovePattern { from: rules.place(last.landing()), ..pattern },
            None if pattern.castle.is_some() => pattern,
            None => MovePattern { filter: self.filter, from: self.from, ..pattern },
        }
    }
}

/// Every way to play one word after a line.
fn walk<'s>(search: &mut Search, start: &Line<'s>, route: &Route, ends_turn: bool) -> Lines<'s> {
    let rules = search.rules;
    let filter =
        route.piece.filter(|letter| *letter != 'P').map_or(PieceFilter::Pawn, PieceFilter::Letter);
    let origin = origin(rules, &start.state, filter, &route.steps);
    let walker = Walker {
        filter,
        from: origin.unwrap_or_default(),
        moves_before: start.state.counter.moves(),
    };
    let steps = &route.steps[usize::from(origin.is_some())..];
    let mut lines = vec![start.clone()];
    for (index, step) in steps.iter().enumerate() {
        let part = if index == 0 { route.start..step.part.end } else { step.part.clone() };
        let gap = if route.count.is_some() && step.gap == Gap::None { Gap::Any } else { step.gap };
        let most = route.count.unwrap_or(usize::MAX).min(rules.moves_left(&start.state));
        lines =
            cross_gap(search, lines, walker, gap, most.saturating_sub(steps.len() - index), &part)?;
        let mut found = Vec::new();
        for line in &lines {
            let mut pattern = walker.making(rules, line, step.pattern);
            let goes_straight = pattern.filter == PieceFilter::Pawn && pattern.from.is_anywhere();
            if pattern.capture == Capture::Unsaid && (goes_straight || !pattern.to.is_cell()) {
                pattern.capture = Capture::Forbidden;
            }
            let known = found.len();
            search.advance(line, &pattern, &part, &mut found)?;
            for after in &mut found[known..] {
                judge(search, step, line, after, ends_turn && index + 1 == steps.len(), &part);
            }
        }
        if found.is_empty() {
            return Ok(found);
        }
        merge(&mut found, true);
        lines = found;
    }
    if let Some((count, last)) = route.count.zip(steps.last()) {
        lines.retain(|line| walker.moves_made(line) == count);
        let why = || {
            Refusal::illegal(
                rule::UNREACHABLE,
                format!("the route cannot be made in {}", counted(count, "move")),
            )
        };
        if lines.is_empty() {
            search.fail(&last.part, 1, why);
        }
    }
    Ok(lines)
}

/// Makes the unwritten moves of a gap. An open one stops when the word has had `most` moves.
fn cross_gap<'s>(
    search: &mut Search,
    mut lines: Vec<Line<'s>>,
    walker: Walker,
    gap: Gap,
    most: usize,
    part: &Range<usize>,
) -> Lines<'s> {
    let rounds = match gap {
        Gap::None => return Ok(lines),
        Gap::Commas(count) => count,
        Gap::Any => most,
    };
    let (quiet, mut reached) =
        (MovePattern { capture: Capture::Forbidden, ..MovePattern::default() }, Vec::new());
    for _ in 0..rounds {
        let mut found = Vec::new();
        for line in &lines {
            let pattern = walker.making(search.rules, line, quiet);
            if gap != Gap::Any {
                search.advance(line, &pattern, part, &mut found)?;
            } else if walker.moves_made(line) < most {
                search.extend(line, &pattern, &mut found)?;
            }
        }
        merge(&mut found, true);
        let before = std::mem::replace(&mut lines, found);
        reached.extend(before.into_iter().filter(|_| gap == Gap::Any));
        if lines.is_empty() {
            break;
        }
    }
    reached.append(&mut lines);
    merge(&mut reached, true);
    Ok(reached)
}

fn judge(
    search: &mut Search,
    step: &Step,
    before: &Line,
    after: &mut Line,
    ends_turn: bool,
    part: &Range<usize>,
) {
    let rules = search.rules;
    if let Some(mv) = after.last.filter(|_| search.budget.explain) {
        let takes = step.pattern.capture != Capture::Unsaid;
        search.warn(after, step.marks.judge_capture(rules, &before.state, &mv, takes), part);
        let diagnostic = ends_turn.then(|| step.marks.judge_check(rules, &mv, &after.state));
        search.warn(after, diagnostic.flatten(), part);
    }
}
