//! Judges the SGF of a page, and leaves the rest of it to the page reader.

use std::sync::Arc;

use super::assemble::read_diagram;
use super::locate::locate;
use super::{Interpreter, Judged, Origin};
use crate::errata::Fingerprint;
use crate::games::Game;
use crate::games::core::{DiagramText, Syntax};
use crate::input::Page;
use crate::input::sgf::next_game;
use crate::read::ReadError;
use crate::read::sgf::{Colour, Kind, Order, Step, Tree, diagrams_in, first_due};
use crate::record::{Fault, GameSource, MAX_RECORD_BYTES, Record, Span, Status, limits, rule};
use crate::referee::{Replay, replay};

/// Text round the trees can hold no other record unless it has so many words with a digit.
const FEWEST_MOVES: usize = 2;

/// A tree, and the text up to the next one.
pub(super) struct Found<'a> {
    tree: Tree<'a>,
    diagrams: Vec<DiagramText>,
    next: Option<usize>,
}

impl<'a> Found<'a> {
    pub fn at(text: &'a str, start: usize) -> Self {
        let mut tree = Tree::parse(text, start);
        let next = next_game(text.as_bytes(), tree.span.end);
        let after = tree.span.end..next.unwrap_or(text.len());
        let lost = [";B[", ";W["].iter().filter_map(|node| text[after.clone()].find(node)).min();
        tree.warnings.extend(lost.map(|at| {
            let why = "these moves stand after the game's last `)`, and are not checked";
            Fault::at(after.start + at..after.start + at + 3, "", rule::UNREAD_MOVES, why)
        }));
        Self { tree, diagrams: diagrams_in(text, after), next }
    }

    fn spans(&self) -> impl Iterator<Item = &Span> {
        [&self.tree.span].into_iter().chain(self.diagrams.iter().flat_map(|drawn| &drawn.spans))
    }

    /// Reads and replays it. `complete` gives the record its source, lines and columns.
    pub fn judge(
        &self,
        game: Option<&Game>,
        complete: &dyn Fn(&mut Record),
    ) -> Result<(Record, Replay), String> {
        let mut record = self.tree.record(game)?;
        for drawn in &self.diagrams {
            let (diagram, warnings) = read_diagram(drawn, game, &record);
            record.diagrams.push(diagram);
            record.warnings.extend(warnings);
        }
        complete(&mut record);
        let mut played = replay(game, &record);
        if game.and_then(Kind::of) == Some(Kind::Othello) && name_stuck_colour(&mut record, &played)
        {
            played = replay(game, &record);
        }
        let is_unread = matches!(played.verdict.status, Status::Unreadable | Status::Unsupported);
        record.sgf = (is_unread || record.broken.is_some())
            .then(|| self.tree.kept_text(game.and_then(Kind::of)));
        Ok((record, played))
    }
}

/// In Othello a bare cell is played for the other colour if the one due has no move. But SGF says
/// whose move it is, so the first turn that went to the wrong colour is rewritten with its own, as
/// in `x:e3`. Returns whether there was one.
fn name_stuck_colour(record: &mut Record, played: &Replay) -> bool {
    let mut order = Order::new(Kind::Othello, first_due(Kind::Othello, &record.tags));
    for (turn, step) in record.turns.iter_mut().zip(played.steps()) {
        let stone = step.actions.last().and_then(|it| Colour::of_stone(it.piece.as_deref()?));
        if let [Step::Play(colour, cell)] = &order.read(turn.written())[..]
            && stone != Some(*colour)
        {
            turn.text = Some(format!("{}:{cell}", colour.stone()));
            return true;
        }
    }
    false
}

impl Interpreter<'_> {
    /// The trees of a page, and the rest of it if that could hold a record. `warning` is for the
    /// first tree.
    pub fn trees(
        &self,
        page: &Arc<Page>,
        mut warning: Option<Fault>,
    ) -> (Vec<Result<Judged, ReadError>>, Option<Page>) {
        let (mut read, mut taken) = (Vec::new(), Vec::new());
        let mut next = next_game(page.text.as_bytes(), 0);
        while let Some(start) = next {
            let mut found = Found::at(&page.text, start);
            found.tree.warnings.extend(warning.take());
            read.push(self.tree(page, &found));
            taken.extend(found.spans().cloned());
            next = found.next;
        }
        (read, rest_of(page, &taken))
    }

    fn tree(&self, page: &Arc<Page>, found: &Found) -> Result<Judged, ReadError> {
        let tree = &found.tree;
        let refuse = |why| ReadError::at(page.place(tree.span.start).line, why);
        if tree.span.len() > MAX_RECORD_BYTES {
            return Err(refuse(limits::too_long()));
        }
        let span = tree.span.start..found.spans().last().map_or(0, |last| last.end);
        let fingerprint = Fingerprint::of_words(tree.words(), &Record::unknown());
        let origin = self.origin(page, span, Syntax::Sgf, fingerprint);
        let chosen = self.game_of_tree(tree, &origin);
        let source = self.source(&origin, chosen.as_ref().err().cloned());
        let (game, game_source) = chosen.ok().unzip();
        let complete = |record: &mut Record| {
            (record.source, record.game_source) = (source.clone(), game_source);
            locate(record, page, &|offset| offset);
        };
        let (record, replay) = found.judge(game.as_deref(), &complete).map_err(refuse)?;
        self.corrected(Judged { record, game, origin, replay, errata: None })
    }

    /// A tree's game and how it was chosen. For an unknown game the error is its title.
    fn game_of_tree(
        &self,
        tree: &Tree,
        origin: &Origin,
    ) -> Result<(Arc<Game>, GameSource), String> {
        if let Some(named) = self.imposed_game(origin.fingerprint).or_else(|| self.named.clone()) {
            return Ok(named);
        }
        let id = tree.kind()?.id();
        Ok((Arc::clone(self.catalogue.shared(id).ok_or(id)?), GameSource::Tag))
    }
}

/// The page with blanks in place of these spans, if what is left could be a record.
fn rest_of(page: &Page, taken: &[Span]) -> Option<Page> {
    let starts = [0].into_iter().chain(taken.iter().map(|span| span.end));
    let ends = taken.iter().map(|span| span.start).chain([page.text.len()]);
    let words = starts.zip(ends).flat_map(|(start, end)| page.text[start..end].split_whitespace());
    words.filter(|word| word.contains(|c: char| c.is_ascii_digit())).nth(FEWEST_MOVES - 1)?;
    Some(page.without(taken.iter()))
}
