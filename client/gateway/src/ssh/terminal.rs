//! The app on a visitor's terminal.
//!
//! Unlike the local terminal, this one may stop reading at any time. So a frame is drawn only
//! once the last has been taken, while the app goes on reading from the server: a slow visitor skips
//! frames and holds up nobody.

use std::convert::Infallible;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;
use std::{future, io, mem};

use ironwake_connection::link::LinkEvent;
use ironwake_shared::Text;
use ironwake_shared::protocol::ServerMessage;
use ironwake_shared::round::MatchMessage;
use ironwake_tui::connect::Startup;
use ironwake_tui::driver::Driver;
use ironwake_tui::encoder::{Encoder, LEAVE};
use ironwake_tui::event::{Event, TerminalCommand};
use ratatui::layout::Size;
use russh::server::Handle;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use super::handler::ChannelWriter;
use super::keyboard::Keyboard;
use super::limits::Limits;
use crate::backend::GatewayBackend;
use crate::shutdown::Shutdown;
use crate::visit_log::VisitLog;

/// The least time between frames. Events that come closer together make one.
const FRAME_GAP: Duration = Duration::from_millis(16);
/// The bells, titles and the like that may wait behind a frame.
const UNSENT_LIMIT: usize = 16 * 1024;
/// How long the end of a visit waits for a frame that is on its way.
const LAST_FRAME: Duration = Duration::from_secs(1);
/// Makes a terminal forget a code that was cut short.
const CANCEL: &str = "\x18";

const PROBE: LinkEvent = LinkEvent::Message(ServerMessage::Match(MatchMessage::Probe));

pub(super) struct RemoteTerminal {
    writer: Arc<ChannelWriter>,
    screen: Encoder<Vec<u8>>,
    sending: Option<Sending>,
    keyboard: Keyboard,
    size: watch::Receiver<Size>,
    limits: Limits,
    shutdown: Shutdown,
    log: VisitLog,
}

type Sending = Pin<Box<dyn Future<Output = Result<(), End>> + Send>>;

/// The last bytes for a terminal, and the exit status of its ssh.
pub(super) struct LastOutput {
    pub(super) bytes: Vec<u8>,
    pub(super) status: u32,
}

/// Why a visit is over.
#[derive(Debug, thiserror::Error)]
enum End {
    #[error("You have left.")]
    Left,
    #[error("Your connection stopped keeping up. Connect again to carry on.")]
    Stalled,
    #[error("You were idle for too long. Connect again to carry on.")]
    Idle,
    #[error("{0}")]
    Told(String),
    #[error("Your screen could not be drawn: {0}.")]
    Undrawable(#[from] io::Error),
}

impl RemoteTerminal {
    pub(super) fn new(
        writer: Arc<ChannelWriter>,
        keyboard: Keyboard,
        size: watch::Receiver<Size>,
        limits: Limits,
        shutdown: Shutdown,
        log: VisitLog,
    ) -> Self {
        let screen = Encoder::new(Vec::new());
        Self { writer, screen, sending: None, keyboard, size, limits, shutdown, log }
    }

    /// Plays until the visit ends, as it does when `silence` is ready.
    pub(super) async fn run(
        mut self,
        mut driver: Driver<GatewayBackend>,
        handle: &Handle,
        silence: impl Future,
    ) -> LastOutput {
        let Err(end) = self.play(&mut driver, handle, silence).await;
        let Self { mut screen, sending, keyboard, .. } = self;
        // Typing that nobody takes would hold up the connection.
        drop(keyboard);
        let words = driver.exit_message();
        driver.close().await;
        let is_whole = match sending {
            Some(rest) => matches!(timeout(LAST_FRAME, rest).await, Ok(Ok(()))),
            None => !matches!(end, End::Stalled),
        };
        if !is_whole {
            *screen.sink() = CANCEL.into();
        }
        screen.leave().ok();
        let mut last_output = LastOutput { bytes: mem::take(screen.sink()), status: 0 };
        if !matches!(end, End::Left) {
            last_output.status = 1;
            last_output.say(&end.to_string());
        }
        last_output.say(&words.unwrap_or_default());
        last_output
    }

