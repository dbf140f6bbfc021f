//! A row of tabs, which slides along when it is too long for its place.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::text::columns;
use super::{Theme, Tone, target_at};

/// The tabs as last drawn.
#[derive(Debug, Default)]
pub(crate) struct Tabs(Vec<(Rect, usize)>);

impl Tabs {
    /// The tab that a click at `at` opens.
    pub(crate) fn at(&self, at: Position) -> Option<usize> {
        target_at(&self.0, at)
    }

    /// Draws as many tabs as fit with the `open` one, and an arrow towards any others.
    pub(crate) fn draw(
        &mut self,
        titles: &[&str],
        open: usize,
        theme: &Theme,
        row: Rect,
        buf: &mut Buffer,
    ) {
        let width = |index: usize| titles.get(index).map_or(0, |title| columns(title) + 2);
        let fits = |first, last| (first..=last).map(width).sum::<u16>() + 2 <= row.width;
        let first = (0..open).find(|&first| fits(first, open)).unwrap_or(open);
        let last = (open..titles.len()).rfind(|&last| fits(first, last)).unwrap_or(open);
        self.0.clear();
        let mut x = row.x + u16::from(first == 0);
        for (index, &title) in
            titles.iter().enumerate().take(last + 2).skip(first.saturating_sub(1))
        {
            let (label, width) = match index {
                _ if index < first => (theme.glyph("‹", "<"), 1),
                _ if index > last => (theme.glyph("›", ">"), 1),
                _ => (title, width(index)),
            };
            let tab = Rect { x, width, ..row }.intersection(row);
            let style = if index == open { theme.highlight() } else { theme.tone(Tone::Muted) };
            Line::styled(label, style).centered().render(tab, buf);
            self.0.push((tab, index));
            x = tab.right();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Depth;

    #[test]
    fn the_open_tab_is_always_whole_and_an_arrow_leads_to_the_next() {
        let (mut tabs, mut buf) = (Tabs::default(), Buffer::empty(Rect::new(0, 0, 13, 1)));
        let titles = ["one", "two", "six", "ten", "end"];
        tabs.draw(&titles, 2, &Theme::new(Depth::Mono, true), buf.area, &mut buf);
        assert_eq!(
            String::from_iter(buf.content.iter().map(|cell| cell.symbol())),
            "< two  six > "
        );
        assert_eq!([0, 11].map(|x| tabs.at(Position::new(x, 0))), [Some(0), Some(3)]);
    }
}
