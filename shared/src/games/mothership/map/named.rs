//! The named seas for two players.

use super::layout::Layout;
use crate::Seat;

/// Each is drawn down to its middle tile. The rest is the same after a half turn.
const ALL: [(&str, &str); 6] = [
    (
        "strait",
        ". . . . . . . # . . . . . . .
         . . I . . . . # . . . . . . .
         . . . . . I . . . . . Y . . .
         . . M . Y! . . # . . . . . . .
         . . S . . . # # . . . . . . .
         . . . . . . ~ I . . . . . . .",
    ),
    (
        "atoll",
        ". . . . . . . . . . . . . . .
         . . . . I . . . . . Y . . . .
         . . . . . . # # # . . . . . .
         . . M . . # . I . . . . . . .
         . . S Y! . . . . ~ # . . . . .
         . . . . . # . . . . . . . . .",
    ),
    (
        "trench",
        ". . . . . . . . . . ~ ~ . . .
         . . . . . I . . . ~ ~ . . . .
         . . . . . . . . ~ I . . . . .
         . . M . Y! . . . ~ . . . . . .
         . . S . . . . ~ . . . Y . . .
         . . . . . . . ~ . . . . . . .",
    ),
    (
        "maze",
        ". . . . . . # . . . . . . . .
         . . I . # . . . I . # . . . .
         . . . . # . # . . . # . Y . .
         . . M . . . # . # . . . . . .
         . . S Y! # . . . # . # # . . .
         . . . . # . . I . . . . . . .",
    ),
    (
        "outposts",
        ". . . . . . . I . . . . . . I
         . . . . . . . . . . . # . . .
         . . . . . . . . . . Y # . . I
         . . M . Y! . . . . . . . . . .
         . . S . . . . . . . . . . . .
         . . . . . . . Y . . . . . . .",
    ),
    (
        "knife",
        "# # # . . . . . . . . . # # #
         # # . . . . . I . . . . . # #
         # . . . . . . . . . . . . . #
         . . Y! . . . . # . . . . . . .
         . . . M S . . . . . . . . . .
         I . . . . . . ~ . . . . . . .",
    ),
];

pub(super) fn find(name: &str) -> Option<Layout> {
    let mut layout = Layout::parse(ALL.iter().find(|it| it.0 == name)?.1);
    layout.board.height = 2 * layout.board.height - 1;
    let Layout { board, pieces } = &mut layout;
    let turned = pieces.iter().filter(|it| it.0 != board.centre());
    let turned = turned.map(|&(at, piece)| (board.twin(at), piece.reseated(|_| Seat(1))));
    pieces.extend(Vec::from_iter(turned));
    Some(layout)
}
