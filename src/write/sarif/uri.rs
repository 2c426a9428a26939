//! A path as the URI of an artifact (RFC 3986, RFC 8089).

use std::fmt::Write;

pub(super) fn of(path: &str) -> String {
    written(path, cfg!(windows))
}

/// A relative path stays relative, which is how a service finds the file in its repository.
fn written(path: &str, is_windows: bool) -> String {
    if path == "-" {
        return "file:///dev/stdin".to_owned();
    }
    let path = match is_windows {
        true => path.replace('\\', "/").replacen("//?/UNC/", "//", 1).replacen("//?/", "", 1),
        false => path.to_owned(),
    };
    let (mut uri, rest) = match path.as_bytes() {
        [b'/', b'/', ..] if is_windows => ("file://".to_owned(), &path[2..]),
        [drive, b':', b'/', ..] if is_windows && drive.is_ascii_alphabetic() => {
            (format!("file:///{}", &path[..3]), &path[3..])
        }
        [b'/', ..] => ("file:///".to_owned(), &*path),
        _ => (String::new(), &*path),
    };
    let mut names = Vec::new();
    for name in rest.split('/').filter(|name| !matches!(*name, "" | ".")) {
        match names.last() {
            Some(last) if name == ".." && *last != ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    for byte in names.join("/").bytes() {
        if byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kind_of_path_has_its_uri() {
        for (path, is_windows, uri) in [
            (".//b.pgn", false, "b.pgn"),
            ("a/./x/../é #1.pgn", false, "a/%C3%A9%20%231.pgn"),
            ("../b.pgn", false, "../b.pgn"),
            ("//tmp/b.pgn", false, "file:///tmp/b.pgn"),
            ("C:/b.pgn", false, "C%3A/b.pgn"),
            (r"C:\games\b.pgn", true, "file:///C:/games/b.pgn"),
            (r"\\?\C:\b.pgn", true, "file:///C:/b.pgn"),
            (r"\\club\games\b.pgn", true, "file://club/games/b.pgn"),
            (r".\games\b.pgn", true, "games/b.pgn"),
        ] {
            assert_eq!(super::written(path, is_windows), uri);
        }
    }
}
