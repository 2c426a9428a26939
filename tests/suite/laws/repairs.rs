//! A slip in one coordinate is found again.

use std::collections::BTreeMap;

use fastrand::Rng;
use scoresheet::{Catalogue, Format, Record, Turn};

use super::{about, is_wrong, random_play, read_one, rounds, sample};
use crate::common::run;

/// The text with one letter or digit of a move changed to another that the moves use.
pub(super) fn with_slip(text: &str, record: &Record, rng: &mut Rng) -> Option<String> {
    let span = |turn: &Turn| {
        let lines = text.split_inclusive('\n').take(turn.line? - 1);
        let (start, written) = (
            lines.map(str::len).sum::<usize>() + turn.column? - 1,
            turn.text.as_ref()?.rsplit("} ").next()?,
        );
        Some(
            start
                ..start
                    + text[start..]
                        .bytes()
                        .zip(written.bytes())
                        .take_while(|(a, b)| a == b)
                        .count(),
        )
    };
    let spans = record.turns.iter().filter_map(span);
    let is_wall = about(record.game.as_ref()?, "family") == "fences";
    let is_coordinate = |at: &usize| {
        let word = text[..=*at].rsplit(char::is_whitespace).next().unwrap_or_default();
        let next = text[at + 1..].chars().next().unwrap_or(' ');

        text.as_bytes()[*at].is_ascii_digit()
            || is_wall && word.ends_with(char::is_alphabetic)
            || word.ends_with(char::is_lowercase) && next.is_ascii_digit()
    };
    let places: Vec<usize> = spans
        .flatten()
        .filter(|at| text.is_char_boundary(*at) && text.is_char_boundary(at + 1))
        .filter(is_coordinate)
        .collect();
    let (old, new) = (*rng.choice(&places)?, *rng.choice(&places)?);
    let (a, b) = (text.as_bytes()[old], text.as_bytes()[new]);
    let is_alike = a != b
        && a.is_ascii_digit() == b.is_ascii_digit()
        && a.is_ascii_uppercase() == b.is_ascii_uppercase();
    is_alike.then(|| format!("{}{}{}", &text[..old], char::from(b), &text[old + 1..]))
}

/// Run with `SCORESHEET_ROUNDS=20` and `--nocapture` for the figures in `docs/repair.md`.
#[test]
fn the_first_proposal_mends_a_changed_coordinate_in_every_family() {
    let catalogue = Catalogue::built_in();
    let (mut by_family, mut failures) = (BTreeMap::<&str, [usize; 2]>::new(), Vec::new());
    for (game, seed) in
        sample(&catalogue).flat_map(|game| (0..rounds(1)).map(move |seed| (game, seed)))
    {
        let played = random_play::play(game, &catalogue, seed, [20, 40, 80][seed as usize % 3]);
        let text = catalogue.write(&played.record, Format::Text).unwrap();
        let read = |text: &str| read_one(&catalogue, text, Some(game.id()));
        let (valid, mut rng) = (read(&text).unwrap().into_record(), Rng::with_seed(seed));
        let mut slips = (0..200).filter_map(|_| with_slip(&text, &valid, &mut rng));
        let faulty = slips.find(|text| read(text).is_ok_and(|entry| is_wrong(&entry.verdict())));
        let faulty = faulty.unwrap_or_else(|| panic!("no slip makes this wrong:\n{text}"));
        let printed = run(&["repair", "--print", "--game", game.id(), "-"], &faulty).stdout;
        let mended = read(&printed).ok().map(|entry| entry.verdict().into_owned());
        let is_mended = mended.is_some_and(|verdict| {
            !is_wrong(&verdict)
                && verdict.position.is_some_and(|position| position.cells == played.position.cells)
        });
        let [tried, right] = by_family.entry(about(game.id(), "family")).or_default();
        (*tried, *right) = (*tried + 1, *right + usize::from(is_mended));
        failures.extend((!is_mended).then(|| format!("{}, seed {seed}: \n{faulty}", game.id())));
    }
    by_family.iter().for_each(|(family, [tried, right])| println!("{family}: {right} of {tried}"));
    println!("{}", failures.join("\n"));
    assert!(by_family.len() >= 9, "a family was left out: {by_family:?}");
    assert!(by_family.values().all(|[tried, right]| right * 100 >= tried * 98), "{by_family:?}");
}
