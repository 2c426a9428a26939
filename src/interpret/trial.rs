//! A draft made into a record of one game, and replayed. The trial that is chosen becomes the
//! judged record, so nothing is replayed a second time.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::assemble::{assemble, read_diagram, turns_before};
use super::locate::{lines_of, locate};
use super::ownership::{Nearby, Placement};
use super::{floating, numbering, setup, stated};
use crate::games::Game;
use crate::games::core::DiagramText;
use crate::input::Page;
use crate::read::Draft;
use crate::read::page::Context;
use crate::record::{Diagram, Fault, Record, Status, rule};
use crate::referee::Replay;
use crate::repair::after_one_slip;

const TURNS_PARSED: usize = 24;

/// A draft in its place on a page, with the trials that have been made of it.
pub(super) struct Subject<'a> {
    pub draft: Draft,
    pub context: Context,
    pub page: &'a Arc<Page>,
    /// Where each of the sheet's figures stands.
    pub nearby: Vec<Nearby>,
    /// Whether its later rows are left out, so that no diagram is reached.
    is_cut: bool,
    /// The game that a title, a tag or the user names.
    pub named: OnceCell<Arc<Game>>,
    trials: RefCell<Vec<Rc<Trial>>>,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub game: Option<Arc<Game>>,
    /// It has all the diagrams that may be its own.
    pub record: Record,
    pub replay: Replay,
    /// The diagram that the moves start from.
    pub start: Option<Nearby>,
    /// For each of the record's diagrams that is drawn on the page, where it stands and what is odd about it.
    pub diagrams: Vec<(Nearby, Vec<Fault>)>,
    corrected: OnceCell<Option<Box<Replay>>>,
}

impl<'a> Subject<'a> {
    pub fn new(draft: Draft, context: Context, page: &'a Arc<Page>, nearby: Vec<Nearby>) -> Self {
        let (named, trials) = Default::default();
        Self { draft, context, page, nearby, is_cut: false, named, trials }
    }

    /// Whether the diagrams give this game its board. Any drawing would fit a game that is only
    /// guessed at, and prove nothing.
    fn lends_board_to(&self, game: &Game) -> bool {
        !self.draft.sheet.figures.is_empty()
            && self.named.get().is_some_and(|named| named.id() == game.id())
            && game.engine().has_boards_by_record()
    }

    /// The trial as this game, which is made only once.
    pub fn trial(&self, game: &Arc<Game>) -> Rc<Trial> {
        let mut trials = self.trials.borrow_mut();
        trials.iter().find(|trial| trial.is_of(Some(game))).cloned().unwrap_or_else(|| {
            trials.push(Rc::new(Trial::new(self, Some(game))));
            Rc::clone(&trials[trials.len() - 1])
        })
    }

    /// Takes the trial of the game that was chosen, and drops the others.
    pub fn conclude(&self, game: Option<&Arc<Game>>) -> Trial {
        let made = self.trials.take().into_iter().find(|trial| trial.is_of(game));
        made.map_or_else(|| Trial::new(self, game), Rc::unwrap_or_clone)
    }

    /// The subject cut off after so many rows, if it has more.
    pub fn opening(&self, rows: usize) -> Option<Self> {
        let Draft { record, sheet, .. } = &self.draft;
        let mut draft = (sheet.rows.len() > rows).then(Draft::default)?;
        (draft.record.tags, draft.record.comments) = (record.tags.clone(), record.comments.clone());
        draft.sheet = sheet.clone();
        draft.sheet.rows.truncate(rows);
        Some(Self {
            is_cut: true,
            ..Self::new(draft, Context::default(), self.page, self.nearby.clone())
        })
    }
}

impl Trial {
    fn new(subject: &Subject, game: Option<&Arc<Game>>) -> Self {
        let is_puzzle = game.is_some_and(|game| game.engine().starts_from_diagram());
        let usual =
            Self::starting(subject, game, setup::leading(subject).filter(|_| is_puzzle), None);
        let stated = setup::from_stated_start(subject, &usual).unwrap_or(usual);
        let mut trial = setup::from_named_start(subject, &stated).unwrap_or(stated);
        floating::place_diagrams(subject, &mut trial);
        trial
    }

