//! From the bytes that a visitor's terminal sends to the app's inputs.

use ironwake_tui::decoder::Decoder;
use ironwake_tui::input::Input;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout_at};

use crate::throttle::Throttle;
use crate::visit::INPUTS_PER_SECOND;

pub(super) struct Keyboard {
    typed: mpsc::Receiver<Vec<u8>>,
    decoder: Decoder,
    last_input: Instant,
    throttle: Throttle,
    pause: Option<Instant>,
}

impl Keyboard {
    pub(super) fn new(typed: mpsc::Receiver<Vec<u8>>) -> Self {
        let (decoder, throttle) = (Decoder::default(), Throttle::per_second(INPUTS_PER_SECOND));
        Self { typed, decoder, last_input: Instant::now(), throttle, pause: None }
    }

    /// The next input, or none once the visitor has gone. Cancelling the wait loses nothing.
    pub(super) async fn next(&mut self) -> Option<Input> {
        if let Some(until) = self.pause {
            sleep_until(until).await;
            self.pause = None;
        }
        loop {
            if let Some(input) = self.decoder.pop() {
                self.pause = self.throttle.spend(1);
                return Some(input);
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
    use ironwake_tui::input::Key;
    use ratatui::layout::Position;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn input_reads_the_same_wherever_the_network_cuts_it() {
        let bytes = "é\x1b[A\x1b[<0;5;7M\x1b[200~a\x1b[Bb\x1b[201~\r\x03\x1b".as_bytes();
        for cut in 1..bytes.len() {
            let (typing, typed) = mpsc::channel(2);
            let mut keyboard = Keyboard::new(typed);
            for piece in [&bytes[..cut], &bytes[cut..]] {
                typing.try_send(piece.to_vec()).unwrap();
            }
            let first = [Key::Char('é'), Key::Up].map(Input::Key);
            let middle = [Input::Click(Position::new(4, 6)), Input::Paste("a\x1b[Bb".into())];
            let last = [Key::Enter, Key::Ctrl('c'), Key::Esc].map(Input::Key);
            for input in first.into_iter().chain(middle).chain(last) {
                assert_eq!(keyboard.next().await, Some(input), "cut at {cut}");
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_of_keys_is_slowed_and_none_is_lost() {
        let (typing, typed) = mpsc::channel(1);
        typing.try_send(vec![b'x'; 10 * INPUTS_PER_SECOND as usize]).unwrap();
        drop(typing);
        let (mut keyboard, start, mut count) = (Keyboard::new(typed), Instant::now(), 0);
        while keyboard.next().await.is_some() {
            count += 1;
        }
        assert_eq!((count, start.elapsed().as_secs()), (10 * INPUTS_PER_SECOND, 8));
    }
}
