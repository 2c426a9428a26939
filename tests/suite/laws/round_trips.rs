//! Whatever is written can be read back, to the same position.

use scoresheet::{Catalogue, DiagramStatus, Format, Position, Record, Status};

use super::{about, catalogue, is_named_only, is_wrong, random_play, read_one, rounds, sample};

fn check(
    catalogue: &Catalogue,
    record: &Record,
    turns: usize,
    position: &Position,
    has_diagram: bool,
) -> Result<(), String> {
    let verdict = catalogue.verify(record).map_err(|error| error.to_string())?;
    let diagrams: Vec<_> = verdict.diagrams.iter().map(|diagram| diagram.status).collect();
    match verdict.status {
        Status::Legal if verdict.turn_count != Some(turns) => {
            Err(format!("{:?} turns, not {turns}", verdict.turn_count))
        }
        Status::Legal if verdict.position.as_ref() != Some(position) => {
            Err("another position".to_owned())
        }
        Status::Legal if has_diagram && diagrams != [DiagramStatus::Match] => {
            Err(format!("diagrams {diagrams:?} {:?}", verdict.warnings))
        }
        Status::Legal => {
            verdict.warnings.first().map_or(Ok(()), |warning| Err(format!("{warning:?}")))
        }
        status => Err(format!("{status}: {:?}", verdict.fault)),
    }
}

#[test]
fn a_random_game_of_every_game_survives_text_json_and_pgn() {
    let (catalogue, mut failures) = (catalogue(), Vec::new());
    for game in catalogue.games() {
        let mut seeds = if is_named_only(game) { 2..rounds(1) + 2 } else { 0..rounds(5) };
        let failure = seeds.find_map(|seed| {
            let played =
                random_play::play(game, &catalogue, seed, [1, 7, 24, 60, 120][seed as usize % 5]);
            let turns = played.record.turns.len();
            [Format::Json, Format::Text, Format::Pgn].into_iter().filter(|_| turns > 0).find_map(
                |format| {
                    let text = catalogue.write(&played.record, format).unwrap();
                    // What text cannot hold is written as PGN.
                    let has_diagram = !text.starts_with('[');
                    let read = match <[_; 1]>::try_from(catalogue.read("random", text.clone())) {
                        Ok([record]) => record.map_err(|error| error.to_string()),
                        Err(records) => Err(format!("{} records", records.len())),
                    };
                    let checked = read.and_then(|mut record| {
                        check(&catalogue, &record, turns, &played.position, has_diagram)?;
                        record.turns.iter_mut().for_each(|turn| turn.actions = None);
                        check(&catalogue, &record, turns, &played.position, has_diagram)
                    });
                    checked.err().map(|why| {
                        format!(
                            "{}, seed {seed}, {format:?}: {why}\n{}",
                            game.id(),
                            &text[..text.len().min(700)]
                        )
                    })
                },
            )
        });
        failures.extend(failure);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn every_built_in_game_is_described_and_has_a_legal_example() {
    let catalogue = Catalogue::built_in();
    for game in catalogue.games() {
        for key in ["summary", "rules", "credit"] {
            assert_ne!(about(game.id(), key), "", "{} has no {key}", game.id());
        }
        let verdict =
            read_one(&catalogue, about(game.id(), "example"), None).unwrap().verdict().into_owned();
        assert_eq!((verdict.game.as_deref(), verdict.status), (Some(game.id()), Status::Legal));
    }
}

#[test]
fn a_sound_record_without_its_title_is_never_called_illegal() {
    let (catalogue, mut inferred, mut tried) = (Catalogue::built_in(), 0, 0);
    // A chess variant that needs its name is written like its parent, and is judged as that.
    let games = sample(&catalogue)
        .filter(|game| !is_named_only(game) || about(game.id(), "family") != "chess");
    for (game, seed) in games.flat_map(|game| (0..rounds(2)).map(move |seed| (game, seed))) {
        let played = random_play::play(game, &catalogue, seed, [12, 40][seed as usize % 2]);
        let text = catalogue.write(&played.record, Format::Text).unwrap();
        let read = read_one(&catalogue, text.split_once('\n').unwrap().1, None);
        // A row or two with no title are no record.
        if read.is_err() && played.record.turns.len() < 5 {
            continue;
        }
        let verdict = read.unwrap_or_else(|why| panic!("{why}:\n{text}")).verdict().into_owned();
        assert!(!is_wrong(&verdict), "as {:?}: {:?}\n{text}", verdict.game, verdict.fault);
        tried += usize::from(!is_named_only(game));
        inferred += usize::from(verdict.game.as_deref() == Some(game.id()));
    }
    assert!(inferred * 3 >= tried * 2, "only {inferred} of {tried} games are inferred");
}

/// `corpus/generated/` is what this writes. Set `SCORESHEET_WRITE_CORPUS` to add a missing game.
#[test]
fn the_corpus_has_a_legal_game_of_each_variant_that_was_published_without_one() {
    const GAMES: &str = "sideways-hourglass-chess back-to-back-chess revolt-chess grunwald-chess beyond-omega prime-chess \
        two-dice-burmese-chess eight-choice-chess every5-chess quake-chess tsunami-chess volcano-chess trojan-chess hippodrome cubic";
    let catalogue = Catalogue::built_in();
    for game in GAMES.split_whitespace().map(|id| catalogue.get(id).unwrap()) {
        let (format, extension) = if ["hippodrome", "cubic"].contains(&game.id()) {
            (Format::Text, "txt")
        } else {
            (Format::Pgn, "pgn")
        };
        let path =
            format!("{}/corpus/generated/{}.{extension}", env!("CARGO_MANIFEST_DIR"), game.id());
        if std::env::var_os("SCORESHEET_WRITE_CORPUS").is_some()
            && !std::path::Path::new(&path).exists()
        {
            let mut record = random_play::play(game, &catalogue, 1, 16).record;
            record.tags.insert("Event", "Generated by random play");
            record.diagrams.retain(|_| format == Format::Text);
            std::fs::write(&path, catalogue.write(&record, format).unwrap()).unwrap();
        }
        let record = catalogue.read(&path, std::fs::read(&path).unwrap()).remove(0).unwrap();
        let verdict = catalogue.verify(&record).unwrap();
        assert_eq!((verdict.game.as_deref(), verdict.status), (Some(game.id()), Status::Legal));
        assert!(
            verdict.turn_count > Some(0)
                && record.tags.get("Event") == Some("Generated by random play"),
            "{path}"
        );
    }
}
