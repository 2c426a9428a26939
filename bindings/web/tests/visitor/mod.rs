//! Serves the built page as the plainest host would, and uses it as a person does.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::chromium::Browser;

/// The page does not stand at the top of its host.
const FOLDER: &str = "/some/folder/";
/// Only what will never happen takes so long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn dist() -> PathBuf {
    let dist = Path::new(env!("CARGO_MANIFEST_DIR")).join("dist");
    assert!(dist.is_dir(), "build the page first, with `cargo run --example build`");
    dist
}

fn answer(mut client: TcpStream) -> io::Result<()> {
    let lines = BufReader::new(&client).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first().and_then(|line| line.split(' ').nth(1)?.strip_prefix(FOLDER));
    let Some((name, Ok(body))) = path.map(|name| (name, fs::read(dist().join(name)))) else {
        return client.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n");
    };
    let types = [(".html", "text/html"), (".js", "text/javascript"), (".css", "text/css")];
    let known = types.iter().find(|(ending, _)| name.ends_with(ending));
    let kind = known.map_or("application/octet-stream", |(_, kind)| kind);
    write!(client, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n")?;
    client.write_all(&body)
}

fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}{FOLDER}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            thread::spawn(|| answer(client));
        }
    });
    address
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if holds() {
            return true;
        }
        thread::sleep(Duration::from_millis(20));
    }
    false
}

pub struct Visitor {
    pub browser: Browser,
    address: String,
    files: TempDir,
}

impl Visitor {
    pub fn arrive() -> Option<Self> {
        let (mut browser, address, files) = (Browser::start()?, serve(), TempDir::new().unwrap());
        let saving = json!({"behavior": "allow", "downloadPath": files.path()});
        browser.call("Page.setDownloadBehavior", saving);
        browser.visit(&format!("{address}index.html"));
        let mut visitor = Self { browser, address, files };
        visitor.sees("#counts", "Try an example");
        Some(visitor)
    }

    /// Waits until the check is done and something that a selector matches shows these words.
    #[track_caller]
    pub fn sees(&mut self, selector: &str, words: &str) {
        let mut texts = Vec::new();
        let is_seen = eventually(|| {
            let is_idle = self.browser.texts("#results[aria-busy=true]").is_empty();
            texts = self.browser.texts(selector);
            is_idle && texts.iter().any(|text| text.contains(words))
        });
        assert!(is_seen, "{selector} shows {texts:?}, not {words:?}");
    }

    pub fn text(&mut self) -> String {
        self.browser.evaluate("document.querySelector('#text').value").as_str().unwrap().to_owned()
    }

    /// Puts text in place of all that a field holds.
    pub fn paste(&mut self, field: &str, text: &str) {
        self.browser.click(field);
        self.browser.evaluate("document.activeElement.select()");
        self.browser.call("Input.insertText", json!({"text": text}));
    }

    pub fn choose_game(&mut self, id: &str) {
        let choose = "(list => { list.value = ID; list.dispatchEvent(new Event('input')); return list.value })";
        let choose = choose.replace("ID", &json!(id).to_string());
        assert_eq!(
            self.browser.evaluate(&format!("{choose}(document.querySelector('#game'))")),
            id
        );
    }

    pub fn tab_to(&mut self, selector: &str) {
        let has_focus = format!("document.activeElement.matches({})", json!(selector));
        let is_reached = (0..40).any(|_| {
            self.browser.press("Tab");
            self.browser.evaluate(&has_focus) == true
        });
        assert!(is_reached, "the Tab key does not reach {selector}");
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        let path = self.files.path().join(name);
        fs::write(&path, bytes).unwrap();
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({"type": kind, "x": 100, "y": 150, "data": data});
            self.browser.call("Input.dispatchDragEvent", event);
        }
    }

    pub fn download(&mut self, format: &str, name: &str) -> String {
        self.browser.click(&format!("[data-format={format}]"));
        let path = self.files.path().join(name);
        let read = || fs::read_to_string(&path).unwrap_or_default();
        assert!(eventually(|| !read().is_empty()), "{name} was not saved");
        read()
    }

    /// Nothing was fetched from elsewhere, and nothing went wrong on the way.
    pub fn leave(self) {
        let events = |method: &'static str| {
            self.browser.events.iter().filter(move |event| event["method"] == method)
        };
        let fetched = events("Network.requestWillBeSent");
        let fetched: Vec<_> =
            fetched.filter_map(|it| it["params"]["request"]["url"].as_str()).collect();
        assert!(fetched.iter().any(|url| url.ends_with(".wasm")));
        let is_own = |url: &&str| url.starts_with(&self.address) || url.starts_with("data:");
        assert!(fetched.iter().all(is_own), "{fetched:?}");
        let logged =
            events("Log.entryAdded").filter(|it| it["params"]["entry"]["level"] == "error");
        assert_eq!(events("Runtime.exceptionThrown").chain(logged).next(), None);
    }
}
