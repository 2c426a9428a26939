use super::{document, mail, text, utf16};

fn headings(raw: &str) -> Vec<String> {
    let page = document(raw).pages.remove(0);
    page.styles
        .headings
        .iter()
        .map(|(at, _)| page.text[*at..].lines().next().unwrap().to_owned())
        .collect()
}

/// The line and column of the first `word` on the last page.
fn place(raw: impl AsRef<[u8]>, word: &str) -> (usize, usize) {
    let page = document(raw).pages.pop().unwrap();
    let place = page.place(page.text.find(word).unwrap());
    (place.line, place.column)
}

#[test]
fn encodings_and_line_ends_give_one_text() {
    let clean = "João\n½-½\n";
    assert_eq!(text(b"\xEF\xBB\xBFJo\xE3o\r\n\xC2\xBD-\xE2\x80\x8B\xC2\xBD\r\x1A"), clean);
    assert_eq!(text(utf16("\u{FEFF}João\r\n½-½\r\n\x1A", u16::to_be_bytes)), clean);
    assert_eq!(text(utf16("João\r½-½\r", u16::to_le_bytes)), clean);
    assert_eq!(text(b"<meta charset=koi8-r>\xF7\xC1\xD3\xD1"), "Вася\n");
    assert_eq!(text(b"<meta content='text/html; charset=Shift_JIS'>\x8F\xAB\x8A\xFB"), "将棋\n");
    assert_eq!(text("a stray \0NUL and a \x07bell\n"), "a stray NUL and a \x07bell\n");
}

#[test]
fn columns_count_characters_of_the_raw_file() {
    assert_eq!(place("\u{FEFF}é\u{200B} e4", "e4"), (1, 4));
    assert_eq!(place(b"x\r\xE9\xE9 e4", "e4"), (2, 4));
    assert_eq!(place(utf16("\u{FEFF}x\r\n😀 e4", u16::to_le_bytes), "e4"), (2, 3));
    assert_eq!(place("<p>é&nbsp;\n  <b>e</b>4", "e4"), (2, 6));
    assert_eq!(place("<rss><item><description>&lt;p&gt;&amp;nbsp;e4", "e4"), (1, 44));
    assert_eq!(place("<table><tr><td>1.<br>2.\n<td>d4<br>\n e4</table>", "e4"), (3, 2));
    let encoded = mail("Content-Transfer-Encoding: quoted-printable", "> =E9=\n=A0e4\n");
    assert_eq!(place(encoded, "e4"), (6, 4));
    assert_eq!(place(mail("Content-Transfer-Encoding: base64", "YWJj\nZGVmZTQ=\n"), "e4"), (6, 5));
}

#[test]
fn html_is_laid_out_as_in_a_browser() {
    for (html, shown) in [
        ("<P>a \n b<BR>\n c</P><div>d<br></div><div>e</div>", "a b\nc\n\nd\ne\n"),
        ("<p>&nbsp; a&frac12;&#189;&#150;&nbsp1 &c; &</p>", "\u{A0} a½½–\u{A0}1 &c; &\n"),
        ("a<pre>\n b\t<i>c</i>\n\nd\n</pre>e<hr>f", "a\n\n b\tc\n\nd\n\ne\n\nf\n"),
        ("<body><xmp><b> &lt;</xmp><textarea><b> &lt;</textarea>", "<b> &lt;\n\n<b> <\n"),
        ("<body><span style='white-space: pre-wrap'>a  b\nc</span>  d", "a  b\nc d\n"),
        ("<body><style>.b { white-space: pre }</style><div class='a b'>a  b</div>", "a  b\n"),
        ("<p style='margin:0'>a<p class=MsoNormal>b", "a\nb\n"),
        ("<ol start=9><li>a<li><p>b<ul><li>c</ul><li value=3>d</ol>", "9. a\n\n10. b\n\nc\n3. d\n"),
        (
            "<table><tr><td>1.<td><p>e4 d4</p><td>e5<tr><td>10.<td><td>d5</table>",
            "1.   e4 d4  e5\n10.         d5\n",
        ),
        (
            "<table><tr><td>9.<br>10.<td>e4<br>Nf3<td>e5<br>d6</table>x",
            "9.   e4   e5\n10.  Nf3  d6\n\nx\n",
        ),
        (
            "<table><tr><td>1. e4<br>2. d4<td>1. c4<br>2. g3</table>",
            "1. e4\n2. d4\n\n1. c4\n2. g3\n",
        ),
        ("<table><tr><td>x<td>.<tr><td>.<td>o</table>", "x .\n. o\n"),
        ("<table><tr><td>a<td>b<br>c<td>d</table>", "a\n\nb\nc\n\n    d\n"),
        ("<body>a <!-- b --> <script>'<p>'</script><a title='>'>c</a> <--d", "a c <--d\n"),
        ("<i>x</i> a<b\n<ab@example.org>\n1. e4\n", "x a<b\n<ab@example.org>\n1. e4\n"),
        ("<b>Chess</b>\n1. e4   e5\n2. d4\n", "Chess\n1. e4   e5\n2. d4\n"),
    ] {
        assert_eq!(text(html), shown, "{html}");
    }
    let page = "<title>A &amp;\nB</title><h2>\n<b>Chess</b></h2>x<h3></h3>y";
    assert_eq!(document(page).pages[0].title.as_deref(), Some("A & B"));
    assert_eq!(headings(page), ["Chess"]);
}

