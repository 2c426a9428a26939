// One record in each main notation. Most have a slip, put there or found in print.

/** @type {Record<string, { text: string, rules?: string }>} */
export const EXAMPLES = {
  PGN: {
    text: `[Event "Paris Opera"]
[Date "1858.??.??"]
[White "Paul Morphy"]
[Black "Duke Karl and Count Isouard"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3
5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6
9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nd7
12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6
15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0

[Event "Vienna"]
[Date "1910.??.??"]
[White "Richard Réti"]
[Black "Savielly Tartakower"]
[Result "1-0"]

1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6
5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5
8. O-O-O Nxe4 9. Qd8+ Kxd8 10. Bg5+ Kc7
11. Bd8# 1-0
`,
  },
  Descriptive: {
    text: `Légal's mate

1. P-K4          P-K4
2. Kt-KB3        P-Q3
3. B-B4          B-Kt5
4. Kt-B3         P-KKt3
5. Kt takes P    B takes Q
6. B takes P ch  K-K2
7. Kt-Q6 mate
`,
  },
  Figurines: {
    text: `Edward Lasker - George Thomas, London 1912

1. d4 e6 2. ♘f3 f5 3. ♘c3 ♞f6 4. ♗g5 ♝e7
5. ♗xf6 ♝xf6 6. e4 fxe4 7. ♘xe4 b6 8. ♘e5 O-O
9. ♗d3 ♝b7 10. ♕h5 ♛e7 11. ♕xh7+ ♚xh7
12. ♘xf6+ ♚h6 13. ♘eg4+ ♚g5 14. h4+ ♚f4
15. g3+ ♚f3 16. ♗e2+ ♚g2 17. ♖h2+ ♚g1
18. ♔d2# 1-0
`,
  },
  // By João Pedro Neto and Bill Taylor, as they published it.
  Progressive: {
    text: `Slowly Progressive Chess

Q n . . . . . . | 1. e4
p . p k . . . p | 2. d5:e4
. . . . . . . . | 2. Nc3:e4
. . b . O . . . | 3. Bf4:d1 e5
. . . . . . . . | 4. d3 Bg5:d8 K:d1
. . . . . p . . | 4. K:d8 Nf6:e4:f2+
O O . . . . . O | 5. Ke2:f2 d4:e5 Nf3
R . . . . K r . | 6. g54:f3:g2:h1Q:f1+
                  6. K:f1 c456:b:a8Q
                  7. Kd7 Bc5 f543 Rg8g1++
`,
  },
  "Go in SGF": {
    text: `(;GM[1]FF[4]SZ[9]KM[6.5]RU[Japanese]
GN[A ko, retaken too soon]
;B[de];W[ge];B[ed];W[fd];B[ef];W[ff]
;B[cc];W[ee];B[fe];W[ee])
`,
  },
  Othello: { text: "Othello\n\nf5d6c3d3c4f4f6f3e6e7\n" },
  Diagram: {
    text: `Gomoku

a b c d e f g h i
. . . . . . . . . 1    1. e5 d4
. . . . . . . . . 2    2. f5 g5
. . . . . . . . . 3    3. d5 c5
. . . o . x . . . 4    4. f4 f6
. . o x x x o . . 5    5. d6 c7
. . . x . o . . . 6
. o . . . . . . . 7
. . . . . . . . . 8
. . . . . . . . . 9
`,
  },
  "Own rules": {
    text: "Double-Move Othello\n\n1. f5      f6 f4\n",
    rules: `id = "double-move-othello"
titles = ["Double-Move Othello"]
extends = "othello"
sequence = "1 2*"
`,
  },
};
