//! Plays progressive chess strings, as a search over the positions that each step can reach.

use std::borrow::Cow;

use super::letters::piece_named;
use super::lexer::Lexer;
use super::series_grammar::{Gap, Route, Step, routes};
use super::{Grammar, Spelled, Spelling, is_pass};
use crate::games::chess::rules::{Capture, Chess, Misfit, MovePattern, PieceFilter, Place, State};
use crate::games::core::{Branch, Failure, Played, RefusalKind, Search, merge};

type Line = Branch<State>;
type Lines = Result<Vec<Line>, Failure<Misfit>>;

/// The most moves of a word that are parsed when no position says how many are due.
const MAX_MOVES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Series;

impl Grammar for Series {
    type Written = Vec<Route>;

    fn name(self, rules: &Chess) -> &'static str {
        match rules.effects_name_pieces() {
            _ if rules.options.drops => "series with drops",
            true => "series with changes",
            false => "series",
        }
    }

    fn expected(self, _: &Chess) -> &'static str {
        "one like `Nf3`, `d5:e4` or `g54:f3:g2:h1Q+`"
    }

    fn parse(self, lexer: Lexer, word: &str) -> Option<Vec<Route>> {
        // Such a word is `bad` or `face`, and never a pawn's steps from file to file.
        let is_prose = word.len() > 2 && word.bytes().all(|b| matches!(b, b'a'..=b'h'));
        routes(lexer, word, 0, MAX_MOVES).ok().filter(|routes| !is_prose && !routes.is_empty())
    }

    /// Plays a whole series, and keeps the readings that take the fewest commas for joints.
    fn resolve(self, search: &mut Search<Chess>, routes: &Vec<Route>) -> Played<Chess> {
        let lines = play_routes(search, routes)?;
        search.keep(lines)?;
        search.finish()?;
        let fewest = search.branches[0].penalty;
        search.branches.retain(|line| line.penalty == fewest);
        Ok(())
    }

    /// Commas are first taken as written, and then for any number of moves.
    fn play_moves(
        self,
        search: &mut Search<Chess>,
        spelling: Spelling,
        text: &str,
        start: usize,
    ) -> Played<Chess> {
        if is_pass(text[start..].trim()) {
            return Spelled(self, spelling).play_words(search, text, start);
        }
        let (rules, first) = (search.rules, search.branches[0].clone());
        let mut routes =
            routes(Lexer::new(rules, spelling), text, start, rules.moves_left(&first.state))
                .map_err(|part| Failure::syntax(part, self.expected(rules)))?;
        let failure = match self.resolve(search, &routes) {
            Err(failure) if failure.kind() != RefusalKind::Exhausted => failure,
            settled => return settled,
        };
        let steps = routes.iter_mut().flat_map(|route| &mut route.steps);
        let loosened =
            steps.filter(|step| matches!(step.gap, Gap::Commas(_))).map(|step| step.gap = Gap::Any);
        if loosened.count() == 0 {
            return Err(failure);
        }
        search.branches = vec![first];
        let is_exhausted = |second: &Failure<Misfit>| second.kind() == RefusalKind::Exhausted;
        self.resolve(search, &routes)
            .map_err(|second| if is_exhausted(&second) { second } else { failure })
    }
}

/// Drops lines that reach the state of an earlier one by a move of the same piece.
fn merge_in_route(search: &Search<Chess>, lines: &mut Vec<Line>) {
    merge(lines, |line| search.last_piece_move(line).map(|mv| mv.landing()));
}

/// Every way to play the words of a series. A line's penalty counts the commas that it takes for
/// joints of a route.
fn play_routes(search: &mut Search<Chess>, routes: &[Route]) -> Lines {
    let mut waiting: Vec<Vec<Line>> = vec![Vec::new(); routes.len() + 1];
    waiting[0] = std::mem::take(&mut search.branches);
    for (index, word) in routes.iter().enumerate() {
        let mut lines = std::mem::take(&mut waiting[index]);
        if lines.is_empty() || !word.stands_alone() {
            continue;
        }
        merge(&mut lines, |_| ());
        let mut route = Cow::Borrowed(word);
        for (joints, next) in (index + 1..=routes.len()).enumerate() {
            let ends_turn = next == routes.len();
            for line in &mut lines {
                line.penalty += usize::from(joints > 0);
                waiting[next].extend(walk(search, line, &route, ends_turn)?);
            }
            let is_open = route.count.is_none() && !route.steps[0].pattern.is_whole();
            let Some(more) = routes.get(next).filter(|more| more.may_join && is_open) else {
                break;
            };
            let joined = route.to_mut();
            joined.steps.extend_from_slice(&more.steps);
            joined.count = more.count;
        }
    }
    Ok(waiting.pop().unwrap_or_default())
}

