//! A bar chart that needs no colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Theme, Tone};

/// The columns for a chart's scale and its axis.
pub(crate) const AXIS: u16 = 4;

/// Draws `values` as bars on a scale from nothing to `peak`.
pub(crate) fn draw(
    values: &[usize],
    peak: usize,
    style: Style,
    theme: &Theme,
    area: Rect,
    buf: &mut Buffer,
) {
    let eighths = theme.glyph(
        [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"],
        [" ", ".", ".", ".", ":", ":", ":", "#", "#"],
    );
    let (width, height) = (usize::from(area.width.saturating_sub(AXIS)), usize::from(area.height));
    // A column that stands for several rounds shows the last of them.
    let bar = |x: usize| {
        let value = values.get(((x + 1) * values.len()).saturating_sub(1) / width);
        (value.unwrap_or(&0) * height * 8).div_ceil(peak)
    };
    for (level, row) in area.rows().rev().enumerate() {
        let axis = match level {
            _ if level + 1 == height && peak >= 10_000 => format!("{:>3}k", peak / 1000),
            _ if level + 1 == height => format!("{peak:>3}{}", theme.glyph('┐', '+')),
            0 => format!("  0{}", theme.glyph('┘', '+')),
            _ => format!("   {}", theme.glyph('│', '|')),
        };
        let bars = (0..width).map(|x| eighths[bar(x).saturating_sub(level * 8).min(8)]);
        buf.set_string(row.x, row.y, axis, theme.tone(Tone::Muted));
        buf.set_string(row.x + AXIS, row.y, String::from_iter(bars), style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Depth;

    #[test]
    fn a_chart_reads_in_ascii() {
        let mut buf = Buffer::empty(Rect::new(0, 0, 9, 2));
        draw(&[0, 1, 2, 3, 4], 4, Style::new(), &Theme::new(Depth::Mono, true), buf.area, &mut buf);
        let drawn = String::from_iter(buf.content.iter().map(|cell| cell.symbol()));
        assert_eq!(drawn, ["  4+   :#", "  0+ :###"].concat());
    }
}
