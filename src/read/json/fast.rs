//! The fast path for JSON: plays a record of chess from the usual start on bitboards, and keeps
//! nothing. It passes one only if the general reader and referee would find it legal and have no
//! warning, so any key that is not named here leaves the record to them.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::games::chess::fast::{Bitboards, Move, QuietRun, Special};
use crate::read::pgn::CHESS;
use crate::read::pgn::fast::decodes_to_itself;
use crate::record::{ActionKind, Claim, FORMAT, GameSource, Seat, Source, Tags};

/// A longer record is left to the general reader, which knows the limits.
const MOST_BYTES: usize = 1 << 20;
/// Beside `Result`, the tags that the referee reads.
const TELLING_TAGS: [&str; 3] = ["FEN", "SetUp", "RE"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record<'a> {
    format: &'a str,
    game: &'a str,
    #[serde(rename = "game_source")]
    _game_source: Option<GameSource>,
    #[serde(rename = "source", default)]
    _source: Source,
    #[serde(default)]
    tags: Tags,
    #[serde(rename = "comments", default)]
    _comments: Vec<String>,
    turns: Vec<Object<Turn<'a>>>,
    #[serde(default)]
    claims: Vec<Claim>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turn<'a> {
    seat: Option<Seat>,
    text: Option<&'a str>,
    #[serde(rename = "line")]
    _line: Option<usize>,
    #[serde(rename = "column")]
    _column: Option<usize>,
    actions: Option<[Object<Action<'a>>; 1]>,
    #[serde(rename = "marks", default)]
    _marks: Vec<&'a str>,
    #[serde(rename = "comments", default)]
    _comments: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Action<'a> {
    kind: ActionKind,
    from: &'a str,
    to: &'a str,
    piece: Option<&'a str>,
    captures: Option<[&'a str; 1]>,
    promotion: Option<&'a str>,
    castle: Option<&'a str>,
}

/// A struct that must be written as an object. Serde would take an array of its fields too.
struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(PhantomData)).map(Object)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<PhantomData<T>> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

/// Whether the bytes are a legal record of chess that earns no warning.
pub(crate) fn is_clean(bytes: &[u8]) -> bool {
    let may_be_chess =
        bytes.len() <= MOST_BYTES && memchr::memmem::find(bytes, b"\"chess\"").is_some();
    let text = may_be_chess.then(|| decodes_to_itself(bytes)).flatten();
    text.and_then(|text| serde_json::from_str::<Record>(text).ok()?.play()).is_some()
}

impl Record<'_> {
    fn play(&self) -> Option<()> {
        let is_plain = (self.format, self.game) == (FORMAT, CHESS)
            && TELLING_TAGS.iter().all(|name| self.tags.get(name).is_none())
            && self.turns.len() <= crate::record::MAX_TURNS;
        let (mut board, mut before, mut run) =
            is_plain.then(|| (Bitboards::START, Bitboards::START, QuietRun::default()))?;
        run.begin(&board, 0);
        for Object(turn) in &self.turns {
            before.clone_from(&board);
            let step = turn.play(&mut board)?;
            run.add(step, &board).then_some(())?;
        }
        let claimed = self.claims.iter().map(|claim| &*claim.text);
        let mut results = self.tags.get("Result").into_iter().chain(claimed);
        let (result, is_over) = (results.next().unwrap_or("*"), !board.has_move());
        let is_true = results.all(|other| other == result)
            && matches!(result, "1-0" | "0-1" | "1/2-1/2" | "*")
            && board.allows_result(result.as_bytes(), is_over);
        (is_true && !before.lacks_material() && !board.may_be_walled()).then_some(())
    }
}

impl Turn<'_> {
    fn play(&self, board: &mut Bitboards) -> Option<Move> {
        let is_black = board.black_to_move();
        self.seat.is_none_or(|seat| (seat == Seat::Second) == is_black).then_some(())?;
        let Some([Object(action)]) = &self.actions else { return board.play_marked(self.text?) };
        let step = board.play_between(action.from, action.to, action.promotion)?;
        let castle = match step.special {
            Special::Castling { long } => Some(if long { "long" } else { "short" }),
            _ => None,
        };
        let is_true = action.kind == ActionKind::Move
            && action.piece.is_none_or(|piece| piece.as_bytes() == [step.role.letter(is_black)])
            && action
                .captures
                .is_none_or(|[at]| step.captures && at.as_bytes() == step.victim().name())
            && action.castle.is_none_or(|_| action.castle == castle);
        is_true.then_some(step)
    }
}
