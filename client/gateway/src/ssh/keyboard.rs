//! A visitor's keyboard, slowed to the limit on inputs.

use ironwake_tui::decoder;
use ironwake_tui::event::Event;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::throttle::Throttle;
use crate::visit::INPUTS_PER_SECOND;

pub(super) struct Keyboard {
    keys: decoder::Keyboard,
    throttle: Throttle,
    pause: Option<Instant>,
}

impl Keyboard {
    pub(super) fn new(typed: mpsc::Receiver<Vec<u8>>) -> Self {
        let throttle = Throttle::per_second(INPUTS_PER_SECOND);
        Self { keys: decoder::Keyboard::new(typed), throttle, pause: None }
    }

    /// The next event, or none once the visitor has gone. Cancelling the wait loses nothing.
    pub(super) async fn next(&mut self) -> Option<Event> {
        if let Some(until) = self.pause {
            sleep_until(until).await;
        }
        let event = self.keys.next().await?;
        self.pause = self.throttle.spend(1);
        Some(event)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
