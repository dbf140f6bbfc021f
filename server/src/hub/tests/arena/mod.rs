//! The long-running arena.

mod points;
mod seats;

use ironwake_shared::game::Replica;
use ironwake_shared::games::magellan::{Course, Orders, Pilot, TICK, View, Weapon};
use ironwake_shared::protocol::{Period, Standings};
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};

use super::*;

/// A hub whose arena `names` have entered, in that order.
fn arena<const N: usize>(setting: &str, names: [&str; N]) -> (TestHub, [Client; N]) {
    let mut hub = TestHub::with_arena(setting);
    let players = names.map(|name| hub.enter(name));
    (hub, players)
}

fn quick() -> ClientMessage {
    ClientMessage::Queue { game: "magellan".into() }
}

impl TestHub {
    fn arena_code(&self) -> Code {
        self.rooms().arena_code().unwrap()
    }

    fn enter(&mut self, name: &str) -> Client {
        self.arrive(name, quick())
    }

    /// Every view that a client has had, put together as a client does it.
    fn views(&self, client: Client) -> Vec<View> {
        let mut views = Vec::<View>::new();
        for message in self.inbox(client) {
            match message {
                ServerMessage::Match(MatchMessage::Snapshot(it)) => {
                    views.push(it.encoded.view.decode().unwrap())
                }
                ServerMessage::Match(MatchMessage::Update(it)) => {
                    let mut view = views.last().unwrap().clone();
                    view.apply(it.change.delta.decode().unwrap()).unwrap();
                    views.push(view);
                }
                _ => {}
            }
        }
        views
    }

    fn view(&self, client: Client) -> View {
        self.views(client).pop().unwrap()
    }

    /// Gives orders for the open tick, and lets it pass.
    fn act(&mut self, client: Client, orders: &Orders) {
        let round = u32::from(self.view(client).tick) + 1;
        self.send(client, ready(round, Some(Payload::encode(orders))));
        self.wait(TICK);
    }

    /// Collects coins until the client has a score, and returns that.
    fn earn(&mut self, client: Client) -> u32 {
        let mut pilot = Pilot::default();
        pilot.course = Course::Collect;
        for _ in 0..300 {
            let view = self.view(client);
            if let score @ 1.. = view.own.unwrap().score {
                return score;
            }
            pilot.observe(&view);
            self.act(client, &pilot.orders(&view));
        }
        panic!("no coin was reached");
    }

    fn wait_for_next_game(&mut self, client: Client) {
        let View { tick, rules, .. } = self.view(client);
        let before = self.room(client).matches;
        self.wait(TICK * u32::from(rules.ticks - tick));
        assert_eq!(self.room(client).matches, before + 1);
    }

    fn names(&self, client: Client) -> Vec<String> {
        self.room(client).seats.iter().map(|seat| seat.name().unwrap().to_string()).collect()
    }
}

#[test]
fn everybody_is_told_of_it_and_the_lobby_lists_it_even_when_empty() {
    let mut hub = TestHub::with_arena("magellan");
    let ada = hub.enter_lobby("ada");
    let sign = hub.welcome(ada).arena.unwrap();
    let listed = hub.lobby(ada).arena.unwrap().room;
    assert_eq!((listed.code, &*sign.game, listed.players.len()), (sign.code, "magellan", 0));

    hub.join("grace", sign.code);
    hub.wait(SECOND);
    let lobby = hub.lobby(ada);
    assert_eq!(lobby.arena.unwrap().room.players, ["grace".into()]);
    assert!(lobby.rooms.is_empty() && lobby.live.is_empty());
}

#[test]
fn a_player_can_neither_open_an_arena_nor_configure_this_one() {
    let (mut hub, [ada]) = arena("magellan", ["ada"]);
    let settings = hub.room(ada).settings;
    let (game, public) = ("magellan".into(), true);
    let own =
        ClientMessage::CreateRoom { game, settings: settings.clone(), public, computers: None };
    assert!(hub.refusal(ada, own).contains("no setting \"open\""));
    assert!(hub.refusal(ada, ClientMessage::Configure { settings, public }).contains("host"));
    let solo = Settings::solo(&games::find("magellan").unwrap().info);
    assert!(hub.refusal(ada, ClientMessage::Restart(solo)).contains("solo"));

    hub.take(ada);
    hub.send(ada, ClientMessage::Rematch);
    assert_eq!(hub.take(ada), []);
}

