//! The games that SGF has numbers for, and which of them a tree holds.

use super::Tree;
use crate::games::Game;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Go,
    Othello,
    Gomoku,
    Hex,
    Connect6,
}

/// Each with its game's id and its `GM`.
const KINDS: [(Kind, &str, u32); 5] = [
    (Kind::Go, "go", 1),
    (Kind::Othello, "othello", 2),
    (Kind::Gomoku, "gomoku", 4),
    (Kind::Hex, "hex", 11),
    (Kind::Connect6, "connect6", 511),
];

impl Kind {
    pub fn with_id(id: &str) -> Option<Self> {
        KINDS.iter().find(|(_, known, _)| *known == id).map(|(kind, ..)| *kind)
    }

    /// That of a game, or of the game that it extends.
    pub fn of(game: &Game) -> Option<Self> {
        // A rule file may have given the id to quite another game.
        let own = Self::with_id(game.id()).filter(|_| game.carried_rules().is_none());
        own.or_else(|| Self::with_id(game.extends()?))
    }

    pub fn id(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub fn number(self) -> u32 {
        KINDS[self as usize].2
    }

    /// Whether `SZ` may have this value.
    pub(super) fn has_size(self, size: &str) -> bool {
        size.splitn(2, ':')
            .all(|side| side.parse().is_ok_and(|side| (1..=self.longest_side()).contains(&side)))
    }

    /// The most lines that two letters can name.
    pub(super) fn longest_side(self) -> usize {
        if self == Self::Go { 52 } else { 26 }
    }
}

pub(super) fn names_little_golem(source: &str) -> bool {
    source.to_lowercase().contains("littlegolem")
}

impl Tree<'_> {
    /// Whether it comes from Little Golem, which writes no `GM` and has White begin at Hex.
    pub(super) fn is_little_golem(&self) -> bool {
        self.tag("GM").is_none_or(str::is_empty) && self.tag("SO").is_some_and(names_little_golem)
    }

    /// The tree's game, or a title for one that is not known.
    pub fn kind(&self) -> Result<Kind, String> {
        if self.is_little_golem() {
            return self.kind_at_little_golem();
        }
        let Some(name) = self.tag("GM").filter(|name| !name.is_empty()) else {
            return Ok(Kind::Go);
        };
        if name.eq_ignore_ascii_case("othello") {
            return Ok(Kind::Othello);
        }
        let known = KINDS.iter().find(|(.., number)| name.parse() == Ok(*number));
        known.map(|(kind, ..)| *kind).ok_or_else(|| format!("SGF game {name}"))
    }

    fn kind_at_little_golem(&self) -> Result<Kind, String> {
        let event = self.tag("EV").unwrap_or_default().to_lowercase();
        let name = event.split('.').next().unwrap_or_default();
        // The name may end in the board's size, as `go19` does.
        let is_named = |kind: &Kind| {
            let size = name.strip_prefix(kind.id());
            size.is_some_and(|size| size.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let first = self.main_line().iter().find(|it| matches!(&*it.name, "B" | "W"));
        let opens_as_hex = first.is_some_and(|first| {
            first.name == "W" && matches!(self.value(first).as_bytes(), [b'a'..=b'z', b'a'..=b'z'])
        });
        let named = [Kind::Hex, Kind::Connect6, Kind::Go].into_iter().find(is_named);
        named
            .or(opens_as_hex.then_some(Kind::Hex))
            .ok_or_else(|| format!("Little Golem game {name}"))
    }
}
