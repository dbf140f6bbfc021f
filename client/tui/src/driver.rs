//! Runs the app: feeds it the link and the clock, and hands its effects to a [`Backend`].

use std::collections::VecDeque;
use std::future::pending;
use std::time::Instant;

use anyhow::Context;
use ironwake_shared::{Dice, Seed};

use crate::app::App;
use crate::event::{Effect, Event, Frame, TerminalCommand};
use crate::games;
use crate::preferences::Preferences;
use crate::profile::ProfileSummary;
use crate::ui::Theme;

/// Does the I/O for one player. The app can reach nothing that its backend does not hold.
pub trait Backend {
    /// What is remembered of the player.
    fn profile(&self) -> ProfileSummary;

    /// The preferences that were saved for the player, or why they cannot be read.
    fn load_preferences(&mut self) -> Result<Preferences, String>;

    /// The next event from the network. Cancelling the wait loses none.
    fn next_event(&mut self) -> impl Future<Output = Event>;

    /// Executes any effect but a terminal command, and returns the answer if there is one.
    fn execute(&mut self, effect: Effect) -> impl Future<Output = anyhow::Result<Option<Event>>>;

    /// Disconnects, and releases whatever it holds.
    fn close(self) -> impl Future<Output = ()>;
}

/// The app and its backend. A front end adds the input and shows the frames.
pub struct Driver<B> {
    app: App,
    backend: B,
}

impl<B: Backend> Driver<B> {
    /// An app that waits for [`Event::Resize`] and [`Event::Start`].
    pub fn new(backend: B, theme: Theme) -> anyhow::Result<Self> {
        let dice = Dice::new(Seed(random_bytes()?));
        Ok(Self {
            app: App::new(games::ALL, theme, backend.profile(), dice, Instant::now()),
            backend,
        })
    }

    /// The next event from the link or the clock. Cancelling the wait loses none.
    pub async fn next(&mut self) -> Event {
        let deadline = self.app.deadline();
        let tick = async {
            match deadline {
                Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
                None => pending().await,
            }
        };
        tokio::select! {
            event = self.backend.next_event() => event,
            () = tick => Event::Tick,
        }
    }

    /// Gives `event` to the app and executes its effects, but returns those for the terminal.
    pub async fn dispatch(&mut self, event: Event) -> Vec<TerminalCommand> {
        let is_start = matches!(event, Event::Start(_));
        let (mut events, mut commands) = (VecDeque::from([event]), Vec::new());
        if is_start {
            events.push_back(Event::Preferences(self.backend.load_preferences()));
        }
        while let Some(event) = events.pop_front() {
            for effect in self.app.update(event, Instant::now()) {
                match effect {
                    Effect::Terminal(command) => commands.push(command),
                    effect => {
                        // Whatever else fails is a file, and a full disk must not end a match.
                        let failure = if matches!(effect, Effect::Connect(_)) {
                            Event::ConnectFailed
                        } else {
                            Event::NotSaved
                        };
                        let answer = self.backend.execute(effect).await;
                        events.extend(
                            answer.unwrap_or_else(|error| Some(failure(error.to_string()))),
                        );
                    }
                }
            }
        }
        commands
    }

    /// The picture as of the latest event.
    pub fn draw(&mut self) -> Frame {
        self.app.draw()
    }

    /// What to leave on the player's screen once the game has gone from it.
    pub fn exit_message(&self) -> Option<String> {
        self.backend.profile().gateway?.exit_message()
    }

    /// Closes the backend.
    pub async fn close(self) {
        self.backend.close().await;
    }
}

/// Bytes that nobody can predict.
pub fn random_bytes() -> anyhow::Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).ok().context("This system gives no random numbers.")?;
    Ok(bytes)
}
