//! Chess variants that users define.

use crate::common::{Folder, verdict_with_rules};
use scoresheet::{Catalogue, Record};
use serde_json::{Value, json};

fn rules(parent: &str, keys: &str) -> String {
    format!("id = \"mine\"\ntitles = [\"My Chess\"]\nextends = \"{parent}\"\n{keys}\n")
}

fn judge(parent: &str, keys: &str, rows: &str) -> Value {
    verdict_with_rules(&rules(parent, keys), format!("My Chess\n\n{}\n", rows.replace(" / ", "\n")))
}

/// Checks that a record is legal, and still is once its turns are written anew from their actions.
#[track_caller]
fn assert_plays(parent: &str, keys: &str, rows: &str, turns: usize) -> Value {
    let folder = Folder::with(&[("mine.toml", &rules(parent, keys))]);
    let run = |command: &[&str], input: &str| {
        folder.run(&[command, &["--rules", "mine.toml", "-"]].concat(), input)
    };
    let text = format!("My Chess\n\n{}\n", rows.replace(" / ", "\n"));
    let verdict = run(&["verify", "--format", "json"], &text).one();
    assert_eq!(
        (&verdict["status"], &verdict["turn_count"]),
        (&json!("legal"), &json!(turns)),
        "{}",
        verdict["fault"]
    );
    let mut record = run(&["normalize"], &text).one();
    for turn in record["turns"].as_array_mut().unwrap() {
        *turn = json!({"actions": turn["actions"]});
    }
    let rewritten = run(&["normalize", "--format", "text"], &record.to_string()).stdout;
    let again = run(&["verify", "--format", "json"], &rewritten).one();
    assert_eq!(
        (&again["status"], &again["position"]),
        (&json!("legal"), &verdict["position"]),
        "{rewritten}"
    );
    verdict
}

#[test]
fn double_move_chess_is_read_with_commas_by_rows_and_by_count() {
    let keys = "sequence = \"1 2*\"";
    for rows in [
        "1. e4  f6,a6 / 2. Qh5+  g6, gxh5 / 3. d4,d5",
        "1. e4 / 2. f6 a6 / 3. Qh5+ / 4. g6 gxh5 / 5. d4 d5",
        "1. e4  f6 a6 / 2. Qh5+  g6 gxh5 / 3. d4 d5",
    ] {
        assert_eq!(assert_plays("chess", keys, rows, 5)["position"]["cells"]["h5"], "p");
    }
    assert_eq!(
        judge("chess", keys, "1. e4 f6,a6 / 2. Qh5+,Qxe8")["fault"]["rule"],
        "move-after-check"
    );
}

#[test]
fn double_move_grenade_chess_fires_after_each_move() {
    let rows = "1. e4  d5:e4,Nf6 / 2. Nc3,Nb5  a6:b5,e5 / 3. Qg4,Qd7:c7cde8";
    let verdict = assert_plays("royal-hand-grenade-chess", "sequence = \"1 2*\"", rows, 5);
    assert_eq!((&verdict["winner"], &verdict["ending"]), (&json!("first"), &json!("rule")));
}

#[test]
fn options_of_different_games_combine() {
    let grenades = "options = { goal = \"capture-king\", weapons = [\"grenade\"] }";
    assert_plays("progressive-chess", grenades, "1. e4 / 2. d5:e4 Nf6 / 3. Nc3e4:d5 a3", 3);
    assert_plays(
        "progressive-chess",
        "chicken = true",
        "1. e5,d5,B takes black / 1. e4 / 2. d:e4 Nf6 / 3. Nc3:e4,g3",
        6,
    );
    let disasters = "options.events = [\"quake\", \"tsunami\"]";
    assert_plays(
        "two-dice-burmese-chess",
        disasters,
        "1. {[%quake a1] [%roll 1 2]} e4,Nf3 {[%tsunami east 1] [%roll 2 2]} a6",
        2,
    );
    assert_plays("prime-chess", disasters, "1. e4 {[%quake a8]} e5 / 2... Nf6 Nf3", 3);
    assert_plays(
        "capablanca-chess",
        "sequence = \"1+\"\noptions = { routes = true, numbers = \"lengths\" }",
        "1. j4 / 2. i5:j4 / 3. Ci3:i:j8",
        3,
    );
}

#[test]
fn the_board_may_wrap_have_holes_or_be_huge() {
    assert_plays("chess", "board.wrap = \"columns\"", "1. g3 a6 / 2. Ba4 a5 / 3. Bxd7+ Kxd7", 6);
    assert_eq!(judge("chess", "board.holes = [\"e3\"]", "1. e4 e5")["fault"]["rule"], "blocked");
    let huge = "board.size = 64\n[setup]\nK = [\"e1\"]\nR = [\"x1\", \"B2\"]\nk = [\"e64\"]\nn = [\"x40\"]";
    let verdict = assert_plays("chess", huge, "1. Rx1xx40 Kd63 / 2. RB2-B63+ Kd62", 4);
    assert_eq!(
        verdict["position"]["cells"],
        json!({"e1": "K", "x40": "R", "B63": "R", "d62": "k"})
    );
}

