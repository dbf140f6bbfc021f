//! The bytes of every message. A change here breaks every contest bot.

use data_encoding::HEXLOWER;
use ironwake_shared::games::magellan::{
    Agent, Coin, Field, Grid, Id, Life, Point, Rules, Shot, View, Weapon,
};
use ironwake_shared::protocol::Occupant;
use ironwake_shared::{Payload, Seat};

use crate::websocket::server_frame::ServerFrame;

fn agent(x: f64, y: f64) -> Agent {
    Agent::new(Point::new(x, y), &Rules::STANDARD)
}

/// A spectator's view of `agents` alone.
pub(super) fn view(agents: Vec<Agent>) -> View {
    View {
        rules: Rules::STANDARD,
        seat: None,
        tick: 1,
        grid: Grid(std::array::from_fn(|row| std::array::from_fn(|at| (5 * row + at) as u8))),
        own: None,
        saved: Default::default(),
        field: Some(Field { agents, ..Field::default() }),
        walls: None,
    }
}

pub(super) fn seats(names: &[&str]) -> Vec<Occupant> {
    let seat = |&name: &&str| Occupant::Player {
        name: name.into(),
        here: true,
        rematch: false,
        bot: true,
    };
    names.iter().map(seat).collect()
}

fn state(view: &View, names: &[&str]) -> Vec<u8> {
    ServerFrame::state(view, &seats(names)).unwrap().into_bytes()
}

fn hex(fields: &[&str]) -> Vec<u8> {
    HEXLOWER.decode(fields.concat().replace(' ', "").as_bytes()).unwrap()
}

#[test]
fn a_map_is_131_bytes_and_ends_with_the_store() {
    let saved = Payload::encode(&b"Hi".to_vec()).decode().unwrap();
    let map = ServerFrame::map(&View { saved, ..view(Vec::new()) }).into_bytes();
    let grid = "0001020304 0506070809 0a0b0c0d0e 0f10111213 1415161718";
    assert_eq!(map, hex(&["04 05", grid, "00000000", "48 69", &"00".repeat(98)]));
    assert_eq!(map.len(), 131);
}

#[test]
fn the_end_is_one_byte() {
    assert_eq!(ServerFrame::end().into_bytes(), [5]);
}

#[test]
fn a_state_of_one_idle_player_is_96_bytes() {
    let state = state(&view(vec![agent(5.0, 15.0)]), &["abc"]);
    let expected = hex(&[
        "01 01000000 00 01000000",           // state, tick 1, phase 0, one player
        "616263 00 4040e000",                // name, colour
        "64000000 0000000000000000",         // health, score
        "0000000000001440 0000000000002e40", // at (5, 15)
        "00 00 00000000",                    // no destination, weapon or shots
        "0000000000001440 0000000000002e40", // a blade all the same, from (5, 15)
        "0000000000001c40 0000000000002e40", // to (7, 15)
        "0000000000000000",                  // at angle 0
        "00000000",                          // no coins
    ]);
    assert_eq!((state.len(), state), (96, expected));
}

#[test]
fn a_full_state_has_every_record() {
    let gunner = Agent {
        health: 85,
        score: 258,
        destination: Some(Point::new(-2.0, 0.5)),
        weapon: Weapon::Cannon,
        ..agent(1.0, 2.0)
    };
    let fallen = Agent {
        life: Life::Dead { steps_left: 9 },
        health: 0,
        weapon: Weapon::Blade,
        blade_angle: std::f64::consts::PI,
        ..agent(4.0, 8.0)
    };
    let (origin, target) = (Point::new(4.0, 8.0), Point::new(16.0, 8.0));
    let field = Field {
        agents: vec![gunner, fallen],
        shots: vec![Shot { id: Id(0x0201), owner: Seat(1), origin, target, age: 8 }],
        coins: vec![Coin { id: Id(7), position: Point::new(0.5, 1.0), value: 1200 }],
    };
    let mut rules = Rules::STANDARD;
    rules.shot_speed = 0.5;
    let view = View { rules, tick: 720, field: Some(field), ..view(Vec::new()) };
    let expected = hex(&[
        "01 d0020000 01 02000000",   // state, tick 720, phase 1, two players
        "5a6fc3ab 00 4040e000",      // Zoë, with no mark of a bot
        "55000000 0201000000000000", // health 85, score 258
        "000000000000f03f 0000000000000040", // at (1, 2)
        "01 00000000000000c0 000000000000e03f", // heading for (-2, 0.5)
        "01 00000000",               // a cannon, no shots
        "000000000000f03f 0000000000000040", // blade from (1, 2)
        "0000000000000840 0000000000000040", // to (3, 2)
        "0000000000000000",          // at angle 0
        "612062 00 e0804000",        // a b
        "00000000 0000000000000000", // dead, and still listed
        "0000000000001040 0000000000002040", // at (4, 8)
        "00 02 01000000",            // no destination, a blade, one shot
        "01020000000000000000000000000000", // its id
        "0000000000002040 0000000000002040", // now at (8, 8)
        "0000000000003040 0000000000002040", // flying to (16, 8)
        "0000000000001040 0000000000002040", // blade from (4, 8)
        "0000000000000040 0000000000002040", // to (2, 8)
        "182d4454fb210940",          // at angle pi
        "01000000",                  // one coin
        "07000000000000000000000000000000", // its id
        "000000000000e03f 000000000000f03f", // at (0.5, 1)
        "b0040000",                  // worth 1,200
    ]);
    assert_eq!(state(&view, &["Zoë", "a b"]), expected);
}

#[test]
fn whoever_has_left_is_not_listed() {
    let gone = Agent { life: Life::Gone, ..agent(1.0, 1.0) };
    let alone = state(&view(vec![agent(5.0, 5.0)]), &["abc"]);
    assert_eq!(state(&view(vec![agent(5.0, 5.0), gone]), &["abc", "def"]), alone);
}

#[test]
fn a_dead_agent_gets_no_state_even_of_the_last_tick() {
    let dead = Agent { life: Life::Dead { steps_left: 9 }, ..agent(1.0, 1.0) };
    let last = View { seat: Some(Seat(0)), own: Some(dead), ..view(vec![dead]) };
    assert_eq!(ServerFrame::state(&last, &seats(&["abc"])), None);
    assert_eq!(ServerFrame::state(&View { field: None, ..last }, &seats(&["abc"])), None);
}
