//! Random legal games as PGN. The moves come from cozy-chess, which shares no code with ours.

use std::fmt::Write;

use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Move};
use fastrand::Rng;

/// What a game has besides moves.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub clocks: bool,
    /// Marks, comments and nested variations.
    pub notes: bool,
    /// Chess960, and starts from the middle of a game.
    pub set_ups: bool,
    /// Writes a move anew, given its SAN and its two squares.
    pub spelling: Option<fn(&str, &str, &mut Rng) -> String>,
}

/// A move with the signs of another alphabet for the knight, bishop, rook, queen and king.
pub fn translated(san: &str, signs: &str) -> String {
    let sign = |letter| signs.split(' ').nth("NBRQK".find(letter)?).map(str::to_owned);
    san.chars().map(|letter| sign(letter).unwrap_or(letter.into())).collect()
}

pub fn games(seed: u64, count: usize, style: Style) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    (1..=count).map(|round| game(&mut rng, round, style)).collect()
}

fn game(rng: &mut Rng, round: usize, style: Style) -> String {
    let (mut board, set_up) = start(rng, style);
    let mut moves = String::new();
    let length = rng.usize(..140);
    line(rng, &mut board, length, style, 0, &mut moves);
    let result = match (legal_moves(&board).is_empty(), board.checkers().is_empty()) {
        (true, true) => "1/2-1/2",
        (true, false) => ["0-1", "1-0"][board.side_to_move() as usize],
        (false, _) => ["1-0", "0-1", "1/2-1/2", "*"][rng.usize(..4)],
    };
    let (white, black) = (rng.u32(..100_000), rng.u32(..100_000));
    format!(
        "[Event \"Random games\"]\n[Site \"Zürich\"]\n[Date \"2025.01.01\"]\n[Round \"{round}\"]\n\
         [White \"Player {white}\"]\n[Black \"Player {black}\"]\n[Result \"{result}\"]\n\
         [TimeControl \"300+3\"]\n{set_up}\n{moves}{result}\n\n"
    )
}

/// A starting position and the tags that give it.
fn start(rng: &mut Rng, style: Style) -> (Board, String) {
    let kind = if style.set_ups { rng.u8(..4) } else { 0 };
    let mut board =
        if kind == 2 { Board::chess960_startpos(rng.u32(..960)) } else { Board::default() };
    if kind > 1 && rng.bool() {
        let length = rng.usize(..200);
        line(rng, &mut board, length, Style::default(), 0, &mut String::new());
    }
    let tags = match kind {
        0 => String::new(),
        1 => "[Variant \"Standard\"]\n".to_owned(),
        2 => format!("[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"{board:#}\"]\n"),
        _ => format!("[FEN \"{board}\"]\n"),
    };
    (board, tags)
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

fn line(
    rng: &mut Rng,
    board: &mut Board,
    length: usize,
    style: Style,
    depth: usize,
    text: &mut String,
) {
    let mut needs_number = true;
    for _ in 0..length {
        let moves = legal_moves(board);
        // Castling is written as the king taking its own rook, and chance alone would rarely pick it.
        let castling =
            moves.iter().find(|step| board.color_on(step.to) == Some(board.side_to_move()));
        let Some(&step) = castling.filter(|_| rng.bool()).or(rng.choice(&moves)) else { return };
        let is_white = board.side_to_move() == cozy_chess::Color::White;
        if is_white || needs_number {
            write!(text, "{}{} ", board.fullmove_number(), if is_white { "." } else { "..." })
                .unwrap();
        }
        let san = display_san_move(board, step).to_string();
        let squares = || display_uci_move(board, step).to_string();
        text.push_str(&style.spelling.map_or(san.clone(), |spell| spell(&san, &squares(), rng)));
        let bare_length = text.len();
        notes(rng, board, style, depth, text);
        needs_number = text.len() > bare_length;
        text.push(if style.notes && rng.u8(..12) == 0 { '\n' } else { ' ' });
        board.play_unchecked(step);
    }
}

fn notes(rng: &mut Rng, before: &Board, style: Style, depth: usize, text: &mut String) {
    if style.notes && rng.u8(..8) == 0 {
        text.push_str(["!", "?", "!?", "??", " $14", "$1 $18"][rng.usize(..6)]);
    }
    if style.clocks {
        write!(text, " {{ [%clk 0:0{}:{:02}] }}", rng.u8(..6), rng.u8(..60)).unwrap();
    }
    while style.notes && rng.u8(..10) == 0 {
        if depth == 3 || rng.bool() {
            let comments = [
                " {a plan; (or 1-0)}",
                "{}",
                " { \"très\" bien,\n100 % sure }",
                " {[%cal Ge2e4] \\ so}",
            ];
            text.push_str(comments[rng.usize(..4)]);
        } else {
            text.push_str([" (", " ( ", " ({first} "][rng.usize(..3)]);
            let length = rng.usize(1..6);
            line(rng, &mut before.clone(), length, style, depth + 1, text);
            text.truncate(text.len() - rng.usize(..2));
            text.push(')');
        }
    }
}
