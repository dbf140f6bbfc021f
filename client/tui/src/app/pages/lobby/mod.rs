//! A server's lobby: ways to play, the matches on offer, who is online, and a place for chat.

mod rows;

use ironwake_shared::Text;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::widgets::{Clear, Widget};

pub(in crate::app) use self::rows::{Facts, doing, title};
use crate::app::action::Action;
use crate::app::company::Social;
use crate::app::talk::Talk;
use crate::input::{Input, Key};
use crate::ui::{Card, Hint, Menu, Row, Step, Theme, Tone};

/// Past this size the sea shows around the lobby.
const WIDEST: u16 = 128;
const TALLEST: u16 = 38;
/// The least that a list takes, its border included.
const LEAST_ROWS: u16 = 6;

/// One of the page's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Play,
    Matches,
    People,
}

impl Pane {
    const ALL: [Self; 3] = [Self::Play, Self::Matches, Self::People];

    fn rows(self, facts: &Facts, theme: &Theme) -> Vec<Row<Action>> {
        match self {
            Self::Play => facts.play(),
            Self::Matches => facts.matches(theme),
            Self::People => facts.people(theme),
        }
    }

    fn title(self, facts: &Facts, theme: &Theme) -> String {
        match self {
            Self::Play => "Lobby".into(),
            Self::Matches => "Matches".into(),
            Self::People => format!("Players{}{} online", theme.separator(), facts.lobby.online),
        }
    }
}

#[derive(Default)]
pub(in crate::app) struct LobbyPage {
    /// Each pane's selection, and where it was last drawn.
    panes: [(Menu<Action>, Rect); Pane::ALL.len()],
    chosen: Option<Pane>,
}

impl LobbyPage {
    /// The pane that has the keys. Until the player picks one, a match of their own comes first.
    fn focus(&self, facts: &Facts, theme: &Theme) -> Pane {
        let first = if facts.session.seated().is_empty() { Pane::Play } else { Pane::Matches };
        self.chosen.filter(|&pane| self.has_choices(pane, facts, theme)).unwrap_or(first)
    }

    fn has_choices(&self, pane: Pane, facts: &Facts, theme: &Theme) -> bool {
        self.panes[pane as usize].0.selected(&pane.rows(facts, theme)).is_some()
    }

    pub(in crate::app) fn handle(
        &mut self,
        facts: &Facts,
        theme: &Theme,
        input: &Input,
    ) -> Option<Action> {
        let mut live = Vec::from(Pane::ALL);
        live.retain(|&pane| self.has_choices(pane, facts, theme));
        let focus = self.focus(facts, theme);
        let pane = match *input {
            Input::Key(key) => match key.folded() {
                Key::Char('a') => {
                    return facts.received().next().map(|it| Social::Consider(it.id).into());
                }
                Key::Char('m') => return Some(Social::ShowMutes.into()),
                key @ (Key::Tab | Key::Right | Key::BackTab | Key::Left) => {
                    let step = if matches!(key, Key::Tab | Key::Right) {
                        Step::Forward
                    } else {
                        Step::Back
                    };
                    self.chosen = step.through(&live, &focus).copied();
                    return None;
                }
                _ => focus,
            },
            Input::Click(at) | Input::Hover(at) | Input::Scroll(at, _) => {
                live.into_iter().find(|&pane| self.panes[pane as usize].1.contains(at))?
            }
            Input::RightClick(_) | Input::Paste(_) => return None,
        };
        self.chosen = Some(pane);
        self.panes[pane as usize]
            .0
            .handle(&pane.rows(facts, theme), input)
            .map(|(action, _)| action)
    }

    pub(in crate::app) fn hints(facts: &Facts, theme: &Theme) -> Vec<Hint> {
        let answer = facts.received().next().map(|_| Hint::key(Key::Char('a'), "a", "answer"));
        let standing = [
            Hint::key(Key::Enter, "Enter", "choose"),
            Hint::key(Key::Tab, "Tab", "next list"),
            Talk::offer(),
            Hint::key(Key::Char('m'), "m", "mute"),
            Hint::up_down(theme, "move"),
        ];
        answer.into_iter().chain(standing).collect()
    }

    /// Draws the lists, of which none stands out unless the page `has_keys`, and returns the place
    /// that is left for chat.
    pub(in crate::app) fn draw(
        &mut self,
        facts: &Facts,
        has_keys: bool,
        theme: &Theme,
        area: Rect,
        buf: &mut Buffer,
    ) -> Rect {
        let area =
            draw_notices(facts.notices(), theme, area.centered(Max(WIDEST), Max(TALLEST)), buf);
        let lists = Pane::ALL.map(|pane| pane.rows(facts, theme));
        let height = |pane: Pane| u16::try_from(lists[pane as usize].len() + 2).unwrap_or(u16::MAX);
        let [left, right] = Layout::horizontal([Length(area.width / 5 + 22), Fill(1)]).areas(area);
        let play = height(Pane::Play).min(area.height.saturating_sub(LEAST_ROWS));
        let [play, people] = Layout::vertical([Length(play), Fill(1)]).areas(left);
        let [matches, chat] = Layout::vertical([Fill(1), Fill(1)]).areas(right);

        let focus = Some(self.focus(facts, theme)).filter(|_| has_keys);
        for ((pane, rows), place) in Pane::ALL.into_iter().zip(&lists).zip([play, matches, people])
        {
            let (menu, drawn) = &mut self.panes[pane as usize];
            let is_focus = focus == Some(pane);
            let border = theme.tone(if is_focus { Tone::Accent } else { Tone::Muted });
            Clear.render(place, buf);
            theme.panel(&pane.title(facts, theme)).border_style(border).render(place, buf);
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
