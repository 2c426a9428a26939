//! Damage to a record is never passed over, and never changes its game.

use fastrand::Rng;
use scoresheet::{Catalogue, Format, Record, Status, Turn, Verdict};

use super::repairs::with_slip;
use super::{is_wrong, random_play, read_one, rounds, sample};

const FORMATS: [Format; 3] = [Format::Text, Format::Pgn, Format::Json];

/// A word as a careless hand or a bad copy leaves it.
fn damaged(word: &str, rng: &mut Rng) -> String {
    let mut chars: Vec<char> = word.chars().collect();
    let (at, stray) =
        (rng.usize(..chars.len()), char::from(rng.choice(*b"agqxzBNO0139l").unwrap()));
    match rng.u8(..7) {
        0 if chars.len() > 1 => _ = chars.remove(at),
        1 if at > 0 => chars.swap(at - 1, at),
        2 if at > 0 => chars.insert(at, ' '),
        3 if at > 0 => chars.truncate(at),
        4 => chars.insert(at, stray),
        5 => chars[at] = chars[at].to_ascii_uppercase(),
        _ => chars[at] = stray,
    }
    String::from_iter(chars)
}

/// The text of a record with one word damaged, and the record that it now spells.
fn with_damage(
    text: &str,
    record: &Record,
    format: Format,
    rng: &mut Rng,
) -> Option<(String, Record)> {
    let mut record = record.clone();
    record.turns.iter_mut().for_each(|turn| turn.actions = None);
    let turn = rng.choice(&mut record.turns)?;
    let written = turn.text.clone()?;
    let word = rng.choice(written.split(' ').collect::<Vec<_>>())?;
    let new = Some(damaged(word, rng)).filter(|new| new != word)?;
    turn.text = Some(written.replacen(word, &new, 1));
    if format == Format::Json {
        return Some((serde_json::to_string(&record).unwrap(), record));
    }
    let lines = text.split_inclusive('\n').take(turn.line? - 1);
    let (before, rest) = text.split_at(lines.map(str::len).sum::<usize>() + turn.column? - 1);
    rest.starts_with(&written).then(|| (before.to_owned() + &rest.replacen(word, &new, 1), record))
}

/// The letters and digits of the moves.
fn spelling(record: &Record) -> String {
    let texts = record.turns.iter().filter_map(|turn: &Turn| turn.text.as_deref());
    texts.flat_map(str::chars).filter(|c| c.is_alphanumeric()).collect()
}

fn stop(verdict: &Verdict) -> (Status, Option<usize>) {
    (verdict.status, verdict.fault.as_ref().map(|fault| fault.turn))
}

