//! A terminal's bytes as they arrive, with the waiting that tells Esc from a longer sequence.

use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use super::Decoder;
use crate::event::Event;

/// The events of one terminal.
pub struct Keyboard {
    typed: mpsc::Receiver<Vec<u8>>,
    decoder: Decoder,
    last_input: Instant,
}

impl Keyboard {
    /// Reads what comes through `typed`.
    pub fn new(typed: mpsc::Receiver<Vec<u8>>) -> Self {
        Self { typed, decoder: Decoder::default(), last_input: Instant::now() }
    }

    /// The next event, or none once the terminal has gone. Cancelling the wait loses nothing.
    pub async fn next(&mut self) -> Option<Event> {
        loop {
            if std::mem::take(&mut self.decoder.has_wide_glyphs) {
                return Some(Event::WideGlyphs);
            }
            if let Some(input) = self.decoder.pop() {
                return Some(Event::Input(input));
            }
            let received = match self.decoder.timeout() {
                Some(patience) => timeout_at(self.last_input + patience, self.typed.recv()).await,
                None => Ok(self.typed.recv().await),
            };
            match received {
                Ok(bytes) => self.decoder.feed(&bytes?),
                Err(_) => self.decoder.flush(),
            }
            self.last_input = Instant::now();
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Position;

    use super::*;
    use crate::input::{Input, Key};

    #[tokio::test(start_paused = true)]
    async fn input_reads_the_same_wherever_it_is_cut() {
        let bytes = "é\x1b[A\x1b\x1b[<0;5;7M\x1b[200~a\x1b[Bb\x1b[201~\r\x03\x1b".as_bytes();
        for cut in 1..bytes.len() {
            let (typing, typed) = mpsc::channel(2);
            let mut keyboard = Keyboard::new(typed);
            for piece in [&bytes[..cut], &bytes[cut..]] {
                typing.try_send(piece.to_vec()).unwrap();
            }
            let first = [Key::Char('é'), Key::Up, Key::Esc].map(Input::Key);
            let middle = [Input::Click(Position::new(4, 6)), Input::Paste("a\x1b[Bb".into())];
            let last = [Key::Enter, Key::Ctrl('c'), Key::Esc].map(Input::Key);
            for input in first.into_iter().chain(middle).chain(last) {
                let event = keyboard.next().await;
                assert!(matches!(event, Some(Event::Input(it)) if it == input), "cut at {cut}");
            }
        }
    }

    #[tokio::test]
    async fn only_a_terminal_that_moved_two_columns_has_wide_glyphs() {
        let (typing, typed) = mpsc::channel(1);
        typing.try_send(b"\x1b[2;2R".into()).unwrap();
        drop(typing);
        assert!(Keyboard::new(typed).next().await.is_none());
        let (typing, typed) = mpsc::channel(1);
        typing.try_send(b"\x1b[2;3R".into()).unwrap();
        assert!(matches!(Keyboard::new(typed).next().await, Some(Event::WideGlyphs)));
    }
}
