//! Snapshots of the verdict and the normal form of every stored case, so that no output changes
//! unseen. `INSTA_UPDATE=always cargo test --test suite pinned` writes them again.

use crate::common::run;

const FOLDERS: [&str; 5] = [
    "corpus/published",
    "corpus/generated",
    "tests/cases/layouts",
    "tests/cases/pgn",
    "tests/cases/records",
];

fn pin(command: &str, format: &str) {
    for folder in FOLDERS {
        let run = run(&[command, "--no-errata", "--format", format, folder], "");
        let name = format!("{command}-{format}-{}", folder.rsplit('/').next().unwrap());
        insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!(name, format!("exit {}\n{}{}", run.code, run.stdout, run.stderr));
        });
    }
}

#[test]
fn verdicts() {
    pin("verify", "json");
}

#[test]
fn diagnostics() {
    pin("verify", "text");
}

#[test]
fn normal_forms() {
    pin("normalize", "json");
    pin("normalize", "text");
}
