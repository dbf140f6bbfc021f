//! The screen as a player uses it, on matches played by the real rules.

mod lesson;
mod playback;

use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::mothership::{Action, Finish, Kind, Site, State, View};
use ironwake_shared::round::{Clock, SeatStatus, Status};
use ironwake_shared::{Seat, Text, Viewer};
use ratatui::layout::Position;

use super::*;
use crate::games::Company;
use crate::ui::{Depth, Theme};

const ADA: Seat = Seat(0);
const COLOUR: Theme = Theme::new(Depth::TrueColour, false);
const PLAIN: Theme = Theme::new(Depth::Mono, true);
const SIX_IN_FOG: &[(&str, &str)] = &[("players", "6"), ("fog", "true")];

/// What the frame around the screen would keep.
struct Bridge {
    view: View,
    viewer: Viewer,
    names: Vec<Text>,
    status: Status,
    theme: Theme,
    playhead: Option<Duration>,
}

impl Bridge {
    fn scene(&self) -> Scene<'_> {
        let Self { view, viewer, names, status, theme, playhead } = self;
        Scene {
            view,
            viewer: *viewer,
            names,
            company: Company::Others,
            status,
            outcome: None,
            playhead: *playhead,
            theme,
        }
    }
}

struct Match {
    state: State,
    bridge: Bridge,
    screen: MothershipScreen,
    log: Log,
    /// The latest orders that the screen submitted.
    sent: Option<Orders>,
}

impl Match {
    fn new(choices: &[(&str, &str)], viewer: impl Into<Viewer>) -> Self {
        Self::with(&Settings::chosen(&Mothership::INFO, choices.iter().copied()).unwrap(), viewer)
    }

    fn with(settings: &Settings, viewer: impl Into<Viewer>) -> Self {
        let state = Mothership::start(settings, Opening { dice: Dice::new(7), first: ADA });
        let planning = SeatStatus { activity: Activity::Planning, held_secs: None };
        let viewer = viewer.into();
        let bridge = Bridge {
            view: Mothership::view(&state, viewer),
            viewer,
            names: ["ada", "grace", "alan", "edsger", "barbara", "ken"].map(Text::new).into(),
            status: Status { round: 1, clock: Clock::Off, seats: vec![planning; 6] },
            theme: COLOUR,
            playhead: None,
        };
        let screen = MothershipScreen::new(&bridge.scene(), None, Dice::new(0));
        let mut log = Log::default();
        log.extend(MothershipScreen::recap(&bridge.scene(), &[]));
        Self { state, bridge, screen, log, sent: None }
    }

    /// Plays a round in which the computer stands in for everyone who sent no orders.
    fn play_round(&mut self) {
        let orders = Seat::all(self.bridge.view.players.len()).map(|seat| {
            let view = Mothership::view(&self.state, seat.into());
            let computer = || Mothership::computer(Level::Normal, Dice::new(1)).orders(&view);
            let sent = self.sent.take_if(|_| seat == ADA);
            view.player(seat)?.afloat.then(|| sent.unwrap_or_else(computer))
        });
        let orders: Vec<_> = orders.collect();
        let report = Mothership::resolve(&mut self.state, &orders);
        let events = Mothership::events(&self.state, &report, self.bridge.viewer);
        self.bridge.view = Mothership::view(&self.state, self.bridge.viewer);
        self.bridge.status.seats[0].activity = Activity::Planning;
        self.screen.advance(&self.bridge.scene(), &events, true);
        self.log.extend(MothershipScreen::narrate(&self.bridge.scene(), &events));
    }

    fn played_until(mut self, reached: impl Fn(&Self) -> bool) -> Self {
        while !reached(&self) {
            assert_eq!(self.bridge.view.finish, None, "the match ended first");
            self.play_round();
        }
        self
    }

    /// A duel just after its first sinking.
    fn in_battle() -> Self {
        Self::new(&[], ADA).played_until(|game| !game.screen.aftermath.wrecks.is_empty())
    }

