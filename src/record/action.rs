//! The one vocabulary in which every game's turns are stated.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

worded! {
    /// What an action does. Later releases may add kinds.
    #[derive(Default)]
    ActionKind {
        /// A piece goes `from` one cell `to` another.
        Move = "move",
        /// A new piece is put `at` a cell.
        Drop = "drop",
        /// The piece `at` a cell is lifted off.
        Remove = "remove",
        /// The pieces on two `cells` change places.
        Swap = "swap",
        /// A wall is built on `edges`.
        Wall = "wall",
        /// `edges` become holes.
        Blast = "blast",
        /// The player takes a `side`.
        Declare = "declare",
        /// An `event` of chance comes out with `values`.
        Chance = "chance",
        /// The stone `at` a cell is turned into another `piece`.
        Flip = "flip",
        /// The stones on two `cells` are joined.
        Link = "link",
        /// An editor puts a `piece` `at` a cell, or clears the cell if there is no `piece`. It is
        /// no move, and either colour may follow.
        Setup = "setup",
        /// Nothing is played.
        #[default]
        Pass = "pass",
    }
}

/// One part of a chance event's outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum ChanceValue {
    /// The face of a die, or a depth.
    Number(i64),
    /// A cell or a direction.
    Word(String),
}

/// One step of a turn. What the rules can derive may be left out, and must be true if given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("allOf" = needs_by_kind()))]
#[non_exhaustive]
pub struct Action {
    /// What is done.
    pub kind: ActionKind,
    /// The cell that a move leaves; in castling, the king's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The cell that a move reaches; in castling, the king's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The cell of a drop or removal; on a move, where a promoted piece is put.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// The letter of the piece, as in a position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
    /// The cells of a swap, a link or a phalanx; on a drop, the others that it fills.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<String>>,
    /// The cells whose pieces are taken, sorted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub captures: Option<Vec<String>>,
    /// The cells whose stones change colour, sorted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flips: Option<Vec<String>>,
    /// The units of a wall or blast, sorted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<String>>,
    /// The capital letter of the piece that a pawn becomes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promotion: Option<String>,
    /// `short` or `long`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub castle: Option<String>,
    /// `grenade`, `machine-gun` or `archway`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon: Option<String>,
    /// Where a drop pushes the ball, or the way a piece faces after its move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<String>,
    /// The side that a player declares for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// The name of a chance event, such as `roll`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// How the event came out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<ChanceValue>>,
}

const NEEDS: [(ActionKind, &[&str]); 10] = [
    (ActionKind::Flip, &["at"]),
    (ActionKind::Link, &["cells"]),
    (ActionKind::Move, &["from", "to"]),
    (ActionKind::Drop, &["at"]),
    (ActionKind::Remove, &["at"]),
    (ActionKind::Swap, &["cells"]),
    (ActionKind::Wall, &["edges"]),
    (ActionKind::Blast, &["edges"]),
    (ActionKind::Declare, &["side"]),
    (ActionKind::Chance, &["event", "values"]),
];

fn needs_by_kind() -> Vec<serde_json::Value> {
    let rule = |(kind, needs): &(ActionKind, &[&str])| {
        serde_json::json!({
            "if": {"properties": {"kind": {"const": kind.name()}}},
            "then": {"required": needs},
        })
    };
    NEEDS.iter().map(rule).collect()
}

impl Action {
    pub(crate) fn of(kind: ActionKind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub(crate) fn moving(from: String, to: String) -> Self {
        Self { from: Some(from), to: Some(to), ..Self::of(ActionKind::Move) }
    }

    pub(crate) fn dropping(at: String) -> Self {
        Self { at: Some(at), ..Self::of(ActionKind::Drop) }
    }

    pub(crate) fn declaring(side: &str) -> Self {
        Self { side: Some(side.to_owned()), ..Self::of(ActionKind::Declare) }
    }

    /// A list as actions hold it: sorted, and left out when empty.
    pub(crate) fn list(names: impl IntoIterator<Item = String>) -> Option<Vec<String>> {
        let mut names: Vec<String> = names.into_iter().collect();
        names.sort();
        (!names.is_empty()).then_some(names)
    }

    /// Each field by name, as sorted words, where it is given.
    fn fields(&self) -> [(&'static str, Option<Vec<&str>>); 13] {
        fn one(value: &Option<String>) -> Option<Vec<&str>> {
            value.as_deref().map(|value| vec![value])
        }
        fn many(values: &Option<Vec<String>>) -> Option<Vec<&str>> {
            let mut values: Vec<&str> = values.as_ref()?.iter().map(String::as_str).collect();
            values.sort_unstable();
            Some(values)
        }
        [
            ("from", one(&self.from)),
            ("to", one(&self.to)),
            ("at", one(&self.at)),
            ("piece", one(&self.piece)),
            ("cells", many(&self.cells)),
            ("captures", many(&self.captures)),
            ("flips", many(&self.flips)),
            ("edges", many(&self.edges)),
            ("castle", one(&self.castle)),
            ("weapon", one(&self.weapon)),
            ("direction", one(&self.direction)),
            ("side", one(&self.side)),
            ("event", one(&self.event)),
        ]
    }

    /// The first field that this kind of action needs and does not have.
    pub(crate) fn missing_field(&self) -> Option<&'static str> {
        let (_, needs) = NEEDS.iter().find(|(kind, _)| *kind == self.kind)?;
        let has = |name: &str| match name {
            "from" => self.from.is_some(),
            "to" => self.to.is_some(),
            "at" => self.at.is_some(),
            "values" => self.values.is_some(),
            _ => self.fields().iter().any(|(field, value)| *field == name && value.is_some()),
        };
        needs.iter().copied().find(|name| !has(name))
    }

    /// In words, the first thing given here that is not so in the action as played.
    pub(crate) fn untrue_of(&self, played: &Self) -> Option<String> {
        if self == played {
            return None;
        }
        let shown = |words: &[&str]| match words {
            [] => "nothing".to_owned(),
            _ => words.join(", "),
        };
        let promotion = |action: &Self| action.promotion.as_ref().map(|p| p.to_uppercase());
        if promotion(self).is_some() && promotion(self) != promotion(played) {
            return Some("`promotion` is given, but the move is no such promotion".to_owned());
        }
        let mut pairs = self.fields().into_iter().zip(played.fields());
        pairs.find_map(|((name, given), (_, real))| {
            // Not compared: `event`, which may be in any case, and an `at` that only repeats the
            // cell of a promotion.
            let is_idle = name == "event"
                || name == "at" && played.promotion.is_some() && self.at == played.to;
            let (given, real) = (given.filter(|_| !is_idle)?, real.unwrap_or_default());
            (given != real).then(|| {
                let (given, real) = (shown(&given), shown(&real));
                format!("`{name}` says {given}, but the play gives {real}")
            })
        })
    }
}

impl ChanceValue {
    pub(crate) fn spelled(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word.clone(),
        }
    }
}
