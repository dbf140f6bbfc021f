//! From the bytes that a visitor's terminal sends to the app's inputs.

mod decoder;
mod keys;
#[cfg(test)]
mod tests;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout_at};

use self::decoder::Decoder;
use crate::gateway::pace::Pace;
use crate::input::Input;

/// Well above a held key or a moving pointer.
const INPUTS_PER_SECOND: u32 = 500;

pub(super) struct Keyboard {
    typed: mpsc::Receiver<Vec<u8>>,
    decoder: Decoder,
    last_heard: Instant,
    pace: Pace,
    pause: Option<Instant>,
}

impl Keyboard {
    pub(super) fn new(typed: mpsc::Receiver<Vec<u8>>) -> Self {
        let pace = Pace::per_second(INPUTS_PER_SECOND);
        Self { typed, decoder: Decoder::default(), last_heard: Instant::now(), pace, pause: None }
    }

    /// The next input, or none once the visitor has gone. Cancelling the wait loses nothing.
    pub(super) async fn next(&mut self) -> Option<Input> {
        if let Some(until) = self.pause {
            sleep_until(until).await;
            self.pause = None;
        }
        loop {
            if let Some(input) = self.decoder.pop() {
                self.pause = self.pace.spend(1);
                return Some(input);
            }
            let heard = match self.decoder.patience() {
                Some(patience) => timeout_at(self.last_heard + patience, self.typed.recv()).await,
                None => Ok(self.typed.recv().await),
            };
            match heard {
                Ok(bytes) => self.decoder.feed(&bytes?),
                Err(_) => self.decoder.settle(),
            }
            self.last_heard = Instant::now();
        }
    }
}
