//! A question that is answered by typing.

use std::str::FromStr;

use ironwake_connection::session::Target;
use ironwake_shared::protocol::{Destination, LinkCode, Name};
use ironwake_shared::reach::NearbyHost;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::Modal;
use super::nearby::NearbyList;
use crate::app::action::{Action, GuestReply, SocialAction};
use crate::app::env::Env;
use crate::connect::ConnectRequest;
use crate::gateway::is_resume_code;
use crate::input::{Input, Key};
use crate::ui::{Card, Field, Hint, Theme, Tone};

const WIDTH: u16 = 72;
/// With room for an ssh line to be copied whole.
const MAX_WIDTH: u16 = 80;
/// Rows kept for the example or a refusal, so that the field stays put when one appears.
const NOTE_ROWS: usize = 2;

/// Turns the answer into what to do, or into what is wrong with it.
type Reader = fn(&str) -> Result<Action, String>;

pub(crate) struct Prompt {
    title: &'static str,
    question: String,
    example: &'static str,
    /// A guest's ssh line, shown under the field.
    resume_command: Option<String>,
    field: Field,
    read: Reader,
    refusal: Option<String>,
    nearby: Option<NearbyList>,
}

impl Prompt {
    pub(crate) const RESUME_COMMAND: &str = "You came without an ssh key. This command brings back \
        your name and your seat, from any machine. Copy it now (hold Shift as you drag), and keep \
        it to yourself.";

    pub(crate) const ASK_NAME: &str = "What should other players call you?";

    fn new(title: &'static str, question: &str, example: &'static str, read: Reader) -> Self {
        let (resume_command, field, refusal, nearby) = Default::default();
        Self {
            title,
            question: question.into(),
            example,
            resume_command,
            field,
            read,
            refusal,
            nearby,
        }
    }

    pub(crate) fn join(typed: &str, env: &Env) -> Self {
        let question = "Paste your friend's invite, or type a server's address.";
        let example = "An invite looks like 192.168.1.20/K7Q2MX/9F3A61BC04DE78GH.";
        let (field, nearby) = (Field::holding(typed), NearbyList::new(env));
        Self { field, nearby, ..Self::new("Join a game", question, example, read_destination) }
    }

    pub(crate) fn code() -> Self {
        let example = "A code is six letters and digits, such as K7Q2MX.";
        let read: Reader = |typed| parse(typed).map(Target::Room).map(Action::GoTo);
        Self::new("Join by code", "Type the code of a room on this server.", example, read)
    }

    /// For a player who has one server, and may have been sent a whole invite to it.
    pub(crate) fn join_here(typed: &str) -> Self {
        Self {
            question: "Type the code of a room on this server, or paste its invite.".into(),
            field: Field::holding(typed),
            read: |typed| {
                if typed.contains('/') {
                    read_destination(typed)
                } else {
                    (Self::code().read)(typed)
                }
            },
            ..Self::code()
        }
    }

    pub(crate) fn watch() -> Self {
        let read: Reader = |typed| parse(typed).map(Target::Watch).map(Action::GoTo);
        Self { title: "Watch by code", read, ..Self::code() }
    }

    pub(crate) fn opponent() -> Self {
        let example = "With a clock of an hour or more, they need not be online. Otherwise they must be in this lobby.";
        Self::new("Challenge by name", "Whom do you want to play?", example, |typed| {
            parse(typed).map(|name: Name| SocialAction::Challenge(name.into()).into())
        })
    }

    pub(crate) fn name(question: &str, name: &str) -> Self {
        let example = "Up to 20 columns, in any script.";
        let read: Reader = |typed| link_or(typed, || parse(typed).map(Action::Rename));
        Self { field: Field::holding(name), ..Self::new("Your name", question, example, read) }
    }

    pub(crate) fn link_code(question: &str) -> Self {
        let example = "Any other name that this device has here is left behind, with its ratings.";
        Self::new("Linking code", question, example, |typed| parse(typed).map(Action::Link))
    }

    pub(crate) fn other_server() -> Self {
        let (question, example) = (
            "Type the address of a server that stays up.",
            "Anyone can run one, with ironwake serve.",
        );
        Self::new("Another server", question, example, |typed| parse(typed).map(Action::MoveRoom))
    }

    pub(crate) fn guest_name(name: &str, resume_command: &str) -> Self {
        Self {
            title: "Playing as a guest",
            example: "Up to 20 columns. If you have been here before, type your resume or linking code.",
            resume_command: Some(resume_command.into()),
            read: |typed| resume_or(typed, || parse(typed).map(GuestReply::Name)),
            ..Self::name(Self::ASK_NAME, name)
        }
    }

    /// A name for a visitor in a browser, which keeps its own way back.
    pub(crate) fn browser_name(is_exposed: bool) -> Self {
        let example = match is_exposed {
            true => {
                "This page is not encrypted, so you are a guest only until this tab closes. Type no secret here."
            }
            false => {
                "Up to 20 columns. To play as you do on another device, type its linking code."
            }
        };
        Self {
            title: "Welcome to Ironwake",
            example,
            resume_command: None,
            ..Self::guest_name("", "")
        }
    }

