//! The same game in several places of an archive, and copies that differ. A record that has been
//! seen is kept as four bytes a turn, so a run need not hold its records.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Replay, fault_in};
use crate::games::core::Diagnostic;
use crate::record::{Fault, Record, Source, Turn, rule};

/// Shorter games are too often the same by chance.
const MIN_TURNS: usize = 4;
/// Copies that differ share at least this many turns in a row at their start, middle or end.
const ANCHOR: usize = 3;
/// An anchor is the hash of such a run. Each of the three places has two: by moves and by text.
const ANCHORS: usize = 6;
/// How many other games that share an anchor are compared with a record.
const MAX_RIVALS: usize = 24;
/// The first copy lists all the others; they list no more than this many, so output stays linear.
const MAX_LISTED: usize = 20;
/// Records that differ in one of these tags are two games, however alike their moves.
const OCCASION: [[&str; 2]; 5] =
    [["White", "PW"], ["Black", "PB"], ["Date", "DT"], ["Round", "RO"], ["Size", "SZ"]];

/// Hashes of a turn's moves and of its text. Turns are the same if either agrees, so neither
/// spelling nor an earlier fault separates two copies. One stands in for the other if that is unknown.
type Key = [u64; 2];

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn keys(record: &Record, replay: &Replay) -> Vec<Key> {
    let played = replay.hashes();
    let hash = |text: &str| {
        let mut hasher = DefaultHasher::new();
        text.bytes().filter(|byte| !b" !?+#".contains(byte)).for_each(|byte| hasher.write_u8(byte));
        hasher.finish()
    };
    let key = |(index, turn): (usize, &Turn)| {
        let stated = || Some(hash(&serde_json::to_string(turn.actions.as_ref()?).ok()?));
        let (done, said) =
            (played.get(index).copied().or_else(stated), turn.text.as_deref().map(hash));
        [done.or(said).unwrap_or(0), said.or(done).unwrap_or(0)]
    };
    record.turns.iter().enumerate().map(key).collect()
}

fn is_same_turn(a: &Key, b: &Key) -> bool {
    a[0] == b[0] || a[1] == b[1]
}

/// Hashes of all but the turns.
#[derive(Clone, Copy)]
struct Particulars {
    /// The game and its start.
    game: u64,
    /// Zero for a tag that is missing.
    occasion: [u64; OCCASION.len()],
    /// The turn of the last diagram, and its position.
    diagram: Option<[u64; 2]>,
}

impl Particulars {
    fn may_be(&self, other: &Self) -> bool {
        let agree = |(a, b): (&u64, &u64)| a == b || *a == 0 || *b == 0;
        self.game == other.game && self.occasion.iter().zip(&other.occasion).all(agree)
    }
}

/// What is compared of a record. Any thread can make it.
pub(crate) struct Likeness {
    turns: Vec<Key>,
    anchors: [u32; ANCHORS],
    particulars: Particulars,
}

impl Likeness {
    /// None for a record that is too short to compare.
    pub fn of(record: &Record, replay: &Replay) -> Option<Self> {
        let turns = (record.turns.len() >= MIN_TURNS).then(|| keys(record, replay))?;
        let game =
            hash((&record.game, ["FEN", "RU"].map(|tag| record.tags.get(tag)), &record.setup));
        let last = turns.len() - ANCHOR;
        let starts = [last, (turns.len() / 2 / ANCHOR * ANCHOR).min(last), 0];
        let anchors = std::array::from_fn(|slot| {
            let run: [u64; ANCHOR] =
                std::array::from_fn(|at| turns[starts[slot / 2] + at][slot % 2]);
            hash((game, run)) as u32
        });
        let drawn = record.diagrams.iter().rfind(|diagram| !diagram.unread);
        let particulars = Particulars {
            game,
            occasion: OCCASION
                .map(|names| names.iter().find_map(|tag| record.tags.get(tag)).map_or(0, hash)),
            diagram: drawn
                .map(|it| [hash(it.after_turn), hash(serde_json::to_vec(&it.position).ok())]),
        };
        Some(Self { turns, anchors, particulars })
    }
}

/// The first copy of a game.
struct Original {
    /// Indices of [`Copies::turns`].
    turns: Box<[u32]>,
    particulars: Particulars,
    /// For each anchor, the last earlier one with the same hash, as `original * ANCHORS + slot`.
    earlier: [Option<u32>; ANCHORS],
    /// An index of [`Copies::seen`].
    seen: usize,
}

/// Where a record stands.
struct Seen {
    /// Which record of the run it is.
    ordinal: usize,
    original: usize,
    /// Its source without `lines` and `record`, shared with its neighbours on the same page.
    page: Arc<Source>,
    lines: [usize; 2],
    record: Option<usize>,
}

/// The records of a run so far.
#[derive(Default)]
pub(crate) struct Copies {
    /// Each different turn with its text, by its key and the hash of that text.
    turns: IndexMap<(Key, u64), Box<str>>,
    originals: Vec<Original>,
    /// The latest anchor with each hash.
    anchors: HashMap<u32, u32>,
    seen: Vec<Seen>,
    /// For each original that has copies, itself and those, as indices of `seen`.
    groups: HashMap<usize, Vec<usize>>,
}