#[test]
fn pieces_move_as_their_betza_notation_says() {
    assert_plays("chess", "options.pieces.N.moves = \"NN\"", "1. Nxe7 Kxe7", 2);
    let hunter = "options.pieces.N = { name = \"hunter\", moves = \"mNcQ\" }";
    assert_plays("chess", hunter, "1. Nf3 a6 / 2. Nxf7 Kxf7", 4);
    let refused = judge("chess", hunter, "1. Nf3 e5 / 2. Nxe5");
    assert!(
        refused["fault"]["message"].as_str().unwrap().contains("the hunter on f3"),
        "{refused}"
    );
    let berolina = "options.pieces.P.moves = \"fmFfcW\"";
    let passed = assert_plays("chess", berolina, "1. ce4 ab6 / 2. d5 ec5 / 3. dxd6 ba5", 6);
    assert_eq!(passed["position"]["cells"]["c5"], Value::Null);
}

#[test]
fn the_goal_and_the_rules_of_pawns_and_castling_can_be_set() {
    let hill = assert_plays(
        "chess",
        "options.king-wins-on = [\"d4\", \"e4\"]",
        "1. e3 a6 / 2. Ke2 a5 / 3. Kd3 h6 / 4. Kd4",
        7,
    );
    assert_eq!(hill["winner"], "first");
    let rooks = "options.goal = \"capture-all\"\n[setup]\nR = [\"a1\"]\nr = [\"b8\"]";
    assert_eq!(assert_plays("chess", rooks, "1. Rb1 Rxb1", 2)["winner"], "second");
    let cornered =
        "options.stalemate = \"loss\"\n[setup]\nK = [\"e1\"]\nQ = [\"b1\"]\nk = [\"a8\"]";
    assert_eq!(assert_plays("chess", cornered, "1. Qb6", 1)["winner"], "first");
    let wide = "options.castling-files = [\"b\", \"g\"]\n[setup]\nK = [\"e1\"]\nR = [\"a1\"]\nk = [\"e8\"]";
    assert_eq!(
        assert_plays("chess", wide, "1. O-O-O Ke7", 2)["position"]["cells"],
        json!({"b1": "K", "c1": "R", "e7": "k"})
    );
    let refused = judge("chess", "options.en-passant = \"none\"", "1. e4 a6 / 2. e5 d5 / 3. exd6");
    assert_eq!(refused["fault"]["rule"], "en-passant");
}

#[test]
fn what_cannot_be_is_refused_at_its_key() {
    for (parent, keys, words) in [
        ("chess", "options.weapons = [\"grenade\"]", "weapons know no check"),
        ("chess", "options.pieces.A.moves = \"BX\"", "no Betza atom"),
        ("chess", "options.pieces.A.moves = \"zB\"", "not supported"),
        ("chess", "options.pieces.A.moves = \"pN\"", "only a rider can hop"),
        ("chess", "options.pieces.A.moves = \"nR\"", "only a single leap can be lame"),
        ("chess", "options.leaves = \"Q>NB\"", "no choice"),
        ("chess", "options.leaves = \"Q>\"", "no chain"),
        ("chess", "options.changes = [{ chain = \"Q>K\" }]", "one king"),
        ("chess", "options.changes = [{ chain = \"Q>R>Q>B\" }]", "two successors"),
        ("chess", "options.last-chance = true", "needs `king-wins-on`"),
        ("chess", "notation.rutes = true", "routes"),
        ("chess", "notation.weapon-signs = true", "`weapon-signs` needs"),
        ("antichess", "options.checks-to-win = 2", "needs the goal `checkmate`"),
        ("weapon-chess", "options.drops = true", "with weapons none is"),
        ("beyond-omega", "options.drops = true", "no facing"),
        ("othello", "notation.routes = true", "notation"),
        ("chess", "options.promotion = \"QK\"", "`K` will not do"),
        ("chess", "setup = { K = [\"a1\", \"c1\"], k = [\"h8\"] }", "needs one king"),
        ("chess", "board.shape = \"hexagon\"\nboard.size = 4", "square"),
        ("paint-gun-chess", "options.pieces.A.moves = \"BN\"", "`reduction`"),
        ("eight-choice-chess", "sequence = \"1 2*\"", "the dice say"),
        ("prime-chess", "chicken = true", "chicken opening"),
        ("hippodrome", "board.size = 5", "too few pieces"),
        ("trojan-chess", "board.size = 5", "shared equally"),
    ] {
        let folder = Folder::with(&[("mine.toml", &rules(parent, keys))]);
        let run = folder.run(&["verify", "--rules", "mine.toml", "-"], "1. e4 e5");
        assert!(
            run.code == 2 && run.stderr.contains(words) && run.stderr.contains("mine.toml:4"),
            "{keys}: {}",
            run.stderr
        );
    }
}

