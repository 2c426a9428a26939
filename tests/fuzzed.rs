//! Inputs that a fuzzer once broke something with, in a folder for each target.

mod fuzzing;

#[test]
fn inputs_that_once_failed_pass() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzing/regressions");
    let files = walkdir::WalkDir::new(folder)
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let replay = |path: &std::path::PathBuf| {
        println!("{}", path.display());
        let target = path.parent().and_then(|folder| folder.file_name()?.to_str()).unwrap();
        fuzzing::run(target, &std::fs::read(path).unwrap());
    };
    assert!(files.inspect(replay).count() > 0);
}
