//! Move counts from independent sources, and a cross-check with another move generator.

use scoresheet::{Action, ActionKind, Catalogue, Play, Record, Status, Turn};
use serde_json::json;

const PERFT: &str = include_str!("../../cases/perft.txt");

fn record(id: &str, setup: &str) -> Record {
    let mut record = Record::new(id);
    match (id, setup) {
        (_, "start") => {}
        ("hippodrome", rows) => record.setup = Some(rows.replace('/', "\n")),
        (_, fen) => record.tags.insert("FEN", fen),
    }
    record
}

/// Plays a command such as `roll 1 5`.
fn after_event(state: &Play, command: &str) -> Play {
    let words: Vec<&str> = command.split(' ').collect();
    let action = json!({"kind": "chance", "event": words[0], "values": words[1..]});
    state.apply(&serde_json::from_value(action).unwrap()).unwrap()
}

/// Checks that a record is legal and earns no warning, and reaches this position.
#[track_caller]
fn assert_reaches(catalogue: &Catalogue, record: &Record, state: &Play) {
    let verdict = catalogue.verify(record).unwrap();
    assert_eq!(
        (verdict.status, &verdict.fault, &verdict.warnings[..]),
        (Status::Legal, &None, &[][..]),
        "{record:?}"
    );
    assert_eq!(verdict.position, Some(state.position()), "{record:?}");
}

/// Counts sequences of single moves; a turn ends when it can have no more of them.
fn count_moves(state: &Play, depth: usize) -> usize {
    let moves = |state: &Play| {
        let mut actions = state.actions();
        actions.retain(|action| action.kind != ActionKind::Chance);
        actions
    };
    let mut actions = moves(state);
    let finished = actions.is_empty().then(|| state.finish()).flatten();
    if let Some(finished) = &finished {
        actions = moves(finished);
    }
    let state = finished.as_ref().unwrap_or(state);
    match depth {
        1 => actions.len(),
        _ => {
            actions.iter().map(|action| count_moves(&state.apply(action).unwrap(), depth - 1)).sum()
        }
    }
}

/// Counts sequences of whole turns, each after its roll.
fn count_turns(state: &Play, rolls: &[&str]) -> usize {
    fn go_on(state: &Play, rolls: &[&str]) -> usize {
        let longer =
            state.actions().into_iter().map(|action| go_on(&state.apply(&action).unwrap(), rolls));
        longer.sum::<usize>() + state.finish().map_or(0, |state| count_turns(&state, rolls))
    }
    match rolls.split_first() {
        None => 1,
        Some(_) if state.is_over() => 0,
        Some((roll, later)) => go_on(&after_event(state, roll), later),
    }
}

#[test]
fn every_game_has_its_known_move_counts() {
    check_move_counts(false);
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn every_game_has_its_deeper_move_counts() {
    check_move_counts(true);
}

fn check_move_counts(is_deep: bool) {
    for line in PERFT.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let [id, setup, commands, counts] = fields[..] else { panic!("{line}") };
        let commands: Vec<&str> = commands.split_terminator(", ").collect();
        let mut catalogue = Catalogue::built_in();
        let id = id.split_once(" with ").map_or(id, |(parent, keys)| {
            let rules = format!("id = 'mine'\nextends = '{parent}'\n{keys}");
            catalogue.add_rules("mine.toml", &rules).unwrap();
            "mine"
        });
        let start = catalogue.play_on(&record(id, setup)).unwrap();
        let shallow = counts.split(';').next().unwrap().split(' ').count();
        let counts = (1..).zip(counts.split(' ').map(|count| count.trim_end_matches(';')));
        for (depth, count) in counts.filter(|(depth, _)| (*depth > shallow) == is_deep) {
            let found = if commands.iter().any(|command| command.starts_with("roll")) {
                count_turns(&start, &commands[..depth])
            } else {
                let after = |state, command: &&str| after_event(&state, command);
                count_moves(&commands.iter().fold(start.clone(), after), depth)
            };
            assert_eq!(found.to_string(), count, "depth {depth} of {line}");
        }
    }
}

