//! A server's lobby: ways to play, the matches on offer, who is online, and a place for chat.

mod rows;

use ironwake_shared::Text;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::widgets::{Clear, Widget};

pub(crate) use self::rows::{Model, doing};
use crate::app::action::{Action, SocialAction};
use crate::app::modals::MyGamesModal;
use crate::app::pages::chat::ChatPanel;
use crate::input::{Input, Key};
use crate::ui::{Card, Hint, Menu, Row, Step, Theme, Tone, WIDE};

/// Past this size the sea shows around the lobby.
const MAX_WIDTH: u16 = 128;
const MAX_HEIGHT: u16 = 38;
/// The least that a list takes, its border included.
const MIN_ROWS: u16 = 6;
/// In a narrow window the lists are stacked, and those without the keys get only this many.
const NARROW_ROWS: u16 = 4;

/// One of the page's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Play,
    Matches,
    People,
}

impl Pane {
    const ALL: [Self; 3] = [Self::Play, Self::Matches, Self::People];

    fn rows(self, model: &Model) -> Vec<Row<Action>> {
        match self {
            Self::Play => model.play(),
            Self::Matches => model.matches(),
            Self::People => model.people(),
        }
    }

    fn title(self, model: &Model) -> String {
        match self {
            Self::Play => "Lobby".into(),
            Self::Matches => "Matches".into(),
            Self::People => {
                format!("Players{}{} online", model.env.theme.separator(), model.lobby.online)
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct LobbyPage {
    /// Each pane's selection, and where it was last drawn.
    panes: [(Menu<Action>, Rect); Pane::ALL.len()],
    chosen: Option<Pane>,
}

impl LobbyPage {
    /// The pane that has the keys. Until the player picks one, a match of their own comes first.
    fn focus(&self, model: &Model) -> Pane {
        let first = if model.session.seated().is_empty() { Pane::Play } else { Pane::Matches };
        self.chosen.filter(|&pane| self.has_choices(pane, model)).unwrap_or(first)
    }

    fn has_choices(&self, pane: Pane, model: &Model) -> bool {
        self.panes[pane as usize].0.selected(&pane.rows(model)).is_some()
    }

    pub(crate) fn handle(&mut self, model: &Model, input: &Input) -> Option<Action> {
        let mut live = Vec::from(Pane::ALL);
        live.retain(|&pane| self.has_choices(pane, model));
        let focus = self.focus(model);
        let pane = match *input {
            Input::Key(key) => match key.folded() {
                Key::Char('a') => return model.answer(),
                MyGamesModal::NEXT => return Some(Action::NextGame),
                Key::Char('m') => return Some(SocialAction::ShowMutes.into()),
                Key::Tab | Key::Right => return self.step_focus(Step::Forward, &live, focus),
                Key::BackTab | Key::Left => return self.step_focus(Step::Back, &live, focus),
                _ => focus,
            },
            Input::Click(at) | Input::Hover(at) | Input::Scroll(at, _) => {
                live.into_iter().find(|&pane| self.panes[pane as usize].1.contains(at))?
            }
            Input::RightClick(_) | Input::Paste(_) => return None,
        };
        self.chosen = Some(pane);
        Some(self.panes[pane as usize].0.handle(&pane.rows(model), input)?.0)
    }

    fn step_focus(&mut self, step: Step, panes: &[Pane], from: Pane) -> Option<Action> {
        self.chosen = step.through(panes, &from).copied();
        None
    }

    pub(crate) fn hints(model: &Model) -> Vec<Hint> {
        let answer = model.answer().map(|_| Hint::new(Key::Char('a'), "answer"));
        let standing = [
            Hint::new(Key::Enter, "choose"),
            Hint::new(Key::Tab, "next list"),
            ChatPanel::open_hint(),
            Hint::new(Key::Char('m'), "mute"),
            Hint::up_down(&model.env.theme, "move"),
        ];
        answer.into_iter().chain(standing).collect()
    }

    /// Draws the lists, of which none stands out unless the page `has_keys`, and returns the place
    /// that is left for chat.
    pub(crate) fn draw(
        &mut self,
        model: &Model,
        has_keys: bool,
        area: Rect,
        buf: &mut Buffer,
    ) -> Rect {
        let theme = &model.env.theme;
        let area = area.centered(Max(MAX_WIDTH), Max(MAX_HEIGHT));
        let area = draw_notices(model.notices(), theme, area, buf);
        let lists = Pane::ALL.map(|pane| pane.rows(model));
        let height = |pane: Pane| u16::try_from(lists[pane as usize].len() + 2).unwrap_or(u16::MAX);
        let [play, matches, people, chat] = if area.width < WIDE {
            let rows = |pane| if pane == self.focus(model) { Fill(1) } else { Length(NARROW_ROWS) };
            let [play, matches, people] = Pane::ALL.map(rows);
            Layout::vertical([play, matches, people, Length(NARROW_ROWS + 1)]).areas(area)
        } else {
            let [left, right] =
                Layout::horizontal([Length(area.width / 5 + 22), Fill(1)]).areas(area);
            let play = height(Pane::Play).min(area.height.saturating_sub(MIN_ROWS));
            let [play, people] = Layout::vertical([Length(play), Fill(1)]).areas(left);
            let [matches, chat] = Layout::vertical([Fill(1), Fill(1)]).areas(right);
            [play, matches, people, chat]
        };

        let focus = Some(self.focus(model)).filter(|_| has_keys);
        for ((pane, rows), place) in Pane::ALL.into_iter().zip(&lists).zip([play, matches, people])
        {
            let (menu, drawn) = &mut self.panes[pane as usize];
            let is_focus = focus == Some(pane);
            let border = theme.tone(if is_focus { Tone::Accent } else { Tone::Muted });
            Clear.render(place, buf);
            theme.panel(&pane.title(model)).border_style(border).render(place, buf);
            menu.show_selection(is_focus);
            menu.draw(rows, theme, place.inner(Margin::new(1, 1)), buf);
            *drawn = place;
        }
        chat
    }
}

/// Draws the server's lines across the top of `area`, and returns the rest of it.
fn draw_notices(notices: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer) -> Rect {
    let prose = |notice: &Text| Card::prose(notice, theme.tone(Tone::Warning), area.width);
    let lines: Vec<_> = notices.iter().flat_map(prose).take(usize::from(area.height / 3)).collect();
    if lines.is_empty() {
        return area;
    }
    let [top, rest] = Layout::vertical([Length(lines.len() as u16 + 2), Fill(1)]).areas(area);
    Card::open("From the server", (top.width, lines.len()), theme, top, buf).write(&lines, buf);
    rest
}
