//! The answers to an ssh client's requests: yes to one terminal with the game in it, and no to
//! everything else.
//!
//! russh itself refuses what has no method here: passwords, certificates, the agent, and
//! forwarding of every kind.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use ironwake_tui::capabilities;
use ironwake_tui::ui::Theme;
use ratatui::layout::Size;
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, Pty};
use tokio::sync::{mpsc, oneshot, watch};

use super::login::{Authenticator, Login};
use crate::visit::window;

/// The characters that are kept of a user name or a variable.
const WORD_LIMIT: usize = 64;
/// Typing waits for the console in at most so many pieces of so many bytes.
const PIECES: usize = 8;
const PIECE_BYTES: usize = 256;

const NO_TERMINAL: &str = "Ironwake needs a full-screen terminal: connect from one, with ssh -t.";
const ONLY_THE_GAME: &str = "This is a game, and runs no commands: connect again without one.";

/// A visitor who has a terminal and has asked for the game.
pub(super) struct ShellRequest {
    pub(super) login: Login,
    pub(super) theme: Theme,
    pub(super) size: watch::Receiver<Size>,
    /// Ends when the visitor has gone.
    pub(super) typed: mpsc::Receiver<Vec<u8>>,
    pub(super) writer: ChannelWriter,
}

/// The way to a visitor's terminal.
pub(super) type ChannelWriter = ChannelWriteHalf<Msg>;

pub(super) struct RequestHandler {
    authenticator: Authenticator,
    /// The first user name that the client gave.
    user: Arc<OnceLock<String>>,
    stage: Stage,
}

/// A connection gets one channel in its life, so no request needs to be told apart by its own.
enum Stage {
    Arriving(oneshot::Sender<ShellRequest>),
    Preparing(TerminalRequest),
    Playing { typed: mpsc::Sender<Vec<u8>>, size: watch::Sender<Size> },
    Over,
}

struct TerminalRequest {
    shell: oneshot::Sender<ShellRequest>,
    writer: ChannelWriter,
    /// Known once there is a terminal.
    size: Option<Size>,
    is_utf8: bool,
    variables: BTreeMap<&'static str, String>,
}

impl RequestHandler {
    /// `shell` is dropped unanswered if the client wanted something else.
    pub(super) fn new(
        authenticator: Authenticator,
        user: Arc<OnceLock<String>>,
        shell: oneshot::Sender<ShellRequest>,
    ) -> Self {
        Self { authenticator, user, stage: Stage::Arriving(shell) }
    }

    fn take_terminal_request(&mut self) -> Option<TerminalRequest> {
        match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Preparing(request) => Some(request),
            other => {
                self.stage = other;
                None
            }
        }
    }

    /// Refuses to run anything. A game that is under way goes on.
    fn refuse_program(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some(request) = self.take_terminal_request() else {
            return session.channel_failure(id);
        };
        request.hint(ONLY_THE_GAME, session)?;
        session.channel_failure(id)?;
        close_channel(id, session)
    }
}

impl TerminalRequest {
    fn hint(&self, hint: &str, session: &mut Session) -> Result<(), Error> {
        const STANDARD_ERROR: u32 = 1;
        let end = if self.size.is_some() { "\r\n" } else { "\n" };
        session.extended_data(self.writer.id(), STANDARD_ERROR, format!("{hint}{end}").into_bytes())
    }

    fn is_dumb(&self) -> bool {
        self.variables.get("TERM").is_some_and(|term| term == "dumb")
    }
}

impl Handler for RequestHandler {
    type Error = Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Error> {
        Ok(self.authenticator.banner())
    }

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        self.user.get_or_init(|| word(user));
        Ok(self.authenticator.list_methods(word(user)))
    }

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.authenticator.consider(user, offer.public_key.to_bytes()?).await)
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.authenticator.accept_key(word(user), key.public_key.to_bytes()?))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.authenticator.accept_without_key(word(user)))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Arriving(shell) => {
                // Requests come through this handler, so the half that repeats them is dropped.
                let (_, writer) = channel.split();
                let variables = BTreeMap::new();
                let request =
                    TerminalRequest { shell, writer, size: None, is_utf8: false, variables };
                self.stage = Stage::Preparing(request);
                reply.accept().await;
            }
            // Dropping the reply refuses the channel.
            other => self.stage = other,
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixels_across: u32,
        _pixels_down: u32,
        modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let Stage::Preparing(request) = &mut self.stage else {
            return session.channel_failure(id);
        };
        request.size = Some(window(columns, rows));
        request.is_utf8 = modes.contains(&(Pty::IUTF8, 1));
        request.variables.insert("TERM", word(term));
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        match (&mut self.stage, capabilities::VARIABLES.into_iter().find(|&known| known == name)) {
            (Stage::Preparing(request), Some(name)) => {
                request.variables.insert(name, word(value));
                session.channel_success(id)
            }
            _ => session.channel_failure(id),
        }
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some(request) = self.take_terminal_request() else {
            return session.channel_failure(id);
        };
        session.channel_success(id)?;
        let Some(size) = request.size.filter(|_| !request.is_dumb()) else {
            request.hint(NO_TERMINAL, session)?;
            return close_channel(id, session);
        };
        let TerminalRequest { shell, writer, is_utf8, variables, .. } = request;
        let theme = capabilities::remote_theme(|name| variables.get(name).cloned(), is_utf8);
        let ((typing, typed), (resizing, size)) = (mpsc::channel(PIECES), watch::channel(size));
        self.stage = Stage::Playing { typed: typing, size: resizing };
        let login = std::mem::take(&mut self.authenticator.login);
        shell.send(ShellRequest { login, theme, size, typed, writer }).or(Err(Error::Disconnect))
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        if let Stage::Playing { typed, .. } = &self.stage {
            for piece in data.chunks(PIECE_BYTES) {
                // The console may have finished, and its last words must still get out.
                typed.send(piece.to_vec()).await.ok();
            }
        }
        Ok(())
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _pixels_across: u32,
        _pixels_down: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        match &mut self.stage {
            Stage::Preparing(TerminalRequest { size: Some(size), .. }) => {
                *size = window(columns, rows)
            }
            Stage::Playing { size, .. } => _ = size.send_replace(window(columns, rows)),
            _ => return session.channel_failure(id),
        }
        session.channel_success(id)
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        if let Stage::Playing { .. } = self.stage {
            self.stage = Stage::Over;
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.stage = Stage::Over;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        _command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse_program(id, session)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse_program(id, session)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _is_single: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }
}

fn close_channel(id: ChannelId, session: &mut Session) -> Result<(), Error> {
    session.exit_status_request(id, 1)?;
    session.eof(id)?;
    session.close(id)
}

fn word(text: &str) -> String {
    text.chars().take(WORD_LIMIT).collect()
}
