//! Positions that a record states, and how they are compared.

use crate::common::{assert_legal, warnings};

const ROWS: &str = "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n";
const BOARD: &str = "\
r . b q k b n r
. p p p . p p p
p . n . . . . .
. B . . p . . .
. . . . P . . .
. . . . . N . .
P P P P . P P P
R N B Q K . . R
";

#[test]
fn a_glyph_that_is_plainly_a_slip_is_read_with_a_warning() {
    let verdict =
        assert_legal(format!("Chess\n\n{ROWS}\n{}", BOARD.replace(". P . . .", ". 0 . . .")));
    assert_eq!(verdict["diagrams"][0]["status"], "match");
    assert_eq!(warnings(&verdict), ["diagram-glyph"]);
}
