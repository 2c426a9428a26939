//! Trojan Chess: nothing moves; a turn lifts a piece off a full board with all that it attacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::options::PieceSpec;
use super::rules::{Chess, Colour, MovePattern, Piece, PieceFilter, State};
use super::{notation, rule_ids as rule};
use crate::board::{Board, Cell};
use crate::games::core::{
    Checked, Conventions, Diagnostic, Diagrams, Glyph, Illegal, Layout, Notation, Notations,
    Outcome, Played, Refusal, RuleFileError, Rules, Search, Settings, Sheet,
};
use crate::record::{Action, ActionKind, Position, Record, Seat, Winner};

/// The pieces of a Trojan game.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "TrojanOptions")]
pub(super) struct Options {
    /// The capital letters of the pieces. A FEN tag fills the board with equally many of each, in
    /// each colour.
    army: String,
    /// New and changed pieces, by capital letter.
    #[serde(default)]
    pieces: BTreeMap<String, PieceSpec>,
}

pub(super) struct Trojan {
    rules: Chess,
    army: Vec<char>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pieces: State,
    score: [i64; 2],
    /// Whether this turn has had a pass.
    passing: bool,
    /// How many turns are left once someone has passed, this one among them.
    turns_left: Option<u8>,
}

pub(super) enum Violation {
    AfterPass,
    NoPiece(MovePattern),
    NoVictim(Cell),
    /// A pass, though this piece attacks.
    Pass(Cell),
}

impl Trojan {
    /// The number of a piece's directions that stay on the board.
    fn value(&self, cell: Cell, piece: Piece) -> i64 {
        let strides = self.rules.army.strides(piece).iter().filter(|stride| stride.captures);
        strides.filter(|stride| self.rules.board.step(cell, stride.step).is_some()).count() as i64
    }

    fn attackers<'a>(&'a self, pieces: &'a State) -> impl Iterator<Item = Cell> + 'a {
        let attacks =
            |(cell, piece): &(Cell, Piece)| !self.rules.targets(pieces, *cell, *piece).is_empty();
        self.rules.pieces_of(pieces, pieces.mover).filter(attacks).map(|(cell, _)| cell)
    }

    fn is_done(field: &Field) -> bool {
        field.turns_left == Some(0)
    }

    fn may_lift(&self, field: &Field) -> bool {
        !Self::is_done(field) && !field.passing && self.rules.order.left(field.pieces.counter) > 0
    }

    /// The mover's piece on a cell, if it may be lifted now.
    fn liftable(
        &self,
        field: &Field,
        cell: Cell,
        filter: PieceFilter,
    ) -> Checked<Piece, Violation> {
        if field.passing {
            return Err(Violation::AfterPass.into());
        }
        self.rules.order.check_room(field.pieces.counter, "lift")?;
        let pattern =
            MovePattern { filter, from: self.rules.place(cell), ..MovePattern::default() };
        let found = self.rules.pieces_matching(&field.pieces, &pattern).next();
        Ok(found.ok_or(Violation::NoPiece(pattern))?.1)
    }

    fn lift(&self, field: &mut Field, cell: Cell) -> Checked<(), Violation> {
        let (piece, pieces) = (self.liftable(field, cell, PieceFilter::Any)?, &mut field.pieces);
        let victims = self.rules.targets(pieces, cell, piece);
        if victims.is_empty() {
            return Err(Violation::NoVictim(cell).into());
        }
        let gain: i64 =
            victims.iter().filter_map(|at| Some(self.value(*at, pieces.lift(*at)?))).sum();
        field.score[piece.colour().index()] += gain - self.value(cell, piece);
        pieces.lift(cell);
        pieces.counter.count_move();
        Ok(())
    }

    fn pass(&self, field: &mut Field) -> Checked<(), Violation> {
        if !self.may_lift(field) {
            let why = "this turn is already complete";
            return Err(Illegal::worded(Refusal::illegal(rule::TOO_MANY_MOVES, why)));
        }
        if let Some(cell) =
            self.attackers(&field.pieces).next().filter(|_| field.turns_left.is_none())
        {
            return Err(Violation::Pass(cell).into());
        }
        field.passing = true;
        field.turns_left.get_or_insert(2);
        Ok(())
    }

