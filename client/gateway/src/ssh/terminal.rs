//! A visitor's terminal at the far end of ssh.

use std::sync::Arc;
use std::{io, mem};

use futures_util::future::BoxFuture;
use ironwake_shared::Text;
use ironwake_tui::driver::Driver;
use ironwake_tui::encoder::{Encoder, LEAVE};
use ironwake_tui::event::{Event, Frame, TerminalCommand};
use ironwake_tui::ui::Theme;
use ratatui::layout::Size;
use tokio::sync::watch;

use super::handler::ChannelWriter;
use super::keyboard::Keyboard;
use crate::backend::GatewayBackend;
use crate::visit::{End, Terminal, Visit};

/// Makes a terminal forget a code that was cut short.
const CANCEL: &str = "\x18";

pub(super) struct SshTerminal {
    writer: Arc<ChannelWriter>,
    screen: Encoder<Vec<u8>>,
    keyboard: Keyboard,
    size: watch::Receiver<Size>,
}

/// The last bytes for a terminal, and the exit status of its ssh.
pub(super) struct LastOutput {
    pub(super) bytes: Vec<u8>,
    pub(super) status: u32,
}

impl SshTerminal {
    pub(super) fn new(
        writer: Arc<ChannelWriter>,
        keyboard: Keyboard,
        size: watch::Receiver<Size>,
    ) -> Self {
        Self { writer, screen: Encoder::new(Vec::new()), keyboard, size }
    }

    /// Takes the terminal over, plays until the visit ends, and returns what gives it back.
    pub(super) async fn run(
        mut self,
        mut visit: Visit,
        mut driver: Driver<GatewayBackend>,
        theme: Theme,
    ) -> LastOutput {
        let size = *self.size.borrow_and_update();
        let entered = self.screen.enter().and_then(|()| self.screen.ask_glyph_width(theme));
        let Err(end) = match entered {
            Ok(()) => visit.play(&mut driver, &mut self, size).await,
            Err(error) => Err(error.into()),
        };
        let Self { mut screen, keyboard, .. } = self;
        // Typing that nobody takes would hold up the connection.
        drop(keyboard);
        let words = driver.exit_message();
        driver.close().await;
        if !visit.close(&end).await {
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
}

impl Terminal for SshTerminal {
    async fn next(&mut self) -> Option<Event> {
        tokio::select! {
            event = self.keyboard.next() => event,
            Ok(()) = self.size.changed() => {
                // A window that shrank and grew back has lost cells.
                self.screen.invalidate();
                Some(Event::Resize(*self.size.borrow_and_update()))
            }
        }
    }

    fn show(&mut self, frame: Frame) -> io::Result<()> {
        self.screen.show(frame)
    }

    fn execute(&mut self, command: TerminalCommand) -> io::Result<()> {
        match command {
            TerminalCommand::Copy(text) => self.screen.copy(&text),
            TerminalCommand::Bell => self.screen.ring(),
            TerminalCommand::Title(title) => self.screen.set_title(&title),
            TerminalCommand::Mouse(wanted) => self.screen.set_mouse(wanted),
            TerminalCommand::Repaint => self.screen.enter(),
            TerminalCommand::Suspend | TerminalCommand::Quit | TerminalCommand::Fail(_) => Ok(()),
        }
    }

    fn unsent(&mut self) -> usize {
        self.screen.sink().len()
    }

    fn flush(&mut self) -> BoxFuture<'static, bool> {
        let (writer, bytes) = (Arc::clone(&self.writer), mem::take(self.screen.sink()));
        Box::pin(async move { writer.data_bytes(bytes).await.is_ok() })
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
