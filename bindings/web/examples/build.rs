//! Builds the page into `dist/`, which any static host can serve.
//!
//! ```sh
//! cargo run -p scoresheet-web --example build
//! ```

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The board and the list of turns, which the report has too.
const SHARED: [&str; 2] = ["view.css", "view.js"];

fn main() -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (target, dist) = (here.join("../../target"), here.join("dist"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(here).args(["build", "--locked", "--profile", "web", "--target", TARGET]);
    let has_built = cargo.arg("--target-dir").arg(&target).status()?.success();
    ensure!(has_built, "the build failed; it needs `rustup target add {TARGET}`");

    Bindgen::new()
        .input_path(target.join(TARGET).join("web/scoresheet_web.wasm"))
        .out_name("scoresheet")
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&dist)?;
    for file in fs::read_dir(here.join("page"))? {
        let file = file?;
        fs::copy(file.path(), dist.join(file.file_name()))?;
    }
    for name in SHARED {
        fs::copy(here.join("../../src/write/view").join(name), dist.join(name))?;
    }
    println!("built {0}; to try it: python3 -m http.server -d {0}", dist.display());
    Ok(())
}
