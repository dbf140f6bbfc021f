//! The screen as a player uses it, on matches played by the real rules.

use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::magellan::{Agent, CELLS, Course, Life, Point, Weapon};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Seat, Text, Tile, Viewer};

use super::viewport::Viewport;
use super::*;
use crate::games::testing::{PLAIN, TestMatch, start};
use crate::games::{GameScreen, Reaction};
use crate::input::Input;
use crate::input::Key::{Char, Enter, Right, Tab, Up};

type Match = TestMatch<MagellanScreen>;

impl Match {
    fn new(players: usize, viewer: impl Into<Viewer>) -> Self {
        let state = start::<Magellan>(&[("players", &players.to_string())], 1);
        let mut game = Self::of(state, viewer.into(), players, PLAIN);
        game.app.names = (1..=players).map(|it| Text::new(&format!("sailor {it}"))).collect();
        game.app.status.seats.iter_mut().for_each(|seat| seat.activity = Activity::Ready);
        game
    }

    /// Plays on, with the other agents standing still.
    fn play(&mut self, ticks: u16) -> &mut Self {
        for _ in 0..ticks {
            let mut orders = vec![None; self.app.names.len()];
            orders[0] = self.take_orders();
            self.resolve(&orders);
        }
        self
    }

    fn own(&self) -> Agent {
        self.app.view.own.unwrap()
    }

    /// How many edges the map draws as walls.
    fn walls(&mut self) -> usize {
        let picture = self.picture();
        let map = String::from_iter(picture.lines().take(21).map(|row| &row[..41]));
        map.matches("---").count() + map.matches('|').count()
    }
}

#[test]
fn one_key_collects_coins_and_charts_walls() {
    let mut game = Match::new(2, Seat(0));
    assert!(game.picture().contains("Enter collects coins"));
    assert_eq!(game.walls(), 40, "only the border is known");
    assert!(game.press(&[Enter]).play(600).own().score >= 80);
    assert!(game.walls() > 40);
}

#[test]
fn the_whole_maze_shows_once_it_is_revealed() {
    let mut game = Match::new(2, Seat(0));
    game.app.view = Magellan::reveal(&game.state, None, Viewer::Spectator).0;
    assert_eq!(game.walls(), 40 + 81);
}

#[test]
fn steering_lasts_until_space() {
    let mut game = Match::new(2, Seat(0));
    let start = game.own().position;
    let stopped = game.press(&[Right]).play(5).own().position;
    assert!(stopped.x > start.x + 1.5 && stopped.y == start.y);
    assert_eq!(game.press(&[Char(' ')]).play(5).own().position, stopped);
}

#[test]
fn a_new_order_replaces_this_ticks_action_but_a_held_key_sends_nothing() {
    let mut game = Match::new(2, Seat(0));
    assert!(matches!(game.key(Up), Reaction::Submit { ready: true, .. }));
    assert_eq!(game.key(Up), Reaction::Handled);
}

#[test]
fn a_weapon_is_asked_for_until_it_is_held() {
    let mut game = Match::new(2, Seat(0));
    let lost = game.press(&[Tab]).take_orders();
    assert_eq!(lost.unwrap().switch, Some(Weapon::Cannon));
    assert_eq!(game.play(1).own().weapon, Weapon::Cannon);
    assert_eq!(game.take_orders().unwrap().switch, None);
    assert_eq!(game.press(&[Tab]).play(1).own().weapon, Weapon::Blade);
}

#[test]
fn a_right_click_fires_one_shot() {
    let mut game = Match::new(1, Seat(0));
    game.picture();
    let corner = Input::RightClick(game.screen.panes.map.as_position());
    assert!(matches!(game.input(corner.clone()), Reaction::Refuse(_)));
    game.press(&[Tab]).play(1).input(corner);
    assert_eq!(game.play(3).app.view.field.as_ref().unwrap().shots.len(), 1);
}

#[test]
fn every_cell_can_be_clicked_or_pointed_at() {
    let mut game = Match::new(2, Seat(0));
    game.picture();
    let viewport = Viewport::whole(game.screen.panes.map);
    let start = game.own().position.cell();
    for cell in Tile::grid(CELLS, CELLS).filter(|&cell| cell != start) {
        let spot = viewport.piece_spot(Point::centre_of(cell));
        game.input(Input::Click(viewport.place(spot).unwrap()));
        assert_eq!(game.screen.pilot.course, Course::GoTo(cell));
    }
    game.press(&[Enter, Enter]).press(&[Up; 10]).press(&[Right; 10]).press(&[Enter]);
    assert_eq!(game.screen.pilot.course, Course::GoTo(Tile::new(9, 0)));
}

#[test]
fn the_dead_see_a_count_and_the_last_scores_but_no_pieces() {
    let mut game = Match::new(2, Seat(0));
    let own = Agent { life: Life::Dead { steps_left: 100 }, health: 0, ..game.own() };
    (game.app.view.own, game.app.view.field) = (Some(own), None);
    game.screen.advance(&game.app.scene(), &[], true);
    let picture = game.picture();
    assert!(picture.contains("Back in 3 s") && picture.contains("sailor 2"), "{picture}");
    assert!(picture.lines().take(21).all(|row| !row[..41].contains(['o', 'B'])), "{picture}");
}

#[test]
fn a_spectator_can_follow_the_last_of_sixteen() {
    let mut game = Match::new(16, Viewer::Spectator);
    insta::assert_snapshot!(game.press(&[Up]).picture());
}

#[test]
fn the_log_of_a_crowded_match_is_short() {
    let mut game = Match::new(16, Seat(0));
    let mut computers =
        Vec::from_iter((0..16).map(|it| Magellan::computer(Level::Normal, Dice::new(it))));
    let (mut events, mut lines) = (0, 0);
    for _ in 0..100 {
        let views = Seat::all(16).map(|seat| Magellan::view(&game.state, seat.into()));
        let orders = computers.iter_mut().zip(views).map(|(it, view)| Some(it.orders(&view)));
        let orders = Vec::from_iter(orders);
        let report = Magellan::resolve(&mut game.state, &orders);
        events += report.len();
        lines += MagellanScreen::log_lines(&game.app.scene(), &report).len();
    }
    assert!(events > 20 && lines <= 10, "{lines} lines for {events} events");
}