#[test]
fn random_games_agree_with_cozy_chess_on_moves_and_their_spelling() {
    let (catalogue, mut random) = (Catalogue::built_in(), fastrand::Rng::with_seed(960));
    for game in 0..40 {
        let (id, mut board) = match game % 2 {
            0 => ("chess", cozy_chess::Board::startpos()),
            _ => ("chess960", cozy_chess::Board::chess960_startpos(random.u32(..960))),
        };
        let mut record = record(id, &format!("{board:#}"));
        let mut state = catalogue.play_on(&record).unwrap();
        for _ in 0..160 {
            let mut moves = Vec::new();
            board.generate_moves(|batch| {
                moves.extend(batch);
                false
            });
            let spelled = |way: &cozy_chess::Move| {
                cozy_chess::util::display_san_move(&board, *way).to_string()
            };
            let mut theirs: Vec<String> = moves.iter().map(spelled).collect();
            let mut ours: Vec<String> =
                state.actions().into_iter().map(|action| state.write(&[action])).collect();
            theirs.sort();
            ours.sort();
            assert_eq!(ours, theirs, "{board:#}");
            let Some(chosen) = random.choice(moves) else { break };
            let text = spelled(&chosen);
            let action = state
                .actions()
                .into_iter()
                .find(|action| state.write(std::slice::from_ref(action)) == text);
            state = state.apply(&action.unwrap()).unwrap().finish().unwrap();
            record.turns.push(Turn::from_text(text));
            board.play(chosen);
        }
        assert_reaches(&catalogue, &record, &state);
    }
}

/// A parent and the keys over it, for options that no built-in game combines.
const MIXTURES: &[(&str, &str)] = &[
    ("progressive-chess", "options = { drops = true, explosion = { spares = \"P\" } }"),
    ("capablanca-chess", "options = { drops = true, must-capture = true, checks-to-win = 5 }"),
    ("magnetic-chess", "options = { leaves = \"Q>R>P\", changes = [{ chain = \"R>NB\" }] }"),
    (
        "inertia-chess",
        "options.pieces = { R.moves = \"mRcpR\", N.moves = \"nN\", Q.moves = \"gQ\" }",
    ),
    ("royal-hand-grenade-chess", "options = { must-capture = true, field.enemies = \"attract\" }"),
    ("chess", "board.wrap = \"columns\"\noptions.pieces.N.moves = \"NN\""),
    ("chess", "sequence = \"1 2*\"\noptions.pieces.P.moves = \"fmFfcW\"\noptions.check = \"free\""),
    ("chess", "chicken = true\nboard = { size = 30 }\noptions.events = [\"freeze\", \"volcano\"]"),
    ("revolt-chess", "sequence = \"1+\"\noptions = { routes = true, numbers = \"lengths\" }"),
    ("grunwald-chess", "sequence = \"(1 2 1)*\"\noptions.order = \"both-colours\""),
    ("grunwald-chess", "options = { goal = \"capture-all\", weapons = [\"machine-gun\"] }"),
    ("italian-progressive-chess", "board.rows = 12\noptions.events = [\"quake\", \"tsunami\"]"),
    (
        "weapon-chess",
        "board = { wrap = \"columns\", holes = [\"d4\"] }\noptions.aftermath = \"reduced\"",
    ),
    ("paint-gun-chess", "options.dice = \"pieces\""),
    (
        "capablanca-chess",
        "options = { goal = \"capture-king\", dice = \"lines\", events = [\"quake\"] }",
    ),
];

#[test]
fn random_turns_under_mixed_options_are_written_so_that_they_read_one_way() {
    let mut random = fastrand::Rng::with_seed(5);
    for (parent, keys) in MIXTURES {
        let mut catalogue = Catalogue::built_in();
        catalogue
            .add_rules("mixed.toml", &format!("id = \"mixed\"\nextends = \"{parent}\"\n{keys}"))
            .unwrap();
        for _ in 0..2 {
            let (mut record, mut moves) = (Record::new("mixed"), 0);
            let mut state = catalogue.play_on(&record).unwrap();
            while moves < 120 && !state.actions().is_empty() {
                let (mut next, mut played) = (state.clone(), Vec::new());
                while let Some(action) = random.choice(next.actions()) {
                    next = next.apply(&action).unwrap();
                    played.push(action);
                }
                record.turns.push(Turn::from_text(state.write(&played)));
                (state, moves) = (next.finish().unwrap(), moves + played.len());
            }
            assert!(moves > 0, "{keys}");
            assert_reaches(&catalogue, &record, &state);
        }
    }
}

#[test]
fn one_cell_drags_of_cubic_have_the_known_move_counts() {
    fn sequences(state: &Play, length: usize) -> usize {
        let file = |cell: &Option<String>| cell.as_ref().unwrap().as_bytes()[0];
        let is_one_cell = |drag: &&Action| file(&drag.from).abs_diff(file(&drag.to)) == 1;
        let after = |drag| sequences(&state.apply(drag).unwrap().finish().unwrap(), length - 1);
        if length == 0 { 1 } else { state.actions().iter().filter(is_one_cell).map(after).sum() }
    }
    let mut record = Record::new("cubic");
    record.setup = Some("#.....#/#A...B#/#B...A#/##.#.##/#######".to_owned());
    let start = Catalogue::built_in().play_on(&record).unwrap();
    let counts: Vec<usize> = (1..=6).map(|length| sequences(&start, length)).collect();
    assert_eq!(counts, [4, 12, 32, 100, 296, 640]);
}
