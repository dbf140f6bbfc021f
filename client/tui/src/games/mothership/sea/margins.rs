//! What stands around the map: its rulers, and signs that it goes on.

use ironwake_shared::Tile;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{DEEP, FOAM, Map};
use crate::games::mothership::viewport::{RULER, Viewport};
use crate::ui::Tone;

impl Map<'_> {
    pub(super) fn rulers(&mut self, cursor: Tile) {
        let Viewport { grid, columns, rows, .. } = self.viewport;
        let lit = self.theme.paint(FOAM, DEEP).add_modifier(Modifier::BOLD | Modifier::REVERSED);
        let label = |text, is_lit| Span::styled(text, if is_lit { lit } else { Style::new() });
        for x in columns.clone() {
            let Some(place) = self.viewport.place(Tile::new(x, rows.start)) else { continue };
            let number = label((u16::from(x) + 1).to_string(), x == cursor.x);
            Line::from(number)
                .centered()
                .render(Rect { y: grid.y - 1, height: 1, ..place }, self.buf);
        }
        for tile in rows.clone().map(|y| Tile::new(columns.start, y)) {
            let Some(row) = self.waterline(tile) else { continue };
            let place = Rect { x: grid.x - RULER + 1, width: 1, ..row };
            label(tile.row_letter().to_string(), tile.y == cursor.y).render(place, self.buf);
        }
    }

    /// Arrows on each border beyond which the board goes on.
    pub(super) fn more(&mut self, panel: Rect) {
        let (board, Viewport { columns, rows, .. }) = (self.scene.view.board, self.viewport);
        let [up, down, left, right] = self.theme.glyph(["▲", "▼", "◀", "▶"], ["^", "v", "<", ">"]);
        let style = self.theme.tone(Tone::Accent).add_modifier(Modifier::BOLD);
        let bottom = panel.bottom().saturating_sub(1);
        for (hidden, arrow, y) in
            [(rows.start, up, panel.y), (board.height - rows.end, down, bottom)]
        {
            let border = Rect { y, height: 1, ..panel }.inner(Margin::new(1, 0));
            if hidden > 0 {
                let count = Span::styled(format!(" {arrow}{hidden} "), style);
                Line::from(count).right_aligned().render(border, self.buf);
            }
        }
        let far = panel.right().saturating_sub(1);
        for (hidden, arrow, x) in
            [(columns.start, left, panel.x), (board.width - columns.end, right, far)]
        {
            for quarter in (1..4).filter(|_| hidden > 0) {
                let place = Rect::new(x, panel.y + panel.height / 4 * quarter, 1, 1);
                Span::styled(arrow, style).render(place, self.buf);
            }
        }
    }
}