/// The records have no diagram, which would give most damage away.
#[test]
fn a_damaged_word_is_read_as_it_stands_or_reported() {
    let (catalogue, mut failures) = (Catalogue::built_in(), Vec::new());
    let (mut tried, mut reported, mut due) = (0, 0, 0);
    for (game, index) in sample(&catalogue).zip(0..) {
        for (seed, format) in (0..rounds(1)).flat_map(|seed| FORMATS.map(|format| (seed, format))) {
            let mut played = random_play::play(game, &catalogue, seed, 14);
            played.record.diagrams.clear();
            let text = catalogue.write(&played.record, format).unwrap();
            let record = read_one(&catalogue, &text, None).unwrap().into_record();
            let mut rng = Rng::with_seed(1000 * seed + index);
            due += 8;
            for (text, spelled) in
                (0..40).filter_map(|_| with_damage(&text, &record, format, &mut rng)).take(8)
            {
                tried += 1;
                let entry = match read_one(&catalogue, &text, None) {
                    Ok(entry) => entry,
                    Err(why) => {
                        failures.push(format!("{why}:\n{text}"));
                        continue;
                    }
                };
                let verdict = entry.verdict().into_owned();
                let is_reported = is_wrong(&verdict) || !verdict.warnings.is_empty();
                reported += usize::from(is_reported);
                // Each format takes its turn, since reading back is as costly as all the rest.
                let written = entry.write(FORMATS[tried % 3]);
                let again = read_one(&catalogue, &written, None).map(|it| stop(&it.verdict()));
                if verdict.fault.is_some() && again != Ok(stop(&verdict)) {
                    failures.push(format!("{again:?} after `normalize`:\n{text}\n{written}"));
                }
                // Damage may leave the same move, or make another that is legal.
                let is_right = verdict.status == Status::Legal
                    && (verdict.position.as_ref() == Some(&played.position)
                        || spelling(&entry.into_record()) == spelling(&spelled));
                if verdict.game.as_deref() != Some(game.id()) || !is_reported && !is_right {
                    failures.push(format!("{} as {:?}:\n{text}", verdict.status, verdict.game));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} of {tried}:\n{}", failures.len(), failures.join("\n"));
    assert!(tried * 100 >= due * 95 && reported * 2 >= tried, "{reported} of {tried} of {due}");
}

const HEADINGS: [&str; 10] = [
    "Game Four",
    "Conclusion",
    "Hey Bob",
    "Hastings 1895",
    "Italian Game",
    "Miller vs. Stone",
    "Copyright (c) 1998 Riverside Games Circle",
    "http://www.example.org/club/round1.html",
    "A poisoned corner",
    "Saturday at the Riverside Club",
];

#[test]
fn a_slip_is_reported_in_its_game_and_at_its_turn_under_any_heading_that_names_no_game() {
    let (catalogue, mut failures) = (Catalogue::built_in(), Vec::new());
    let (mut tried, mut due) = (0, 0);
    for (game, index) in sample(&catalogue).zip(0..) {
        for (seed, format) in (0..rounds(1)).flat_map(|seed| FORMATS.map(|format| (seed, format))) {
            let mut played = random_play::play(game, &catalogue, seed, 24);
            let mut rng = Rng::with_seed(1000 * seed + index);
            played.record.diagrams.retain(|_| rng.bool());
            let written = if format == Format::Json { Format::Text } else { format };
            let text = catalogue.write(&played.record, written).unwrap();
            let as_named = |text: &str| read_one(&catalogue, text, Some(game.id()));
            let record = as_named(&text).unwrap().into_record();
            let slips = (0..400).filter_map(|_| with_slip(&text, &record, &mut rng));
            let faulty = slips.filter_map(|text| {
                let entry = as_named(&text).ok()?;
                let turn = entry.verdict().fault.as_ref()?.turn;
                Some((text, entry.into_record(), turn))
            });
            due += 1;
            let Some((text, record, turn)) = { faulty }.next() else { continue };
            tried += 1;
            let (title, moves) = text.split_once('\n').unwrap();
            let heading = rng.choice(HEADINGS).unwrap();
            let pages = match format {
                Format::Json => vec![catalogue.write(&record, format).unwrap()],
                // A game that text cannot hold is written as PGN.
                _ if text.starts_with('[') => vec![format!("{heading}\n\n{text}"), text.clone()],
                // Play alone shows these games.
                _ if ["chess", "othello"].contains(&game.id()) => HEADINGS
                    .iter()
                    .flat_map(|it| [format!("{it}\n{moves}"), format!("{title}\n\n{it}\n{moves}")])
                    .collect(),
                _ => vec![format!("{title}\n\n{heading}\n{moves}"), text.clone()],
            };
            for page in pages {
                let found = read_one(&catalogue, &page, None).map(|entry| {
                    let verdict = entry.verdict();
                    (verdict.game.clone(), verdict.fault.as_ref().map(|fault| fault.turn))
                });
                if found != Ok((Some(game.id().to_owned()), Some(turn))) {
                    failures.push(format!("{found:?}, not turn {turn}:\n{page}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} of {tried}:\n{}", failures.len(), failures.join("\n"));
    assert!(tried * 100 >= due * 95, "only {tried} of {due} games took a slip");
}
