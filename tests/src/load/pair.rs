//! Two players who play one match after another, each in a new room.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ironwake_connection::session::{NewRoom, Reuse, Session, Target};
use ironwake_shared::game::Settings;
use ironwake_shared::protocol::Code;
use tokio::time::{sleep, timeout};
use tokio::try_join;

use super::sim_player::{RunContext, SimPlayer};
use crate::PATIENCE;

/// Matches first play up to this many rounds at full speed, so that they are not all young.
const HEAD_START: u32 = 64;
/// The head start ends after this long, since ticks cannot be played faster.
const HEAD_START_LIMIT: Duration = Duration::from_millis(600);

/// Seconds enough for the first match to wait until the last is set up.
const LONG_CLOCK: &str = "300";

struct Pair<'a> {
    host: SimPlayer,
    guest: SimPlayer,
    new_room: NewRoom,
    context: &'a RunContext,
}

/// Plays until it is cancelled, or something goes wrong.
pub(super) async fn play(context: &RunContext, index: u32) -> Result<Infallible> {
    let permit = context.progress.setup_permit().await;
    let mut pair = timeout(PATIENCE, Pair::connect(context, index)).await??;
    let began = Instant::now();
    for _ in (0..index % HEAD_START).take_while(|_| began.elapsed() < HEAD_START_LIMIT) {
        pair.play_round().await?;
    }
    drop(permit);
    pair.idle_during(context.progress.wait_for_start()).await?;
    pair.idle_during(sleep(context.flags.stagger(index))).await?;
    loop {
        pair.play_round().await?;
        if !context.flags.think().is_zero() {
            pair.idle_during(sleep(context.flags.think())).await?;
        }
    }
}

impl<'a> Pair<'a> {
    async fn connect(context: &'a RunContext, index: u32) -> Result<Self> {
        let info = &context.flags.game.info;
        let clock = Settings::new(info).clock();
        let new_room = NewRoom {
            game: info.id.into(),
            settings: Settings::chosen(info, clock.map(|_| ("clock", LONG_CLOCK)))?,
            public: false,
            computers: None,
            reuse: Reuse::Never,
        };
        let sim_player = |part: &str, target| {
            SimPlayer::new(context, format!("{part}{index}"), target, &context.progress.players)
        };
        let mut host = sim_player("host", Target::Open(new_room.clone()));
        let code = host.until(|session| Some(session.room()?.code)).await?;
        let guest = sim_player("guest", Target::Room(code));

        let mut pair = Self { host, guest, new_room, context };
        pair.until_begun(code).await?;
        Ok(pair)
    }

    /// Times the round from the moment that its orders leave until both players have its result.
    async fn play_round(&mut self) -> Result<()> {
        if self.host.match_state()?.outcome.is_some() {
            self.context.progress.counters().matches_ended += 1;
            timeout(PATIENCE, self.change_rooms()).await.context("No new match began")??;
        }
        let round = self.host.match_state()?.status().round;
        let orders = [self.host.decide()?, self.guest.decide()?];
        let fired = Instant::now();
        for (sim_player, orders) in [&mut self.host, &mut self.guest].into_iter().zip(orders) {
            orders.into_iter().for_each(|orders| sim_player.give(orders));
        }
        let is_resolved = |session: &Session| {
            let state = session.match_state()?;
            (state.status().round > round || state.outcome.is_some()).then_some(())
        };
        let both = async { try_join!(self.host.until(is_resolved), self.guest.until(is_resolved)) };
        timeout(PATIENCE, both).await.context("A round was never resolved")??;
        self.context.progress.counters().latencies.record(fired.elapsed());
        Ok(())
    }

    async fn change_rooms(&mut self) -> Result<()> {
        let old = self.host.client.session.room().map(|room| room.code);
        self.host.go(Target::Open(self.new_room.clone()), self.context.flags.churn);
        let is_new = |session: &Session| Some(session.room()?.code).filter(|&it| Some(it) != old);
        let code = self.host.until(is_new).await?;
        self.guest.go(Target::Room(code), self.context.flags.churn);
        self.until_begun(code).await
    }

    async fn until_begun(&mut self, code: Code) -> Result<()> {
        let has_begun = |session: &Session| {
            (session.room()?.code == code && session.match_state().is_some()).then_some(())
        };
        try_join!(self.host.until(has_begun), self.guest.until(has_begun)).map(drop)
    }

    async fn idle_during(&mut self, pause: impl Future<Output = ()>) -> Result<()> {
        tokio::select! {
            () = pause => Ok(()),
            Err(error) = self.host.idle() => Err(error),
            Err(error) = self.guest.idle() => Err(error),
        }
    }
}
