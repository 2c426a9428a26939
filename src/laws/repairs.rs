//! A slip in one coordinate is found again.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{random_play, read_one, rounds};
use crate::games::Catalogue;
use crate::interpret::{Judged, patched};
use crate::repair::Depth;
use crate::write::Format;

/// The text with one letter or digit of a move changed to another that the moves use.
fn with_slip(text: &str, found: &Judged, rng: &mut Rng) -> Option<String> {
    let spans = found
        .record
        .turns
        .iter()
        .flat_map(|turn| &turn.fragments)
        .map(|fragment| fragment.span.clone());
    let is_coordinate = |at: &usize| {
        let word = text[..=*at].rsplit(char::is_whitespace).next().unwrap_or_default();
        let next = text[at + 1..].chars().next().unwrap_or(' ');
        let is_wall = found.game.as_ref().is_some_and(|game| game.family() == "fences");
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
        catalogue.all().iter().flat_map(|game| (0..rounds(1)).map(move |seed| (game, seed)))
    {
        let played = random_play::play(game, &catalogue, seed, [20, 40, 80][seed as usize % 3]);
        let text = catalogue.write(&played.record, Format::Text).unwrap();
        let (sound, mut rng) =
            (read_one(&catalogue, &text, Some(game)).unwrap(), Rng::with_seed(seed));
        let mut slips = (0..200).filter_map(|_| {
            read_one(&catalogue, &with_slip(&text, &sound, &mut rng)?, Some(game)).ok()
        });
        let faulty = slips.find(|found| found.replay.verdict.is_wrong());
        let faulty = faulty.unwrap_or_else(|| panic!("no slip makes this wrong:\n{text}"));
        let repairs = faulty.repairs(Depth::Full);
        let mended = repairs
            .first()
            .and_then(|first| patched(&faulty, &first.edits))
            .map(|(mended, _)| mended.replay.verdict);
        let is_mended = mended.is_some_and(|verdict| {
            !verdict.is_wrong()
                && verdict.position.is_some_and(|position| position.cells == played.position.cells)
        });
        let [tried, right] = by_family.entry(game.family()).or_default();
        (*tried, *right) = (*tried + 1, *right + usize::from(is_mended));
        failures.extend(
            (!is_mended)
                .then(|| format!("{}, seed {seed}: {:?}", game.id(), faulty.replay.verdict.fault)),
        );
    }
    by_family.iter().for_each(|(family, [tried, right])| println!("{family}: {right} of {tried}"));
    println!("{}", failures.join("\n"));
    assert!(by_family.len() >= 9, "a family was left out: {by_family:?}");
    assert!(by_family.values().all(|[tried, right]| right * 100 >= tried * 98), "{by_family:?}");
}
