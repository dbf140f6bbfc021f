//! Two players who play one match after another, each in a new room.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ironwake_connection::session::{NewRoom, Reuse, Session, Target};
use ironwake_shared::game::Settings;
use ironwake_shared::protocol::Code;
use tokio::time::{sleep, timeout};
use tokio::try_join;

use super::sailor::{Berth, Sailor};
use super::scoreboard::Scoreboard;
use crate::PATIENCE;

/// Matches are first hurried on by up to this many rounds, so that they are not all young.
const HEAD_START: u32 = 64;
/// Hurrying stops after this long, for the sake of games whose rounds cannot be hurried.
const HEAD_START_LIMIT: Duration = Duration::from_millis(600);

/// Seconds enough for the first match to wait until the last is set up.
const LONG_CLOCK: &str = "300";

/// How one table plays.
pub(super) struct Habits {
    pub(super) index: u32,
    pub(super) stagger: Duration,
    pub(super) think: Duration,
    pub(super) churn: bool,
}

struct Table {
    host: Sailor,
    guest: Sailor,
    new_room: NewRoom,
    churn: bool,
    board: Arc<Scoreboard>,
}

/// Plays until it is cancelled, or something goes wrong.
pub(super) async fn play(berth: &Berth, habits: Habits) -> Result<Infallible> {
    let turn = berth.board.turn_to_board().await;
    let mut table = timeout(PATIENCE, Table::lay(berth, &habits)).await??;
    let began = Instant::now();
    for _ in (0..habits.index % HEAD_START).take_while(|_| began.elapsed() < HEAD_START_LIMIT) {
        table.play_round().await?;
    }
    drop(turn);
    table.idle_during(berth.board.muster()).await?;
    table.idle_during(sleep(habits.stagger)).await?;
    loop {
        table.play_round().await?;
        if !habits.think.is_zero() {
            table.idle_during(sleep(habits.think)).await?;
        }
    }
}

impl Table {
    async fn lay(berth: &Berth, habits: &Habits) -> Result<Self> {
        let info = &berth.game.info;
        let clock = Settings::new(info).clock();
        let new_room = NewRoom {
            game: info.id.into(),
            settings: Settings::chosen(info, clock.map(|_| ("clock", LONG_CLOCK)))?,
            public: false,
            computers: None,
            reuse: Reuse::Never,
        };
        let sailor = |part: &str, target| {
            Sailor::new(berth, format!("{part}{}", habits.index), target, &berth.board.players)
        };
        let mut host = sailor("host", Target::Open(new_room.clone()));
        let code = host.until(|session| Some(session.room()?.code)).await?;
        let guest = sailor("guest", Target::Room(code));
        let board = Arc::clone(&berth.board);
        let mut table = Self { host, guest, new_room, churn: habits.churn, board };
        table.until_begun(code).await?;
        Ok(table)
    }

    /// Times the round from the moment that its orders leave until both players have its result.
    async fn play_round(&mut self) -> Result<()> {
        if self.host.battle()?.outcome.is_some() {
            self.board.tally().matches_ended += 1;
            timeout(PATIENCE, self.change_rooms()).await.context("No new match began")??;
        }
        let round = self.host.battle()?.status().round;
        let orders = [self.host.decide()?, self.guest.decide()?];
        let fired = Instant::now();
        for (sailor, orders) in [&mut self.host, &mut self.guest].into_iter().zip(orders) {
            orders.into_iter().for_each(|orders| sailor.give(orders));
        }
        let is_resolved = |session: &Session| {
            let battle = session.battle()?;
            (battle.status().round > round || battle.outcome.is_some()).then_some(())
        };
        let both = async { try_join!(self.host.until(is_resolved), self.guest.until(is_resolved)) };
        timeout(PATIENCE, both).await.context("A round was never resolved")??;
        self.board.tally().latencies.record(fired.elapsed());
        Ok(())
    }

    async fn change_rooms(&mut self) -> Result<()> {
        let old = self.host.session.room().map(|room| room.code);
        self.host.go(Target::Open(self.new_room.clone()), self.churn);
        let is_new = |session: &Session| Some(session.room()?.code).filter(|&it| Some(it) != old);
        let code = self.host.until(is_new).await?;
        self.guest.go(Target::Room(code), self.churn);
        self.until_begun(code).await
    }

    async fn until_begun(&mut self, code: Code) -> Result<()> {
        let has_begun = |session: &Session| {
            (session.room()?.code == code && session.battle().is_some()).then_some(())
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