    /// Whatever the screen submits must be legal.
    fn input(&mut self, input: &Input) -> Reaction<Orders> {
        let reaction = self.screen.handle(&self.bridge.scene(), input);
        if let Reaction::Submit { orders, ready } = &reaction {
            assert_eq!(Mothership::check(&self.bridge.view, orders), Ok(()));
            self.sent = Some(orders.clone());
            let activity = if *ready { Activity::Ready } else { Activity::Planning };
            self.bridge.status.seats[0].activity = activity;
        }
        reaction
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            assert_ne!(self.input(&Input::Key(key)), Reaction::Ignored, "{key:?}");
        }
    }

    fn steer_to(&mut self, tile: Tile) {
        let from = self.screen.cursor;
        let across = if tile.x < from.x { Key::Left } else { Key::Right };
        let down = if tile.y < from.y { Key::Up } else { Key::Down };
        self.press(&vec![across; tile.x.abs_diff(from.x).into()]);
        self.press(&vec![down; tile.y.abs_diff(from.y).into()]);
    }

    fn click_on(&mut self, text: &str) {
        let picture = self.picture(80, 22);
        let found = picture.lines().zip(0..).find_map(|(line, y)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y))
        });
        self.input(&Input::Click(found.unwrap_or_else(|| panic!("no {text} in\n{picture}"))));
    }

    fn picture(&mut self, width: u16, height: u16) -> String {
        let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
        self.screen.draw(&self.bridge.scene(), &self.log, buf.area, &mut buf);
        let row = |y| (0..width).map(|x| buf[(x, y)].symbol()).collect::<String>() + "\n";
        (0..height).map(row).collect()
    }

    fn mothership(&self) -> Unit {
        self.bridge.view.mothership(ADA).unwrap()
    }

    fn order_of(&self, unit: Unit) -> Order {
        self.bridge.view.order(self.sent.as_ref().unwrap(), unit.id)
    }

    fn queued(&self) -> Vec<Kind> {
        let queue = self.sent.as_ref().unwrap().queue(&self.bridge.view);
        queue.iter().map(|build| build.kind).collect()
    }

    fn nearest_shipyard(&self) -> Tile {
        let yards = self.bridge.view.resources().filter(|r| r.site == Site::Shipyard);
        yards.map(|yard| yard.at).min_by_key(|at| at.distance(self.mothership().at)).unwrap()
    }
}

#[test]
fn the_opening_tells_a_newcomer_what_to_do() {
    let mut game = Match::new(&[], ADA);
    game.press(&[Key::Char('c')]);
    insta::assert_snapshot!(game.picture(80, 22));
}

#[test]
fn a_battle_shows_what_happened_and_what_to_expect() {
    let mut game = Match::in_battle();
    game.press(&[Key::Tab, Key::Tab, Key::Char('e')]);
    insta::assert_snapshot!("battle", game.picture(80, 22));
    insta::assert_snapshot!("battle_in_a_large_window", game.picture(140, 43));
    game.bridge.theme = PLAIN;
    insta::assert_snapshot!("battle_in_ascii", game.picture(80, 22));
}

#[test]
fn six_fleets_in_fog() {
    let mut game = Match::new(SIX_IN_FOG, ADA).played_until(|game| game.bridge.view.round == 12);
    game.bridge.theme.depth = Depth::Mono;
    insta::assert_snapshot!(game.picture(80, 22));
}

#[test]
fn enter_gives_the_obvious_order_as_a_draft() {
    let mut game = Match::new(&[], ADA);
    let (ship, yard) = (game.mothership(), game.nearest_shipyard());
    game.steer_to(yard);
    assert!(matches!(game.input(&Input::Key(Key::Enter)), Reaction::Submit { ready: false, .. }));
    assert_eq!(game.order_of(ship), Order::Go { to: yard, action: Action::Capture });

    let enemy = game.bridge.view.mothership(Seat(1)).unwrap();
    game.press(&[Key::Tab, Key::Char('E'), Key::Enter]);
    assert_eq!(game.order_of(ship), Order::Chase { target: enemy.id });
}

