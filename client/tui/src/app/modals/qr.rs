//! A room's link as a QR code, for a friend's phone to scan.

use qrcodegen::{QrCode, QrCodeEcc};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Widget};

use super::Modal;
use crate::app::action::Action;
use crate::input::{Input, Key};
use crate::ui::text::wrap;
use crate::ui::{Depth, Hint, Ink, Theme};

const DARK: Ink = Ink::new(0x000000, 16, Color::Black);
const LIGHT: Ink = Ink::new(0xffffff, 231, Color::White);
/// The light modules around the code, by which a camera finds it.
const MARGIN: i32 = 2;

pub(crate) struct QrModal {
    link: String,
    code: QrCode,
}

impl QrModal {
    pub(crate) fn new(link: String) -> Option<Self> {
        Some(Self { code: QrCode::encode_text(&link, QrCodeEcc::Low).ok()?, link })
    }

    fn picture(&self, theme: &Theme) -> Vec<Line<'static>> {
        let span = -MARGIN..self.code.size() + MARGIN;
        let is_light = |x, y| !self.code.get_module(x, y);
        // Light is what is drawn, since a terminal without colour is most often dark.
        let style = theme.paint(LIGHT, DARK);
        if theme.ascii {
            let lit = if theme.depth == Depth::Mono {
                Modifier::REVERSED.into()
            } else {
                theme.paint(DARK, LIGHT)
            };
            let module = |x, y| Span::styled("  ", if is_light(x, y) { lit } else { style });
            return span.clone().map(|y| span.clone().map(|x| module(x, y)).collect()).collect();
        }
        let pair = |x, y| {
            [' ', '▀', '▄', '█'][usize::from(is_light(x, y)) + 2 * usize::from(is_light(x, y + 1))]
        };
        let row = |y| Span::styled(String::from_iter(span.clone().map(|x| pair(x, y))), style);
        span.clone().step_by(2).map(|y| row(y).into()).collect()
    }
}

impl Modal for QrModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        (*input == Input::Key(Key::Enter)).then_some(Action::Close)
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let mut lines = self.picture(theme);
        let (width, height) = (lines.first().map_or(0, Line::width), lines.len() + 1);
        if width > area.width.into() || height > area.height.into() {
            let note = format!("The QR code needs a window of {width}x{}.", height + 1);
            lines = wrap(&note, area.width).into_iter().map(Line::from).collect();
        }
        lines.extend(wrap(&self.link, area.width).into_iter().map(Line::from));
        Clear.render(area, buf);
        let place = area.centered_vertically(Constraint::Length(lines.len() as u16));
        Text::from(lines).centered().render(place, buf);
        None
    }

    fn hints(&self, _theme: &Theme) -> Vec<Hint> {
        vec![Hint::new(Key::Enter, "done")]
    }

    fn fills_window(&self) -> bool {
        true
    }
}
