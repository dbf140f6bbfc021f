//! The screen as a player uses it, on matches played by the real rules.

use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::magellan::{CELLS, Life, State, View};
use ironwake_shared::round::{Activity, Clock, SeatStatus, Status};
use ironwake_shared::{Text, Viewer};
use ratatui::buffer::Cell;

use super::*;
use crate::games::Opponents;
use crate::input::Key::{Char, Enter, Right, Tab, Up};
use crate::ui::{Depth, Theme};

const PLAIN: Theme = Theme::new(Depth::Mono, true);

/// What the frame around the screen would keep.
struct Bridge {
    view: View,
    viewer: Viewer,
    names: Vec<Text>,
    status: Status,
}

impl Bridge {
    fn scene(&self) -> Scene<'_> {
        let Self { view, viewer, names, status } = self;
        let (viewer, opponents, theme) = (*viewer, Opponents::Others, &PLAIN);
        Scene { view, viewer, names, opponents, status, outcome: None, playhead: None, theme }
    }
}

struct Match {
    state: State,
    bridge: Bridge,
    screen: MagellanScreen,
}

impl Match {
    fn new(players: usize, viewer: impl Into<Viewer>) -> Self {
        let mut settings = Settings::new(&Magellan::INFO);
        settings.set(&Magellan::INFO, "players", &players.to_string()).unwrap();
        let state = Magellan::start(&settings, Opening { dice: Dice::new(1), first: Seat(0) });
        let viewer = viewer.into();
        let ready = SeatStatus { activity: Activity::Ready, held_secs: None };
        let bridge = Bridge {
            view: Magellan::view(&state, viewer),
            viewer,
            names: (1..=players).map(|number| Text::new(&format!("sailor {number}"))).collect(),
            status: Status { round: 1, clock: Clock::Off, seats: vec![ready; players] },
        };
        Self { screen: MagellanScreen::new(&bridge.scene(), None, Dice::new(0)), state, bridge }
    }

    fn input(&mut self, input: Input) -> Reaction<Orders> {
        self.screen.handle(&self.bridge.scene(), &input)
    }

    fn press(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().for_each(|&key| drop(self.input(Input::Key(key))));
        self
    }

    /// Plays on, with the other agents standing still.
    fn play(&mut self, ticks: u16) -> &mut Self {
        for _ in 0..ticks {
            let mut orders = vec![None; self.bridge.names.len()];
            orders[0] = self.screen.take_orders(&self.bridge.scene());
            let report = Magellan::resolve(&mut self.state, &orders);
            self.bridge.view = Magellan::view(&self.state, self.bridge.viewer);
            let events = Magellan::events(&self.state, &report, self.bridge.viewer);
            self.screen.advance(&self.bridge.scene(), &events, true);
        }
        self
    }

    fn own(&self) -> Agent {
        self.bridge.view.own.unwrap()
    }

    fn picture(&mut self) -> String {
        let mut buf = Buffer::empty(Rect::new(0, 0, 80, 22));
        self.screen.draw(&self.bridge.scene(), &Log::default(), buf.area, &mut buf);
        let row = |cells: &[Cell]| String::from_iter(cells.iter().map(|it| it.symbol()));
        Vec::from_iter(buf.content.chunks(80).map(row)).join("\n")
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
    game.bridge.view = Magellan::reveal(&game.state, None, Viewer::Spectator).0;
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
    assert!(matches!(game.input(Input::Key(Up)), Reaction::Submit { ready: true, .. }));
    assert_eq!(game.input(Input::Key(Up)), Reaction::Handled);
}

#[test]
fn a_weapon_is_asked_for_until_it_is_held() {
    let mut game = Match::new(2, Seat(0));
    game.press(&[Tab]);
    let lost = game.screen.take_orders(&game.bridge.scene());
    assert_eq!(lost.unwrap().switch, Some(Weapon::Cannon));
    assert_eq!(game.play(1).own().weapon, Weapon::Cannon);
    assert_eq!(game.screen.take_orders(&game.bridge.scene()).unwrap().switch, None);
    assert_eq!(game.press(&[Tab]).play(1).own().weapon, Weapon::Blade);
}

#[test]
fn a_right_click_fires_one_shot() {
    let mut game = Match::new(1, Seat(0));
    game.picture();
    let corner = Input::RightClick(game.screen.panes.map.as_position());
    assert!(matches!(game.input(corner.clone()), Reaction::Refuse(_)));
    game.press(&[Tab]).play(1).input(corner);
    assert_eq!(game.play(3).bridge.view.field.as_ref().unwrap().shots.len(), 1);
}

#[test]
fn every_cell_can_be_clicked_or_pointed_at() {
    let mut game = Match::new(2, Seat(0));
    game.picture();
    let lens = Lens::whole(game.screen.panes.map);
    let start = game.own().position.cell();
    for cell in Tile::grid(CELLS, CELLS).filter(|&cell| cell != start) {
        game.input(Input::Click(lens.place(lens.berth(Point::centre_of(cell))).unwrap()));
        assert_eq!(game.screen.pilot.course, Course::GoTo(cell));
    }
    game.press(&[Enter, Enter]).press(&[Up; 10]).press(&[Right; 10]).press(&[Enter]);
    assert_eq!(game.screen.pilot.course, Course::GoTo(Tile::new(9, 0)));
}

#[test]
fn the_dead_see_a_count_and_the_last_scores_but_no_pieces() {
    let mut game = Match::new(2, Seat(0));
    let own = Agent { life: Life::Dead { steps_left: 100 }, health: 0, ..game.own() };
    (game.bridge.view.own, game.bridge.view.field) = (Some(own), None);
    game.screen.advance(&game.bridge.scene(), &[], true);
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
        lines += MagellanScreen::log_lines(&game.bridge.scene(), &report).len();
    }
    assert!(events > 20 && lines <= 10, "{lines} lines for {events} events");
}