    /// The trial from a FEN, or from a puzzle's drawing, or with neither from the usual start. `start`
    /// is the drawing that shows it, which is then not compared.
    pub fn starting(
        subject: &Subject,
        shared: Option<&Arc<Game>>,
        start: Option<(Nearby, &DiagramText)>,
        fen: Option<String>,
    ) -> Self {
        let (game, mut draft) = (shared.map(|game| &**game), Cow::Borrowed(&subject.draft));
        match (fen, start) {
            (Some(fen), _) => draft.to_mut().record.tags.insert("FEN", fen),
            (None, Some((_, level))) => draft.to_mut().record.setup = Some(level.lines.join("\n")),
            (None, None) => {}
        }
        if let Some(game) = game.filter(|game| subject.lends_board_to(game)) {
            game.engine().note_board(&subject.draft.sheet, &mut draft.to_mut().record);
        }
        let figures = || subject.nearby.iter().copied().zip(&draft.sheet.figures);
        let (mut record, skips) = assemble(&draft, game);
        let (start, mut diagrams) = (start.map(|(nearby, _)| nearby), Vec::new());
        for (nearby, figure) in figures().filter(|(nearby, _)| Some(*nearby) != start) {
            let (mut diagram, warnings) = read_diagram(figure, game, &record);
            diagram.after_turn = Some(match (diagram.after_turn, nearby.placement) {
                _ if subject.is_cut => usize::MAX,
                (Some(stated), _) => stated,
                (None, Placement::Between) => turns_before(&record, nearby.start),
                _ => record.turns.len(),
            });
            record.diagrams.push(diagram);
            diagrams.push((nearby, warnings));
        }
        if let Some(game) = game {
            let text = &subject.page.text;
            stated::check_ply_count(&mut record, game, text, &draft.span);
            record.diagrams.extend(stated::current_position(&record, game, text, &draft.span));
        }
        let top = start.map_or(usize::MAX, |start| start.start).min(draft.span.start);
        record.source.lines = lines_of(subject.page, &(top..draft.span.end));
        locate(&mut record, subject.page, &|offset| offset);
        let mut replay = numbering::replay(game, &mut record, skips);
        stated::orient_diagrams(game, &mut record, &mut replay);
        Self { game: shared.cloned(), record, replay, start, diagrams, corrected: OnceCell::new() }
    }

    /// The replay of a faulty record after one small correction, if one makes it legal.
    pub fn after_one_slip(&self) -> Option<&Replay> {
        let search =
            || after_one_slip(self.game.as_ref()?, &self.record, &self.replay).map(Box::new);
        self.corrected.get_or_init(search).as_deref()
    }

    fn is_of(&self, game: Option<&Arc<Game>>) -> bool {
        self.game.as_ref().map(Arc::as_ptr) == game.map(Arc::as_ptr)
    }

    /// Whether it has a legal turn and no fault. It may have a gap.
    pub fn is_valid(&self) -> bool {
        !self.replay.verdict.status.is_faulty() && self.replay.legal_turns() > 0
    }

    pub fn is_legal(&self) -> bool {
        self.is_valid() && self.replay.verdict.status == Status::Legal
    }

    /// Whether it is legal, with no warning and no diagram that it cannot read or reach.
    pub fn is_flawless(&self) -> bool {
        let verdict = &self.replay.verdict;
        let is_of_the_text = |warning: &Fault| warning.is(rule::MISSING_RESULT);
        self.is_legal()
            && verdict.warnings.iter().all(is_of_the_text)
            && !verdict.has_mismatch()
            && verdict.diagrams.len() == self.record.diagrams.len()
    }

    /// Whether the game's notation parses most of the turns.
    pub fn parses_most_turns(&self) -> bool {
        let (game, turns) = (self.game.as_deref(), self.record.turns.iter().take(TURNS_PARSED));
        let parses = |text: &str| game.is_some_and(|game| game.parses_part_of(text));
        2 * turns.clone().filter(|turn| parses(turn.written())).count() > turns.count()
    }

    /// Whether some diagram is of this game's whole board.
    pub fn fits_diagram(&self) -> bool {
        let fits = |diagram: &Diagram| !diagram.unread && diagram.position.window.is_none();
        self.start.is_some() && self.replay.before(0).is_some()
            || self.record.diagrams.iter().any(fits)
    }
}
