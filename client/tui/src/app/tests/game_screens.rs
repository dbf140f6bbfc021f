//! Every screen with the real games' art, for what must hold of them all.

use ironwake_shared::game::{Level, Opening};
use ironwake_shared::protocol::{Phase, Room, ServerMessage};
use ironwake_shared::round::{
    Activity, MatchMessage, Moment, Presence, Record, Runner, Submission,
};
use ironwake_shared::{AnyGame, Dice, Seat, games};

use super::all_screens::{Route, SCREENS};
use super::player::{INVITE, Player, room};
use crate::encoder::Encoder;
use crate::event::Frame;
use crate::games::ALL;
use crate::input::Key::{Char, Down, Enter, Right, Tab};
use crate::ui::Theme;

/// The games' own screens and popups, whose pictures are kept with each game.
const GAME_SCREENS: &[(&str, Route)] = &[
    ("battleship_overlap", |player| after(player, "battleship", 0).press(&[Down; 3])),
    ("battleship_battle", |player| after(player, "battleship", 41)),
    ("mothership_battle", |player| after(player, "mothership", 6)),
    ("mothership_unit", |player| after(player, "mothership", 6).press(&[Tab, Down])),
    ("mothership_orders", |player| after(player, "mothership", 6).press(&[Tab, Char('o')])),
    ("mothership_builds", |player| after(player, "mothership", 6).press(&[Char('b')])),
    ("mothership_report", |player| after(player, "mothership", 6).press(&[Char('r')])),
    ("island_form", |player| {
        player.click("Host a friend").press(&[Right, Right, Down, Down, Right])
    }),
    ("island_briefing", |player| after(player, "island", 0)),
    ("island_race", |player| after(player, "island", 3).press(&[Enter, Down, Char('h')])),
    ("island_result", |player| after(player, "island", 40)),
    ("outfish_opening", |player| after(player, "outfish", 0)),
    ("outfish_battle", |player| after(player, "outfish", 40).press(&[Tab])),
    ("outfish_orders", |player| after(player, "outfish", 0).press(&[Char('o')])),
    ("outfish_hub", |player| after(player, "outfish", 0).press(&[Char('b')])),
    ("magellan_route", |player| after(player, "magellan", 3).press(&[Char('c'), Tab, Char('g')])),
];

/// A player at each screen of the app and of the games, at 80x24.
pub(super) fn every_screen(theme: Theme) -> impl Iterator<Item = (&'static str, Player)> {
    routes().map(move |(name, route)| (name, arrive(route, theme)))
}

pub(super) fn routes() -> impl Iterator<Item = (&'static str, Route)> {
    SCREENS.iter().chain(GAME_SCREENS).copied()
}

pub(super) fn arrive(route: Route, theme: Theme) -> Player {
    let mut player = Player::with(ALL, theme);
    route(&mut player);
    player
}

/// The bytes that draw `frame` on a blank terminal.
pub(super) fn encoded(frame: Frame) -> String {
    let mut bytes = Vec::new();
    Encoder::new(&mut bytes).show(frame).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Joins a match that computers have played for `rounds`.
fn after<'a>(player: &'a mut Player, game: &str, rounds: u32) -> &'a mut Player {
    let mut test_match = TestMatch::new(room(game, &["ada", "grace"]));
    for _ in 0..rounds {
        test_match.play_for(&[Seat(0), Seat(1)]);
    }
    test_match.show(player.join(INVITE))
}

/// A real match with no server around it.
pub(super) struct TestMatch {
    pub(super) runner: Runner,
    game: &'static AnyGame,
    room: Room,
}

impl TestMatch {
    pub(super) fn new(room: Room) -> Self {
        let game = games::find(&room.game).unwrap();
        let opening = Opening { dice: Dice::new(1), first: Seat(0) };
        let record = Record::new(game, room.settings.clone(), opening);
        let presences = vec![Presence::Here; room.seats.len()];
        let runner = Runner::new(game, &record, &presences, Moment::default()).unwrap();
        Self { runner, game, room }
    }

    /// Has a computer give this round's orders for those of `seats` that owe any.
    pub(super) fn play_for(&mut self, seats: &[Seat]) {
        let round = self.runner.round();
        for &seat in seats {
            if self.runner.round() == round && self.runner.activity(seat) == Activity::Planning {
                let mut computer = self.game.computer(Level::Easy, Dice::new(u64::from(round)));
                let orders = computer.orders(&self.runner.encoded(seat.into()).view).unwrap();
                let submission = Submission { round, orders: Some(orders), ready: true };
                self.runner.handle_orders(Moment::default(), seat, submission);
            }
        }
        // Only time ends a fixed tick.
        let mut all = Seat::all(self.room.seats.len());
        if self.runner.round() == round
            && all.all(|seat| self.runner.activity(seat) != Activity::Planning)
            && let Some(deadline) = self.runner.deadline()
        {
            self.runner.handle_timeout(deadline);
        }
    }

    /// Tells `player`, in the first seat, how things stand.
    pub(super) fn show<'a>(&self, player: &'a mut Player) -> &'a mut Player {
        let phase = if self.runner.outcome().is_some() { Phase::Finished } else { Phase::Playing };
        player.receive(ServerMessage::Room(Room { phase, ..self.room.clone() }));
        player.receive(ServerMessage::Match(MatchMessage::Snapshot(
            self.runner.snapshot(Seat(0).into()),
        )))
    }
}