    pub(crate) fn resume_code(question: &str) -> Self {
        let example = "It starts with guest-, and was shown when you first came.";
        Self::new("Have you been here before?", question, example, |typed| {
            resume_or(typed, || match typed.trim() {
                "" => Ok(GuestReply::NoResumeCode),
                _ => Err("A resume code is guest- and 20 letters and digits.".into()),
            })
        })
    }

    /// For a gateway's player whom a private server has refused for `reason`.
    pub(crate) fn invite(reason: &str) -> Self {
        Self {
            question: format!("{reason} Type the room's code, or paste the invite."),
            read: |typed| {
                resume_or(typed, || match typed.parse() {
                    Ok(Destination::Room(invite)) => Ok(GuestReply::Room(invite.code)),
                    _ => parse(typed).map(GuestReply::Room),
                })
            },
            ..Self::code()
        }
    }

    pub(crate) fn password(question: &str) -> Self {
        let example = "Whoever runs the server can tell you.";
        let read: Reader = |typed| Ok(Action::SubmitPassword(typed.into()));
        Self { field: Field::masked(), ..Self::new("Password", question, example, read) }
    }
}

fn parse<T: FromStr<Err: ToString>>(typed: &str) -> Result<T, String> {
    typed.parse().map_err(|error: T::Err| error.to_string())
}

/// A resume code, which may be inside a whole ssh line, or else the `other` reply.
fn resume_or(
    typed: &str,
    other: impl Fn() -> Result<GuestReply, String>,
) -> Result<Action, String> {
    let code = typed.split([' ', '@']).find(|word| is_resume_code(word));
    let resume = |code: &str| Ok(GuestReply::ResumeCode(code.into()));
    link_or(typed, || code.map_or_else(&other, resume).map(Action::Guest))
}

/// A linking code, or else the `other` answer.
fn link_or(typed: &str, other: impl Fn() -> Result<Action, String>) -> Result<Action, String> {
    if LinkCode::is_meant(typed) { parse(typed).map(Action::Link) } else { other() }
}

fn read_destination(typed: &str) -> Result<Action, String> {
    parse(typed).map(ConnectRequest::join).map(Action::Connect)
}

impl Modal for Prompt {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let has_text = !self.field.text().is_empty();
        if let Some(action) = self.nearby.as_mut().and_then(|list| list.handle(input, has_text)) {
            return Some(action);
        }
        if *input == Input::Key(Key::Enter) {
            let answer = (self.read)(self.field.text());
            self.refusal = answer.as_ref().err().cloned();
            return answer.ok();
        }
        self.field.handle(input);
        None
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = if self.resume_command.is_some() { MAX_WIDTH } else { WIDTH }.min(area.width);
        let mut question = Card::prose(&self.question, theme.tone(Tone::Plain), width);
        question.truncate(usize::from(area.height / 3));
        let mut note = match &self.refusal {
            Some(refusal) => Card::prose(refusal, theme.tone(Tone::Bad), width),
            None => Card::prose(self.example, theme.tone(Tone::Muted), width),
        };
        note.resize(note.len().max(NOTE_ROWS), Line::default());
        if let Some(line) = &self.resume_command {
            note.extend(Card::prose(Self::RESUME_COMMAND, theme.tone(Tone::Plain), width));
            note.push(Line::default());
            note.extend(Card::prose(line, theme.tone(Tone::Accent).bold(), width));
            note.push(Line::default());
        }
        let list_rows = if self.nearby.is_some() { NearbyList::HEIGHT } else { 0 };
        let rows = 1 + question.len() + usize::from(Field::HEIGHT) + note.len() + list_rows;
        let mut card = Card::open(self.title, (width, rows), theme, area, buf);
        card.take(1);
        card.write(&question, buf);
        let cursor = self.field.draw(theme, card.take(Field::HEIGHT.into()), buf);
        card.write(&note, buf);
        if let Some(list) = &mut self.nearby {
            list.draw(!self.field.text().is_empty(), theme, card.take(list_rows), buf);
        }
        Some(cursor)
    }

    fn lists_nearby(&self) -> bool {
        self.nearby.is_some()
    }

    fn handle_nearby(&mut self, hosts: &[NearbyHost], env: &Env) {
        self.nearby.iter_mut().for_each(|list| list.set_hosts(hosts, env));
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        if self.field.text().is_empty() && self.nearby.as_ref().is_some_and(|it| !it.is_empty()) {
            return vec![Hint::up_down(theme, "move"), Hint::new(Key::Enter, "join")];
        }
        vec![Hint::new(Key::Enter, "confirm"), Hint::new(Key::Ctrl('u'), "clear")]
    }

    fn show_error(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.into());
        true
    }
}
