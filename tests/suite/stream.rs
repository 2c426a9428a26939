//! The library's stream.

use std::io::{self, Read};
use std::sync::Arc;

use scoresheet::{
    Catalogue, Entry, Errata, ErrataState, Error, ErrorKind, Format, GameSource, ReadOptions,
    Status,
};

use crate::common::Folder;

const SLIP: &str = "[White \"Bo\"]\n\n1. e4 e5 2. Nf4 Nc6 3. Nxe5 *\n\n";

fn read(text: &[u8], options: &ReadOptions) -> Vec<Result<Entry, Error>> {
    match Catalogue::built_in().stream(text, options) {
        Ok(stream) => stream.flatten().collect(),
        Err(error) => vec![Err(error)],
    }
}

fn only(text: &str, options: &ReadOptions) -> Entry {
    let [entry] = <[_; 1]>::try_from(read(text.as_bytes(), options)).ok().unwrap();
    entry.unwrap()
}

#[test]
fn an_entry_gives_positions_repairs_and_written_forms() {
    let faulty = only(SLIP, &ReadOptions::new("club.pgn"));
    assert_eq!(faulty.status(), Status::Illegal);
    assert_eq!(faulty.position(2).unwrap().cells["e5"], "p");
    assert_eq!(faulty.position(3), None);
    assert_eq!(faulty.moves(), ["e4", "e5"]);
    assert_eq!(faulty.uci().unwrap(), ["e2e4", "e7e5"]);
    let fens = faulty.fens().unwrap();
    assert_eq!(fens[2..], ["rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"]);
    let edit = &faulty.repairs()[0].edits[0];
    assert_eq!((edit.turn, &*edit.from, &*edit.to), (3, "Nf4", "Nf3"));

    let clean = only(&SLIP.replace("Nf4", "Nf3"), &ReadOptions::new("club.pgn"));
    assert_eq!(clean.verdict().tags.get("White"), Some("Bo"));
    assert!(clean.write(Format::Pgn).contains("3. Nxe5 *") && clean.repairs().is_empty());
    assert!(clean.took_fast_path());
    assert_eq!(clean.position(5).unwrap().cells["e5"], "N");
    assert_eq!(clean.record().turns.len(), 5);
}

#[test]
fn an_endless_input_is_read_as_far_as_needed_and_batches_go_to_threads() {
    struct Endless(usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let game = b"[White \"Ann\"]\n\n1. e4 e5 *\n\n";
            assert!(self.0 < 1 << 20, "it was read too far");
            for byte in buffer.iter_mut() {
                (*byte, self.0) = (game[self.0 % game.len()], self.0 + 1);
            }
            Ok(buffer.len())
        }
    }
    let stream = Catalogue::built_in().stream(Endless(0), &ReadOptions::new("-")).unwrap();
    let spawn = |batch: scoresheet::Batch| std::thread::spawn(|| batch.collect::<Vec<_>>());
    let threads: Vec<_> = stream.take(3).map(spawn).collect();
    let entries: Vec<_> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    let last = entries.last().unwrap().as_ref().unwrap().verdict();
    assert_eq!((last.status, last.source.lines[0]), (Status::Legal, 4 * entries.len() - 3));
}

#[test]
fn the_options_name_a_game_and_bring_errata() {
    let mut options = ReadOptions::new("diary.txt");
    options.game = Some("Progressive Chess".to_owned());
    let verdict = only("1. e4\n2. e5 Nc6\n", &options).verdict().into_owned();
    assert_eq!((verdict.status, verdict.game_source), (Status::Legal, Some(GameSource::Flag)));

    let folder = Folder::with(&[("game.pgn", SLIP)]);
    folder.run(&["repair", "--accept", "game.pgn"], "");
    let errata = Errata::open(folder.join("scoresheet.toml"), &Catalogue::built_in()).unwrap();
    let mut options = ReadOptions::new("game.pgn");
    options.errata = Some(Arc::new(errata));
    let verdict = only(SLIP, &options).verdict().into_owned();
    assert_eq!((verdict.status, verdict.errata), (Status::Legal, Some(ErrataState::Corrected)));
}

