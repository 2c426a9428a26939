//! Files and folders as people keep them, through `verify`.

use std::io::Write;
use std::path::Path;

use crate::common::{Folder, Run, root, run_in};
use base64::Engine;

const SOUND: &str = "Othello\n\n1. f5  f4\n2. g3  e6\n3. d6  c4\n4. d7  f7\n5. e7  f6\n";
/// Turn 8, `a1`, flips nothing.
const FAULTY: &str = "Othello\n\n1. f5  f4\n2. g3  e6\n3. d6  c4\n4. d7  a1\n5. e7  f6\n";
const PGN: &str = "[White \"João\"]\n[Result \"*\"]\n\n1. e4 e5 2. Nf3 *\n\n";

fn field(run: &Run, pointer: &str) -> Vec<String> {
    run.json().iter().map(|line| line.pointer(pointer).unwrap().as_str().unwrap().into()).collect()
}

fn verify_in(folder: &Path, arguments: &[&str], input: &[u8]) -> Run {
    run_in(folder, &[&["verify", "--format", "json"], arguments].concat(), input)
}

fn verify(input: impl AsRef<[u8]>) -> Run {
    verify_in(root(), &["-"], input.as_ref())
}

fn folder(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
    folder
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

type Pack = fn(&[u8]) -> Vec<u8>;
const PACKINGS: [(&str, Pack); 3] = [("gzip", gzip), ("bzip2", bzip2), ("zstd", zstd)];

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_fault_is_placed_in_the_raw_file_whatever_wraps_it() {
    let rows = FAULTY.strip_prefix("Othello\n\n").unwrap();
    let html = rows.replace("  ", "&nbsp;\n ").replace("\n ", " ").replace('\n', "<br>");
    let escaped = html.replace('&', "&amp;").replace('<', "&lt;");
    let cells = rows.replace(' ', "<td>").replace("<td><td>", "<td>").replace('\n', "<tr><td>");
    let items: String = rows.lines().map(|row| format!("<li>{}\n", &row[3..])).collect();
    let headers = "From: a@example.org\nSubject: Re: Othello\n";
    let printable = rows.replace("  ", "=A0=\n=20");
    for raw in [
        FAULTY.to_owned(),
        format!("<h2>Othello</h2>é<p><tt>{html}</tt>"),
        format!("<title>Othello</title><table><tr><td>{cells}</table>"),
        format!("<h1>Othello</h1><ol>{items}</ol>"),
        "<h1>Othello</h1><table><tr><td>1.<br>2.<br>3.<br>4.<br>5.<td>f5<br>g3<br>d6<br>d7<br>e7\n\
         <td>f4<br>e6<br>c4<br>a1<br>f6</table>"
            .to_owned(),
        format!(
            "<feed><entry><title>Othello</title><content type='html'>{escaped}</content></entry></feed>"
        ),
        format!(
            "<rss><item><title>Othello</title><description><![CDATA[{html}]]></description></item></rss>"
        ),
        format!("{headers}\n> > {}", rows.replacen('\n', "\n> ", 3)),
        format!("From a 2006\n{headers}Content-Transfer-Encoding: quoted-printable\n\n{printable}"),
        format!("## **Othello**\n\n```text\n{rows}```\n"),
        format!("# Othello\n\n{}", rows.replace("a1", "`a1`").replace("g3", "**g3**")),
    ] {
        let before = &raw[..raw.find("a1").unwrap()];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let dos = format!("\u{FEFF}{}\x1A", raw.replace('\n', "\r\n"));
        for bytes in [
            utf16(&dos),
            utf16(&raw),
            dos.into(),
            raw.replace('\n', "\r").into(),
            gzip(raw.as_bytes()),
        ] {
            let run = verify(&bytes);
            assert_eq!(run.json().len(), 1, "{raw}\n{}", run.stderr);
            let fault = &run.one()["fault"];
            let found =
                ["turn", "line", "column"].map(|key| fault[key].as_u64().unwrap_or(0) as usize);
            assert_eq!(found, [8, line, column], "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn an_attachment_is_read_beside_its_letter() {
    let attached = base64::engine::general_purpose::STANDARD.encode(PGN);
    let run = verify(format!(
        "From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n{SOUND}--b\n\
         Content-Type: application/x-chess-pgn\nContent-Transfer-Encoding: base64\n\n{attached}\n--b--\n"
    ));
    assert_eq!(field(&run, "/game"), ["othello", "chess"]);
    assert_eq!(field(&run, "/status"), ["legal", "legal"]);
}

#[test]
fn pgn_is_read_however_it_opens() {
    let openings =
        ["\u{FEFF}\n\n", "% saved\n; by hand\n", "{\"Mine\", all of it}\n", "My games\n\n"];
    for text in openings.map(|opening| format!("{opening}{PGN}")) {
        for bytes in [utf16(&text), text.clone().into()] {
            assert_eq!(field(&verify(bytes), "/tags/White"), ["João"], "{text}");
        }
    }
}

#[test]
fn long_pgn_below_a_title_loses_no_game() {
    let game = PGN.replace("e5", &format!("e5 {{{}}}", "a long note ".repeat(2000)));
    let run = verify(format!("My games\n\n{}", game.repeat(200)));
    assert_eq!(field(&run, "/status"), ["legal"; 200]);
}

#[test]
fn joined_packed_streams_are_read_to_the_end() {
    for (name, pack) in PACKINGS {
        let run = verify(pack(PGN.as_bytes()).repeat(3));
        assert_eq!(field(&run, "/status"), ["legal"; 3], "{name}");
    }
}

#[test]
fn padding_after_packed_data_costs_no_record() {
    for (name, pack) in &PACKINGS[..2] {
        for text in [SOUND, PGN] {
            let run = verify([pack(text.as_bytes()), vec![0; 70_000]].concat());
            assert_eq!((run.code, field(&run, "/status")), (0, vec!["legal".into()]), "{name}");
        }
        let run = verify([pack(PGN.repeat(2).as_bytes()), b"and some rubbish".to_vec()].concat());
        assert_eq!((run.code, run.json().len()), (2, 2), "{name}");
    }
}

#[test]
fn zstd_may_have_its_long_window() {
    let mut wide = zstd::Encoder::new(Vec::new(), 1).unwrap();
    wide.window_log(27).unwrap();
    wide.write_all(PGN.as_bytes()).unwrap();
    assert_eq!(field(&verify(wide.finish().unwrap()), "/status"), ["legal"]);
}

#[test]
fn cut_off_and_corrupt_packing_is_named() {
    for (name, pack) in PACKINGS {
        for text in [SOUND, PGN] {
            let packed = pack(text.as_bytes());
            let run = verify(&packed[..packed.len() - 3]);
            assert_eq!(run.code, 2);
            assert!(run.stderr.contains(&format!("{name} data is cut off")), "{}", run.stderr);
            let run =
                verify([&packed[..4], b"1 and then no packed data at all, for some way"].concat());
            assert_eq!(run.code, 2);
            assert!(run.stderr.contains(&format!("{name} data")), "{}", run.stderr);
        }
    }
}

#[test]
fn each_limit_is_named_and_the_run_goes_on() {
    let mut wide = zstd::Encoder::new(Vec::new(), 1).unwrap();
    wide.window_log(28).unwrap();
    wide.write_all(PGN.as_bytes()).unwrap();
    let nested = format!("From: a\n{}", "Content-Type: message/rfc822\n\n".repeat(50));
    for (bytes, limit) in [
        (zstd(&b"no game\n".repeat(1 << 17)).repeat(257), "256 MiB"),
        (wide.finish().unwrap(), "128 MiB"),
        (gzip(&gzip(&gzip(&gzip(PGN.as_bytes())))), "3 times"),
        (nested.into(), "40 deep"),
    ] {
        let folder = folder(&[("a", &bytes), ("b", SOUND.as_bytes())]);
        let run = verify_in(folder.path(), &["a", "b"], b"");
        assert_eq!((run.code, field(&run, "/status")), (2, vec!["legal".to_owned()]));
        assert!(run.stderr.contains(limit), "{}", run.stderr);
    }
}

#[test]
fn a_folder_is_read_in_order_by_content_less_what_is_excluded() {
    let (sound, faulty) = (SOUND.as_bytes(), FAULTY.as_bytes());
    let folder = folder(&[
        ("top/b.png", sound),
        ("top/a/z", &[sound, b"\n\0\x07"].concat()),
        ("top/c.txt", &[b"%PDF-1.4\n", faulty].concat()),
        ("top/d.txt", &(0..=255).collect::<Vec<u8>>()),
        ("top/empty.txt", b" \n"),
        ("top/.git/x", faulty),
        ("top/.jj/x", faulty),
        ("top/a/drafts/x", faulty),
        ("top/a/x.bak", faulty),
        ("top/old/x", faulty),
        ("top/e/f", faulty),
        ("top/g", faulty),
    ]);
    let excluded = ["drafts", "*.bak", "old/", "e/f", "top/g"].map(|glob| ["--exclude", glob]);
    let run = verify_in(folder.path(), &[excluded.as_flattened(), &["top"]].concat(), b"");
    assert_eq!(field(&run, "/source/path"), ["top/a/z", "top/b.png"]);
    assert_eq!(run.code, 0, "{}", run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn links_pipes_and_odd_names_stop_nothing() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let folder = folder(&[("top/m", SOUND.as_bytes()), ("outside/n", PGN.as_bytes())]);
    let top = folder.path().join("top");
    std::fs::write(top.join(OsStr::from_bytes(b"z\xFF")), PGN).unwrap();
    let links = [("a", "m"), ("here", "."), ("up", ".."), ("o", "../outside"), ("p", "o")];
    for (link, target) in links.into_iter().chain([("gone", "nowhere"), ("knot", "knot")]) {
        symlink(target, top.join(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(top.join("pipe")).status().unwrap().success());
    let run = verify_in(folder.path(), &["top", "top/m"], b"");
    assert_eq!(field(&run, "/source/path"), ["top/m", "top/o/n", "top/z\u{FFFD}"]);
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("links to nowhere"), "{}", run.stderr);
    assert_eq!(
        field(&verify_in(folder.path(), &["/dev/stdin"], SOUND.as_bytes()), "/status"),
        ["legal"]
    );
}
