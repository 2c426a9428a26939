//! What the standards of PGN, mail, XML, HTML, CSS and Markdown allow.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::common::{
    Folder, assert_fault, assert_legal, rule_file_mistake, run, verdict, verdicts, warnings,
};

const MOVES: &str = "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n";
const ENDING: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

/// Checks that a text has just the game of `MOVES`.
#[track_caller]
fn assert_game(text: impl AsRef<[u8]>) {
    let (found, shown) = (verdicts(&text), text.as_ref().escape_ascii());
    assert_eq!(found.len(), 1, "{shown}");
    let (found, cells) = (&found[0], &found[0]["position"]["cells"]);
    assert!(found["status"] == "legal" && found["turn_count"] == 8, "{shown}\n{}", found["fault"]);
    assert_eq!(["f3", "c6", "a4", "f6"].map(|cell| &cells[cell]), ["N", "n", "B", "n"], "{shown}");
}

fn page(head: &str, body: &str) -> String {
    format!("<!DOCTYPE html>\n<html><head>{head}<title>Chess</title></head><body>{body}")
}

fn broken_lines() -> String {
    MOVES.replace('\n', "<br>")
}

fn mail(fields: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("From: A\nSubject: Chess\n{fields}\n\n").as_bytes(), body.as_ref()].concat()
}

fn multipart(kind: &str, parts: &[&str]) -> String {
    let parts: String = parts.iter().map(|part| format!("--{kind}\n{part}\n")).collect();
    format!("Content-Type: multipart/{kind}; boundary={kind}\n\n{parts}--{kind}--\n")
}

fn pgn_of(white: &[u8]) -> Vec<u8> {
    [b"[White \"", white, b"\"]\n\n1. e4 e5 *\n"].concat()
}

#[test]
fn tokens_of_pgn_end_by_themselves() {
    for moves in [
        "1.e4.e5.2.Nf3...Nc6 3.Bb5 a6 4.Ba4 Nf6*",
        "1.e4$1e5$14$2 2.Nf3!Nc6?!3.Bb5!N a6 4.Ba4 Nf6* {end}",
    ] {
        assert_game(format!("[Event \"?\"]\n{moves}"));
    }
    let games = verdicts("[Event \"?\"]\n1. e4 e5 2. Nf3*\n\n1. d4*1.c4 *1.f4 e5*\n\ne4 e5 Nf3*");
    assert_eq!(games.iter().map(|game| &game["turn_count"]).collect::<Vec<_>>(), [3, 1, 1, 2, 3]);
    // A garbled move is not cut down to another.
    assert_fault("[Event \"?\"]\n1. N?f3 *", 1, "syntax");
}

#[test]
fn the_setup_tag_must_agree_with_the_fen_tag() {
    assert_fault("[SetUp \"1\"]\n\n1. Rh8+ Kd7 *", 1, "bad-setup");
    assert_fault("[SetUp \"1\"]\n\n1. e4 Kd7 *", 1, "bad-setup");
    assert_fault(format!("[SetUp \"1\"]\n\n{MOVES}5. Ke3 *"), 9, "unreachable");
    assert_eq!(warnings(&assert_legal("[SetUp \"1\"]\n\n1. e4 *\n")), ["setup-tag"]);
    let denied = format!("[SetUp \"0\"]\n[FEN \"{ENDING}\"]\n\n1. Rh8+ *\n");
    assert_eq!(warnings(&assert_legal(denied)), ["setup-tag"]);
}

#[test]
fn typeset_tags_still_set_the_position() {
    let fen = ENDING.replace('-', "&#8211;");
    let tags = format!("[Event &#8220;Study&#8221;]<br>[FEN &#8220;{fen}&#8243;]");
    let found = assert_legal(page("", &format!("<p>{tags}<p>1. Rh8+ Kd7 2. Rh7+ Kd6")));
    assert_eq!([&found["tags"]["Event"], &found["tags"]["FEN"]], ["Study", ENDING]);
}

#[test]
fn html_is_cut_into_tags_as_a_browser_cuts_it() {
    let false_game = "1. d4 d5<br>2. c4 c4<br>3. Nc3 Nf6<br>";
    for before in [
        "<!-- a --!>".to_owned(),
        "<!-->".to_owned(),
        "</ 1. d4></>".to_owned(),
        "<![CDATA[ x >".to_owned(),
        format!("<script><!--\nwrite('<script src=a></script>{false_game}')\n--></script>"),
        format!("<script src=\"a\"/>{false_game}</script >"),
        format!("<style>/* </styles>{false_game} */</STYLE>"),
        format!("<iframe src=a>{false_game}</iframe>"),
        "<script src=\"a\"/><iframe src=a><s>".to_owned(),
        "<p><span hidden>x<p>".to_owned(),
        "<dl><dt><span hidden>x<dd>".to_owned(),
    ] {
        assert_game(page("", &format!("{before}{}", broken_lines())));
    }
}

