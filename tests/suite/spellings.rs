//! The ways in which people and programs spell the same moves.

use crate::common::{assert_fault, assert_legal, verdict, warnings};

const GAME: &str =
    "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. Nf3 Bg4 5. Be2 Nc6 6. O-O O-O-O 7. Re1 Kb8 8. h3 f6";

/// The moves on a page, and in PGN.
fn both_ways(moves: &str) -> [String; 2] {
    [format!("Chess\n\n{moves}\n"), format!("[Event \"?\"]\n\n{moves} *\n")]
}

fn respelled(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(GAME.to_owned(), |text, (old, new)| text.replace(old, new))
}

#[track_caller]
fn assert_same_game(moves: &str) {
    let expected = assert_legal(GAME)["position"].clone();
    for text in both_ways(moves) {
        let verdict = verdict(&text);
        assert_eq!(verdict["position"], expected, "{text}{}", verdict["fault"]);
        assert_eq!(warnings(&verdict), [""; 0], "{text}");
    }
}

#[test]
fn pieces_have_the_letters_of_many_languages_and_fonts() {
    for names in [
        "К С Л Ф Кр",
        "K C Л Ф Kp",
        "К С Т Ф Кр",
        "К О Т Д Ц",
        "С Л Т Д К",
        "Ι Α Π Β Ρ",
        "A F K V Ş",
        "Ž R B V K",
        "K G B M R",
        "M T X H V",
        "მ კ ე ლ მფ",
        "马 象 车 后 王",
        "¤ ¥ ¦ £ ¢",
    ] {
        let name = |c: char| "NBRQK".find(c).and_then(|at| names.split(' ').nth(at));
        assert_same_game(
            &GAME.chars().map(|c| name(c).map_or(c.to_string(), str::to_owned)).collect::<String>(),
        );
    }
}

#[test]
fn files_may_be_capitals_or_in_another_script() {
    assert_same_game(&GAME.to_uppercase());
    assert_same_game(&respelled(&[(". e", ". E"), (". h", ". H")]));
    assert_same_game(&respelled(&[("e", "е"), ("c", "с"), ("x", "х"), ("a", "а")]));
    assert_same_game(
        "1. е4 д5 2. е:д5 Ф:д5 3. Кц3 Фа5 4. Кф3 Сг4 5. Се2 Кц6 6. 0-0 0-0-0 7. Ле1 Крб8 8. х3 ф6",
    );
    assert_same_game(
        "1. д4 г5 2. д:г5 Д:г5 3. Кв3 Да5 4. Ке3 Ож4 5. Од2 Кв6 6. 0-0 0-0-0 7. Тд1 Цб8 8. з3 е6",
    );
    assert_same_game(
        "1. ε4 δ5 2. εxδ5 Βxδ5 3. Ιγ3 Βα5 4. Ιζ3 Αη4 5. Αε2 Ιγ6 6. 0-0 0-0-0 7. Πε1 Ρβ8 8. θ3 ζ6",
    );
}

#[test]
fn castling_has_many_forms() {
    for (short, long) in [
        ("00", "000"),
        ("OO", "OOO"),
        ("O‑O", "O‐O‐O"),
        ("О-О", "О-О-О"),
        ("e1h1", "e8a8"),
        ("O - O", "0 - 0 - 0"),
    ] {
        assert_same_game(&respelled(&[("O-O-O", long), ("O-O", short)]));
    }
    assert_fault(
        "Chess\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. Rg1 d6 5. Rh1 h6 6. e1h1\n",
        11,
        "unreachable",
    );
}

#[test]
fn captures_and_marks_have_the_forms_of_books() {
    assert_same_game(&respelled(&[
        ("exd5", "ed"),
        ("Qxd5", "QXd5"),
        ("Bg4", "Bg4N"),
        ("h3", "h3⁉"),
    ]));
    assert_same_game(&respelled(&[
        ("exd5", "exd"),
        ("Qxd5", "Qd5:"),
        ("Bg4", "Bg4¹"),
        ("f6", "f6..."),
    ]));
    assert_fault("Chess\n\n1. e4 e5 2. ed\n", 3, "unreachable");
}