/// The place that a word's first step names, if that is where its piece comes from.
fn origin(rules: &Chess, state: &State, filter: PieceFilter, steps: &[Step]) -> Option<Place> {
    let [Step { gap: Gap::None, has_dash: false, pattern, .. }, _, ..] = steps else {
        return None;
    };
    let from = Some(pattern.to)
        .filter(|_| pattern.capture == Capture::Unsaid && pattern.change.is_none())?;
    let is_bare = !from.names_file() || (filter == PieceFilter::Pawn && !from.names_rank());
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
    fn making(self, search: &Search<Chess>, line: &Line, pattern: MovePattern) -> MovePattern {
        match search.last_piece_move(line).filter(|_| self.moves_made(line) > 0) {
            Some(last) => MovePattern { from: search.rules.place(last.landing()), ..pattern },
            None if pattern.is_whole() => pattern,
            None => MovePattern { filter: self.filter, from: self.from, ..pattern },
        }
    }
}

/// Every way to play one word after a line.
fn walk(search: &mut Search<Chess>, start: &Line, route: &Route, ends_turn: bool) -> Lines {
    let rules = search.rules;
    let filter = piece_named(route.piece);
    let origin = origin(rules, &start.state, filter, &route.steps);
    let walker = Walker {
        filter,
        from: origin.unwrap_or_default(),
        moves_before: start.state.counter.moves(),
    };
    let steps = &route.steps[usize::from(origin.is_some())..];
    let mut lines = vec![start.clone()];
    for (index, step) in steps.iter().enumerate() {
        search.part = Some(if index == 0 { route.start } else { step.part.start }..step.part.end);
        let gap = if route.count.is_some() && step.gap == Gap::None { Gap::Any } else { step.gap };
        let most = route.count.unwrap_or(usize::MAX).min(rules.moves_left(&start.state));
        lines = cross_gap(search, lines, walker, gap, most.saturating_sub(steps.len() - index))?;
        let mut found = Vec::new();
        for line in &lines {
            let mut pattern = walker.making(search, line, step.pattern);
            let goes_straight = pattern.filter == PieceFilter::Pawn && pattern.from.is_anywhere();
            if pattern.capture == Capture::Unsaid && (goes_straight || !pattern.to.is_cell()) {
                pattern.capture = Capture::Forbidden;
            }
            let known = found.len();
            search.advance(line, &pattern, &mut found)?;
            for after in &found[known..] {
                judge(search, step, line, after, ends_turn && index + 1 == steps.len());
            }
        }
        if found.is_empty() {
            return Ok(found);
        }
        merge_in_route(search, &mut found);
        lines = found;
    }
    if let Some((count, last)) = route.count.zip(steps.last()) {
        lines.retain(|line| walker.moves_made(line) == count);
        if lines.is_empty() {
            search.part = Some(last.part.clone());
            search.fail(start, 1, Misfit::RouteLength(count).into());
        }
    }
    Ok(lines)
}

/// Makes the unwritten moves of a gap. An open one stops when the word has had `most` moves.
fn cross_gap(
    search: &mut Search<Chess>,
    mut lines: Vec<Line>,
    walker: Walker,
    gap: Gap,
    most: usize,
) -> Lines {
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
            let pattern = walker.making(search, line, quiet);
            if gap != Gap::Any {
                search.advance(line, &pattern, &mut found)?;
            } else if walker.moves_made(line) < most {
                search.extend(line, &pattern, &mut found)?;
            }
        }
        merge_in_route(search, &mut found);
        let before = std::mem::replace(&mut lines, found);
        reached.extend(before.into_iter().filter(|_| gap == Gap::Any));
        if lines.is_empty() {
            break;
        }
    }
    reached.append(&mut lines);
    merge_in_route(search, &mut reached);
    Ok(reached)
}

fn judge(search: &mut Search<Chess>, step: &Step, before: &Line, after: &Line, ends_turn: bool) {
    let rules = search.rules;
    if let Some(mv) = search.last_piece_move(after).filter(|_| search.budget.explain) {
        let takes = step.pattern.capture != Capture::Unsaid;
        search.warn(after, step.marks.judge_capture(rules, &before.state, &mv, takes));
        let diagnostic = ends_turn.then(|| step.marks.judge_check(rules, &mv, &after.state));
        search.warn(after, diagnostic.flatten());
    }
}