#[test]
fn rows_and_lists_need_few_tags() {
    assert_game(page(
        "",
        "<table><thead><th>No<th>White<th>Black<tbody><td>1.<td>e4<td>e5</tr><td>2.<td>Nf3<td>Nc6\
         <tbody><td>3.<td>Bb5<td>a6</tbody><td>4.<td>Ba4<td>Nf6</table>",
    ));
    assert_game(page(
        "",
        "<ol><li>e4 e5<li>Nf3 Nc6</ol><ol start=\" 3.\"><li>Bb5 a6<li>Ba4 Nf6</ol>",
    ));
}

#[test]
fn a_move_is_what_its_markup_shows() {
    let sheet = "<style>.gone { display: none } .old { text-decoration: line-through }</style>";
    for knight in [
        "<del>Nf4</del> <ins>Nf3</ins>",
        "<span class=old>Nf4</span> Nf3",
        "Nf3<span class=gone>Nf4</span>",
        "Nf3<sup>1</sup>",
        "Nf3<sup><a href=#a>[a]</a></sup>",
        "Nf<sup>3</sup>",
        "Nf3<a href=#note>1</a>",
        "<img alt=knight><b>f3</b>",
        "<img src=a.gif alt=\"White knight\">f3",
        "<img src=a.gif alt=&#9816;>f3",
        "<img src=pieces/wN.png>f3",
        "<img src=spacer.gif>Nf3",
    ] {
        assert_game(page(sheet, &broken_lines().replace("Nf3", knight)));
    }
    // The rest of a post, which a script unfolds.
    assert_game(page(sheet, &format!("<span class=gone>{}</span>", broken_lines())));
    let unknown = broken_lines().replace("Nf3", "<img alt=horse>f3");
    assert_ne!(verdict(page("", &unknown))["status"], "legal");
}

#[test]
fn a_sheet_s_rules_keep_a_diagram_in_its_rows() {
    let board = "r n b q k b n r\np p p p . p p p\n. . . . . . . .\n. . . . p . . .\n\
        . . . . P . . .\n. . N . . . . .\nP P P P . P P P\nR . B Q K B N R";
    let body =
        format!("<p>1. e4 e5<br>2. Nf3<div class=post><span><code class='a b'>{board}</code>");
    let crowd: String = (0..200).map(|n| format!(".c{n} code {{ display: block }}")).collect();
    for (css, keeps_rows) in [
        (".a { /* } */ content: '}'; font: 12px/1.4 x; WHITE-SPACE: pre }", true),
        ("<!-- @import 'x'; @media screen { .a.b { white-space-collapse: preserve } } -->", true),
        (
            &format!(
                "{crowd} body .post code {{ white-space: pre }} code {{ white-space: normal }}"
            ),
            true,
        ),
        (".post > span > .a { white-space: pre", true),
        (".menu code, .a.c, .a:hover, p > .a { white-space: pre }", false),
    ] {
        let found = verdict(page(&format!("<style>{css}</style>"), &body));
        assert_eq!(found["diagrams"][0]["status"] == "mismatch", keeps_rows, "{css}");
    }
}

#[test]
fn a_sheet_s_boxes_keep_words_apart() {
    let words = |row: &str| row.split(' ').map(|it| format!("<i>{it}</i>")).collect::<String>();
    let rows: String = MOVES.lines().map(|row| format!("<span>{}</span>", words(row))).collect();
    for css in [
        "span { display: table-row } i { display: table-cell }",
        "span { display: flex }",
        "span { display: block } i { display: inline-block }",
    ] {
        assert_game(page("", &format!("{rows}<style>{css}</style>")));
    }
}

#[test]
fn a_page_s_charset_is_the_one_that_a_browser_takes() {
    let far = format!("<style>{}</style><meta charset=windows-1251>", " ".repeat(9000));
    for (head, name, shown) in [
        ("<meta charset=gbk>", &b"\xD0\xBB"[..], "谢"),
        ("<meta charset=gbk>", "Карпов".as_bytes(), "Карпов"),
        ("<meta charset=iso-8859-1>", "é".as_bytes(), "é"),
        ("<meta name=a content='in charset=koi8-r'><meta charset=windows-1251>", b"\xC8", "И"),
        (
            "<meta charset=none><meta http-equiv=Content-Type content='a; charset=cp1251'>",
            b"\xC8",
            "И",
        ),
        ("<?xml version='1.0' encoding='koi8-r'?><meta charset=windows-1251>", b"\xC8", "И"),
        (&far, b"\xC8", "И"),
    ] {
        let text = [head.as_bytes(), b"<body><pre>", &pgn_of(name), b"</pre></body>"].concat();
        assert_eq!(verdict(text)["tags"]["White"], shown, "{head}");
    }
}