#[test]
fn a_wounded_unit_pointed_at_home_repairs() {
    let view = Match::in_battle().bridge.view;
    let whole = view.own_units().find(|unit| unit.kind == Kind::Jet).unwrap();
    let is_free = |tile| view.unit_at(tile).is_none();
    let to = view.resources().find(|r| r.owner == Some(ADA) && is_free(r.at)).unwrap().at;
    let order = |hp| choices::obvious(&view, Unit { hp, ..whole }, to);
    assert_eq!(order(4), Some(Order::Go { to, action: Action::Wait }));
    assert_eq!(order(9), Some(Order::Go { to, action: Action::Attack { target: None } }));
}

#[test]
fn the_expected_hit_is_shown_before_the_order_is_given() {
    let mut game = Match::new(SIX_IN_FOG, ADA).played_until(|game| game.bridge.view.round == 12);
    game.press(&[Key::Char('e')]);
    let (unit, order) = game.screen.intent(&game.bridge.scene()).unwrap();
    let damage =
        game.bridge.view.damage(unit, game.bridge.view.unit(order.target().unwrap()).unwrap());
    let picture = game.picture(140, 43);
    assert!(
        picture.contains(&format!("deals {damage}")) && picture.contains(&format!("-{damage}?"))
    );
    assert_eq!(game.sent, None);
}

#[test]
fn every_order_can_be_given_with_arrows_and_enter() {
    let mut game = Match::new(&[], ADA);
    let (ship, to) = (game.mothership(), game.nearest_shipyard());
    let target = Some(game.bridge.view.mothership(Seat(1)).unwrap().id);
    let go = |action| Order::Go { to, action };
    let orders = [
        go(Action::Capture),
        go(Action::Attack { target: None }),
        go(Action::Wait),
        Order::Hold,
        go(Action::Attack { target }),
    ];
    for (row, order) in orders.into_iter().enumerate() {
        game.press(&[Key::Tab, Key::Enter, Key::Down, Key::Down, Key::Enter]);
        game.steer_to(to);
        game.press(&[Key::Enter]);
        game.press(&vec![Key::Down; row]);
        game.press(&[Key::Enter]);
        assert_eq!(game.order_of(ship), order);
    }
}

/// A duel in which six units besides the Mothership have just been halted.
fn six_idle_units() -> (Match, Vec<Unit>) {
    let mut game = Match::new(&[], ADA).played_until(|game| game.bridge.view.fleet_size(ADA) == 6);
    let mut halt = Orders::default();
    game.bridge.view.own_units().for_each(|unit| halt.give(unit.id, Order::Hold));
    game.sent = Some(halt);
    game.play_round();
    let fleet: Vec<_> = game.bridge.view.own_units().skip(1).take(6).collect();
    assert_eq!(fleet.len(), 6);
    (game, fleet)
}

#[test]
fn six_varied_orders_take_under_twenty_keys() {
    let (mut game, fleet) = six_idle_units();
    let view = game.bridge.view.clone();
    let is_open = |tile| view.unit_at(tile).is_none() && view.resource_at(tile).is_none();
    let mut scripts = ["c\n", "c\n", "e\n", "ee\n", "steer", "s"].to_vec();
    let mut keys = String::new();
    for unit in &fleet {
        let suits = |script: &&str| unit.kind != Kind::Jet || !script.starts_with('c');
        let moves = [("jl\n", 1, 1), ("jh\n", -1, 1), ("kl\n", 1, -1), ("kh\n", -1, -1)];
        let open = moves.iter().find(|&&(_, dx, dy)| unit.at.offset(dx, dy).is_some_and(is_open));
        keys += match scripts.remove(scripts.iter().position(suits).unwrap()) {
            "steer" => open.unwrap().0,
            script => script,
        };
    }
    keys += " ";
    let keys: Vec<_> =
        keys.chars().map(|key| if key == '\n' { Key::Enter } else { Key::Char(key) }).collect();
    game.press(&keys);

    let mut given: Vec<_> =
        fleet.iter().map(|&unit| choices::summarise(&view, unit, game.order_of(unit))).collect();
    given.sort();
    let verbs: Vec<_> = given.iter().filter_map(|order| order.split(' ').next()).collect();
    assert_eq!(verbs, ["Capture", "Capture", "Chase", "Chase", "Go", "Hold"], "{given:?}");
    assert_ne!(given[0], given[1]);
    assert_eq!((keys.len(), game.bridge.scene().activity()), (14, Activity::Ready));
}

