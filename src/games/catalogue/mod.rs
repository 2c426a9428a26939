//! Every game that a run knows: the built-in rule files, and the user's.

mod error;
mod rule_file;
mod titles;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

pub use error::RulesError;
pub(crate) use rule_file::{About, Look, check_stated_format, rules_schema};
use rule_file::{Head, Keys, RuleFile};
pub(crate) use titles::{bare as bare_title, key as title_key};

use super::FAMILIES;
use super::core::{
    Engine, FamilyEntry, Numbering, Refusal, RuleFileError, Sequence, State, suggestion,
};
use crate::games::core::SearchBudget;
use crate::record::{Record, Turn};

/// Rule files could have these ids, and those of all named-only games, before we had the games.
const LATER_GAMES: [&str; 4] = ["go", "hex", "y", "amazons"];

/// One setting of a family.
pub struct Game {
    head: Head,
    family: &'static FamilyEntry,
    parent: Option<Arc<Game>>,
    /// A built-in rule file. A run reads only the head of those that it does not meet.
    text: &'static str,
    /// The file's keys over those that it inherits.
    keys: OnceLock<Keys>,
    about: OnceLock<About>,
    /// For a user's game, its keys over those of the user's games that it extends.
    own_keys: Option<Keys>,
    /// Built on first use, so that a run pays only for the games that it meets.
    engine: OnceLock<Result<Arc<dyn Engine>, RuleFileError>>,
}

impl Game {
    /// The name by which records and flags refer to the game.
    pub fn id(&self) -> &str {
        &self.head.id
    }

    /// The game's usual title.
    pub fn title(&self) -> &str {
        self.head.titles.first().unwrap_or(&self.head.id)
    }

    pub(crate) fn titles(&self) -> &[String] {
        &self.head.titles
    }