#[test]
fn markdown_s_marks_leave_the_moves() {
    for knight in [
        "[Nf3][Knight]",
        "[Nf3](a_(b).html \"title\")",
        "[Nf3](notes)",
        "[Nf3][below]",
        "[![N](n.png)f3](a.html)",
        "Nf3 <!-- was\nNf4 -->",
        "***Nf3**\\!*",
        "**N**f3",
        "~~Nf4~~ Nf3",
        "<del>Nf4</del> Nf3",
        "Nf3[^1]",
        "Nf3<sup>1</sup>",
    ] {
        let moves = MOVES.replace("Nf3", knight);
        assert_game(format!("# Chess\n\n{moves}\n[knight]: notes.html\n[below]:\n  a.html\n"));
    }
    for text in [
        format!("Chess\n\n{}", MOVES.replace("Nf3", "<b>[Nf3](notes.html)</b>")),
        format!("Chess\n\n**{}**\n", MOVES.trim()),
        format!(
            "Chess\n\n{}",
            MOVES.replace('.', "\\.").replace("b5\x20a6", "b5 a6\\!").replace('\n', "\\\n")
        ),
        format!("# Chess\n\n{}\n", MOVES.replace('\n', "<BR>")),
        format!(
            "# Chess\n\n- Ours\n\n    {}",
            MOVES.replace("Nf3", "*Nf3*").replace('\n', "\n    ")
        ),
        format!("# Chess\n\n<!--\n1. d4 d5\n2. c4 c4\n\n3. Nc3 Nf6\n-->\n{MOVES}"),
        format!("[a \"b\"](c.md)\n\n# Chess\n\n{}", MOVES.replace("Nf3", "**Nf3**")),
        format!("Chess\n\n{}", MOVES.replace("Nf3", "[s]Nf4[/s] [B]Nf3[/B]")),
    ] {
        assert_game(text);
    }
}

#[test]
fn a_json_record_is_read_where_it_stands_in_a_page() {
    let json = "{\n  \"format\": \"scoresheet/1\",\n  \"game\": \"chess\",\n  \"turns\": [\n    \
        {\"text\": \"e4\"}, {\"text\": \"e5\"},\n    {\"text\": \"Nf4\"}\n  ]\n}\n";
    let text = format!("# Chess\n\n```json\n{json}```\n\n{MOVES}\n```json\n{{\"a\": 1}}\n```\n");
    let found = verdicts(&text);
    assert_eq!(found.iter().map(|it| &it["status"]).collect::<Vec<_>>(), ["illegal", "legal"]);
    assert_eq!([&found[0]["fault"]["line"], &found[0]["fault"]["column"]], [9, 5]);
    let printed = Folder::with(&[("a.md", &text)]).run(&["repair", "--print", "a.md"], "").stdout;
    assert!(printed.starts_with("# Chess\n\n```json\n{") && !printed.contains("Nf4"), "{printed}");
    assert_eq!(verdict(page("", &format!("<pre>{json}</pre>")))["status"], "illegal");
    assert_eq!(verdict(mail("Content-Type: application/json", json))["status"], "illegal");

    let cut_off = run(&["verify", "--format", "json", "-"], text.replace("  ]\n}\n", ""));
    assert_eq!((cut_off.code, cut_off.json().len()), (2, 1));
    assert!(cut_off.stderr.contains("malformed JSON"), "{}", cut_off.stderr);
}

#[test]
fn a_feed_may_choose_its_prefixes_and_entities() {
    let xhtml: String = MOVES.lines().map(|row| format!("<xh:div>{row}</xh:div>")).collect();
    let atom = |kind: &str, content: &str| {
        format!(
            "<a:feed xmlns:a='http://www.w3.org/2005/Atom'><a:entry><media:title>Go</media:title>\
             <a:title>Chess</a:title><a:content type='{kind}'>{content}</a:content></a:entry></a:feed>"
        )
    };
    assert_game(atom("xhtml", &xhtml.replace("Nf3", "<![CDATA[Nf3]]>")));
    assert_game(atom(
        "application/x-chess-pgn",
        &STANDARD.encode(format!("[Event \"?\"]\n{MOVES}*")),
    ));
    assert_game(format!(
        "<?xml version='1.0'?><!DOCTYPE rss [<!-- it's --><!ENTITY kt \"&#78;\"><!ENTITY b '>]'>]>\
         <rss xmlns:c='http://purl.org/rss/1.0/modules/content/'><item><title>Chess</title>\
         <c:encoded>{}</c:encoded></item></rss>",
        MOVES.replace('N', "&kt;")
    ));
}

