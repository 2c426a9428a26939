//! The keys of a rule file, and how they are inherited.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{RulesError, families};
use crate::board::{BoardSpec, Names};
use crate::games::chess::NotationOptions;
use crate::games::core::{Engine, FamilyEntry, RuleFileError, Sequence, Settings, TurnOrder};
use crate::record::{FORMAT, check_format};

/// A game: a family, or another game with only the differences set.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = [{"required": ["extends"]}, {"required": ["family"]}]))]
pub(super) struct RuleFile {
    /// The version of this format, `scoresheet/1` if left out.
    #[serde(rename = "format")]
    #[schemars(extend("enum" = [FORMAT, 1]))]
    _format: Option<Format>,
    /// The name by which records and flags refer to the game.
    #[schemars(pattern(r"^([-_.0-9A-Za-z]|[^\x00-\x7f])+$"), extend("not" = {"pattern": "^[-_.]*$"}))]
    pub id: String,
    /// The titles under which it is published, the usual one first.
    #[serde(default)]
    pub titles: Vec<String>,
    /// The game whose keys this one inherits.
    pub extends: Option<String>,
    /// The game that this one's titles mean when turn 1 is illegal here, as Reversi means Othello.
    pub otherwise: Option<String>,
    /// Whether only its title, a tag or a flag chooses the game, and play alone never does.
    #[serde(default, rename = "named-only")]
    named_only: bool,
    /// The mechanism, for a game that extends none.
    pub family: Option<String>,
    /// The moves in each turn: `1 2*`, `(1 2 1)*`, `1 2 3 ...` or `(1 2 2)+2`.
    sequence: Option<String>,
    /// Whether both players move for one side until one of them declares for it.
    #[serde(default)]
    chicken: bool,
    #[serde(default)]
    board: BoardSpec,
    /// The cells, or blocks of cells such as `a1-h2`, on which each piece letter starts.
    setup: Option<BTreeMap<String, Vec<String>>>,
    /// How the board and pieces are drawn in pictures.
    #[serde(rename = "look")]
    _look: Option<Look>,
    /// The family's own options.
    #[serde(default)]
    options: Map<String, Value>,
    /// How the records of a chess game are written.
    #[serde(default)]
    #[schemars(with = "NotationOptions")]
    notation: Map<String, Value>,
    #[serde(default)]
    pub about: About,
}

/// The keys by which the catalogue finds a game.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Head {
    pub id: String,
    #[serde(default)]
    pub titles: Vec<String>,
    pub extends: Option<String>,
    pub otherwise: Option<String>,
    pub family: Option<String>,
    #[serde(default)]
    pub named_only: bool,
}