    pub(crate) fn family(&self) -> &'static str {
        self.family.name
    }

    pub(crate) fn extends(&self) -> Option<&str> {
        self.head.extends.as_deref()
    }

    /// The game that it extends, then the one that that extends, and so on.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(self.parent.as_ref(), |game| game.parent.as_ref())
    }

    /// Whether a rule file with its id takes its place.
    fn gives_way(&self) -> bool {
        self.own_keys.is_none() && (self.head.named_only || LATER_GAMES.contains(&self.id()))
    }

    pub(crate) fn fallback_game(&self) -> Option<&str> {
        self.head.otherwise.as_deref()
    }

    /// Whether play alone may choose the game. The others need their title, a tag or a flag.
    pub(crate) fn is_inferred(&self) -> bool {
        !self.head.named_only
    }

    fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| {
            let own = Keys::parse(self.id(), self.rules_and_about().0);
            self.inheriting(own.unwrap_or_else(|error| panic!("{error}")))
        })
    }

    /// A built-in file ends in `[about]`, which is most of its text and which play does not need.
    fn rules_and_about(&self) -> (&'static str, &'static str) {
        self.text.split_once("\n[about]").unwrap_or((self.text, ""))
    }

    fn inheriting(&self, own: Keys) -> Keys {
        self.parent.as_ref().map(|parent| own.over(parent.keys())).unwrap_or(own)
    }

    pub(crate) fn sequence(&self) -> Option<Sequence> {
        self.keys().sequence()
    }

    /// Whether some turns have several moves.
    pub(crate) fn has_series(&self) -> bool {
        self.keys().sequence().is_some_and(|sequence| !sequence.is_single())
    }

    pub(crate) fn first_turn_length(&self) -> usize {
        self.keys().sequence().map_or(1, |sequence| sequence.length(0))
    }

    /// Whether these row numbers are the lengths of this game's growing series.
    pub(crate) fn is_spelled_by(&self, numbers: &[usize]) -> bool {
        let sequence =
            self.keys().sequence().filter(|sequence| sequence.grows() && numbers.len() > 1);
        sequence.is_some_and(|sequence| {
            numbers.iter().zip(0..).all(|(number, turn)| *number == sequence.length(turn))
        }) && self.engine().numbering() == Numbering::Own
    }

    /// Its own or inherited look, or else that of its family's first built-in game. Go's lines are
    /// only for those who ask for them.
    pub(crate) fn look(&self) -> Look {
        let first = || built_in().games().find(|game| game.family() == self.family());
        let usual = || first()?.keys().look().filter(|look| *look != Look::Go);
        self.keys().look().or_else(usual).unwrap_or(Look::Stones)
    }

    pub(crate) fn about(&self) -> &About {
        self.about.get_or_init(|| {
            let about = toml::from_str(self.rules_and_about().1);
            about.unwrap_or_else(|error| panic!("{}: {error}", self.id()))
        })
    }

    /// Every key that makes the rules, the inherited ones too.
    pub(crate) fn settings(&self) -> Value {
        self.keys().settings()
    }

    /// The rule file that a record of a user's game carries with it.
    pub(crate) fn carried_rules(&self) -> Option<Value> {
        self.own_keys.as_ref().map(Keys::to_value)
    }

    fn built(&self) -> &Result<Arc<dyn Engine>, RuleFileError> {
        self.engine.get_or_init(|| self.keys().build(self.family))
    }

    pub(crate) fn engine(&self) -> &Arc<dyn Engine> {
        // A user's file is built when it is loaded, and a test builds each of ours.
        self.built().as_ref().expect("a game in the catalogue has valid rules")
    }

    pub(crate) fn start(&self, record: &Record) -> Result<State, Refusal> {
        Arc::clone(self.engine()).start(record)
    }

    /// Whether a word is a move in one of the game's notations, whatever the position.
    pub(crate) fn parses(&self, word: &str) -> bool {
        self.engine().parses(word)
    }

    /// Whether a text is a move, or has one among others that spaces or commas join.
    pub(crate) fn parses_part_of(&self, text: &str) -> bool {
        text.split(' ').any(|word| self.parses(word) || word.split(',').any(|it| self.parses(it)))
    }

    /// Whether these words are legal first turns.
    pub(crate) fn opens_with(&self, words: &[&str]) -> bool {
        let turns = words.iter().map(|word| Turn::from_text(*word)).collect();
        let mut budget = SearchBudget::searching(1000);
        let end = self.start(&Record { turns, ..Record::unknown() }).ok().and_then(|start| {
            words.iter().try_fold(start, |state, word| {
                Some(state.play(word, &mut budget).ok()?.into_iter().next()?.state)
            })
        });
        end.is_some()
    }

    /// Games with the same name here parse the same words.
    pub(crate) fn notation_name(&self) -> &str {
        self.engine().notation_name()
    }

    /// The game of a file's head, over its parent if it has one.
    fn new(head: Head, parent: Option<&Arc<Self>>) -> Result<Self, RuleFileError> {
        let family = match (parent, &head.family) {
            (Some(parent), None) => parent.family,
            (Some(parent), Some(name)) if name == parent.family.name => parent.family,
            (Some(parent), Some(name)) => {
                let (id, family) = (parent.id(), parent.family.name);
                let why = format!(
                    "`{id}` is of the family `{family}`, so a game that extends it cannot be of `{name}`"
                );
                return Err(RuleFileError::new("family", why));
            }
            (None, Some(name)) => {
                let names = families().map(|family| family.name);
                let unknown = || RuleFileError::unknown("family", "family", name, names);
                families().find(|family| family.name == name).ok_or_else(unknown)?
            }
            (None, None) => {
                return Err(RuleFileError::new("id", "a rule file needs `extends` or `family`"));
            }
        };
        let (parent, (keys, about, engine)) = (parent.cloned(), Default::default());
        Ok(Self { head, family, parent, text: "", keys, about, own_keys: None, engine })
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.id()).finish()
    }
}

fn families() -> impl Iterator<Item = &'static FamilyEntry> {
    FAMILIES.iter().copied().flatten()
}

/// The games that records may name. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Catalogue {
    games: Arc<Vec<Arc<Game>>>,
    /// Indices by id.
    ids: Arc<foldhash::HashMap<String, usize>>,
    /// Indices by the letters and digits of each id and title.
    names: Arc<foldhash::HashMap<String, usize>>,
    last_words: Arc<HashSet<String>>,
}

