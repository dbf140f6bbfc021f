use std::collections::HashSet;

use ironwake_shared::game::Game;
use ironwake_shared::games::battleship::{
    Battleship, Direction, Fleet, Impact, Orders, Placement, Shot, State,
};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Seat, Tile, Viewer};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::BattleshipScreen;
use super::layout::Panes;
use crate::games::screen::{GameScreen, Opponents, Reaction, Scene};
use crate::games::testing::{COLOUR, PLAIN, TestApp, start};
use crate::input::{Input, Key};
use crate::ui::{Depth, Hint, Log, Theme};

const SMALL: Rect = Rect::new(0, 1, 80, 22);
const LARGE: Rect = Rect::new(0, 1, 140, 43);
const MONO: Theme = Theme::new(Depth::Mono, false);
const ADA: Viewer = Viewer::Seat(Seat(0));

fn tiles(names: &str) -> Vec<Tile> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn fleet() -> Orders {
    let lay = |(at, dir)| Placement { at, dir };
    let dirs = [Direction::Across, Direction::Down].into_iter().cycle();
    Orders::Place(tiles("B2 D9 E3 G2 J6").into_iter().zip(dirs).map(lay).collect())
}

/// A battle between like fleets, after the players have fired at `targets` by turns.
fn battle(choices: &[(&str, &str)], targets: &str) -> State {
    let mut state = start::<Battleship>(choices, 1);
    for orders in
        [fleet()].into_iter().chain(tiles(targets).into_iter().map(|at| Orders::Fire(vec![at])))
    {
        Battleship::resolve(&mut state, &[Some(orders.clone()), Some(orders)]);
    }
    state
}

fn opening() -> State {
    start::<Battleship>(&[], 1)
}

fn midgame() -> State {
    battle(&[], "A5 B3 J6 F5 J7 B4 D9 H9 C2 D7")
}

type Player = TestApp<Battleship>;

impl Player {
    fn new(state: &State, viewer: Viewer, theme: Theme) -> Self {
        let mut player = Self::of(state, viewer, 2, theme);
        if let Some(turn) = player.view.turn {
            player.status.seats[1 - turn.index()].activity = Activity::Waiting;
        }
        player
    }

    /// A new screen after `keys`, with what came of the last.
    fn press(&self, keys: &[Key]) -> (BattleshipScreen, Reaction<Orders>) {
        let submitted = self.view.fleets[0].is_none().then(fleet);
        let mut screen = BattleshipScreen::new(&self.scene(), submitted, Dice::new(2));
        let last = keys
            .iter()
            .fold(Reaction::Ignored, |_, &key| screen.handle(&self.scene(), &Input::Key(key)));
        (screen, last)
    }

    fn picture(&self, keys: &[Key], area: Rect) -> String {
        self.draw(&mut self.press(keys).0, area)
    }

    fn draw(&self, screen: &mut BattleshipScreen, area: Rect) -> String {
        let mut log = Log::default();
        log.extend(BattleshipScreen::initial_log(&self.scene(), &[]));
        self.text(screen, &log, area)
    }
}

fn typed(text: &str) -> Vec<Key> {
    text.chars().map(|c| if c == '\n' { Key::Enter } else { Key::Char(c) }).collect()
}

fn fired(targets: &str) -> Reaction<Orders> {
    Reaction::Submit { orders: Orders::Fire(tiles(targets)), ready: true }
}

#[test]
fn pictures() {
    let collide = [Key::Down; 3];
    let salvo = battle(&[("salvo", "true")], "");
    let mut over = midgame();
    Battleship::withdraw(&mut over, &[Seat(1)]);
    for (name, state, viewer, theme, keys) in [
        ("placing", opening(), ADA, MONO, &[][..]),
        ("illegal_placing", opening(), ADA, PLAIN, &collide),
        ("battle", midgame(), ADA, COLOUR, &typed("g8")),
        ("battle_in_ascii", midgame(), ADA, PLAIN, &typed("g8")),
        ("salvo", salvo, ADA, MONO, &typed("a1\nb2\nc3")),
        ("spectator", midgame(), Viewer::Spectator, MONO, &[]),
        ("revealed", over, ADA, MONO, &[]),
    ] {
        let picture = Player::new(&state, viewer, theme).picture(keys, SMALL);
        assert!(picture.is_ascii() || !theme.ascii, "{picture}");
        insta::assert_snapshot!(name, picture);
    }
}