    fn check_army(&self, pieces: &State) -> Result<(), Refusal> {
        let due = self.rules.board.cells().count() / (2 * self.army.len());
        let cased = |colour: Colour| self.army.iter().map(move |letter| colour.cased(*letter));
        for letter in Colour::BOTH.into_iter().flat_map(cased) {
            let letters = self.rules.pieces(pieces).map(|(_, piece)| self.rules.army.letter(piece));
            let count = letters.filter(|other| *other == letter).count();
            if count != due {
                return Err(Refusal::bad_setup(format!(
                    "the FEN tag must have {due} of `{letter}`, but has {count}"
                )));
            }
        }
        if pieces.mover != Colour::White {
            return Err(Refusal::bad_setup("the FEN tag gives Black the move, but White starts"));
        }
        Ok(())
    }
}

impl Rules for Trojan {
    const NAME: &'static str = "trojan";
    type Options = Options;
    type State = Field;
    /// The cell of a lifted piece, or none for a pass.
    type Move = Option<Cell>;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.forbid_chicken()?;
        let rules = Chess::of_pieces(settings, &options.army, options.pieces)
            .map_err(|error| error.or("options.army"))?;
        let army: Vec<char> = rules.army.letters().collect();
        if army.is_empty() || !rules.board.cells().count().is_multiple_of(2 * army.len()) {
            let why = "the board's cells cannot be shared equally among the pieces of both armies";
            return Err(RuleFileError::new("board", why).or("options.army").or("options.pieces"));
        }
        Ok(Self { rules, army })
    }

    fn notations(&self) -> Notations<Self> {
        &[&Lifts]
    }

    fn start(&self, record: &Record) -> Result<Field, Refusal> {
        let fen = record.tags.get("FEN");
        let pieces = self.rules.start(fen)?;
        fen.map_or(Ok(()), |_| self.check_army(&pieces))?;
        Ok(Field { pieces, score: [0; 2], passing: false, turns_left: None })
    }

    fn board(&self, _field: &Field) -> Arc<Board> {
        Arc::clone(&self.rules.board)
    }

    fn seat(&self, field: &Field) -> Seat {
        field.pieces.counter.seat()
    }

    fn sides(&self, field: &Field) -> [Option<&'static str>; 2] {
        field.pieces.sides()
    }

    fn legal_moves(&self, field: &Field) -> Vec<Option<Cell>> {
        let lifts = self.attackers(&field.pieces).filter(|_| self.may_lift(field)).map(Some);
        lifts.chain(self.pass(&mut field.clone()).is_ok().then_some(None)).collect()
    }

    fn apply(&self, field: &mut Field, lift: &Option<Cell>) -> Checked<(), Violation> {
        match lift {
            Some(cell) => self.lift(field, *cell),
            None => self.pass(field),
        }
    }

    fn explain(&self, Field { pieces, .. }: &Field, violation: Violation) -> Refusal {
        let (rules, mover) = (&self.rules, pieces.mover);
        let piece = |cell| rules.describe(pieces, cell);
        match violation {
            Violation::AfterPass => Refusal::illegal(rule::TOO_MANY_MOVES, "a pass ends the turn"),
            Violation::NoPiece(pattern) => rules.why_no_piece(pieces, &pattern),
            Violation::NoVictim(cell) => {
                let why = format!("{} attacks no enemy piece, so it cannot be lifted", piece(cell));
                rules.refuse(rule::NO_VICTIM, why, &[cell])
            }
            Violation::Pass(cell) => {
                let why = format!("{mover} may not pass: {} attacks a piece", piece(cell));
                rules.refuse(rule::PASS, why, &[cell])
            }
        }
    }

    fn move_of(&self, _: &Field, action: &Action) -> Checked<Option<Cell>, Violation> {
        match action.kind {
            ActionKind::Remove => self.rules.board.given(&action.at).map(Some),
            ActionKind::Pass => Ok(None),
            kind => Err(Illegal::WrongAction(kind)),
        }
    }

    fn action_of(&self, Field { pieces, .. }: &Field, lift: &Option<Cell>, _: &Field) -> Action {
        let Some((cell, piece)) = lift.and_then(|cell| Some((cell, pieces.at(cell)?))) else {
            return Action::of(ActionKind::Pass);
        };
        Action {
            at: Some(self.rules.board.name(cell)),
            piece: Some(self.rules.army.letter(piece).to_string()),
            captures: self.rules.names(&self.rules.targets(pieces, cell, piece)),
            ..Action::of(ActionKind::Remove)
        }
    }

    fn finish(&self, field: &mut Field) -> Checked<(), Violation> {
        if !field.passing {
            self.rules.order.check_complete(field.pieces.counter, "lift", true)?;
        }
        field.passing = false;
        field.turns_left = field.turns_left.map(|turns| turns.saturating_sub(1));
        field.pieces.counter.next_turn();
        self.rules.hand_over(&mut field.pieces);
        Ok(())
    }

    fn how_ended(&self, field: &Field, result: &str) -> String {
        format!("{result} at {} to {}, with no turn left", field.score[0], field.score[1])
    }

    fn outcome(&self, field: &Field) -> Option<Outcome> {
        let winner = match field.score[0].cmp(&field.score[1]) {
            std::cmp::Ordering::Greater => Winner::First,
            std::cmp::Ordering::Less => Winner::Second,
            std::cmp::Ordering::Equal => Winner::Draw,
        };
        Self::is_done(field).then(|| Outcome::by_rule(winner))
    }

    fn position(&self, field: &Field) -> Position {
        Position { score: Some(field.score), ..self.rules.position(&field.pieces) }
    }

    fn fen(&self, field: &Field) -> Option<String> {
        Some(self.rules.fen(&field.pieces))
    }

    fn check_score(&self, field: &Field, written: [i64; 2]) -> Option<Diagnostic> {
        let ([white, black], [a, b]) = (field.score, written);
        (written != field.score).then(|| {
            Diagnostic::new(rule::SCORE, format!("the score is {white} to {black}, not {a} to {b}"))
        })
    }
}

