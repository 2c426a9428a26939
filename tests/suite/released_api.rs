//! Each public item as release 0.1.0 offered it. A change that this file must follow breaks users.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;

use schemars::JsonSchema;
use scoresheet::{
    Action, ActionKind, Catalogue, ChanceValue, Claim, Diagram, DiagramStatus, DiagramVerdict,
    Difference, DifferenceKind, Ending, ErrataState, Error, Fault, Format, Game, GameSource, Gap,
    Notes, Position, Record, RulesError, Seat, Sides, Source, Status, Tags, Turn, Variation,
    Verdict, Volcano, Winner, WrittenRow,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each type has the traits.
macro_rules! implement {
    ([$($traits:tt)*] $($types:ty),*) => {
        const _: () = {
            const fn has<T: $($traits)* + Debug + Send + Sync + Unpin + 'static>() {}
            $(has::<$types>();)*
        };
    };
}

implement!([Sized] Game);
implement!([Clone + Default] Catalogue);
implement!([Clone + std::error::Error + UnwindSafe + RefUnwindSafe] Error, RulesError);
implement!([Copy + Eq] Format, ActionKind);
implement!([Copy + Eq + Hash] Seat);
implement!([Copy + Eq + Hash + Display]
    DiagramStatus, DifferenceKind, Ending, ErrataState, GameSource, Status, Winner);
implement!([Clone + PartialEq + Serialize + DeserializeOwned + JsonSchema + UnwindSafe + RefUnwindSafe]
    Action, ActionKind, ChanceValue, Claim, Diagram, DiagramStatus, DiagramVerdict, Difference,
    DifferenceKind, Ending, ErrataState, Fault, GameSource, Gap, Notes, Position, Record, Seat,
    Sides, Source, Status, Tags, Turn, Variation, Verdict, Volcano, Winner, WrittenRow);
implement!([Default]
    Action, ActionKind, Claim, Diagram, Fault, Gap, Notes, Position, Record, Seat, Sides, Source,
    Tags, Turn, Variation, Volcano, WrittenRow);
implement!([Eq] Action, ChanceValue, Difference, Position, Sides, Volcano);
implement!([From<Seat>] Winner);

/// Compiles only if the fields have these types, and can be moved out.
macro_rules! fields {
    ($($owner:ident { $($field:ident: $type:ty),* })*) => {
        $(const _: fn($owner) = |value| { $(let _moved: $type = value.$field;)* };)*
    };
}

type Text = Option<String>;
type Texts = Vec<String>;
type Number = Option<usize>;

fields! {
    Record {
        format: String, game: Text, game_source: Option<GameSource>, candidates: Texts,
        rules: Option<serde_json::Value>, source: Source, tags: Tags, players: Texts, setup: Text,
        comments: Texts, turns: Vec<Turn>, rows: Vec<WrittenRow>, epilogue: Option<Turn>,
        gaps: Vec<Gap>, claims: Vec<Claim>, diagrams: Vec<Diagram>, broken: Option<Fault>,
        remainder: Text, warnings: Vec<Fault>
    }
    WrittenRow { number: Option<u32>, text: String, line: Number, notes: Notes }
    Gap { after_turn: usize, missing: usize, line: Number }
    Claim { text: String, line: Number, column: Number }
    Source { path: String, lines: [usize; 2], title: Text, post: Text }
    Turn {
        seat: Option<Seat>, text: Text, line: Number, column: Number,
        actions: Option<Vec<Action>>, notes: Notes
    }
    Notes { marks: Texts, comments: Texts, variations: Vec<Variation> }
    Variation { comments: Texts, turns: Vec<Turn>, closing_comments: Texts }
    Action {
        kind: ActionKind, from: Text, to: Text, at: Text, piece: Text, cells: Option<Texts>,
        captures: Option<Texts>, flips: Option<Texts>, edges: Option<Texts>, promotion: Text,
        castle: Text, weapon: Text, direction: Text, side: Text, event: Text,
        values: Option<Vec<ChanceValue>>
    }
    Position {
        cells: BTreeMap<String, String>, walls: Option<Texts>, holes: Option<Texts>,
        score: Option<[i64; 2]>, facing: Option<BTreeMap<String, String>>, frozen: Text,
        volcano: Option<Volcano>
    }
    Volcano { at: String, state: String }
    Diagram {
        lines: Option<[usize; 2]>, after_turn: Number, position: Position, text: Texts, unread: bool
    }
    Fault {
        turn: usize, line: usize, column: usize, text: String, rule: String, message: String,
        cells: Texts
    }
    Difference { kind: DifferenceKind, at: String, reached: Text, published: Text }
    DiagramVerdict {
        status: DiagramStatus, after_turn: usize, matches_turn: Number, lines: Option<[usize; 2]>,
        published: Position, differences: Vec<Difference>
    }
    Sides { first: Text, second: Text }
    Verdict {
        format: String, source: Source, copies: Vec<Source>, game: Text,
        game_source: Option<GameSource>, candidates: Texts, tags: Tags, status: Status,
        turn_count: Number, fault: Option<Fault>, warnings: Vec<Fault>, position: Option<Position>,
        diagrams: Vec<DiagramVerdict>, sides: Sides, winner: Option<Winner>, ending: Ending,
        errata: Option<ErrataState>
    }
}

const _: fn() -> std::io::Result<ExitCode> = scoresheet::run;

#[test]
fn each_variant_keeps_its_word() {
    macro_rules! words {
        ($($owner:ident: $($variant:ident)*;)*) => {$($(
            let word = stringify!($variant).to_lowercase();
            assert_eq!(serde_json::to_value($owner::$variant).unwrap(), word);
        )*)*};
    }
    words! {
        ActionKind: Move Drop Remove Swap Wall Blast Declare Chance Pass;
        DiagramStatus: Match Mismatch Unreached;
        DifferenceKind: Cell Wall;
        Ending: Checkmate Stalemate Rule Resignation Agreement Claimed Unfinished;
        ErrataState: Known Corrected;
        GameSource: Flag Errata Tag Title Inferred;
        Seat: First Second;
        Status: Legal Illegal Unreadable Incomplete Unsupported;
        Winner: First Second Draw;
    }
    let values = [ChanceValue::Number(4_i64), ChanceValue::Word("e4".to_owned())];
    assert_eq!(serde_json::to_string(&values).unwrap(), r#"[4,"e4"]"#);
    assert_eq!((Seat::default(), ActionKind::default()), (Seat::First, ActionKind::Pass));
    assert_eq!(Winner::from(Seat::Second).to_string(), "second");
}

#[test]
fn a_record_is_built_judged_and_written() {
    let mut record = Record::new("chess");
    record.turns = vec![Turn::from_text("e4"), Turn::from_text(String::from("e5"))];
    record.claims.push(Claim::new("1-0"));
    record.tags.insert("White", String::from("Ann"));
    assert_eq!(record.tags.get("White"), Some("Ann"));
    assert_eq!(record.tags.iter().collect::<Vec<(&str, &str)>>(), [("White", "Ann")]);

    let games = Catalogue::default();
    let verdict: Result<Verdict, Error> = games.verify(&record);
    assert_eq!(verdict.unwrap().winner, Some(Winner::First));
    for format in [Format::Json, Format::Text, Format::Pgn] {
        let written: Result<String, Error> = games.write(&record, format);
        let again: Vec<Result<Record, Error>> = games.read("again", written.unwrap());
        assert_eq!(again[0].as_ref().unwrap().turns.len(), 2);
    }
}

#[test]
fn errors_name_the_file() {
    let games = Catalogue::built_in();
    let message = |content: &[u8]| games.read("in", content).remove(0).unwrap_err().to_string();
    assert_eq!(message(b"%PDF-1.7"), "in: this is a binary file, not text");
    assert!(
        message(b"\n{\"format\": \"scoresheet/2\"}").starts_with("in:2: format `scoresheet/2`")
    );
    assert!(games.read("in", " \n").is_empty());
}

#[test]
fn the_catalogue_lists_games_and_takes_rule_files() {
    let mut games = Catalogue::built_in();
    let added: Result<String, RulesError> =
        games.add_rules("club.toml", "id = \"club\"\ntitles = [\"Club\"]\nextends = \"chess\"");
    let game: &Game = games.get(&added.unwrap()).unwrap();
    assert_eq!((game.id(), game.title()), ("club", "Club"));
    assert_eq!(games.games().last().map(Game::id), Some("club"));

    let error = games.add_rules("bad.toml", "id = \"bad\"\nextends = \"chest\"").unwrap_err();
    assert_eq!(error.line(), 2_usize);
    assert!(error.to_string().starts_with("bad.toml:2: "));
}
