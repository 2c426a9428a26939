//! Prints the licence notices of the crates in the command, to be shipped with a binary.
//!
//! ```sh
//! cargo run --example notices > THIRD-PARTY-NOTICES.txt
//! cargo run --example notices -- --target x86_64-pc-windows-msvc
//! ```
//!
//! Its arguments go to `cargo tree`, so `--target` and `--no-default-features` choose the build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const NOTICES: [&str; 6] = ["licen", "unlicense", "copying", "copyright", "notice", "authors"];
/// Folders whose files are not compiled in.
const UNUSED: [&str; 4] = ["tests", "benches", "examples", "contrib"];

fn cargo(args: &[&str]) -> Result<String> {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(args).arg("--locked");
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "`cargo {}` failed", args[0]);
    Ok(String::from_utf8(output.stdout)?)
}

/// A crate's notices, with those of any library that it bundles.
fn notices_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut found, walk) = (Vec::new(), walkdir::WalkDir::new(folder).sort_by_file_name());
    for entry in
        walk.into_iter().filter_entry(|it| !UNUSED.iter().any(|name| it.file_name() == *name))
    {
        let path = entry?.into_path();
        let below = path.strip_prefix(folder)?.to_string_lossy().to_lowercase();
        let is_notice = |name: &str| NOTICES.iter().any(|start| name.starts_with(start));
        if path.is_file() && below.split(['/', '\\']).any(is_notice) && !below.ends_with(".rs") {
            found.push(path);
        }
    }
    Ok(found)
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut tree = vec!["tree", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    tree.extend(args.iter().map(String::as_str));
    let tree = cargo(&tree)?;
    let name = |line: &str| line.split(' ').take(2).collect::<Vec<_>>().join(" ");
    let linked: BTreeSet<String> = tree.lines().skip(1).map(name).collect();
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version", "1"])?)?;

    println!(
        "scoresheet is built with the Rust standard library (MIT OR Apache-2.0), whose notices are in"
    );
    println!(
        "share/doc/rust/COPYRIGHT-library.html of the toolchain, and with the crates below.\n\
         Where one offers a choice of licences, the texts of all are given.\n"
    );
    let mut holders = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo named no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&name) {
            continue;
        }
        println!("{name}: {}", field("license"));
        let folder = Path::new(field("manifest_path")).with_file_name("");
        let files = notices_in(&folder)?;
        if files.is_empty() {
            println!(
                "  It has no licence file. See {}; by {}",
                field("repository"),
                package["authors"]
            );
        }
        for file in files {
            let text = String::from_utf8_lossy(&std::fs::read(&file)?).trim().replace("\r\n", "\n");
            let holder = format!("{name}, {}", file.strip_prefix(&folder)?.display());
            holders.entry(text).or_default().push(holder);
        }
    }
    let mut texts: Vec<_> = holders.into_iter().map(|(text, holders)| (holders, text)).collect();
    texts.sort();
    for (holders, text) in texts {
        println!("\n{}\n{}\n\n{text}", "=".repeat(80), holders.join("\n"));
    }
    Ok(())
}
