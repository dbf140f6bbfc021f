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
            // Beside a single row, the peak would be taken for that row's own figure.
            _ if height == 1 => label(values.last().copied().unwrap_or(0), ' '),
            _ if level + 1 == height => label(peak, theme.glyph('┐', '+')),
            0 => format!("  0{}", theme.glyph('┘', '+')),
            _ => format!("   {}", theme.glyph('│', '|')),
        };
        let bars = (0..width).map(|x| eighths[bar(x).saturating_sub(level * 8).min(8)]);
        buf.set_string(row.x, row.y, axis, theme.tone(Tone::Muted));
        buf.set_string(row.x + AXIS, row.y, String::from_iter(bars), style);
    }
}

/// `figure` in the width of the axis, with `mark` after it if there is room.
fn label(figure: usize, mark: char) -> String {
    match figure {
        ..1000 => format!("{figure:>3}{mark}"),
        1000..10_000 => figure.to_string(),
        _ => format!("{:>3}k", figure / 1000),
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

    #[test]
    fn a_chart_of_one_row_is_labelled_with_its_own_last_value() {
        let mut buf = Buffer::empty(Rect::new(0, 0, 6, 1));
        draw(&[0, 40], 80, Style::new(), &Theme::new(Depth::Mono, true), buf.area, &mut buf);
        assert_eq!(String::from_iter(buf.content.iter().map(|cell| cell.symbol())), " 40  :");
    }
}