#[test]
fn errors_have_a_kind_and_a_line() {
    let kind_and_line = |error: &Error| (error.kind(), error.line());
    let first = |text: &[u8], options: &ReadOptions| {
        kind_and_line(read(text, options).iter().find_map(|entry| entry.as_ref().err()).unwrap())
    };
    let mut options = ReadOptions::new("in");
    assert_eq!(first(b" \n", &options), (ErrorKind::Empty, None));
    assert_eq!(first(b"%PDF-1.7", &options), (ErrorKind::NotText, None));
    assert_eq!(first(b"\x1f\x8b\x08", &options), (ErrorKind::Input, None));
    assert_eq!(first(b"\n{\"name\": 1}", &options), (ErrorKind::NotARecord, Some(2)));
    let deep =
        br#"{"format": "scoresheet/1", "game": "chess", "turns": [{"text": "e4", "variations": [
        {"turns": [{"text": "d4", "variations": [{"turns":
        []}]},
        {"text": 4}]}]}]}"#;
    assert_eq!(first(deep, &options), (ErrorKind::Record, Some(4)));
    options.game = Some("chest".to_owned());
    assert_eq!(first(SLIP.as_bytes(), &options), (ErrorKind::UnknownGame, None));
    let errata = Errata::parse("scoresheet.toml", "\ntitle = 1", &Catalogue::built_in());
    assert_eq!(kind_and_line(&errata.err().unwrap()), (ErrorKind::Rules, Some(2)));
}

#[test]
fn the_deepest_variations_fit_a_stack_of_one_mebibyte() {
    let exercise = |tags: &str, first: &str| {
        let (opened, closed) = ("(1. d4 ".repeat(998), ")".repeat(999));
        let pgn = format!("[Event \"?\"]\n{tags}\n1. e4 ({first} {opened}{closed} *");
        let options = ReadOptions::new("deep");
        let json = only(&pgn, &options).write(Format::Json);
        for entry in [only(&pgn, &options), only(&json, &options)] {
            assert!(!matches!(entry.status(), Status::Illegal | Status::Unreadable));
            let copy = entry.record().clone();
            assert!(copy == *entry.record());
            for format in [Format::Json, Format::Text, Format::Pgn] {
                let written = Catalogue::built_in().write(&copy, format).unwrap();
                assert_eq!(written.matches("d4").count(), 998, "{format:?}");
            }
        }
    };
    let cases = move || {
        exercise("", "1. c4");
        exercise("", "1. c5");
        exercise("[Variant \"Lantern Chess\"]\n", "1. c4");
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(cases).unwrap().join().unwrap();
}

#[test]
fn a_file_and_a_pipe_give_the_same_result() {
    let game = |last| format!("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 {last} *\n\n");
    let text = game("Nf6") + &game("d6");
    let folder = Folder::with(&[("games.pgn", &text)]);
    let [file, pipe] = [("games.pgn", ""), ("-", &*text)]
        .map(|(path, input)| folder.run(&["verify", "--strict", "--format", "json", path], input));
    assert!(pipe.stdout.contains("copies-differ"));
    assert_eq!((file.code, file.stdout.replace("games.pgn", "-")), (pipe.code, pipe.stdout));
}

#[test]
fn a_brace_in_a_string_does_not_make_json_a_comment_of_pgn() {
    let games = Catalogue::built_in();
    let sgf = "(;GM[O{}[llo]BO[4 c3-- -O*- -*O- ---- *];B[aa])";
    let json = games.write(&games.read("a", sgf).remove(0).unwrap(), Format::Json).unwrap();
    let record = games.read("b", json).remove(0).unwrap();
    assert_eq!(games.verify(&record).unwrap().status, Status::Unsupported);

    for comment in [r#"{"A quotation"}"#, r#"{"id": 7}"#] {
        let pgn = format!("{comment}\n[White \"A\"]\n\n1. e4 *\n");
        assert_eq!(games.read("c", pgn).remove(0).unwrap().turns.len(), 1);
    }
}
