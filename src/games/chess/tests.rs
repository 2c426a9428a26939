//! Move counts from independent sources, and a cross-check with another move generator.

use crate::games::Catalogue;
use crate::games::core::{SearchBudget, State};
use crate::record::{ActionKind, Record};

const PERFT: &str = include_str!("perft.txt");

fn start(id: &str, setup: &str) -> State {
    let mut record = Record::new(id);
    match (id, setup) {
        (_, "start") => {}
        ("hippodrome", rows) => record.setup = Some(rows.replace('/', "\n")),
        (_, fen) => record.tags.insert("FEN", fen),
    }
    Catalogue::built_in().get(id).unwrap().start(&record).unwrap()
}

fn play(state: &State, text: &str) -> State {
    state.play(text, &mut SearchBudget::explaining(1000)).unwrap().remove(0).state
}

/// Counts sequences of single moves; a turn ends when it can have no more of them.
fn count_moves(state: &State, depth: usize) -> usize {
    let moves = |state: &State| {
        let mut actions = state.actions();
        actions.retain(|action| action.kind != ActionKind::Chance);
        actions
    };
    let mut actions = moves(state);
    let finished = actions.is_empty().then(|| state.finish().ok()).flatten();
    if let Some(finished) = &finished {
        actions = moves(finished);
    }
    let state = finished.as_ref().unwrap_or(state);
    match depth {
        1 => actions.len(),
        _ => actions
            .iter()
            .map(|action| count_moves(&state.apply(action).unwrap().0, depth - 1))
            .sum(),
    }
}

/// Counts sequences of whole turns, each after its roll.
fn count_turns(state: &State, rolls: &[&str]) -> usize {
    fn go_on(state: &State, rolls: &[&str]) -> usize {
        let longer = state
            .actions()
            .into_iter()
            .map(|action| go_on(&state.apply(&action).unwrap().0, rolls));
        longer.sum::<usize>() + state.finish().map_or(0, |state| count_turns(&state, rolls))
    }
    match rolls.split_first() {
        None => 1,
        Some(_) if state.is_over() => 0,
        Some((roll, later)) => go_on(&play(state, &format!("{{[%{roll}]}}")), later),
    }
}

#[test]
fn every_game_has_its_known_move_counts() {
    for line in PERFT.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let [id, setup, commands, counts] = fields[..] else { panic!("{line}") };
        let commands: Vec<&str> = commands.split_terminator(", ").collect();
        let start = start(id, setup);
        for (depth, count) in (1..).zip(counts.split(' ')) {
            let found = if commands.iter().any(|command| command.starts_with("roll")) {
                count_turns(&start, &commands[..depth])
            } else {
                let befallen = |state, command| play(&state, &format!("{{[%{command}]}}"));
                count_moves(&commands.iter().fold(start.clone(), befallen), depth)
            };
            assert_eq!(found.to_string(), count, "depth {depth} of {line}");
        }
    }
}

#[test]
fn random_games_agree_with_cozy_chess_on_moves_and_their_spelling() {
    let mut random = fastrand::Rng::with_seed(960);
    for game in 0..40 {
        let (id, mut board) = match game % 2 {
            0 => ("chess", cozy_chess::Board::startpos()),
            _ => ("chess960", cozy_chess::Board::chess960_startpos(random.u32(..960))),
        };
        let mut state = start(id, &format!("{board:#}"));
        for _ in 0..160 {
            let mut moves = Vec::new();
            board.generate_moves(|batch| {
                moves.extend(batch);
                false
            });
            let spelled =
                |mv: &cozy_chess::Move| cozy_chess::util::display_san_move(&board, *mv).to_string();
            let mut theirs: Vec<String> = moves.iter().map(spelled).collect();
            let mut ours: Vec<String> =
                state.actions().into_iter().map(|action| state.write(&[action])).collect();
            theirs.sort();
            ours.sort();
            assert_eq!(ours, theirs, "{board:#}");
            let Some(chosen) = random.choice(moves) else { break };
            let reading = state
                .play(&spelled(&chosen), &mut SearchBudget::explaining(1000))
                .unwrap()
                .remove(0);
            assert_eq!(reading.warnings, [], "{board:#}");
            let unexplained =
                state.play(&spelled(&chosen), &mut SearchBudget::searching(1000)).unwrap();
            assert!(unexplained[0].state.equals(&*reading.state), "{board:#}");
            state = reading.state;
            board.play(chosen);
            let placement = |fen: &str| fen.split(' ').take(2).collect::<String>();
            assert_eq!(placement(&state.fen().unwrap()), placement(&board.to_string()));
        }
    }
}

/// A parent and the keys over it, for options that no built-in game combines.
const MIXTURES: [(&str, &str); 10] = [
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
            let mut state = catalogue.get("mixed").unwrap().start(&Record::new("mixed")).unwrap();
            let mut moves = 0;
            while moves < 120 && !state.actions().is_empty() {
                let (mut next, mut played) = (state.clone(), Vec::new());
                while let Some(action) = random.choice(next.actions()) {
                    let (after, in_full) = next.apply(&action).unwrap();
                    assert_eq!(action.untrue_of(&in_full), None, "{keys}");
                    next = after;
                    played.push(in_full);
                }
                let (next, text) = (next.finish().unwrap(), state.write(&played));
                let read = state.play(&text, &mut SearchBudget::explaining(100_000));
                let read = read.unwrap_or_else(|refusal| panic!("{keys}: {text}: {refusal:?}"));
                assert!(read.len() == 1 && read[0].state.equals(&*next), "{keys}: {text}");
                assert_eq!(read[0].warnings, [], "{keys}: {text}");
                (state, moves) = (next, moves + played.len());
            }
            assert!(moves > 0, "{keys}");
        }
    }
}