#[test]
fn every_size_and_fleet_fits_the_smallest_window() {
    for (size, fleet) in [("6", "small"), ("10", "russian"), ("12", "6,6,6,6,6,6,5,5,5,5,5,5")] {
        let mut state =
            start::<Battleship>(&[("size", size), ("fleet", fleet), ("again", "on")], 1);
        let mut pictures = Player::new(&state, ADA, PLAIN).picture(&[Key::BackTab], SMALL);
        (0..30).for_each(|_| drop(Battleship::resolve(&mut state, &[None, None])));
        pictures += &Player::new(&state, ADA, PLAIN).picture(&[], SMALL);
        insta::assert_snapshot!(format!("size_{size}"), pictures);
        assert!(Player::new(&state, ADA, COLOUR).picture(&[], LARGE).contains("Your fleet"));
    }
}

#[test]
fn columns_past_the_tenth_take_two_digits() {
    let player = Player::new(&battle(&[("size", "12")], ""), ADA, MONO);
    for (keys, target) in [("l12\n", "L12"), ("k11\n", "K11"), ("a10\n", "A10"), ("1b2\n", "B2")] {
        assert_eq!(player.press(&typed(keys)).1, fired(target));
    }
}

#[test]
fn enter_alone_accepts_the_fleet_and_fires() {
    let placing = Player::new(&opening(), ADA, MONO);
    let mut screen = BattleshipScreen::new(&placing.scene(), None, Dice::new(3));
    let Reaction::Submit { orders, ready: true } =
        screen.handle(&placing.scene(), &Input::Key(Key::Enter))
    else {
        panic!("the shuffled fleet was not sent");
    };
    assert_eq!(Battleship::check(&placing.view, &orders), Ok(()));
    assert_eq!(Player::new(&battle(&[], ""), ADA, MONO).press(&[Key::Enter]).1, fired("E5"));
}

#[test]
fn a_fleet_is_arranged_within_the_grid_and_refused_while_ships_overlap() {
    let player = Player::new(&opening(), ADA, MONO);
    let overlap = Reaction::Refuse("The Carrier overlaps the Cruiser at E3.".to_owned());
    assert_eq!(player.press(&[Key::Down, Key::Down, Key::Down, Key::Enter]).1, overlap);

    let (_, sent) = player.press(&[Key::BackTab, Key::Char(' '), Key::Down, Key::Enter]);
    let Reaction::Submit { orders: Orders::Place(ships), .. } = sent else { panic!("{sent:?}") };
    assert_eq!(ships[4], Placement { at: Tile::new(5, 8), dir: Direction::Down });
}

#[test]
fn typing_a_cell_aims_at_it() {
    let player = Player::new(&midgame(), ADA, MONO);
    for (keys, target) in [("h4\n", "H4"), ("H4 ", "H4"), ("a10\n", "A10"), ("4h\n", "H4")] {
        assert_eq!(player.press(&typed(keys)).1, fired(target));
    }
    let again = Reaction::Refuse("You have already fired at A5.".to_owned());
    assert_eq!(player.press(&typed("a5\n")).1, again);
    let waiting = Player::new(&midgame(), Seat(1).into(), MONO);
    assert!(matches!(waiting.press(&typed("a1\n")).1, Reaction::Refuse(_)));
}

#[test]
fn a_salvo_leaves_when_it_is_full() {
    let player = Player::new(&battle(&[("salvo", "true")], ""), ADA, MONO);
    assert_eq!(player.press(&typed("a1\n2\n3\n4\n")).1, Reaction::Handled);
    assert_eq!(player.press(&typed("a1\n2\n\n3\n4\n5\n6\n")).1, fired("A1 A3 A4 A5 A6"));
}

#[test]
fn the_misses_of_a_salvo_share_a_line_of_the_log() {
    let mut state = battle(&[("salvo", "true")], "");
    let salvo = Orders::Fire(tiles("A1 J6 A2 J7 A3"));
    let events = Battleship::resolve(&mut state, &[Some(salvo), None]);
    let log = BattleshipScreen::log_lines(&Player::new(&state, ADA, MONO).scene(), &events);
    assert_eq!(
        log.iter().map(|line| &line.text).collect::<Vec<_>>(),
        ["You fire at A1, A2, A3: miss", "You fire at J6: hit", "You fire at J7: sunk Destroyer"]
    );
}

