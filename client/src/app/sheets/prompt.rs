//! A question that is answered by typing.

use std::str::FromStr;

use ironwake_shared::protocol::Name;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Sheet;
use crate::app::action::Action;
use crate::app::company::Social;
use crate::input::{Input, Key};
use crate::launch::Trip;
use crate::session::Goal;
use crate::ui::{Card, Field, Hint, Theme, Tone};

const WIDTH: u16 = 72;
/// Rows kept for the example or a refusal, so that the field stays put when one appears.
const NOTE_ROWS: usize = 2;

pub(in crate::app) struct Prompt {
    title: &'static str,
    question: String,
    example: &'static str,
    field: Field,
    /// Turns the answer into what to do, or into what is wrong with it.
    read: fn(&str) -> Result<Action, String>,
    refusal: Option<String>,
}

impl Prompt {
    pub(in crate::app) fn join(typed: &str) -> Self {
        Self {
            title: "Join a game",
            question: "Paste your friend's invite, or type a server's address.".into(),
            example: "An invite looks like 192.168.1.20/K7Q2MX/9F3A61BC04DE78GH.",
            field: Field::holding(typed),
            read: |typed| parse(typed).map(Trip::join).map(Action::Travel),
            refusal: None,
        }
    }

    pub(in crate::app) fn code() -> Self {
        Self {
            title: "Join by code",
            question: "Type the code of a room on this server.".into(),
            example: "A code is six letters and digits, such as K7Q2MX.",
            field: Field::default(),
            read: |typed| parse(typed).map(Goal::Room).map(Action::Go),
            refusal: None,
        }
    }

    /// For a player who has one server, and may have been sent a whole invite to it.
    pub(in crate::app) fn join_here(typed: &str) -> Self {
        Self {
            question: "Type the code of a room on this server, or paste its invite.".into(),
            field: Field::holding(typed),
            read: |typed| {
                let like = if typed.contains('/') { Self::join("") } else { Self::code() };
                (like.read)(typed)
            },
            ..Self::code()
        }
    }

    pub(in crate::app) fn watch() -> Self {
        Self {
            title: "Watch by code",
            read: |typed| parse(typed).map(Goal::Watch).map(Action::Go),
            ..Self::code()
        }
    }

    pub(in crate::app) fn opponent() -> Self {
        Self {
            title: "Challenge by name",
            question: "Whom do you want to play?".into(),
            example: "They must be in this lobby. You can also pick them from its list of players.",
            field: Field::default(),
            read: |typed| parse(typed).map(|name: Name| Social::Challenge(name.into()).into()),
            refusal: None,
        }
    }

    pub(in crate::app) fn name(question: &str, name: &str) -> Self {
        Self {
            title: "Your name",
            question: question.into(),
            example: "Up to 20 columns, in any script.",
            field: Field::holding(name),
            read: |typed| parse(typed).map(Action::Rename),
            refusal: None,
        }
    }

    pub(in crate::app) fn password(question: &str) -> Self {
        Self {
            title: "Password",
            question: question.into(),
            example: "Whoever runs the server can tell you.",
            field: Field::masked(),
            read: |typed| Ok(Action::GivePassword(typed.into())),
            refusal: None,
        }
    }
}

fn parse<T: FromStr<Err: ToString>>(typed: &str) -> Result<T, String> {
    typed.parse().map_err(|error: T::Err| error.to_string())
}

impl Sheet for Prompt {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        if *input == Input::Key(Key::Enter) {
            let answer = (self.read)(self.field.text());
            self.refusal = answer.as_ref().err().cloned();
            return answer.ok();
        }
        self.field.handle(input);
        None
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let mut question = Card::prose(&self.question, theme.tone(Tone::Plain), WIDTH);
        question.truncate(usize::from(area.height / 3));
        let note = match &self.refusal {
            Some(refusal) => Card::prose(refusal, theme.tone(Tone::Bad), WIDTH),
            None => Card::prose(self.example, theme.tone(Tone::Muted), WIDTH),
        };
        let rows = 1 + question.len() + usize::from(Field::HEIGHT) + note.len().max(NOTE_ROWS);
        let mut card = Card::open(self.title, (WIDTH, rows), theme, area, buf);
        card.take(1);
        card.write(&question, buf);
        let cursor = self.field.draw(theme, card.take(Field::HEIGHT.into()), buf);
        card.write(&note, buf);
        Some(cursor)
    }

    fn hints(&self, _theme: &Theme) -> Vec<Hint> {
        vec![
            Hint::key(Key::Enter, "Enter", "confirm"),
            Hint::key(Key::Ctrl('u'), "Ctrl-U", "clear"),
        ]
    }

    fn refuse(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.into());
        true
    }
}
