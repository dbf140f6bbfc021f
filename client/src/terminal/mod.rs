//! The app on this machine's own terminal.

mod keys;
mod modes;
mod signals;

use std::{env, future, io, thread};

use anyhow::{bail, ensure};
use crossterm::event::Event as TerminalEvent;
use ironwake_tui::capabilities;
use ironwake_tui::connect::Startup;
use ironwake_tui::driver::{Backend, Driver};
use ironwake_tui::event::{Event, TerminalCommand};
use ratatui::layout::Size;
use tokio::sync::mpsc;

pub use self::modes::Modes;
use self::signals::{Signal, Signals};

/// How many events may wait, and how many are taken in before drawing however many more there are.
const BACKLOG: usize = 64;

/// Runs the full-screen game until the player quits or the terminal goes away.
pub(crate) async fn run(startup: Startup, backend: impl Backend) -> anyhow::Result<()> {
    ensure!(
        !signals::is_closed() && env::var_os("TERM").is_none_or(|term| term != "dumb"),
        "This is not a full-screen terminal: add --plain to play Battleship line by line."
    );
    let mut driver = Driver::new(backend, capabilities::local_theme(|name| env::var(name).ok()))?;
    let played = play(startup, &mut driver).await;
    driver.close().await;
    // Writing to a closed terminal fails, which is no fault and leaves nobody to tell.
    if signals::is_closed() { Ok(()) } else { played }
}

async fn play(startup: Startup, driver: &mut Driver<impl Backend>) -> anyhow::Result<()> {
    let mut signals = Signals::listen()?;
    let mut modes = Modes::take()?;
    let mut player = spawn_input_reader()?;
    let mut opening = [Event::Resize(modes.size()?), Event::Start(startup)].into_iter();
    let mut undrawn = 0;
    loop {
        let event = tokio::select! {
            biased;
            Some(event) = future::ready(opening.next()) => event,
            signal = signals.next() => match signal {
                Signal::Stop => return Ok(()),
                #[cfg(unix)]
                Signal::Continued => {
                    modes.retake()?;
                    Event::Resize(modes.size()?)
                }
            },
            event = player.recv(), if undrawn < BACKLOG => match event {
                Some(event) => event?,
                None => return Ok(()),
            },
            event = driver.next(), if undrawn < BACKLOG => event,
            // Last, so that events that came together make one frame.
            () = future::ready(()), if undrawn > 0 => {
                modes.screen.show(driver.draw())?;
                undrawn = 0;
                continue;
            }
        };
        undrawn += 1;
        if let Event::Resize(_) = event {
            // A window that shrank and grew back has lost cells, though the frames are the same.
            modes.screen.invalidate();
        }
        for command in driver.dispatch(event).await {
            match command {
                TerminalCommand::Copy(text) => modes.screen.copy(&text)?,
                TerminalCommand::Bell => modes.screen.ring()?,
                TerminalCommand::Title(title) => modes.screen.set_title(&title)?,
                TerminalCommand::Mouse(wanted) => modes.set_mouse(wanted)?,
                TerminalCommand::Repaint => modes.retake()?,
                TerminalCommand::Suspend => modes.suspend()?,
                TerminalCommand::Quit => return Ok(()),
                TerminalCommand::Fail(reason) => bail!(reason),
            }
        }
    }
}

/// Reads on a thread that nothing waits for, since crossterm's read cannot be interrupted.
fn spawn_input_reader() -> io::Result<mpsc::Receiver<io::Result<Event>>> {
    let (sender, receiver) = mpsc::channel(BACKLOG);
    let read = || {
        Ok(match crossterm::event::read()? {
            TerminalEvent::Resize(width, height) => Some(Event::Resize(Size::new(width, height))),
            other => keys::input(other).map(Event::Input),
        })
    };
    let events = std::iter::repeat_with(read).filter_map(Result::transpose);
    thread::Builder::new().name("input".into()).spawn(move || {
        _ = { events }.try_for_each(|event| sender.blocking_send(event).ok());
    })?;
    Ok(receiver)
}