#[test]
fn plain_text_comes_to_no_harm() {
    for plain in [
        "3. c6 <--risky  f2\nask <ab@example.org> or <cd@example.org>\n",
        ". <b> .\n<p> . .\n. . .\n",
        "Lines end in <br> there.\n1. e4\n2. d4\n",
        "# # # #\n# . . #\n# a b #\n#  abc  def\n",
        "J's  B's\n--------\n1. e4 resigns\n-----\n",
        "2. * c3 Nf6* (* 2. d4 *) *e4*\n. *o* . **xo** .\n8___r . .____1. f4___h5\n",
        "+---+---+\n| r | n |\n|---|---|\n| p | p |\n+---+---+\n",
        "1. e4 | d4\n------|----\n2. c4 | c4\n",
        ". . .\n> . .\n. . .\n",
        "Chess\n~~~~~\n\n1.\te4\n\nGo\n~~~~~\n",
        "Date: 2006\nWhite: A\nBlack: B\n\n1. e4\n",
        "From the start\n1. e4\n-- \nx\n",
    ] {
        assert_eq!(text(plain), plain);
        assert_eq!(headings(plain), [""; 0], "{plain}");
    }
}

#[test]
fn markdown_loses_its_marks() {
    let source = "# **Chess** #\n\n1\\. `e4`  *e5* [d4](a.html)\n\nGo\n---\n```text\n# a wall\n> *a1*\n```\n\n> 1. **c4**\n\n| n | W |\n|---|---|\n| 1 | e4 |\n";
    let shown =
        "Chess\n\n1. e4  e5 d4\n\nGo\n\n\n# a wall\n> *a1*\n\n\n1. c4\n\n  n   W  \n  1   e4  \n";
    assert_eq!(text(source), shown);
    assert_eq!(headings(source), ["Chess", "Go"]);
    assert_eq!(document("---\ntitle: \"Go\"\n---\nx").pages[0].title.as_deref(), Some("Go"));
}

#[test]
fn a_diagram_in_markdown_comes_to_no_harm() {
    for drawn in [
        ". *x . o\no . x* .\n",
        "*.*.*\n.*.*.\n* o * x\n",
        " __    __\n/x \\__/o \\\n\\__/  \\__/\n",
        ". [x](o) .\n~ ~~ . ~~ ~\n",
        "1. a1*b2 c3*d4\n2. e4* e5*\n",
        "8___r . .____1. f4___h5\n7___. p .____2. g4___e5\n",
    ] {
        assert_eq!(text(format!("# Game\n\n{drawn}")), format!("Game\n\n{drawn}"));
    }
}

#[test]
fn each_post_of_a_feed_is_a_page() {
    let atom = "<?xml version='1.0'?><feed><title>Blog</title>\
        <entry><category term='a/kind#template'/><content type='html'>no</content></entry>\
        <entry><content type='html'>a&lt;br&gt;\n&amp;lt;b</content><title>A &amp; B</title></entry>\
        <entry><summary>no</summary><content type='xhtml'><div>c<br/>d</div></content></entry>\
        <entry><content type='text'>e  &lt;b&gt;\nf</content></entry><entry><content type='html'>cut";
    assert_eq!(text(atom), "a\n<b\n\x0Cc\nd\n\x0Ce  <b>\nf\x0Ccut\n");
    assert_eq!(document(atom).pages[0].title.as_deref(), Some("A & B"));
    let wordpress = "<rss><channel><item><description>no</description>\
        <content:encoded><![CDATA[<h2>a</h2>\nb\nc<br>\nd</item>]]></content:encoded>\
        <wp:comment><wp:comment_content><![CDATA[e]]></wp:comment_content></wp:comment></item>\
        <item><description>no</description><wp:post_type>revision</wp:post_type></item>";
    assert_eq!(text(wordpress), "a\n\nb\nc\nd\n\x0Ce\n");
}

#[test]
fn mail_loses_its_quote_marks_and_signatures() {
    let quoted =
        mail("", "> >  9. a\n>> 10. b\n> 11. c\n\n> 9.\n>10.\n-- \nme\n> d\n> -- \n> you\n");
    assert_eq!(text(&quoted), " 9. a\n10. b\n11. c\n\n 9.\n10.\n\n\nd\n\n\n");
    assert_eq!(document(quoted).pages[0].title.as_deref(), Some("Chess"));
    let flowed = "Content-Type: text/plain; format=Flowed";
    assert_eq!(text(mail(flowed, "a \nb\n  c\n> d \n> e \nf\n")), "a b\n c\nd e \nf\n");
    assert_eq!(text(mail(&format!("{flowed}; delsp=yes"), "N \nf3\n")), "Nf3\n");
}

#[test]
fn each_text_part_of_a_mailbox_is_a_page() {
    let parts = "no\n--a\nContent-Type: multipart/alternative; boundary=ab\n\n\
        --ab\nContent-Type: text/html\n\nno\n--ab\n\nplain\n--ab--\n\
        --a\nContent-Type: image/png\n\nno\n\
        --a\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: BASE64\n\nMS4gZTQK\n\
        --a\nContent-Type: message/rfc822\n\nSubject: Go\nContent-Type: text/html\n\na<br>b\n--a--\nno\n";
    let first = mail("Content-Type: multipart/mixed;\n boundary=\"a\"", parts);
    let mailbox =
        format!("From a 2006\n{first}\nFrom b 2006\n{}", mail("", ">From here\nFrom there\n"));
    assert_eq!(text(&mailbox), "plain\n\x0C1. e4\n\x0Ca\nb\n\x0CFrom here\nFrom there\n");
    assert_eq!(document(mailbox).pages[2].title.as_deref(), Some("Go"));
}
