//! Drives headless Chromium through its DevTools pipe, with real key presses and clicks.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];
/// Only a browser that has hung is silent for so long.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Browser {
    process: Child,
    commands: ChildStdin,
    messages: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
    /// Everything that the pages have reported so far.
    pub events: Vec<Value>,
    _profile: TempDir,
}

fn find_on_path() -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    let candidates =
        std::env::split_paths(&path).flat_map(|folder| NAMES.map(|name| folder.join(name)));
    candidates.into_iter().find(|program| program.is_file())
}

impl Browser {
    /// None if there is no browser, unless `SCORESHEET_REQUIRE_BROWSER` says that there must be.
    pub fn start() -> Option<Self> {
        let Some(program) = find_on_path() else {
            let required = std::env::var_os("SCORESHEET_REQUIRE_BROWSER").is_some();
            assert!(!required, "SCORESHEET_REQUIRE_BROWSER is set, but no Chromium is on the PATH");
            // The test runner hides what `eprintln!` writes.
            writeln!(std::io::stderr(), "skipped the browser test: no Chromium is on the PATH")
                .ok();
            return None;
        };
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium wants its pipe on descriptors 3 and 4, which a shell can arrange.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .arg(program)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (commands, replies) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut frames = BufReader::new(replies).split(0).map_while(Result::ok);
            frames.try_for_each(|frame| sender.send(serde_json::from_slice(&frame).unwrap()))
        });
        let mut browser = Self {
            process,
            commands,
            messages,
            last_id: 0,
            session: None,
            events: Vec::new(),
            _profile: profile,
        };
        browser.attach();
        Some(browser)
    }

    fn attach(&mut self) {
        let target =
            self.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached =
            self.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        self.session = Some(attached["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        // A tab gets no frames while it is behind another, such as the one that Chromium starts with.
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
    }

    fn receive(&mut self) -> Value {
        self.messages.recv_timeout(PATIENCE).expect("Chromium has stopped answering")
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.ask(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        self.commands.write_all(format!("{command}\0").as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.last_id {
                return message;
            }
            self.events.push(message);
        }
    }

    /// Does something that loads another page, and waits until it is there.
    pub fn loading(&mut self, cause: impl FnOnce(&mut Self)) {
        let seen = self.events.len();
        cause(self);
        while !self.events[seen..].iter().any(|event| event["method"] == "Page.loadEventFired") {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// Loads an address afresh, as someone does who has been sent it.
    pub fn visit(&mut self, url: &str) {
        for url in ["about:blank", url] {
            self.loading(|browser| drop(browser.call("Page.navigate", json!({"url": url}))));
        }
    }

    /// Waits until an expression has this value, which may be on a page that is yet to load.
    pub fn expect(&mut self, expression: &str, value: impl Into<Value>) {
        let (value, start) = (value.into(), Instant::now());
        let params = json!({"expression": expression, "returnByValue": true});
        loop {
            let mut reply = self.ask("Runtime.evaluate", params.clone());
            let found = reply["result"]["result"]["value"].take();
            if found == value {
                return;
            }
            assert!(start.elapsed() < PATIENCE / 6, "{expression} is {found}, not {value}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// The value of an expression, once the page has handled what came before.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let frame = "new Promise((go) => [requestAnimationFrame(go), setTimeout(go, 1000)])";
        let expression = format!("{frame}.then(() => {expression})");
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    /// The text of each visible element that a selector matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts =
            self.evaluate(&format!("{}.map((found) => found.textContent)", visible(selector)));
        serde_json::from_value(texts).unwrap()
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "End" => (35, ""),
            "Home" => (36, ""),
            "ArrowLeft" => (37, ""),
            "ArrowUp" => (38, ""),
            "ArrowRight" => (39, ""),
            "ArrowDown" => (40, ""),
            letter => (0, letter),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// The middle of the first visible element that a selector matches, once that is in view.
    pub fn middle(&mut self, selector: &str) -> Value {
        let element = format!("{}[0]", visible(selector));
        self.evaluate(&format!("{element}.scrollIntoView({{block: 'nearest'}})"));
        let middle = "((box) => [box.x + box.width / 2, box.y + box.height / 2])";
        self.evaluate(&format!("{middle}({element}.getClientRects()[0])"))
    }

    pub fn click(&mut self, selector: &str) {
        let at = self.middle(selector);
        self.click_at(&at, 1);
    }

    /// `nth` is 2 for the second click of a double one.
    pub fn click_at(&mut self, at: &Value, nth: u8) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": nth});
            self.call("Input.dispatchMouseEvent", event);
        }
    }
}

fn visible(selector: &str) -> String {
    format!(
        "[...document.querySelectorAll({})].filter((found) => found.checkVisibility())",
        json!(selector)
    )
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Asked to close, it takes its child processes along and lets go of its profile.
        let asked = self.commands.write_all(b"{\"id\": 0, \"method\": \"Browser.close\"}\0");
        while asked.is_ok() && self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
