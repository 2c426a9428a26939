//! Runs the fuzz targets on the inputs kept in `fuzzing/inputs/`, which has a folder for each.

#[test]
fn the_kept_inputs_pass_their_targets() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzing/inputs");
    let files = walkdir::WalkDir::new(folder)
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let replay = |path: &std::path::PathBuf| {
        println!("{}", path.display());
        let target = path.parent().and_then(|folder| folder.file_name()?.to_str()).unwrap();
        crate::fuzzing::run(target, &std::fs::read(path).unwrap(), 0);
    };
    assert!(files.inspect(replay).count() > 0);
}
