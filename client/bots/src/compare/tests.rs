//! The arena with a toy game that has one seat and a fixed tick.

use std::time::Duration;

use ironwake_shared::bot::BotJson;
use ironwake_shared::game::{
    Computer, Game, Illegal, Info, Level, Opening, Pace, Replica, Role, Setting, Settings, Verdict,
};
use ironwake_shared::{AnyGame, DecodeError, Dice, Seat, Viewer};
use serde::{Deserialize, Serialize};

use super::*;

const HOURS: u8 = 4;

static WATCH: AnyGame = AnyGame::of::<Watch>();

/// A lookout wins by ringing the bell in every hour. The state is also the view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Watch {
    hours: u8,
    bells: u8,
}

impl Game for Watch {
    const INFO: Info = Info {
        id: "watch",
        title: "Watch",
        blurb: "",
        rules_version: 1,
        settings: &[Setting::players(1, 1, "1")],
        forfeit_after_missed: None,
        has_lesson: false,
    };

    type State = Self;
    type View = Self;
    type Orders = bool;
    type Report = ();
    type Event = ();

    fn start(_: &Settings, _: Opening) -> Self {
        Self::default()
    }

    fn is_valid_start(_: &Self::State, _: usize) -> bool {
        true
    }

    fn pace(_: &Self) -> Pace {
        Pace::Tick(Duration::from_secs(60 * 60))
    }

    fn role(_: &Self, _: Seat) -> Role {
        Role::Acts
    }

    fn check(_: &Self, _: &bool) -> Result<(), Illegal> {
        Ok(())
    }

    fn resolve(watch: &mut Self, orders: &[Option<bool>]) {
        watch.hours += 1;
        watch.bells += u8::from(orders == [Some(true)]);
    }

    fn withdraw(watch: &mut Self, _: &[Seat]) {
        watch.hours = HOURS;
    }

    fn view(watch: &Self, _: Viewer) -> Self {
        watch.clone()
    }

    fn events(_: &Self, _: &(), _: Viewer) -> Vec<()> {
        Vec::new()
    }

    fn verdicts(watch: &Self) -> Option<Vec<Verdict>> {
        let verdict = if watch.bells == HOURS { Verdict::Win } else { Verdict::Loss };
        (watch.hours == HOURS).then(|| vec![verdict])
    }

    fn computer(_: Level, _: Dice) -> Box<dyn Computer<Self>> {
        Box::new(Self::default())
    }
}

impl Computer<Self> for Watch {
    fn orders(&mut self, _: &Self) -> bool {
        true
    }
}

impl Replica for Watch {
    type Delta = Self;

    fn delta(&self, newer: &Self) -> Self {
        newer.clone()
    }

    fn apply(&mut self, delta: Self) -> Result<(), DecodeError> {
        *self = delta;
        Ok(())
    }
}

impl BotJson for Watch {
    type JsonView = Self;
    type JsonOrders = bool;

    fn show(watch: &Self) -> Self {
        watch.clone()
    }
}

async fn three_watches(player: &str) -> Tally {
    let plan = Plan {
        game: &WATCH,
        settings: Settings::new(&WATCH.info),
        players: vec![player.parse().unwrap()],
        games: 3,
        seed: 0,
        jobs: 2,
        timeout: Duration::from_millis(1),
        save: None,
        json: false,
    };
    let comparison = Arc::new(Comparison::new(plan, ProgressBar::hidden()));
    play_all(&comparison).await.unwrap();
    Arc::into_inner(comparison).unwrap().tally.into_inner().unwrap()
}

#[tokio::test]
async fn a_tick_lasts_only_until_it_is_answered() {
    let Tally { rounds, scores } = three_watches("easy").await;
    assert_eq!((scores[0].wins, rounds.mean()), (3, Some(HOURS.into())));
}

#[cfg(unix)]
#[tokio::test]
async fn ticks_go_on_without_a_silent_program() {
    let Tally { rounds, scores } = three_watches("exec:sleep 100").await;
    assert_eq!((scores[0].losses, rounds.most), (3, Some(HOURS.into())));
}