impl Copies {
    /// Takes the run's next record, and warns if it differs from an earlier copy.
    pub fn add(&mut self, ordinal: usize, record: &Record, likeness: Likeness) -> Option<Fault> {
        let is_copy_of = |first: &usize| self.is_same_game(&likeness, &self.originals[*first]);
        let first = likeness.anchors.iter().flat_map(|it| self.rivals(*it)).find(is_copy_of);
        let original = first.unwrap_or(self.originals.len());
        let source = record.found_at();
        let page = Source { lines: [0; 2], record: None, ..source.clone() };
        let last = self.seen.last().map(|last| &last.page).filter(|last| ***last == page);
        let (page, index) = (last.cloned().unwrap_or_else(|| Arc::new(page)), self.seen.len());
        self.seen.push(Seen {
            ordinal,
            original,
            page,
            lines: source.lines,
            record: source.record,
        });
        let Some(first) = self.originals.get(original) else {
            self.add_original(record, &likeness, index);
            return None;
        };
        self.groups.entry(original).or_insert_with(|| vec![first.seen]).push(index);
        let (turn, how) = self.difference(&likeness, first)?;
        let Seen { page, lines: [line, _], .. } = &self.seen[first.seen];
        let message = format!("this copy differs from the one at {}:{line}: {how}", page.path);
        Some(fault_in(&record.turns[turn], turn + 1, Diagnostic::new(rule::COPIES_DIFFER, message)))
    }

    /// The other places of a record of the run.
    pub fn of(&self, ordinal: usize) -> Vec<Source> {
        let index = self.seen.binary_search_by_key(&ordinal, |seen| seen.ordinal).ok();
        let Some(group) = index.and_then(|index| self.groups.get(&self.seen[index].original))
        else {
            return Vec::new();
        };
        let listed = if index == Some(group[0]) { usize::MAX } else { MAX_LISTED };
        let source = |other: &usize| {
            let Seen { page, lines, record, .. } = &self.seen[*other];
            Source { lines: *lines, record: *record, ..Source::clone(page) }
        };
        group.iter().filter(|other| Some(**other) != index).take(listed).map(source).collect()
    }

    /// How many records have a copy.
    pub fn count(&self) -> usize {
        self.groups.values().map(Vec::len).sum()
    }

    fn add_original(&mut self, record: &Record, likeness: &Likeness, seen: usize) {
        let intern = |(key, turn): (&Key, &Turn)| {
            let entry = self.turns.entry((*key, hash(turn.written())));
            let index = entry.index();
            entry.or_insert_with(|| turn.written().into());
            index as u32
        };
        let turns = likeness.turns.iter().zip(&record.turns).map(intern).collect();
        let first = self.originals.len() * ANCHORS;
        let link = |slot| self.anchors.insert(likeness.anchors[slot], (first + slot) as u32);
        let earlier = std::array::from_fn(link);
        self.originals.push(Original { turns, particulars: likeness.particulars, earlier, seen });
    }

    /// The latest originals that have an anchor.
    fn rivals(&self, anchor: u32) -> impl Iterator<Item = usize> {
        let earlier =
            |at: &u32| self.originals[*at as usize / ANCHORS].earlier[*at as usize % ANCHORS];
        let alike = std::iter::successors(self.anchors.get(&anchor).copied(), earlier);
        alike.take(MAX_RIVALS).map(|at| at as usize / ANCHORS)
    }

    fn keys_of(&self, original: &Original) -> impl DoubleEndedIterator<Item = &Key> {
        let key = |turn: &u32| self.turns.get_index(*turn as usize).map(|((key, _), _)| key);
        original.turns.iter().filter_map(key)
    }

    /// Whether two records are one game: the same but for a few turns, and not just alike in
    /// their opening.
    fn is_same_game(&self, copy: &Likeness, original: &Original) -> bool {
        let (ours, theirs) = (copy.turns.len(), original.turns.len());
        let (short, long) = (ours.min(theirs), ours.max(theirs));
        let allowed = if short >= 2 * ANCHOR { (long / 8).clamp(1, 6) } else { 0 };
        if long - short > allowed || !copy.particulars.may_be(&original.particulars) {
            return false;
        }
        let is_same = |(a, b): &(&Key, &Key)| is_same_turn(a, b);
        let pairs = || copy.turns.iter().zip(self.keys_of(original));
        let from_end = copy.turns.iter().rev().zip(self.keys_of(original).rev());
        let head = pairs().take_while(is_same).count();
        let tail = from_end.take(short - head).take_while(is_same).count();
        let in_place = || pairs().filter(|pair| !is_same(pair)).nth(allowed - (long - short));
        long - head - tail <= allowed || in_place().is_none()
    }

    /// The index of the turn at which a copy first differs from the original, and how.
    fn difference(&self, copy: &Likeness, original: &Original) -> Option<(usize, String)> {
        let pairs = copy.turns.iter().zip(self.keys_of(original));
        let (last, same) =
            (copy.turns.len() - 1, pairs.take_while(|(a, b)| is_same_turn(a, b)).count());
        match original.turns.get(same).map(|turn| &self.turns[*turn as usize]) {
            Some(text) if same <= last => Some((same, format!("that has `{text}` here"))),
            Some(_) => Some((last, "that goes on".to_owned())),
            None if same <= last => Some((same, "that stops before this turn".to_owned())),
            None => (copy.particulars.diagram.zip(original.particulars.diagram))
                .filter(|(a, b)| a[0] == b[0] && a[1] != b[1])
                .map(|_| (last, "that has another diagram".to_owned())),
        }
    }
}