impl Head {
    /// Every run reads this of every built-in game, so it stops at the file's first blank line.
    pub fn of_built_in(text: &str) -> Self {
        let length = text.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
        let head = &text[..length.map(str::len).sum()];
        toml::from_str(head).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl RuleFile {
    pub fn head(self) -> Head {
        let Self { id, titles, extends, otherwise, family, named_only, .. } = self;
        Head { id, titles, extends, otherwise, family, named_only }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "checked before the file is typed; here for the schema")]
enum Format {
    Name(String),
    Version(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Look {
    /// Chessmen on a chequered board.
    Chess,
    /// Lettered blocks between solid walls.
    Blocks,
    /// Stones, and a ball that they push.
    Ball,
    /// Discs on green cloth.
    Felt,
    /// Black and white stones on wood. A capital is a king.
    Stones,
    /// Stones on the crossings of lines, with star points.
    Go,
}

/// What `games ID` prints.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct About {
    /// One line for the catalogue.
    pub summary: String,
    /// The rules, or how they differ from those of the game extended.
    pub rules: String,
    /// How turns are written, if not as in the game extended.
    pub notation: String,
    /// A short legal record, with its title or tags.
    pub example: String,
    /// What was decided where the source is silent.
    pub rulings: Vec<String>,
    /// Who made the game, and where it was published.
    pub credit: String,
}

/// Keys that belong to one file and are never inherited.
const OWN_KEYS: [&str; 7] =
    ["format", "id", "titles", "extends", "otherwise", "named-only", "about"];

/// The keys of a rule file, untyped, so that they can be laid over a parent's.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Keys(Value);

impl Keys {
    pub fn parse(name: &str, text: &str) -> Result<Self, RulesError> {
        let value = toml::from_str(text).map_err(|error| RulesError::syntax(name, text, &error))?;
        Self::from_value(value).map_err(|error| RulesError::of(name, text, &error))
    }

    pub fn from_value(value: Value) -> Result<Self, RuleFileError> {
        check_stated_format(&value).map(|()| Self(value))
    }

    pub fn to_value(&self) -> Value {
        self.0.clone()
    }

    pub fn settings(&self) -> Value {
        let mut settings = self.0.as_object().cloned().unwrap_or_default();
        settings.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
        Value::Object(settings)
    }

    pub fn sequence(&self) -> Option<Sequence> {
        self.0.get("sequence")?.as_str()?.parse().ok()
    }

    pub fn look(&self) -> Option<Look> {
        Look::deserialize(self.0.get("look")?).ok()
    }

    pub fn read(&self) -> Result<RuleFile, RuleFileError> {
        let file: RuleFile = RuleFileError::deserialize(&self.0, "").map_err(or_misplaced)?;
        let fit = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
        if !file.id.contains(char::is_alphanumeric) || !file.id.chars().all(fit) {
            let why = "an id is letters, digits and hyphens, such as `double-move-othello`";
            return Err(RuleFileError::new("id", why));
        }
        Ok(file)
    }

    /// These keys, and the parent's where they are silent. Tables merge key by key, but a `setup`
    /// replaces the parent's, and so does a board's new shape or size with what hung on the old.
    pub fn over(&self, parent: &Self) -> Self {
        let mut merged = parent.settings();
        let sets = |key: &str| self.0["board"].get(key).is_some();
        if let Some(board) = merged.get_mut("board").and_then(Value::as_object_mut) {
            let old_shape = board.get("shape").cloned().unwrap_or(json!("square"));
            if sets("shape") && self.0["board"]["shape"] != old_shape {
                board.clear();
            } else if sets("size") {
                board.retain(|key, _| {
                    !matches!(key.as_str(), "columns" | "rows" | "holes" | "row-order")
                });
            }
        }
        if let Some(setup) = self.0.get("setup") {
            merged["setup"] = setup.clone();
        }
        // Some keys of `[notation]` may also stand in `[options]`, and either replaces the other.
        for (own, other) in [("notation", "options"), ("options", "notation")] {
            if let Some(table) = merged.get_mut(other).and_then(Value::as_object_mut) {
                table.retain(|key, _| self.0[own].get(key).is_none());
            }
        }
        merge(&mut merged, &self.0);
        Self(merged)
    }

    /// The same keys, extending what `other` extends.
    pub fn extending(mut self, other: &Self) -> Self {
        if let Some(keys) = self.0.as_object_mut() {
            match other.0.get("extends") {
                Some(parent) => keys.insert("extends".to_owned(), parent.clone()),
                None => keys.remove("extends"),
            };
        }
        self
    }

    pub fn build(&self, family: &FamilyEntry) -> Result<Arc<dyn Engine>, RuleFileError> {
        let file = self.read()?;
        let sequence = match &file.sequence {
            Some(text) => text.parse().map_err(|why| RuleFileError::new("sequence", why))?,
            None => Sequence::default(),
        };
        let board = file
            .board
            .build()
            .map_err(|(key, why)| RuleFileError::new(format!("board.{key}"), why).or("board"))?;
        if file.board.names != Names::Plain && !family.has_any_names {
            let why = format!("the family `{}` has only `plain` names", family.name);
            return Err(RuleFileError::new("board.names", why));
        }
        let settings = Settings {
            board: Arc::new(board),
            spec: file.board,
            order: TurnOrder { sequence, chicken: file.chicken },
            setup: file.setup,
        };
        // A family reads `[notation]` as one of its options, if it has any use for it.
        let mut options = file.options;
        if !file.notation.is_empty() {
            options.insert("notation".to_owned(), file.notation.into());
        }
        (family.build)(&settings, &Value::Object(options)).map_err(|mut error| {
            let moved = error.keys.iter().filter(|key| key.starts_with("options.notation"));
            let moved: Vec<String> = moved.map(|key| key.replacen("options.", "", 1)).collect();
            error.keys.splice(..0, moved);
            error.message = error.message.replace("`options.notation", "`notation");
            or_misplaced(error)
        })
    }
}

/// The error, or where its key belongs if that is in another table.
fn or_misplaced(error: RuleFileError) -> RuleFileError {
    let path = error.keys.first().map_or("", String::as_str);
    let (table, key) = path.rsplit_once('.').unwrap_or(("", path));
    // Any key may stand in `[setup]`, and a family that has no use for `[notation]` refuses it.
    if !error.message.starts_with("unknown key") && table != "setup" || key == "notation" {
        return error;
    }
    let alone = json!({key: null});
    let is_known = |read: Option<serde_json::Error>| {
        read.is_none_or(|error| !error.to_string().starts_with("unknown field"))
    };
    let is_option = |family: &FamilyEntry| {
        let mut generator = SchemaGenerator::default();
        let schema = (family.options_schema)(&mut generator);
        let name = schema.get("$ref").and_then(|path| path.as_str()?.rsplit('/').next());
        let options = name.and_then(|name| generator.definitions().get(name));
        options.is_some_and(|options| options["properties"].get(key).is_some())
    };
    let home = if is_known(RuleFile::deserialize(&alone).err()) {
        "at the top, above the first `[table]`"
    } else if is_known(BoardSpec::deserialize(&alone).err()) {
        "in `[board]`"
    } else if !table.starts_with("options") && families().any(is_option) {
        "in `[options]`"
    } else {
        return error;
    };
    RuleFileError::new(path, format!("the key `{key}` belongs {home}"))
}

/// Refuses the keys of a TOML file whose `format` this release cannot read.
pub(crate) fn check_stated_format(keys: &Value) -> Result<(), RuleFileError> {
    match keys.get("format") {
        None if keys.is_object() => Ok(()),
        None => Err("expected a table of keys".to_owned()),
        Some(Value::String(format)) => check_format(format),
        Some(version) => check_format(&format!("scoresheet/{version}")),
    }
    .map_err(|why| RuleFileError::new("format", why))
}

fn merge(base: &mut Value, over: &Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            for (key, value) in over {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, over) => *base = over.clone(),
    }
}

/// The JSON Schema of a rule file. Its `options` are those of the family named or inherited.
pub(crate) fn rules_schema() -> Schema {
    let mut generator = SchemaGenerator::default();
    let options_by_family: Vec<Value> = families()
        .map(|family| {
            let ids: Vec<&str> = family.games.iter().map(|(id, _)| *id).collect();
            json!({
                "if": {"anyOf": [
                    {"properties": {"family": {"const": family.name}}, "required": ["family"]},
                    {"properties": {"extends": {"enum": ids}}, "required": ["extends"]},
                ]},
                "then": {"properties": {"options": (family.options_schema)(&mut generator)}},
            })
        })
        .collect();
    let mut schema = generator.into_root_schema_for::<RuleFile>();
    if let Some(family) = schema.pointer_mut("/properties/family") {
        family["enum"] = families().map(|family| family.name).collect();
    }
    schema.insert("allOf".to_owned(), options_by_family.into());
    schema
}
