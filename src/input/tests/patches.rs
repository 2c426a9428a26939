use super::{document, mail, text, utf16};
use crate::input::{Document, InputError, Page, Patch};
use crate::record::{Place, Span};

fn apply(raw: &[u8], patches: &[Patch]) -> Vec<u8> {
    assert!(patches.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
    let mut bytes = raw.to_vec();
    for patch in patches.iter().rev() {
        bytes.splice(patch.range.clone(), patch.bytes.iter().copied());
    }
    bytes
}

/// The file with the first `old` of its page made `new`.
fn patched(raw: impl AsRef<[u8]>, old: &str, new: &str) -> Result<Vec<u8>, InputError> {
    let pages = document(&raw).pages;
    let start = pages[0].text.find(old).unwrap();
    Ok(apply(raw.as_ref(), &pages[0].patches(&[(start..start + old.len(), new.into())])?))
}

#[test]
fn new_text_is_spelt_as_the_file_would() {
    let atom = |body| format!("<feed><entry><content type='html'>{body}</content></entry></feed>");
    let printable = |body: &str| mail("Content-Transfer-Encoding: quoted-printable", body);
    let columns =
        |white, black| format!("<table><tr><td>1.<br>2.<td>e4<br>{white}<td>{black}<br>d5</table>");
    let long = "x".repeat(73);
    for (raw, old, new, expected) in [
        ("a e4\r\nb\r\n".into(), "e4", "e4\nd4", "a e4\r\nd4\r\nb\r\n".into()),
        ("<p><b>b</b>3</p>".into(), "b3", "c4", "<p><b>c4</b></p>".into()),
        ("<p>e4</p>".into(), "e4", "e4\n <d4", "<p>e4<br>&nbsp;&lt;d4</p>".into()),
        ("<pre>e4</pre>".into(), "e4", "e4\n d4", "<pre>e4\n d4</pre>".into()),
        ("<tr><td>e4<td>d5</tr>".into(), "e4 d5", "d5 e4", "<tr><td>d5<td>e4</tr>".into()),
        (columns("d4", "e5"), "e5\n2.  d4", "e6\n2.  c4", columns("c4", "e6")),
        (atom("&lt;p>e4"), "e4", "e4\n&", atom("&lt;p>e4&lt;br&gt;&amp;amp;")),
        (atom("<![CDATA[<p>e4]]>"), "e4", "e4\n&", atom("<![CDATA[<p>e4<br>&amp;]]>")),
        (mail("", "> a\n> b\n> c\n"), "b", "b\nd", mail("", "> a\n> b\n> d\n> c\n")),
        (mail("", "> a\n> b\n> c\n"), "b\n", "", mail("", "> a\n> c\n")),
        (
            printable("N=\nf3=A0e8\n"),
            "Nf3\u{A0}e8",
            "Bg3\u{A0}e8=Q",
            printable("Bg=\n3=A0e8=3DQ\n"),
        ),
        (
            printable(&format!("{long} e8\n")),
            "e8",
            "d8Q",
            printable(&format!("{long} =\nd8Q=\n\n")),
        ),
    ] {
        let raw: String = raw;
        assert_eq!(String::from_utf8(patched(&raw, old, new).unwrap()).unwrap(), expected);
    }
    assert_eq!(patched(b"a 1-0\n\xE9\n", "1-0", "½-½").unwrap(), b"a \xBD-\xBD\n\xE9\n");
    assert_eq!(patched(b"<p>\xE9 f3</p>", "f3", "♘f3").unwrap(), b"<p>\xE9 &#9816;f3</p>");
}

#[test]
fn what_the_file_cannot_hold_is_a_trouble() {
    assert!(patched(b"\xE9 f3", "f3", "♘f3").unwrap_err().contains("windows-1252"));
    assert!(patched("<ol><li>e4</ol>", "1.", "2.").unwrap_err().contains("list"));
}

#[test]
fn a_piece_of_a_stream_keeps_its_place_in_the_file() {
    let page = Page::from_lines(b"e4\r\n\xE9 d4", Place { line: 7, column: 5 }, 100);
    assert_eq!(page.text, "e4\né d4");
    assert_eq!(page.place(1), Place { line: 7, column: 6 });
    assert_eq!(page.place(6), Place { line: 8, column: 3 });
    let patches = page.patches(&[(6..8, "c4".into())]).unwrap();
    assert_eq!(patches, [Patch { range: 106..107, bytes: b"c".to_vec() }]);
}

/// One record under every kind of layer, long enough for the maps to need their index.
fn wrappings() -> Vec<Vec<u8>> {
    use base64::Engine;
    let plain = "1. e4\u{A0} Nf6 é\n".repeat(60);
    let html = plain.replace('\n', "<br>\n").replace('\u{A0}', "&nbsp;").replace('N', "<b>N</b>");
    let escaped = html.replace('&', "&amp;").replace('<', "&lt;");
    let printable = plain.replace('é', "=E9").replace('\u{A0}', "=A0").replace('N', "N=\n");
    let base64 = base64::engine::general_purpose::STANDARD.encode(&html);
    let texts = [
        plain.replace('\n', "\r\n"),
        format!("<rss><item><description>{escaped}</description></item></rss>"),
        mail("Content-Transfer-Encoding: quoted-printable", &printable).replace('\n', "\r\n"),
        mail("Content-Type: text/html\nContent-Transfer-Encoding: base64", &base64),
        mail("", &plain.replace("1.", "> > 1.")),
        html,
    ];
    let wide = texts.iter().map(|text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes));
    wide.chain(texts.iter().map(|text| text.clone().into_bytes())).collect()
}