#[test]
fn advice_sets_six_units_to_work_in_six_keys() {
    let (mut game, fleet) = six_idle_units();
    game.press(&[Key::Char('a'); 6]);
    assert!(fleet.iter().all(|&unit| game.order_of(unit) != Order::Hold));
}

#[test]
fn an_oversight_is_mentioned_but_never_holds_up_the_round() {
    for hints in [true, false] {
        let mut game = Match::new(&[], ADA);
        game.bridge.theme.hints = hints;
        let reaction = game.input(&Input::Key(Key::Char(' ')));
        assert!(matches!(reaction, Reaction::Submit { ready: true, .. }));
        assert_eq!(game.picture(80, 22).contains("with 1 idle unit, 9 credits unspent"), hints);
        game.play_round();
        assert_eq!(game.picture(80, 22).contains("You left 1 idle unit"), hints);
        game.press(&[Key::Char('a'), Key::Char('b'), Key::Enter]);
        assert!(!game.picture(80, 22).contains("idle"));
    }
}

#[test]
fn the_triangle_is_one_key_away() {
    let mut game = Match::new(&[], ADA);
    game.bridge.view.rules.repair = 7;
    game.press(&[Key::Char('u')]);
    insta::assert_snapshot!(game.picture(80, 22));
}

#[test]
fn builds_are_queued_replaced_and_cancelled() {
    let mut game =
        Match::new(&[], ADA).played_until(|game| game.bridge.view.builders().count() > 1);
    assert!(game.picture(80, 22).contains("Mothership: move off the Shipyard"));
    (game.bridge.view.queue, game.screen.draft) = Default::default();
    let mut choose = |row| {
        game.press(&[Key::Char('b')]);
        game.press(&vec![Key::Down; row]);
        game.press(&[Key::Enter]);
        game.queued()
    };
    assert_eq!(choose(1), [Kind::Destroyer]);
    assert_eq!(choose(0), [Kind::Destroyer, Kind::Jet]);
    assert_eq!(choose(2), [Kind::Jet, Kind::Submarine]);
    assert_eq!(choose(0), [Kind::Submarine]);
    game.press(&[Key::Char('b')]);
    insta::assert_snapshot!(game.picture(80, 22));
}

#[test]
fn space_is_ready_and_takes_it_back() {
    let mut game = Match::new(&[], ADA);
    for ready in [true, false, true] {
        let orders = Orders::default();
        assert_eq!(game.input(&Input::Key(Key::Char(' '))), Reaction::Submit { orders, ready });
    }
}

#[test]
fn a_draft_survives_a_restart_and_a_departure_but_not_its_round() {
    let mut game = Match::new(&[], ADA);
    game.press(&[Key::Char('c'), Key::Enter]);
    let sent = game.sent.clone().unwrap();
    game.screen = MothershipScreen::new(&game.bridge.scene(), Some(sent.clone()), Dice::new(0));
    game.screen.advance(&game.bridge.scene(), &[], false);
    game.press(&[Key::Char(' ')]);
    assert_eq!(game.sent, Some(sent));
    game.play_round();
    assert_eq!(game.screen.draft, Orders::default());
}

