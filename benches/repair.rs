//! How often `repair` restores a real game with one character changed, and how long it takes:
//! `cargo bench --bench repair -- games.pgn`.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use scoresheet::{Catalogue, Status};

const GAMES: usize = 200;
const CLASSES: [&[u8]; 3] = [b"abcdefgh", b"12345678", b"NBRQK"];

/// The game with one file, rank or piece letter of one move changed at random.
fn with_slip(game: &str, catalogue: &Catalogue, rng: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let record = catalogue.read("game", game).pop()?.ok()?;
    let turn = rng.choice(&record.turns)?;
    let line: usize = game.split_inclusive('\n').take(turn.line? - 1).map(str::len).sum();
    let at = line + turn.column? - 1 + rng.usize(..turn.text.as_ref()?.len());
    let mut slipped = game.as_bytes().to_vec();
    slipped[at] = *rng.choice(*CLASSES.iter().find(|class| class.contains(&slipped[at]))?)?;
    let verdict = catalogue.verify(&catalogue.read("game", slipped.clone()).pop()?.ok()?).ok()?;
    (verdict.status == Status::Illegal).then_some(slipped)
}

fn repaired(game: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
    command
        .args(["repair", "--print", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn()?;
    child.stdin.take().map(|mut input| input.write_all(game)).transpose()?;
    Ok(child.wait_with_output()?.stdout)
}

fn main() -> std::io::Result<()> {
    let Some(path) = std::env::args().skip(1).find(|argument| argument.ends_with(".pgn")) else {
        eprintln!("name a file of sound games: cargo bench --bench repair -- games.pgn");
        return Ok(());
    };
    let text = std::fs::read_to_string(path)?;
    let games: Vec<String> =
        text.split("[Event ").skip(1).map(|game| format!("[Event {game}")).collect();
    let (catalogue, mut rng) = (Catalogue::built_in(), fastrand::Rng::with_seed(1));
    let slip = |_| {
        rng.choice(&games).and_then(|game| Some((game, with_slip(game, &catalogue, &mut rng)?)))
    };
    let slipped: Vec<_> = (0..50 * GAMES).filter_map(slip).take(GAMES).collect();
    let (start, mut restored) = (Instant::now(), 0);
    for (game, slipped) in &slipped {
        restored += usize::from(repaired(slipped)? == game.as_bytes());
    }
    let each = start.elapsed() / slipped.len().max(1) as u32;
    println!("{restored} of {} games restored, in {each:.1?} a game", slipped.len());
    Ok(())
}
