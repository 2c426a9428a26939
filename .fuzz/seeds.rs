//! The inputs from which a target starts: the stored cases, and those made of the built-in games.

use std::fs;
use std::path::Path;

use scoresheet::{Catalogue, Diagram, Format};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// Puts them into `corpus/TARGET`.
pub fn write(target: &str) {
    let mut seeds = match target {
        "page" => files(&["tests/cases/layouts", "tests/cases/books", "corpus/published"], ""),
        "markup" => files(&["tests/cases/layouts"], ""),
        "fields" => files(&["tests/cases/records"], ""),
        "pgn" => files(&["tests/cases/pgn"], ".pgn"),
        "sgf" => files(&["tests/cases/sgf"], "gf"),
        "moves" => rule_files().filter_map(|(keys, example)| moves(&keys, &example)).collect(),
        "diagrams" => rule_files().filter_map(|(keys, example)| diagram(&keys, &example)).collect(),
        "rules" => rule_files().map(|(keys, example)| rules(keys, &example)).collect(),
        _ => Vec::new(),
    };
    seeds.extend(files(&[&format!("tests/fuzzing/inputs/{target}")], ""));
    let corpus = Path::new(FOLDER).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

fn files(folders: &[&str], ending: &str) -> Vec<Vec<u8>> {
    let walk = |folder| walkdir::WalkDir::new(Path::new(FOLDER).join("..").join(folder));
    let paths = folders.iter().flat_map(walk).map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.is_file() && path.to_string_lossy().ends_with(ending));
    wanted.map(|path| fs::read(path).unwrap()).collect()
}

/// Each built-in game's keys without its prose, and its example.
fn rule_files() -> impl Iterator<Item = (toml::Table, String)> {
    files(&["src/games"], ".toml").into_iter().map(|file| {
        let mut keys: toml::Table = toml::from_slice(&file).unwrap();
        let about = keys.remove("about");
        let example = about.as_ref().and_then(|about| about.get("example")?.as_str());
        (keys, example.unwrap_or_default().to_owned())
    })
}

/// The example as a page, with a diagram of its last position.
fn page(id: &str, example: &str) -> Option<String> {
    let games = Catalogue::built_in();
    let mut record = games.read("seed", format!("{id}\n\n{example}")).pop()?.ok()?;
    let mut diagram = Diagram::default();
    diagram.position = games.verify(&record).ok()?.position?;
    record.diagrams = vec![diagram];
    games.write(&record, Format::Text).ok()
}

/// That page, with the game's id in place of its title.
fn moves(keys: &toml::Table, example: &str) -> Option<Vec<u8>> {
    let id = keys["id"].as_str()?;
    Some(format!("{id}\n{}", page(id, example)?.split_once('\n')?.1).into())
}

fn diagram(keys: &toml::Table, example: &str) -> Option<Vec<u8>> {
    let id = keys["id"].as_str()?;
    let record = Catalogue::built_in().read("seed", page(id, example)?).pop()?.ok()?;
    Some(format!("{id}\n{}", record.diagrams.first()?.text.join("\n")).into())
}

fn rules(mut keys: toml::Table, example: &str) -> Vec<u8> {
    keys.remove("titles");
    keys.insert("id".to_owned(), "mine".into());
    format!("{keys}\n---\n{example}").into()
}
