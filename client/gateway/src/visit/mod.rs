//! The app on a visitor's screen, over ssh or in a browser.
//!
//! Unlike the local terminal, this one may stop reading at any time. So a frame is drawn only
//! once the last has been taken, while the app goes on reading from the server: a slow visitor skips
//! frames and holds up nobody.

mod limits;

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use std::{future, io};

use futures_util::future::BoxFuture;
use ironwake_connection::link::LinkEvent;
use ironwake_shared::protocol::ServerMessage;
use ironwake_shared::round::MatchMessage;
use ironwake_tui::connect::Startup;
use ironwake_tui::driver::Driver;
use ironwake_tui::event::{Event, Frame, TerminalCommand};
use ratatui::layout::Size;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};

pub(crate) use self::limits::{BYTES_PER_SECOND, INPUTS_PER_SECOND, Limits, window};
use crate::backend::GatewayBackend;
use crate::shutdown::Shutdown;
use crate::visit_log::VisitLog;

/// The least time between frames. Events that come closer together make one.
const FRAME_GAP: Duration = Duration::from_millis(16);
/// The bells, titles and the like that may wait behind a frame.
const UNSENT_LIMIT: usize = 16 * 1024;
/// How long the end of a visit waits for a frame that is on its way.
const LAST_FRAME: Duration = Duration::from_secs(1);

const PROBE: LinkEvent = LinkEvent::Message(ServerMessage::Match(MatchMessage::Probe));

/// A visitor's screen and keys, in one protocol.
pub(crate) trait Terminal {
    /// The next input or change of size, or none once the visitor has gone. It is safe to cancel.
    async fn next(&mut self) -> Option<Event>;

    /// Writes a frame, to be sent by the next [`flush`](Self::flush).
    fn show(&mut self, frame: Frame) -> io::Result<()>;

    /// Likewise for a command that does not end the visit.
    fn execute(&mut self, command: TerminalCommand) -> io::Result<()>;

    /// How many bytes have been written since the last flush.
    fn unsent(&mut self) -> usize;

    /// The work of sending them, which tells whether the visitor was still there.
    fn flush(&mut self) -> BoxFuture<'static, bool>;
}

/// Sends a keep-alive, and waits until the visitor has answered it or has gone.
pub(crate) type RoundTrip = Arc<dyn Fn() -> BoxFuture<'static, ()> + Send + Sync>;

type Sending = BoxFuture<'static, Result<(), End>>;

/// Why a visit is over.
#[derive(Debug, thiserror::Error)]
pub(crate) enum End {
    #[error("You have left.")]
    Left,
    #[error("Your connection stopped keeping up. Connect again to carry on.")]
    Stalled,
    #[error("You were idle for too long. Connect again to carry on.")]
    Idle,
    /// The gateway is stopping.
    #[error("{0}")]
    Stopping(String),
    /// The app could not do what the visitor came for.
    #[error("{0}")]
    Failed(String),
    #[error("Your screen could not be drawn: {0}.")]
    Undrawable(#[from] io::Error),
}

pub(crate) struct Visit {
    limits: Limits,
    round_trip: RoundTrip,
    shutdown: Shutdown,
    log: VisitLog,
    sending: Option<Sending>,
}

impl Visit {
    pub(crate) fn new(
        limits: Limits,
        round_trip: RoundTrip,
        shutdown: Shutdown,
        log: VisitLog,
    ) -> Self {
        Self { limits, round_trip, shutdown, log, sending: None }
    }

    /// Plays, in a window that begins at `size`, until the visit ends.
    pub(crate) async fn play(
        &mut self,
        driver: &mut Driver<GatewayBackend>,
        terminal: &mut impl Terminal,
        size: Size,
    ) -> Result<Infallible, End> {
        let mut silence = pin!(silence(Arc::clone(&self.round_trip), self.limits));
        dispatch(driver, terminal, Event::Resize(size)).await?;
        dispatch(driver, terminal, Event::Start(Startup::Menu)).await?;
        let start = Instant::now();
        let (mut last_input, mut last_change, mut next_frame) = (start, start, start);
        let mut is_stale = true;
        let mut probing = JoinSet::new();
        loop {
            let idle_at = (last_change.max(last_input) + self.limits.idle)
                .min(last_input + self.limits.unattended);
            let may_draw = is_stale && self.sending.is_none();
            let event = tokio::select! {
                event = terminal.next() => {
                    last_input = Instant::now();
                    event.ok_or(End::Left)?
                }
                event = driver.next() => match event {
                    // The server asks whether the visitor can be reached, not the gateway.
                    Event::Link(event) if event == PROBE => {
                        probing = JoinSet::new();
                        probing.spawn((self.round_trip)());
                        continue;
                    }
                    event => event,
                },
                Some(_) = probing.join_next() => Event::Link(PROBE),
                () = at(next_frame), if may_draw => {
                    terminal.show(driver.draw())?;
                    if terminal.unsent() > 0 {
                        self.send(terminal.flush());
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
                () = &mut silence => return Err(End::Stalled),
                why = self.shutdown.reason() => return Err(End::Stopping(why)),
            };
            if let Event::Link(event) = &event {
                self.log.observe(event);
            }
            is_stale = true;
            dispatch(driver, terminal, event).await?;
        }
    }

    /// Waits a little for a frame that is on its way, and tells whether all were sent whole.
    pub(crate) async fn close(self, end: &End) -> bool {
        match self.sending {
            Some(rest) => matches!(timeout(LAST_FRAME, rest).await, Ok(Ok(()))),
            None => !matches!(end, End::Stalled),
        }
    }

    fn send(&mut self, work: BoxFuture<'static, bool>) {
        let stall = self.limits.stall;
        self.sending = Some(Box::pin(async move {
            let is_taken = timeout(stall, work).await.map_err(|_| End::Stalled)?;
            is_taken.then_some(()).ok_or(End::Left)
        }));
    }
}

async fn dispatch(
    driver: &mut Driver<GatewayBackend>,
    terminal: &mut impl Terminal,
    event: Event,
) -> Result<(), End> {
    for command in driver.dispatch(event).await {
        match command {
            TerminalCommand::Quit => return Err(End::Left),
            TerminalCommand::Fail(reason) => return Err(End::Failed(reason)),
            command => terminal.execute(command)?,
        }
    }
    if terminal.unsent() > UNSENT_LIMIT { Err(End::Stalled) } else { Ok(()) }
}

/// Sends keep-alives, and returns when one goes unanswered.
async fn silence(round_trip: RoundTrip, limits: Limits) {
    loop {
        sleep(limits.keep_alive).await;
        if timeout(limits.stall, round_trip()).await.is_err() {
            return;
        }
    }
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