    async fn play(
        &mut self,
        driver: &mut Driver<GatewayBackend>,
        handle: &Handle,
        silence: impl Future,
    ) -> Result<Infallible, End> {
        let mut silence = pin!(silence);
        self.screen.enter()?;
        let size = *self.size.borrow_and_update();
        self.dispatch(driver, Event::Resize(size)).await?;
        self.dispatch(driver, Event::Start(Startup::Menu)).await?;
        let start = Instant::now();
        let (mut last_input, mut last_change, mut next_frame) = (start, start, start);
        let mut is_stale = true;
        let mut probing = JoinSet::new();
        loop {
            let idle_at = (last_change.max(last_input) + self.limits.idle)
                .min(last_input + self.limits.unattended);
            let may_draw = is_stale && self.sending.is_none();
            let event = tokio::select! {
                input = self.keyboard.next() => {
                    last_input = Instant::now();
                    Event::Input(input.ok_or(End::Left)?)
                }
                Ok(()) = self.size.changed() => {
                    // A window that shrank and grew back has lost cells.
                    self.screen.invalidate();
                    Event::Resize(*self.size.borrow_and_update())
                }
                event = driver.next() => match event {
                    // The server asks whether the visitor can be reached, not the gateway.
                    Event::Link(event) if event == PROBE => {
                        probing = JoinSet::new();
                        probing.spawn(round_trip(handle.clone()));
                        continue;
                    }
                    event => event,
                },
                Some(_) = probing.join_next() => Event::Link(PROBE),
                () = at(next_frame), if may_draw => {
                    self.screen.show(driver.draw())?;
                    if self.send() {
                        last_change = Instant::now();
                    }
                    (is_stale, next_frame) = (false, Instant::now() + FRAME_GAP);
                    continue;
                }
                sent = finish(&mut self.sending) => {
                    sent?;
                    continue;
                }
                () = sleep_until(idle_at) => return Err(End::Idle),
                _ = &mut silence => return Err(End::Stalled),
                why = self.shutdown.reason() => return Err(End::Told(why)),
            };
            if let Event::Link(event) = &event {
                self.log.observe(event);
            }
            is_stale = true;
            self.dispatch(driver, event).await?;
        }
    }

    async fn dispatch(
        &mut self,
        driver: &mut Driver<GatewayBackend>,
        event: Event,
    ) -> Result<(), End> {
        for command in driver.dispatch(event).await {
            match command {
                TerminalCommand::Copy(text) => self.screen.copy(&text)?,
                TerminalCommand::Bell => self.screen.ring()?,
                TerminalCommand::Title(title) => self.screen.set_title(&title)?,
                TerminalCommand::Mouse(wanted) => self.screen.set_mouse(wanted)?,
                TerminalCommand::Repaint => self.screen.enter()?,
                // The only process here is the host's.
                TerminalCommand::Suspend => {}
                TerminalCommand::Quit => return Err(End::Left),
                TerminalCommand::Fail(reason) => return Err(End::Told(reason)),
            }
        }
        if self.screen.sink().len() > UNSENT_LIMIT { Err(End::Stalled) } else { Ok(()) }
    }

    /// Starts to send what has been written, and tells whether there was anything.
    fn send(&mut self) -> bool {
        let bytes = mem::take(self.screen.sink());
        if bytes.is_empty() {
            return false;
        }
        let (writer, stall) = (Arc::clone(&self.writer), self.limits.stall);
        self.sending = Some(Box::pin(async move {
            let sent = timeout(stall, writer.data_bytes(bytes)).await.map_err(|_| End::Stalled)?;
            sent.map_err(|_| End::Left)
        }));
        true
    }
}

impl LastOutput {
    /// For a visitor whose terminal was never taken over.
    pub(super) fn refusal(reason: &str) -> Self {
        let mut last_output = Self { bytes: Vec::new(), status: 1 };
        last_output.say(reason);
        last_output
    }

    pub(super) fn crash() -> Self {
        let mut last_output = Self { bytes: format!("{CANCEL}{LEAVE}").into(), status: 1 };
        last_output.say("Ironwake has a bug that ended your visit. Connect again to carry on.");
        last_output
    }

    fn say(&mut self, words: &str) {
        for line in words.lines() {
            self.bytes.extend(format!("{}\r\n", Text::new(line)).bytes());
        }
    }
}

/// Waits until the visitor's ssh has answered a keep-alive, or the connection has ended.
pub(super) async fn round_trip(handle: Handle) {
    // Of the requests that a handle can make, this one asks for nothing. Like any keep-alive it is
    // answered with a refusal, which is all the proof of life we need.
    _ = handle.cancel_forward_tcpip(String::new(), 0).await;
}

/// Waits for `moment`, without the timer's rounding up if it has passed.
async fn at(moment: Instant) {
    if moment > Instant::now() {
        sleep_until(moment).await;
    }
}

/// Waits until what is being sent has gone, which is for ever if nothing is.
async fn finish(sending: &mut Option<Sending>) -> Result<(), End> {
    let Some(rest) = sending else { return future::pending().await };
    let sent = rest.await;
    *sending = None;
    sent
}
