//! No run loses a user's file or hides trouble, whatever its output is and however it ends.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::common::Folder;

const SOUND: &str = "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n";
const SLIP: &str = "Chess\n\n1. e4 e5\n2. Nf9 Nc6\n3. Nxe5 Nxe5\n";

/// Runs a line of shell in which `$0` is the command, and returns its exit code.
fn shell(folder: &Folder, line: &str) -> i32 {
    let mut command = Command::new("sh");
    command.args(["-c", line, env!("CARGO_BIN_EXE_scoresheet")]).current_dir(folder.path());
    command.output().unwrap().status.code().unwrap()
}

fn into_closed_pipe(folder: &Folder, args: &[&str]) -> i32 {
    let (_, writer) = std::io::pipe().unwrap();
    folder.command(args).stdout(writer).status().unwrap().code().unwrap()
}

fn names(folder: &Folder) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(folder.path()).unwrap().map(name).collect();
    names.retain(|name| name != ".git");
    names.sort();
    names
}

#[test]
fn no_name_of_an_input_can_be_the_output() {
    let rules = "id = \"double\"\nextends = \"othello\"\n";
    let folder = Folder::with(&[
        ("a.pgn", SOUND),
        ("other/b.pgn", SOUND),
        ("other/scoresheet.toml", "rules = [\"double.toml\"]"),
        ("other/double.toml", rules),
    ]);
    symlink("a.pgn", folder.join("soft")).unwrap();
    fs::hard_link(folder.join("a.pgn"), folder.join("hard")).unwrap();
    for line in [
        "normalize a.pgn -o soft",
        "normalize a.pgn -o hard",
        "normalize - -o a.pgn < a.pgn",
        "normalize --format pgn a.pgn >> hard",
        "normalize --format pgn - < a.pgn >> a.pgn",
        "normalize a.pgn -o /dev/stdout >> a.pgn",
        "verify other/b.pgn -o other/double.toml",
        "verify other/b.pgn >> other/double.toml",
        "diff a.pgn --against other/b.pgn -o other/double.toml",
    ] {
        assert_eq!(shell(&folder, &format!("\"$0\" {line}")), 2, "{line}");
        assert_eq!([folder.read("a.pgn"), folder.read("other/double.toml")], [SOUND, rules]);
    }
}

#[test]
fn a_walk_passes_over_its_own_output_and_says_so_if_that_holds_anything() {
    let folder = Folder::with(&[("a.pgn", SOUND)]);
    assert_eq!(shell(&folder, "\"$0\" verify --strict --quiet . > log 2>&1"), 0);
    assert_eq!(folder.read("log"), "1 record: 1 legal\n");
    assert_eq!(shell(&folder, "\"$0\" verify --quiet . >> log 2>&1"), 0);
    assert!(folder.read("log").contains("log: it is the output, and so is not read"));
}

#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    for output in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        let folder = Folder::with(&[("a.pgn", SOUND), ("log", "earlier\n")]);
        assert_eq!(shell(&folder, &format!("\"$0\" verify --quiet a.pgn -o {output}")), 0);
        assert_eq!(folder.read("log"), "earlier\n1 record: 1 legal\n", "{output}");
    }
}

#[test]
fn a_read_only_file_is_refused_and_another_keeps_its_permissions() {
    let folder = Folder::with(&[("a.txt", SLIP), ("out", "keep"), ("scoresheet.toml", "")]);
    let set = |name, mode| fs::set_permissions(folder.join(name), fs::Permissions::from_mode(mode));
    for (name, args) in [
        ("out", &["show", "a.txt", "-o", "out"][..]),
        ("scoresheet.toml", &["repair", "--accept", "a.txt"]),
    ] {
        let before = folder.read(name);
        set(name, 0o444).unwrap();
        let run = folder.run(args, "");
        assert!(run.code == 2 && run.stderr.contains(&format!("{name}: cannot write")), "{run:?}");
        assert_eq!(folder.read(name), before);
        set(name, 0o640).unwrap();
        assert_eq!(folder.run(args, "").code, 0);
        assert_eq!(folder.join(name).metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn a_link_is_written_through_even_to_a_file_that_is_yet_to_be() {
    let folder = Folder::with(&[("a.pgn", SOUND), ("out/keep", "")]);
    symlink("out/latest", folder.join("link")).unwrap();
    symlink("target", folder.join("out/latest")).unwrap();
    symlink("loop", folder.join("loop")).unwrap();
    let write = |name| folder.run(&["verify", "--quiet", "a.pgn", "-o", name], "").code;
    assert_eq!([write("link"), write("link"), write("loop")], [0, 0, 2]);
    assert_eq!(folder.read("out/target"), "1 record: 1 legal\n");
    assert!(["link", "out/latest", "loop"].iter().all(|name| folder.join(name).is_symlink()));
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::with(&[("a.pgn", &SOUND.repeat(100)), ("old", "keep")]);
    assert_eq!(shell(&folder, "trap '' XFSZ; ulimit -f 1; \"$0\" normalize a.pgn -o old"), 2);
    folder.kill_midway(&["normalize", "--format", "pgn", "-", "-o", "old"]);
    folder.kill_midway(&["normalize", "--format", "pgn", "-", "-o", "new"]);
    assert_eq!(names(&folder), ["a.pgn", "old"]);
    assert_eq!(folder.read("old"), "keep");
}

#[test]
fn a_closed_pipe_hides_no_error_and_no_difference_and_costs_no_correction() {
    let fen = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
    let folder = Folder::with(&[("a.pgn", SOUND), ("slip.txt", SLIP), ("other.fen", fen)]);
    for command in ["verify", "normalize", "show", "repair"] {
        assert_eq!(into_closed_pipe(&folder, &[command, "gone.pgn", "a.pgn"]), 2, "{command}");
    }
    assert_eq!(into_closed_pipe(&folder, &["diff", "a.pgn", "--against", "other.fen"]), 1);
    assert_eq!(into_closed_pipe(&folder, &["verify", "slip.txt"]), 1);
    assert_eq!(into_closed_pipe(&folder, &["repair", "--accept", "slip.txt"]), 0);
    assert_eq!(into_closed_pipe(&folder, &["verify", "slip.txt"]), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_trouble() {
    let folder = Folder::with(&[("a.pgn", SOUND)]);
    for args in [&["verify", "a.pgn"][..], &["normalize", "a.pgn"], &["games"], &["faults"]] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(folder.command(args).stdout(full).status().unwrap().code(), Some(2), "{args:?}");
    }
}