#[test]
fn betza_direction_letters_choose_among_a_pieces_leaps() {
    for (moves, targets) in [
        ("fsW", "c4 d5 e4"),
        ("fF", "c5 e5"),
        ("flF", "c5"),
        ("ffN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("bhN", "b3 c2 e2 f3"),
        ("vD", "d2 d6"),
    ] {
        let mut catalogue = Catalogue::built_in();
        catalogue
            .add_rules("mine.toml", &rules("chess", &format!("options.pieces.N.moves = '{moves}'")))
            .unwrap();
        let mut record = Record::new("mine");
        record.tags.insert("FEN", "7k/8/8/8/3N4/8/8/K7 w - - 0 1");
        let actions = catalogue.play_on(&record).unwrap().actions().into_iter();
        let leaps = actions.filter(|action| action.from.as_deref() == Some("d4"));
        let mut reached: Vec<String> = leaps.filter_map(|action| action.to).collect();
        reached.sort();
        assert_eq!(reached.join(" "), targets, "{moves}");
    }
}

#[test]
fn atomic_progressive_chess_explodes_within_a_series() {
    let keys = "options.explosion = { spares = \"P\" }";
    let rows = "1. e4 / 2. e6 Nc6 / 3. Nf3g5:f7";
    let verdict = assert_plays("progressive-chess", keys, rows, 3);
    assert_eq!((&verdict["winner"], &verdict["ending"]), (&json!("first"), &json!("rule")));
    let cells = &verdict["position"]["cells"];
    assert!(["f7", "e8", "f8", "g8"].iter().all(|cell| cells[cell].is_null()), "{cells}");
    assert_eq!((&cells["e6"], &cells["g7"]), (&json!("p"), &json!("p")));
    let goes_on = judge("progressive-chess", keys, "1. e4 / 2. d5:e4 / 3. Nc3d5:c7 / 4. Qd4");
    assert_eq!(goes_on["fault"]["turn"], 4, "the queen has exploded: {goes_on}");
}

#[test]
fn crazyhouse_on_capablancas_board_drops_its_new_pieces() {
    let rows = "1. Cg3 Cg6 / 2. Cxg6 hxg6 / 3. C@e4 C@j3";
    let (parent, keys) = ("capablanca-chess", "options.drops = true");
    let verdict = assert_plays(parent, keys, rows, 6);
    let position = &verdict["position"];
    assert_eq!((&position["cells"]["e4"], &position["cells"]["j3"]), (&json!("C"), &json!("c")));
    assert_eq!(position["hand"], json!({}));
    assert_eq!(judge(parent, keys, "1. A@e4")["fault"]["rule"], "not-in-hand");
}

#[test]
fn a_cannon_captures_over_exactly_one_piece() {
    let keys = "options.pieces.R = { name = \"cannon\", moves = \"mRcpR\" }";
    let verdict = assert_plays("chess", keys, "1. Rxa7 Rxh2", 2);
    assert_eq!(verdict["position"]["cells"]["a7"], "R");
    for (rows, rule, words) in [
        ("1. Rxa8", "no-screen", "2 stand between"),
        ("1. a4 b5 / 2. axb5 h6 / 3. Rxa7", "no-screen", "no piece to hop over"),
        ("1. Ra3", "blocked", "the pawn on a2"),
        ("1. a4 d6 / 2. Ra3 h5 / 3. Re3 h4", "in-check", "the cannon on e3"),
    ] {
        let fault = &judge("chess", keys, rows)["fault"];
        let message = fault["message"].as_str().unwrap_or_default();
        assert!(fault["rule"] == rule && message.contains(words), "{rows}: {fault}");
    }
}

#[test]
fn a_horse_is_stopped_by_a_piece_beside_it() {
    let keys = "options.pieces.N = { name = \"horse\", moves = \"nN\" }";
    assert_plays("chess", keys, "1. g3 a6 / 2. Nf3", 3);
    let fault = &judge("chess", keys, "1. Nf3")["fault"];
    assert_eq!(fault["rule"], "blocked");
    assert!(fault["message"].as_str().unwrap().contains("the pawn on g2"), "{fault}");
    // The pawn on f7 stands in the horse's way to the king, so it gives no check, and pins.
    let rows = "1. g3 a6 / 2. Nf3 a5 / 3. Nd4 a4 / 4. Nf5 a3 / 5. Nxg7";
    assert_eq!(judge("chess", keys, &format!("{rows} b5"))["status"], "legal");
    assert_eq!(judge("chess", keys, &format!("{rows} f6"))["fault"]["rule"], "pinned");
}

#[test]
fn the_keys_of_notation_are_read_in_their_table_and_in_their_older_place() {
    let rows = "1. e4 / 2. d5:e4 / 3. Nc3:e4g5";
    for table in ["notation", "options"] {
        let keys = format!("sequence = '1+'\n{table} = {{ routes = true, numbers = 'lengths' }}");
        assert_plays("chess", &keys, rows, 3);
        let without = judge("progressive-chess", &format!("{table}.routes = false"), rows);
        assert_eq!(without["fault"]["turn"], 2, "{table}: `d5:e4` is then one move");
    }
}
