//! The manual is true: its commands run, its links lead somewhere, and it lists every rule id.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{Folder, root, run};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(root().join(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    all.filter(|path| {
        path.is_file()
            && (extension.is_empty() || path.extension().is_some_and(|found| found == extension))
    })
    .collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files("docs", "md")
        .into_iter()
        .chain(["README.md", "corpus/README.md"].map(|name| root().join(name)));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Runs a command, which must not end in trouble, and must print these lines in this order.
#[cfg(unix)]
fn check_command(folder: &Path, command: &str, shown: &[&str]) {
    let bin = Path::new(env!("CARGO_BIN_EXE_scoresheet")).parent().unwrap();
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    let output = std::process::Command::new("sh")
        .args(["-c", command])
        .current_dir(folder)
        .env("PATH", path)
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command}\n{printed}");
    let mut lines = printed.lines().map(|line| line.replace('\u{a0}', " "));
    for line in shown.iter().filter(|line| **line != "...") {
        assert!(
            lines.any(|printed| printed.trim_end() == *line),
            "`{command}` did not print\n{line}\nbut\n{printed}"
        );
    }
}

/// A block after "Save this as `name`:" is a file, and a `console` block is commands with output.
#[cfg(unix)]
#[test]
fn every_command_shown_runs_and_prints_what_is_shown() {
    let mut commands = 0;
    for (path, text) in pages() {
        let folder = Folder::with(&[]);
        for file in files("corpus", "") {
            folder.write(
                file.strip_prefix(root()).unwrap().to_str().unwrap(),
                fs::read(&file).unwrap(),
            );
        }
        let parts: Vec<&str> = text.split("```").collect();
        for (before, block) in parts.chunks_exact(2).map(|pair| (pair[0], pair[1])) {
            let (language, body) = block.split_once('\n').unwrap();
            if let Some((_, name)) = before
                .trim_end()
                .strip_suffix("`:")
                .and_then(|before| before.rsplit_once("this as `"))
            {
                folder.write(name, body);
            }
            let is_unchecked = language != "console"
                && body
                    .lines()
                    .any(|line| line.trim_start_matches("$ ").starts_with("scoresheet "));
            assert!(!is_unchecked, "{}: show commands in a `console` block", path.display());
            for step in format!("\n{body}").split("\n$ ").skip(1).filter(|_| language == "console")
            {
                let lines: Vec<&str> = step.lines().collect();
                check_command(folder.path(), lines[0], &lines[1..]);
                commands += 1;
            }
        }
    }
    assert!(commands >= 20, "only {commands} commands were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.with_file_name("").join(target).exists(), "{}: {target}", path.display());
        }
    }
}

fn is_about_rules(table: &str) -> bool {
    let head = table.lines().next().unwrap_or_default();
    head.starts_with("| id |") && (head.ends_with("meaning |") || head.ends_with("when |"))
}

fn rule_ids() -> Vec<String> {
    let table = run(&["faults"], "").stdout;
    table.lines().map(|row| row.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn the_manual_lists_exactly_the_declared_rule_ids() {
    let mut listed = BTreeSet::new();
    for (_, text) in pages() {
        let tables = text.split("\n\n").filter(|block| is_about_rules(block));
        let cells = tables.flat_map(str::lines).filter_map(|row| row.split('|').nth(1));
        listed.extend(cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned));
    }
    let declared: BTreeSet<String> = rule_ids().into_iter().collect();
    assert_eq!(declared.len(), rule_ids().len(), "an id is declared twice");
    assert_eq!(declared.symmetric_difference(&listed).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_test_expects_each_rule_id() {
    let read = |path: &PathBuf| fs::read_to_string(path).unwrap();
    let tests: String = files("tests/suite", "rs").iter().map(read).collect();
    let is_expected = |id: &String| {
        [format!("\"{id}\""), format!("\"{id} at "), format!("[{id}]")]
            .iter()
            .any(|spelling| tests.contains(spelling))
    };
    assert_eq!(rule_ids().into_iter().filter(|id| !is_expected(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn folders_depend_one_way() {
    let order = [
        "record",
        "board",
        "games",
        "referee",
        "input",
        "errata",
        "read",
        "repair",
        "interpret",
        "write",
        "stream",
        "editor",
        "cli",
    ];
    for (rank, folder) in order.iter().enumerate() {
        for path in files(&format!("src/{folder}"), "rs")
            .into_iter()
            .filter(|path| !path.ends_with("tests.rs"))
        {
            let source = fs::read_to_string(&path).unwrap();
            let later =
                order[rank + 1..].iter().find(|later| source.contains(&format!("crate::{later}")));
            assert_eq!(later, None, "{}", path.display());
            assert!(*folder != "read" || !source.contains("referee::"), "{}", path.display());
        }
    }
}