impl Diagrams for Trojan {
    fn letter(&self, glyph: char, _record: &Record) -> Glyph {
        notation::letter_of(&self.rules, glyph)
    }
}

/// A piece and its cell: `Nd4`.
#[derive(Clone)]
struct Lifts;

impl Notation<Trojan> for Lifts {
    type Written<'a> = Option<MovePattern>;

    fn conventions(&self, _: &Trojan) -> Conventions {
        Conventions::new("lifts", "a piece and its cell, like `Nd4`, or `pass`")
    }

    fn parse(&self, game: &Trojan, word: &str) -> Option<Option<MovePattern>> {
        let is_lift =
            |mv: &MovePattern| matches!(mv.filter, PieceFilter::Letter(_)) && mv.from.is_anywhere();
        let lift = notation::plain_move(&game.rules, word).filter(is_lift);
        lift.map(Some).or(notation::is_pass(word).then_some(None))
    }

    fn resolve(&self, search: &mut Search<Trojan>, lift: &Option<MovePattern>) -> Played<Trojan> {
        let game = search.rules;
        search.play(|field| {
            let Some(MovePattern { filter, to, .. }) = *lift else { return Ok(None) };
            let cell = game.rules.cell_at(to).ok_or_else(|| Illegal::NoCell(to.text().into()))?;
            game.liftable(field, cell, filter).map(|_| Some(cell))
        })
    }

    fn play_turn(&self, search: &mut Search<Trojan>, text: &str) -> Played<Trojan> {
        search.play_words(self, text, notation::words(text, 0))?;
        search.finish()
    }

    fn write(
        &self,
        Trojan { rules, .. }: &Trojan,
        before: &Field,
        lift: &Option<Cell>,
        _: &Field,
    ) -> String {
        match lift.and_then(|cell| Some((cell, before.pieces.at(cell)?))) {
            Some((cell, piece)) => {
                format!("{}{}", rules.army.of(piece).letter, rules.board.name(cell))
            }
            None => "pass".to_owned(),
        }
    }

    fn join(&self, _: &Trojan, words: Vec<String>, _: &Field) -> String {
        words.join(",")
    }

    fn split_turns(&self, game: &Trojan, sheet: &Sheet, record: &mut Record) {
        notation::split_turns(notation::San, &game.rules, sheet, record);
    }

    fn lay_out(&self, game: &Trojan, record: &Record) -> Layout {
        notation::lay_out(&game.rules, record)
    }
}