#[test]
fn a_blog_s_export_is_read_as_the_blog_shows_it() {
    let (false_game, line) = ("1. d4 d5\n2. c4 c4\n3. Nc3 Nf6", MOVES.replace('\n', " "));
    assert_game(format!(
        "<rss><item><title>Chess</title><content:encoded>See [pgn height=500]{line}[/pgn]</content:encoded>\
         <wp:comment><wp:comment_content>{false_game}</wp:comment_content>\
         <wp:comment_approved>trash</wp:comment_approved></wp:comment></item>\
         <item><description>{false_game}</description><wp:status><![CDATA[trash]]></wp:status></item>\
         <entry><content>{false_game}</content><blogger:status>SOFT_TRASHED</blogger:status></entry></rss>"
    ));
}

#[test]
fn odd_fields_do_not_end_a_mail_s_headers() {
    for odd in ["X-Spam+Score: 0", "1X-Seen: 1", "Comments : a", "X-A: a\n \n b"] {
        let encoding = "Content-Transfer-Encoding : (by relay) Base64 (again)";
        assert_game(mail(&format!("{odd}\n{encoding}"), STANDARD.encode(MOVES)));
    }
    assert_game(format!("From: A\nSubject: Chess\n \n {}\n", MOVES.replace('\n', "\n ")));
}

#[test]
fn the_fullest_form_of_a_mail_is_read_with_every_attachment() {
    let read =
        |forms: &[&str]| format!("From: A\nSubject: Chess\n{}", multipart("alternative", forms));
    let (plain, html) =
        (format!("\n{MOVES}"), format!("Content-Type: text/html\n\n{}", broken_lines()));
    assert_game(read(&[&plain, &html]));
    assert_game(read(&["\nRing 020 7946 0000 or 020 7946 0001.", &html]));
    assert_game(read(&["\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6", &html]));
    let attached = "Content-Type: application/x-chess-pgn\n\n[Event \"?\"]\n\n1. e5 *";
    let found = verdicts(read(&[&plain, &multipart("mixed", &[&html, attached])]));
    assert_eq!(found.iter().map(|it| &it["status"]).collect::<Vec<_>>(), ["legal", "illegal"]);
}

#[test]
fn a_mail_may_be_in_charsets_that_the_web_lacks() {
    let name = "Карпов ".repeat(20) + "謝";
    let wide = String::from_utf8(pgn_of(name.as_bytes())).unwrap();
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (label, body, shown) in [
        ("utf-7", pgn_of(b"Jo+AOM-o +-"), "João +"),
        ("IBM850", pgn_of(b"Jo\xC6o"), "João"),
        ("cp932", pgn_of(b"\x8F\xAB"), "将"),
        ("utf-16le", wide.clone(), &name),
    ] {
        let fields =
            format!("Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: base64");
        assert_eq!(verdict(mail(&fields, STANDARD.encode(body)))["tags"]["White"], shown);
    }
    assert_eq!(verdict(wide)["tags"]["White"], name);
}

#[test]
fn what_a_mail_has_in_an_unknown_form_is_named() {
    for (field, cause) in [
        ("Content-Transfer-Encoding: x-gzip64", "encoded in x-gzip64"),
        ("Content-Type: text/enriched", "text/enriched part"),
        ("Content-Type: text/plain; charset=x-ours", "x-ours, is not known"),
    ] {
        let run = run(&["verify", "-"], mail(field, pgn_of(b"\xE9")));
        assert!((run.stdout.clone() + &run.stderr).contains(cause), "{run:?}");
    }
}

#[test]
fn every_game_takes_a_no_break_hyphen() {
    for game in run(&["games", "--format", "json"], "").json() {
        if ["cubic", "diaballex"].iter().any(|id| game["id"] == *id) {
            let example = game["example"].as_str().unwrap();
            assert!(example.contains('-'));
            assert_legal(example.replace('-', "\u{2011}"));
        }
    }
    assert_legal("[Event \"?\"]\n1. e2\u{2010}e4 e5 1\u{2011}0");
}

#[test]
fn markup_in_a_cell_costs_a_table_no_other_row() {
    let found = verdicts("White,Note,Moves\nAnn,<b>fine</b>,e4 e5 Nf3\nBo,a<br>b,e4 e5 Nf4\n");
    assert_eq!(found.iter().map(|it| &it["status"]).collect::<Vec<_>>(), ["legal", "illegal"]);
}

#[test]
fn what_pasting_does_to_a_rule_file_is_named() {
    for (line, cause) in [
        ("extends =\u{A0}\"chess\"", "no-break"),
        ("extends = “chess”", "typeset quotes"),
        ("```toml", "fence"),
    ] {
        let message = rule_file_mistake(line);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_variation_of_sgf_is_no_link_of_markdown() {
    let found = assert_legal("# Go\n\n(;GM[1]SZ[9];B[ee]C[Good](;W[cc];B[gg])(;W[gg]))\n");
    assert_eq!(found["turn_count"], 3);
}