#[test]
fn a_click_fires_at_the_cell_under_it_at_any_size() {
    let player = Player::new(&midgame(), ADA, COLOUR);
    for (area, scale) in [(SMALL, 1), (LARGE, 3)] {
        let (mut screen, _) = player.press(&[]);
        player.draw(&mut screen, area);
        let grid = Panes::of(area, 10, 0).panels[0].unwrap().grid;
        assert_eq!(grid.cell.height, scale);
        let click = Input::Click(grid.centre(Tile::new(9, 9)));
        assert_eq!(screen.handle(&player.scene(), &click), fired("J10"));
    }
}

#[test]
fn the_coach_comes_and_goes_against_the_computer() {
    let state = battle(&[], "A5 B3 J6 F5 J7 B4 D9 H9");
    let coached =
        |theme| Player { opponents: Opponents::Computers, ..Player::new(&state, ADA, theme) };
    insta::assert_snapshot!("coach_in_ascii", coached(PLAIN).picture(&typed("pg8"), SMALL));
    for (theme, area) in [(PLAIN, SMALL), (MONO, LARGE), (COLOUR, LARGE)] {
        let player = coached(theme);
        let stars = player.picture(&typed("p"), area).matches('*').count();
        assert_eq!(stars, 2, "one on the best cell, and one by its name");
        assert_eq!(player.picture(&typed("pP"), area), player.picture(&[], area));
        assert!(offers_coach(&player));
    }
}

#[test]
fn there_is_no_coach_against_others_or_for_a_spectator() {
    let alone = Player { opponents: Opponents::Computers, ..Player::new(&midgame(), ADA, MONO) };
    for viewer in [ADA, Viewer::Spectator] {
        let player = Player::new(&midgame(), viewer, MONO);
        let plain = player.picture(&[], SMALL);
        assert_eq!(player.picture(&typed("p"), SMALL), plain);
        assert!(!offers_coach(&player));
        assert!(!player.draw(&mut alone.press(&typed("p")).0, SMALL).contains('*'));
    }
}

fn offers_coach(player: &Player) -> bool {
    player.press(&[]).0.hints(&player.scene()).contains(&Hint::new(Key::Char('p'), "coach"))
}

#[test]
fn a_view_that_no_match_could_have_is_drawn_at_any_size() {
    for theme in [COLOUR, PLAIN] {
        let mut player = Player::new(&midgame(), ADA, theme);
        let stray = |x, y| Placement { at: Tile::new(x, y), dir: Direction::Across };
        let strays = [stray(9, 9), stray(255, 255), stray(0, 10), stray(8, 0), stray(8, 0)];
        player.view.fleets[1] = Some(Fleet(player.view.rules.ships().each().zip(strays).collect()));
        player.view.shots.push(Shot { by: Seat(7), at: Tile::new(255, 10), result: Impact::Miss });
        for (width, height) in [(80, 22), (93, 31), (94, 31), (134, 41), (81, 100), (500, 148)] {
            let picture = player.picture(&[], Rect::new(0, 1, width, height));
            assert!(picture.contains("Your fleet"), "{width}x{height}");
        }
    }
}

#[test]
fn a_splash_a_hit_and_a_sinking_move_at_every_size_and_theme() {
    let basic = Theme::new(Depth::Basic, false);
    let looks = [(COLOUR, SMALL), (PLAIN, SMALL), (COLOUR, LARGE), (basic, LARGE), (PLAIN, LARGE)];
    for (earlier, target) in [("", "A1"), ("", "J6"), ("J6 A1", "J7")] {
        let mut state = battle(&[], earlier);
        let before = Player::new(&state, ADA, COLOUR);
        let events = Battleship::resolve(&mut state, &[Some(Orders::Fire(tiles(target))), None]);
        for (theme, area) in looks {
            let (player, (mut screen, _)) = (Player::new(&state, ADA, theme), before.press(&[]));
            screen.advance(&player.scene(), &events, true);
            let length = screen.animation().unwrap();
            let frames = (0..8).map(|eighth| {
                let scene = Scene { playhead: Some(length * eighth / 8), ..player.scene() };
                let mut buf = Buffer::empty(area);
                screen.draw(&scene, &Log::default(), area, &mut buf);
                assert!(!theme.ascii || buf.content.iter().all(|cell| cell.symbol().is_ascii()));
                buf
            });
            let distinct = frames.collect::<HashSet<_>>().len();
            assert!(distinct >= 6, "{distinct} frames for {target} in {theme:?} at {area}");
        }
    }
}