#[test]
fn one_game_follows_another_on_a_new_maze_with_those_who_are_connected() {
    let (mut hub, [ada, grace, mary]) = arena("magellan,ticks=10", ["ada", "grace", "mary"]);
    let grid = hub.view(mary).grid;
    hub.act(mary, &Orders { save: vec![7], ..Orders::default() });
    hub.disconnect(grace);
    hub.wait_for_next_game(mary);

    assert_eq!(hub.names(ada), ["ada", "mary"]);
    let view = hub.view(mary);
    assert_eq!((view.tick, view.seat, view.saved.bytes()), (0, Some(Seat(1)), [0; 100]));
    assert_ne!(view.grid, grid);
    let grace = hub.connect("grace");
    assert_eq!(hub.welcome(grace).seated, []);
}

#[test]
fn walls_reach_nobody_before_a_game_ends() {
    let mut hub = TestHub::with_arena("magellan,ticks=10");
    let (ada, eve) = (hub.enter("ada"), hub.watch("eve", hub.arena_code()));
    hub.wait(TICK * 13);
    let grace = hub.enter("grace");
    hub.wait(TICK * 13);
    for client in [ada, eve, grace] {
        let views = hub.views(client);
        assert!(views.iter().all(|view| view.walls.is_some() == (view.tick == 10)));
        assert!(matches!(hub.ask(client, Query::Replay { of: None, from: 0 }), Answer::Refused(_)));
    }
}

#[test]
fn an_empty_arena_has_no_ticks_and_then_no_timer_and_no_writes() {
    let mut hub = TestHub::with_arena("magellan");
    assert_eq!(hub.rooms().deadline(), None);
    let ada = hub.enter("ada");
    hub.wait(TICK * 3);
    hub.disconnect(ada);
    assert_eq!(hub.rooms().deadline(), Some(hub.now.moment + MINUTE * 5));
    hub.wait(MINUTE * 5);
    assert_eq!(hub.rooms().deadline(), None);

    // It counts the commits of other connections that changed anything.
    let database = hub.database();
    let version = || database.query_row("PRAGMA data_version", [], |row| row.get::<_, i64>(0));
    let before = version().unwrap();
    hub.wait(MINUTE * 30);
    assert_eq!(version().unwrap(), before);
    let ada = hub.enter("ada");
    assert_eq!((hub.room(ada).matches, hub.view(ada).tick), (2, 0));
}

#[test]
fn a_crash_loses_neither_the_code_nor_a_late_joiner() {
    let mut hub = TestHub::with_arena("magellan");
    let (code, _) = (hub.arena_code(), hub.enter("ada"));
    hub.wait(TICK * 4);
    let grace = hub.enter("grace");
    hub.act(grace, &Orders { save: vec![7], switch: Some(Weapon::Blade), ..Orders::default() });
    let before = hub.view(grace);

    hub.crash(DAY);
    let grace = hub.join("grace", code);
    assert_eq!(hub.view(grace), before);
    assert_eq!(hub.names(grace), ["ada", "grace"]);
}

#[test]
fn the_replay_names_whoever_had_a_seat_at_the_time() {
    let (mut hub, [ada, grace]) = arena("magellan,ticks=10,players=2", ["ada", "grace"]);
    hub.wait(TICK * 2);
    hub.send(grace, ClientMessage::EnterLobby);
    let mary = hub.enter("mary");
    hub.wait_for_next_game(ada);

    let history = hub.ask(mary, Query::History { before: None });
    let Answer::History { matches, .. } = history else { panic!("{history:?}") };
    let answer = hub.ask(mary, Query::Replay { of: Some(matches[0].number), from: 0 });
    let Answer::Replay { you, part, more: false, .. } = answer else { panic!("{answer:?}") };
    let playback = Playback::new(CheckedReplay::new(*part).unwrap());
    let stills = Vec::from_iter(playback.frames(Perspective::Revealed));
    assert_eq!(you, Some(Seat(1)));
    assert_eq!(*stills[0].names, ["ada".into(), "grace".into()]);
    assert_eq!(*stills.last().unwrap().names, ["ada".into(), "mary".into()]);
}