#[test]
fn the_mouse_orders_and_builds() {
    let mut game = Match::new(&[], ADA);
    let (ship, yard) = (game.mothership(), game.nearest_shipyard());
    game.press(&[Key::Esc]);
    game.click_on("Mship");
    game.input(&Input::Click(game.screen.viewport.place(yard).unwrap().as_position()));
    assert_eq!(game.order_of(ship), Order::Go { to: yard, action: Action::Capture });
    game.click_on("b builds");
    game.click_on("6 credits");
    assert_eq!(game.queued(), [Kind::Jet]);
}

#[test]
fn a_large_map_follows_the_keys_but_stays_put_under_the_mouse() {
    let mut game = Match::new(SIX_IN_FOG, ADA);
    game.steer_to(Tile::new(0, 0));
    let picture = game.picture(80, 22);
    assert!(picture.contains('▼') && picture.contains('▶') && !picture.contains('◀'));

    let grid = game.screen.viewport.grid;
    game.input(&Input::Hover(Position::new(grid.right() - 1, grid.bottom() - 1)));
    game.picture(80, 22);
    assert_eq!((game.screen.cursor, game.screen.viewport.rows.start), (Tile::new(16, 13), 0));
    game.click_on("▶");
    assert!(game.picture(80, 22).contains('◀'));

    game.press(&[Key::PageDown, Key::End].repeat(5));
    game.picture(80, 22);
    assert!(game.screen.viewport.place(Tile::new(28, 24)).is_some());
}

#[test]
fn all_of_a_long_round_can_be_read() {
    let mut game = Match::new(&[("players", "6")], Viewer::Spectator)
        .played_until(|game| game.screen.account.len() > 25);
    insta::assert_snapshot!("a_spectator", game.picture(80, 22));
    game.press(&[Key::Enter]);
    let mut read = String::new();
    for _ in 0..8 {
        read += &game.picture(80, 22);
        game.press(&[Key::PageDown]);
    }
    assert!(game.screen.account.iter().all(|line| read.contains(&line.text)));
}

#[test]
fn random_input_gives_only_legal_orders_and_ascii_stays_ascii() {
    let keys = [Key::Enter, Key::Enter, Key::Tab, Key::BackTab, Key::Esc, Key::Down, Key::End];
    let keys: Vec<_> = keys.into_iter().chain("hjklbocerasfup ".chars().map(Key::Char)).collect();
    let mut dice = Dice::new(3);
    for (choices, viewer) in
        [(&[][..], ADA.into()), (SIX_IN_FOG, ADA.into()), (&[], Viewer::Spectator)]
    {
        let mut game = Match::new(choices, viewer);
        game.bridge.theme = PLAIN;
        for step in 0..200 {
            let at = Position::new(dice.below(80) as u16, dice.below(22) as u16);
            let mouse = [Input::Click(at), Input::RightClick(at), Input::Scroll(at, 1)];
            let key = Input::Key(keys[dice.below(keys.len())]);
            let reaction = game.input(mouse.get(dice.below(10)).unwrap_or(&key));
            assert!(viewer != Viewer::Spectator || !matches!(reaction, Reaction::Submit { .. }));
            if step % 4 == 0 {
                assert!(
                    game.picture(80 + dice.below(80) as u16, 22 + dice.below(30) as u16).is_ascii()
                );
            }
            if step % 16 == 0 && game.bridge.view.finish.is_none() {
                game.sent = None;
                game.play_round();
            }
        }
    }
}

#[test]
fn a_view_whose_pieces_are_off_its_board_is_harmless() {
    for (width, height) in [(0, 0), (1, 1), (255, 255)] {
        let mut game = Match::in_battle();
        (game.bridge.view.board.width, game.bridge.view.board.height) = (width, height);
        game.press(&[Key::Tab, Key::Char('e')]);
        assert!(game.picture(80, 22).contains("Credits"));
        game.press(&[Key::End]);
        assert!(game.picture(200, 60).contains("Credits"));
    }
}
