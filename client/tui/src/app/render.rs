//! Putting the page, the sheet and the bottom line together.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::pages::title::TitlePage;
use super::{App, Frame};
use crate::input::Key;
use crate::ui::text::wrap;
use crate::ui::{Hint, HintBar, Tone, seascape};
use ironwake_connection::session::LinkState;

/// The least that every screen is made to fit.
const LEAST: Size = Size::new(80, 24);
/// A long message grows upwards from the bottom line, this far at most.
pub(super) const MESSAGE_ROWS: usize = 3;

impl App {
    /// The picture as of the latest event. Clicks are understood by the latest picture.
    pub(crate) fn draw(&mut self) -> Frame {
        let area = Rect::from(self.size);
        let mut cells = Buffer::empty(area);
        if self.is_too_small() {
            self.draw_too_small(area, &mut cells);
            return Frame { cells, cursor: None, is_ascii: self.theme.ascii };
        }
        let cursor = self.draw_page(area, &mut cells);
        self.draw_bottom_line(area, &mut cells);
        self.theme.fill_paper(&mut cells);
        Frame { cells, cursor, is_ascii: self.theme.ascii }
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.size.width < LEAST.width || self.size.height < LEAST.height
    }

    fn draw_too_small(&self, area: Rect, buf: &mut Buffer) {
        let mut lines = wrap("Make the window larger.", area.width);
        lines
            .extend(wrap(&format!("It is {}, and Ironwake needs {LEAST}.", self.size), area.width));
        let middle = area.centered_vertically(Constraint::Length(lines.len() as u16));
        for (line, row) in lines.into_iter().zip(middle.rows()) {
            Line::from(line).centered().render(row, buf);
        }
    }

    fn draw_page(&mut self, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let line = Constraint::Length(1);
        let [top, body, _] = Layout::vertical([line, Constraint::Fill(1), line]).areas(area);
        if let Some(sheet) = self.sheets.last_mut().filter(|sheet| sheet.fills_window()) {
            return sheet.draw(&self.theme, top.union(body), buf);
        }
        let (theme, is_covered) = (&self.theme, !self.sheets.is_empty());
        match &mut self.stay {
            Some(stay) => stay.draw(is_covered, theme, self.now, [top, body], buf),
            None if is_covered => seascape::draw_sea(theme, top.union(body), buf),
            None => self.title.draw(&self.home, self.games, theme, top.union(body), buf),
        }
        match self.sheets.last_mut() {
            Some(sheet) => sheet.draw(theme, body, buf),
            None => self.stay.as_ref()?.talk.cursor(),
        }
    }

    fn draw_bottom_line(&mut self, area: Rect, buf: &mut Buffer) {
        let mut rows = area.rows().rev();
        let flash = self.flash.as_ref().map(|flash| (flash.text.clone(), flash.tone));
        if flash.is_some() {
            self.hint_bar = HintBar::default();
        } else if let Some(row) = rows.next() {
            self.hint_bar.draw(&self.hints(), &self.theme, row, buf);
        }
        let Some((message, tone)) = flash.or_else(|| self.outage()) else { return };
        let style = self.theme.tone(tone).bold();
        let lines = wrap(&message, area.width - 2).into_iter().take(MESSAGE_ROWS);
        for (line, row) in lines.rev().zip(rows) {
            Clear.render(row, buf);
            Line::styled(line, style).render(row.inner(Margin::new(1, 0)), buf);
        }
    }

    fn outage(&self) -> Option<(String, Tone)> {
        let session = &self.stay.as_ref()?.session;
        let LinkState::Down { cause, attempt } = session.link_state() else { return None };
        let is_unsent = session.battle().is_some_and(|battle| !battle.is_settled());
        let comfort =
            if is_unsent { "\nYour orders leave as soon as the connection is back." } else { "" };
        Some((format!("Reconnecting, try {attempt}. {cause}{comfort}"), Tone::Warning))
    }

    fn hints(&self) -> Vec<Hint> {
        let sheet = self.sheets.last();
        let (mut hints, esc) = match (sheet, &self.stay) {
            (Some(sheet), _) => (sheet.hints(&self.theme), Some("back")),
            (None, Some(stay)) => {
                let (hints, esc) = stay.hints(&self.theme);
                (hints, Some(esc))
            }
            (None, None) => (TitlePage::hints(&self.theme), None),
        };
        let is_typing = self.stay.as_ref().is_some_and(|stay| stay.talk.is_typing());
        let help = sheet.map_or(!is_typing, |sheet| sheet.yields_to_help());
        let help = help.then(|| Hint::key(Key::Char('?'), "?", "help"));
        for standing in help.into_iter().chain(esc.map(|esc| Hint::key(Key::Esc, "Esc", esc))) {
            if hints.iter().all(|hint| hint.press != standing.press) {
                hints.push(standing);
            }
        }
        hints
    }
}
