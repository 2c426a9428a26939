//! Runs the real binary, as a user would.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// What a run of the binary gave.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    /// Standard output, undecoded.
    pub bytes: Vec<u8>,
}

impl Run {
    /// Standard output as JSON Lines.
    pub fn json(&self) -> Vec<Value> {
        let parse =
            |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {self:?}"));
        self.stdout.lines().map(parse).collect()
    }

    /// The only line of JSON.
    pub fn one(&self) -> Value {
        let mut lines = self.json();
        assert_eq!(lines.len(), 1, "{}{}", self.stdout, self.stderr);
        lines.remove(0)
    }
}

/// Runs `scoresheet` in a folder, with bytes on standard input.
pub fn run_in(folder: &Path, args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE").args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may end without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run {
        code: output.status.code().expect("the run was killed"),
        stdout,
        stderr,
        bytes: output.stdout,
    }
}

/// The root of the project.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Runs `scoresheet` in the project's root.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_in(root(), args, input)
}

/// The verdicts on the records of a text.
pub fn verdicts(text: impl AsRef<[u8]>) -> Vec<Value> {
    run(&["verify", "--format", "json", "-"], text).json()
}

/// The verdict on a text with one record.
pub fn verdict(text: impl AsRef<[u8]>) -> Value {
    run(&["verify", "--format", "json", "-"], text).one()
}

/// The verdict on a text with one record, with a rule file loaded.
pub fn verdict_with_rules(rules: &str, text: impl AsRef<[u8]>) -> Value {
    let folder = Folder::with(&[("rules.toml", rules)]);
    folder.run(&["verify", "--format", "json", "--rules", "rules.toml", "-"], text).one()
}

/// Checks that the record is legal, and returns its verdict.
#[track_caller]
pub fn assert_legal(text: impl AsRef<[u8]>) -> Value {
    let verdict = verdict(text);
    assert_eq!(verdict["status"], "legal", "{}", verdict["fault"]);
    verdict
}

/// Checks that the record is refused at this turn by this rule, and returns the message.
#[track_caller]
pub fn assert_fault(text: impl AsRef<[u8]>, turn: usize, rule: &str) -> String {
    let verdict = verdict(text);
    let fault = &verdict["fault"];
    assert!(
        fault["turn"] == turn && fault["rule"] == rule,
        "expected {rule} at turn {turn}: {} {fault}",
        verdict["status"]
    );
    fault["message"].as_str().unwrap().to_owned()
}

/// A page with these turns under a title, two to a row, in columns.
pub fn numbered(title: &str, turns: &[&str]) -> String {
    let width = 3 + turns.iter().map(|turn| turn.len()).max().unwrap_or(0);
    let row = |(pair, number): (&[&str], usize)| {
        format!("{number:2}. {:width$}{}\n", pair[0], pair.get(1).unwrap_or(&""))
    };
    format!("{title}\n\n{}", turns.chunks(2).zip(1..).map(row).collect::<String>())
}

/// What is said of a rule file with these keys, which must be refused.
#[track_caller]
pub fn rule_file_mistake(keys: &str) -> String {
    let folder = Folder::with(&[("rules.toml", &format!("id = \"mistaken\"\n{keys}"))]);
    let run = folder.run(&["games", "--rules", "rules.toml"], "");
    assert_eq!(run.code, 2, "{run:?}");
    run.stderr
}

/// The rule of each warning of a verdict.
pub fn warnings(verdict: &Value) -> Vec<&str> {
    verdict["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning["rule"].as_str().unwrap())
        .collect()
}

/// A scratch folder, which is the root of a repository so that no errata above it count.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.join(".git")).unwrap();
        for (name, content) in files {
            folder.write(name, content);
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        fs::write(self.join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        run_in(self.path(), args, input)
    }

    /// The command, to be run here with streams of the caller's choice.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
        command.current_dir(self.path()).args(args);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Kills a run that has dealt with some hundred games of its standard input, and waits for more.
    pub fn kill_midway(&self, args: &[&str]) {
        let mut run = self.command(args).arg("--jobs=1").stdin(Stdio::piped()).spawn().unwrap();
        let game = format!("[Event \"?\"]\n\n1. d4 {{{}}} *\n\n", "so on ".repeat(500));
        // This is more than the run reads ahead and the pipe holds.
        run.stdin.as_mut().unwrap().write_all(game.repeat(300).as_bytes()).unwrap();
        run.kill().unwrap();
        run.wait().unwrap();
    }
}