#[test]
fn a_move_with_spaces_inside_is_one_move() {
    assert_same_game(&respelled(&[("N", "N "), ("B", "B "), ("Q", "Q ")]));
    assert_same_game(&respelled(&[("N", "♘ ")]));
    assert_same_game(&respelled(&[("e4", "e2 - e4"), ("exd5", "e4 x d5"), ("Nc3", "Nb1 – c3")]));
    assert_same_game(&respelled(&[("x", " x ")]));
    let between = assert_legal("Chess\n\n1. e4 - e5\n2. Nf3 - d6\n3. d4 - Bg4\n");
    assert_eq!(between["turn_count"], 6);
    for text in both_ways("1. e4 e5 2. N f4 d6") {
        assert_fault(text, 3, "unreachable");
    }
}

#[test]
fn a_lone_n_that_may_be_a_knight_is_named() {
    for text in both_ways("1. e4 N f6 2. Nc3 d5") {
        assert_eq!(warnings(&assert_legal(text)), ["lone-letter"]);
    }
    assert_eq!(warnings(&assert_legal("[Event \"?\"]\n\n1. e4 N Nf6 N 2. d4 *")), [""; 0]);
}

#[test]
fn older_marks_are_read_and_checked() {
    let game = |check: &str, mate: &str| {
        both_ways(&format!(
            "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7{check} Ke7 7. Nd5{mate}"
        ))
    };
    for (check, mate) in [
        (" ch", " mate"),
        ("ch.", " mate."),
        ("†", "‡"),
        (" dis ch", "X"),
        (" check", " checkmate"),
    ] {
        for text in game(check, mate) {
            let verdict = assert_legal(&text);
            assert!(
                verdict["turn_count"] == 13 && !warnings(&verdict).contains(&"missing-mark"),
                "{text}"
            );
        }
    }
    for text in game(" mate", "#") {
        assert!(warnings(&assert_legal(&text)).contains(&"false-mark"), "{text}");
    }
}

#[test]
fn numeric_moves_are_moves() {
    assert_same_game(
        "1. 5254 4745 2. 5445 4845 3. 2133 4515 4. 7163 3874 5. 6152 2836 6. 5171 5838 7. 6151 3828 8. 8283 6766",
    );
    assert_fault("1. 5254 5755 2. 7163 2836 3. 6184\n", 5, "unreachable");
    assert_fault("[Event \"?\"]\n\n1 5254 5755 2 7169 2836 *", 3, "syntax");
}

#[test]
fn a_slip_is_reported_where_it_is_and_is_no_other_spelling() {
    for (slip, rule) in [
        ("Mf3", "syntax"),
        ("Ef3", "syntax"),
        ("Ff3", "syntax"),
        ("B4", "syntax"),
        ("3", "syntax"),
        ("Kf3", "unreachable"),
    ] {
        assert_fault(format!("[Event \"?\"]\n\n1. e4 e5 2. {slip} Nc6 3. Bc4 *"), 3, rule);
    }
    assert_fault("[Event \"?\"]\n\n1. e4 5 2. Nf3 *", 2, "syntax");
    assert_fault("Gomoku\n\n1. h8 i9\n2. g h10\n3. g9 i7\n", 3, "syntax");
}

#[test]
fn two_alphabets_that_fit_are_named() {
    let message = assert_fault("[Event \"?\"]\n\n1. е4 е5 2. Ке2 *", 3, "syntax");
    assert!(message.contains("English") && message.contains("Russian"), "{message}");
}

#[test]
fn a_forfeit_is_no_move() {
    for (tag, result) in [
        ("+/-", "+/-"),
        ("1-0", "+:-"),
        ("0-0", "0-0"),
        ("½-0", "½-0"),
        ("1-0", "1:0"),
        ("0-1", "0-1."),
    ] {
        let verdict = assert_legal(format!("[Result \"{tag}\"]\n\n1. e4 e5 {result}\n"));
        assert!(verdict["turn_count"] == 2 && warnings(&verdict).is_empty(), "{verdict}");
    }
}

#[test]
fn a_slip_among_joined_cells_is_reported_at_its_turn() {
    assert_fault("Gomoku\n\nh8i9h9h10g9h9f10\n", 6, "occupied");
    assert_fault("Gomoku\n\nh8i9h9hg9i7f10\n", 4, "syntax");
    assert_fault("Connect6\n\n1.j10 2.i9k9 3.j9i9 4.j8j12\n", 3, "occupied");
    assert_fault("Othello\n\n+f5-d6+c3-a1+c4-f4\n", 4, "no-flip");
}

#[test]
fn a_route_needs_no_digit_in_any_language() {
    let verdict = assert_legal("Progressive Chess\n\n1. e4\n2. e5 Sc6\n3. Sf3 a3 Ld\n");
    assert_eq!(verdict["position"]["cells"]["d3"], "B");
}