#[test]
fn a_patched_file_reads_as_the_edited_text() {
    let mut random = fastrand::Rng::with_seed(1);
    for raw in wrappings() {
        let page = document(&raw).pages.remove(0);
        for _ in 0..20 {
            let mut edits: Vec<(Span, String)> = Vec::new();
            for (at, _) in page.text.match_indices("Nf6") {
                let new = random.choice(["Nf6", "Nbd7", "e8=Q", "a<b&c", "½", "Nf6 d4", "Nf6\nd4"]);
                edits.push((at..at + 3, new.unwrap().into()));
                edits.push((at + 3..at + 3, random.choice(["", "+"]).unwrap().into()));
            }
            let mut expected = page.text.clone();
            edits.iter().rev().for_each(|(span, new)| expected.replace_range(span.clone(), new));
            assert_eq!(text(apply(&raw, &page.patches(&edits).unwrap())), expected);
        }
    }
}

#[test]
fn mangled_files_never_panic() {
    let scraps = "<|>|&|</|<!--|<![CDATA[|]]>|<td>|<table>|<ol><li>|<pre>|<h1>|<title>|<style>|&#|&nGt;|\
        =|=\n|\r|\n|\n\n|\n> |\n# Chess\n|\n```\n|**|`|[a](b.c)|\\|é|\u{200B}|\0|\x1A|\n-- \n|\n--|\"|\n---\n|\
        -->|~~|[^1]|![N](n)|[a][]|\n[a]: b.c\n|'''|[b]|[/b]|[s]|<s>|</s>|<sup>|<script>|</script>|<p>|b{display:flex}";
    let scraps: Vec<_> = scraps.split('|').chain(["|", "\n|-|-|\n"]).collect();
    let (mut random, mut files) = (fastrand::Rng::with_seed(2), wrappings());
    files.push("<table><tr><td>1.<br>2.<td>e4<br>d4<td>e5<br>d5</table>".repeat(5).into());
    for _ in 0..3000 {
        let mut raw = random.choice(&files).unwrap().clone();
        raw.truncate(random.usize(..400));
        for _ in 0..random.usize(..30) {
            let at = random.usize(raw.len() / 3..=raw.len());
            raw.splice(at..at, random.choice(&scraps).unwrap().bytes());
        }
        let Ok(document) = Document::lay_out(&raw) else { continue };
        for page in &document.pages {
            let starts: Vec<_> = page.text.char_indices().map(|(at, _)| at).collect();
            assert!(starts.iter().all(|at| page.place(*at).line <= raw.len()));
            assert!(page.styles.headings.iter().all(|(at, _)| page.text.is_char_boundary(*at)));
            let mut ends = [(); 4].map(|()| *random.choice(&starts).unwrap());
            ends.sort_unstable();
            let edits = [(ends[0]..ends[1], "x\ny".into()), (ends[2]..ends[3], "z".into())];
            page.patches(&edits).inspect(|patches| drop(apply(&raw, patches))).ok();
        }
    }
}
