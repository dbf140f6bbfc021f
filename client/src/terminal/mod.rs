//! The app on this machine's own terminal.

#[cfg_attr(windows, path = "keyboard_windows.rs")]
mod keyboard;
mod modes;
mod signals;

use std::{env, future};

use anyhow::{bail, ensure};
use ironwake_tui::capabilities;
use ironwake_tui::connect::Startup;
use ironwake_tui::driver::{Backend, Driver};
use ironwake_tui::event::{Event, TerminalCommand};
use ironwake_tui::ui::Theme;

pub use self::modes::Modes;
use self::signals::{Signal, Signals};

/// How many events are taken in before drawing however many more there are.
const BACKLOG: usize = 64;

/// Runs the full-screen game until the player quits or the terminal goes away.
pub(crate) async fn run(startup: Startup, backend: impl Backend) -> anyhow::Result<()> {
    ensure!(
        !signals::is_closed() && env::var_os("TERM").is_none_or(|term| term != "dumb"),
        "This is not a full-screen terminal: add --plain to play Battleship line by line."
    );
    let theme = capabilities::local_theme(|name| env::var(name).ok());
    let mut driver = Driver::new(backend, theme)?;
    let played = play(startup, &mut driver, theme).await;
    driver.close().await;
    // Writing to a closed terminal fails, which is no fault and leaves nobody to tell.
    if signals::is_closed() { Ok(()) } else { played }
}

async fn play(
    startup: Startup,
    driver: &mut Driver<impl Backend>,
    theme: Theme,
) -> anyhow::Result<()> {
    let mut signals = Signals::listen()?;
    let mut modes = Modes::take()?;
    if cfg!(unix) {
        modes.screen.ask_glyph_width(theme)?;
    }
    let mut keyboard = keyboard::open()?;
    let mut opening = [Event::Resize(modes.size()?), Event::Start(startup)].into_iter();
    let mut undrawn = 0;
    loop {
        let event = tokio::select! {
            biased;
            Some(event) = future::ready(opening.next()) => event,
            signal = signals.next() => match signal {
                Signal::Stop => return Ok(()),
                #[cfg(unix)]
                Signal::Resized => Event::Resize(modes.size()?),
                #[cfg(unix)]
                Signal::Continued => {
                    modes.retake()?;
                    Event::Resize(modes.size()?)
                }
            },
            event = keyboard.next(), if undrawn < BACKLOG => match event {
                Some(event) => event,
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