fn built_in() -> &'static Catalogue {
    // A `LazyLock` would have the unit tests compile every family, since it names its function.
    static BUILT_IN: OnceLock<Catalogue> = OnceLock::new();
    BUILT_IN.get_or_init(read_built_in)
}

fn read_built_in() -> Catalogue {
    let mut catalogue = Catalogue::empty();
    for (id, text) in families().flat_map(|family| family.games) {
        let game = catalogue.game_of(Head::of_built_in(text));
        let game = game.unwrap_or_else(|error| panic!("{id}: {}", error.message));
        catalogue.insert(Arc::new(Game { text, ..game }));
    }
    catalogue
}

impl Default for Catalogue {
    fn default() -> Self {
        Self::built_in()
    }
}

impl Catalogue {
    /// The games that are compiled in.
    pub fn built_in() -> Self {
        built_in().clone()
    }

    fn empty() -> Self {
        let (games, ids, names, last_words) = Default::default();
        Self { games, ids, names, last_words }
    }

    /// Every game, family by family, and then those of rule files.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().map(|game| &**game)
    }

    /// The game with this id.
    pub fn get(&self, id: &str) -> Option<&Game> {
        self.shared(id).map(|game| &**game)
    }

    /// The games that take part in inference.
    pub(crate) fn inferred(&self) -> impl Iterator<Item = &Arc<Game>> {
        self.games.iter().filter(|game| game.is_inferred())
    }

    pub(crate) fn shared(&self, id: &str) -> Option<&Arc<Game>> {
        self.ids.get(id).map(|index| &self.games[*index])
    }

    /// The game with this id or title, comparing only letters and digits, in any case.
    pub(crate) fn named(&self, name: &str) -> Option<&Arc<Game>> {
        self.shared(name)
            .or_else(|| self.names.get(&titles::key(name)).map(|index| &self.games[*index]))
    }

    /// The game that a title names, perhaps among words such as `a sample game`.
    pub(crate) fn titled(&self, title: &str) -> Option<&Arc<Game>> {
        titles::readings(title)
            .find_map(|(key, _)| self.names.get(&key))
            .map(|index| &self.games[*index])
    }

    /// Whether a title names a game, and adds nothing that could make it another.
    pub(crate) fn is_whole_title(&self, title: &str) -> bool {
        titles::readings(title).any(|(key, is_whole)| is_whole && self.names.contains_key(&key))
    }

    /// Whether a lower-case word is the last of some title, as `chess` and `reversi` are.
    pub(crate) fn ends_a_title(&self, word: &str) -> bool {
        self.last_words.contains(word)
    }

    pub(crate) fn has_users_games(&self) -> bool {
        self.games.last().is_some_and(|game| game.own_keys.is_some())
    }

    /// Says that there is no such game, and which is nearest.
    pub(crate) fn why_unknown(&self, id: &str) -> String {
        let nearest = suggestion(id, self.games().map(Game::id));
        format!(
            "unknown game `{id}`{nearest} (`scoresheet games` lists them, and --rules loads your own)"
        )
    }

    /// Adds the game of a rule file, and returns its id. `name` is what messages call the file.
    ///
    /// # Errors
    /// If the file has a mistake; the error shows its line.
    pub fn add_rules(&mut self, name: &str, text: &str) -> Result<String, RulesError> {
        let mut ids = self.add_rule_files(&[(name.to_owned(), text.to_owned())])?;
        Ok(ids.pop().unwrap_or_default())
    }

    /// Adds named rule files, which may extend each other in any order, and returns their ids.
    pub(crate) fn add_rule_files(
        &mut self,
        files: &[(String, String)],
    ) -> Result<Vec<String>, RulesError> {
        let mut waiting = Vec::new();
        for (name, text) in files {
            let keys = Keys::parse(name, text)?;
            let file = keys.read().map_err(|error| RulesError::of(name, text, &error))?;
            waiting.push((name, text, keys, file));
        }
        let ids = waiting.iter().map(|(.., file)| file.id.clone()).collect();
        while !waiting.is_empty() {
            let parent = |file: &RuleFile| {
                let is_open = |id: &&String| {
                    self.get(id).is_none_or(|known| known.gives_way() && **id != file.id)
                };
                let parent = file.extends.as_ref().filter(is_open)?;
                waiting.iter().map(|(.., other)| other).find(|other| other.id == *parent)
            };
            let Some(ready) = waiting.iter().position(|(.., file)| parent(file).is_none()) else {
                let (name, text, _, file) = &waiting[0];
                let chain =
                    std::iter::successors(Some(file), |file| parent(file)).take(waiting.len() + 1);
                let chain: Vec<&str> = chain.map(|file| &*file.id).collect();
                let why = format!("`extends` goes round in a cycle: {}", chain.join(" extends "));
                return Err(RulesError::of(name, text, &RuleFileError::new("extends", why)));
            };
            let (name, text, keys, _) = waiting.remove(ready);
            self.add(keys).map_err(|error| RulesError::of(name, text, &error))?;
        }
        Ok(ids)
    }

    fn add(&mut self, keys: Keys) -> Result<(), RuleFileError> {
        let game = self.user_game(keys)?;
        match self.shared(game.id()) {
            Some(known) if known.own_keys == game.own_keys => {}
            Some(known) if known.gives_way() => {
                let others = std::mem::replace(self, Self::empty()).games;
                for other in others.iter().filter(|other| other.id() != game.id()) {
                    self.insert(Arc::clone(other));
                }
                self.insert(Arc::new(game));
            }
            Some(_) => {
                let why = format!("there is a game `{}` already", game.id());
                return Err(RuleFileError::new("id", why));
            }
            None => self.insert(Arc::new(game)),
        }
        Ok(())
    }

    fn user_game(&self, keys: Keys) -> Result<Game, RuleFileError> {
        let mut file = keys.read()?;
        let about = std::mem::take(&mut file.about);
        let mut game = self.game_of(file.head())?;
        let parent = game.parent.as_deref();
        (game.keys, game.about) = (game.inheriting(keys.clone()).into(), about.into());
        game.own_keys = Some(match parent.and_then(|parent| parent.own_keys.as_ref()) {
            Some(inherited) => keys.over(inherited).extending(inherited),
            None => keys,
        });
        game.built().clone()?;
        Ok(game)
    }

    fn game_of(&self, head: Head) -> Result<Game, RuleFileError> {
        let unknown = |id: &str| {
            let why = match families().any(|family| family.name == id) {
                true => format!("`{id}` is a family, and no game: write `family = \"{id}\"`"),
                false => self.why_unknown(id),
            };
            RuleFileError::new("extends", why)
        };
        let parent = head.extends.as_ref().map(|id| self.shared(id).ok_or_else(|| unknown(id)));
        let parent = parent.transpose()?;
        Game::new(head, parent)
    }

    fn insert(&mut self, game: Arc<Game>) {
        for name in game.titles().iter().chain([&game.head.id]) {
            Arc::make_mut(&mut self.names).insert(titles::key(name), self.games.len());
        }
        Arc::make_mut(&mut self.ids).insert(game.id().to_owned(), self.games.len());
        let last_word = game.title().split_whitespace().next_back().filter(|_| game.is_inferred());
        Arc::make_mut(&mut self.last_words).extend(last_word.map(titles::key));
        Arc::make_mut(&mut self.games).push(game);
    }

    /// The game of a record: by the rules that it carries, or else by its id.
    pub(crate) fn game_for(&self, record: &Record) -> Result<Option<Arc<Game>>, String> {
        let known = record.game.as_deref().and_then(|id| self.named(id));
        let Some(rules) = &record.rules else {
            return Ok(known.cloned());
        };
        if let Some(known) = known.filter(|known| known.carried_rules().as_ref() == Some(rules)) {
            return Ok(Some(Arc::clone(known)));
        }
        match Keys::from_value(rules.clone()).and_then(|keys| self.user_game(keys)) {
            Ok(game) => Ok(Some(Arc::new(game))),
            Err(error) => {
                Err(format!("the rules that the record carries are wrong: {}", error.message))
            }
        }
    }
}
