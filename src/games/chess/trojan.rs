//! Trojan Chess: nothing moves; a turn lifts a piece off a full board with all that it attacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::notation;
use super::options::PieceSpec;
use super::rule_ids as rule;
use super::rules::{Colour, MovePattern, Piece, PieceFilter, Rules, State};
use crate::board::{Board, Cell};
use crate::games::core::{
    Diagnostic, Family, Glyph, Layout, Outcome, Reading, Refusal, RuleFileError, SearchBudget,
    Settings, Sheet, play_words,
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
    rules: Rules,
    army: Vec<char>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Field {
    pieces: State,
    score: [i64; 2],
    /// Whether this turn has had a pass.
    passing: bool,
    /// How many turns are left once someone has passed, this one among them.
    turns_left: Option<u8>,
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

    fn lift(&self, field: &mut Field, cell: Cell, filter: PieceFilter) -> Result<Action, Refusal> {
        let (rules, pieces) = (&self.rules, &mut field.pieces);
        if field.passing {
            return Err(Refusal::illegal(rule::TOO_MANY_MOVES, "a pass ends the turn"));
        }
        rules.order.count_move(&mut pieces.counter, "lift")?;
        let pattern = MovePattern { filter, from: rules.place(cell), ..MovePattern::default() };
        let (_, piece) = rules
            .pieces_matching(pieces, &pattern)
            .next()
            .ok_or_else(|| rules.why_no_piece(pieces, &pattern))?;
        let victims = rules.targets(pieces, cell, piece);
        if victims.is_empty() {
            let why = format!(
                "{} attacks no enemy piece, so it cannot be lifted",
                rules.describe(pieces, cell)
            );
            return Err(rules.refuse(rule::NO_VICTIM, why, &[cell]));
        }
        let gain: i64 =
            victims.iter().filter_map(|at| Some(self.value(*at, pieces.lift(*at)?))).sum();
        field.score[piece.colour().index()] += gain - self.value(cell, piece);
        pieces.lift(cell);
        Ok(Action {
            at: Some(rules.board.name(cell)),
            piece: Some(rules.army.letter(piece).to_string()),
            captures: rules.names(&victims),
            ..Action::of(ActionKind::Remove)
        })
    }

    fn pass(&self, field: &mut Field) -> Result<Action, Refusal> {
        if !self.may_lift(field) {
            return Err(Refusal::illegal(rule::TOO_MANY_MOVES, "this turn is already complete"));
        }
        if let Some(cell) =
            self.attackers(&field.pieces).next().filter(|_| field.turns_left.is_none())
        {
            let (mover, attacker) = (field.pieces.mover, self.rules.describe(&field.pieces, cell));
            return Err(self.rules.refuse(
                rule::PASS,
                format!("{mover} may not pass: {attacker} attacks a piece"),
                &[cell],
            ));
        }
        field.passing = true;
        field.turns_left.get_or_insert(2);
        Ok(Action::of(ActionKind::Pass))
    }

    fn play_word(&self, field: &mut Field, word: &str, explain: bool) -> Result<Action, Refusal> {
        if notation::is_pass(word) {
            return self.pass(field);
        }
        match notation::plain_move(&self.rules, word) {
            Some(MovePattern { filter: filter @ PieceFilter::Letter(_), from, to, .. })
                if from.is_anywhere() =>
            {
                self.lift(field, self.rules.cell_named(Some(&to.text()))?, filter)
            }
            _ => Err(Refusal::not_a_move(
                word,
                "a piece and its cell, like `Nd4`, or `pass`",
                explain,
            )),
        }
    }

    fn check_army(&self, pieces: &State) -> Result<(), Refusal> {
        let due = self.rules.board.cells().count() / (2 * self.army.len());
        for letter in Colour::BOTH
            .iter()
            .flat_map(|colour| self.army.iter().map(|letter| colour.cased(*letter)))
        {
            let count = self
                .rules
                .pieces(pieces)
                .filter(|(_, piece)| self.rules.army.letter(*piece) == letter)
                .count();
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

impl Family for Trojan {
    const NAME: &'static str = "trojan";
    type Options = Options;
    type State = Field;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.forbid_chicken()?;
        let rules = Rules::of_pieces(settings, &options.army, options.pieces)
            .map_err(|error| error.or("options.army"))?;
        let army: Vec<char> = rules.army.letters().collect();
        if army.is_empty() || !rules.board.cells().count().is_multiple_of(2 * army.len()) {
            let why = "the board's cells cannot be shared equally among the pieces of both armies";
            return Err(RuleFileError::new("board", why).or("options.army").or("options.pieces"));
        }
        Ok(Self { rules, army })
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

    fn actions(&self, field: &Field) -> Vec<Action> {
        let lifts = self.attackers(&field.pieces).filter(|_| self.may_lift(field));
        let lifts =
            lifts.filter_map(|cell| self.lift(&mut field.clone(), cell, PieceFilter::Any).ok());
        lifts.chain(self.pass(&mut field.clone())).collect()
    }

    fn apply(&self, field: &mut Field, action: &Action) -> Result<Action, Refusal> {
        match action.kind {
            ActionKind::Remove => {
                self.lift(field, self.rules.cell_named(action.at.as_deref())?, PieceFilter::Any)
            }
            ActionKind::Pass => self.pass(field),
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    fn finish(&self, field: &mut Field) -> Result<(), Refusal> {
        if let Some(why) =
            self.rules.order.shortfall(field.pieces.counter, "lift").filter(|_| !field.passing)
        {
            return Err(Refusal::short(why));
        }
        field.passing = false;
        field.turns_left = field.turns_left.map(|turns| turns.saturating_sub(1));
        field.pieces.counter.next_turn();
        self.rules.hand_over(&mut field.pieces);
        Ok(())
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

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        notation::cut(&self.rules, sheet, record);
    }

    fn play(
        &self,
        field: &Field,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<Field>>, Refusal> {
        let play_word =
            |field: &mut Field, word: &str, explain| self.play_word(field, word, explain).map(Some);
        play_words(self, field, &text.replace(',', " "), budget, play_word)
    }

    fn write(&self, _field: &Field, actions: &[Action]) -> String {
        let word = |action: &Action| match (&action.piece, &action.at) {
            (Some(piece), Some(at)) => format!("{}{at}", piece.to_uppercase()),
            _ => "pass".to_owned(),
        };
        actions.iter().map(word).collect::<Vec<_>>().join(",")
    }

    fn lay_out(&self, record: &Record) -> Layout {
        notation::lay_out(&self.rules, record)
    }

    fn letter(&self, glyph: char, _record: &Record) -> Glyph {
        notation::letter_of(&self.rules, glyph)
    }
}
