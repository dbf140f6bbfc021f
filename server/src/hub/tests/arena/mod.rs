//! The long-running arena.

mod points;
mod seats;

use ironwake_shared::Payload;
use ironwake_shared::game::Replica;
use ironwake_shared::games::magellan::{Course, Orders, Pilot, TICK, View, Weapon};
use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_shared::protocol::{Code, Period, Standings};
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};
use ironwake_shared::round::Submission;

use super::*;

fn arena(setting: &str) -> Harbour {
    Harbour::with(|config| config.arena = Some(setting.parse().unwrap()))
}

fn quick() -> ClientMessage {
    ClientMessage::Queue { game: "magellan".into() }
}

impl Harbour {
    fn arena_code(&self) -> Code {
        self.hub.arena.unwrap()
    }

    fn enter(&mut self, name: &str) -> Client {
        let client = self.connect(name);
        self.send(client, quick());
        client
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
        let (round, orders) =
            (u32::from(self.view(client).tick) + 1, Some(Payload::encode(orders)));
        self.send(client, ClientMessage::Orders(Submission { round, orders, ready: true }));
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
    let mut harbour = arena("magellan");
    let ada = harbour.visit("ada");
    let sign = harbour.welcome(ada).arena.unwrap();
    let listed = harbour.lobby(ada).arena.unwrap().room;
    assert_eq!((listed.code, &*sign.game, listed.players.len()), (sign.code, "magellan", 0));

    harbour.join("grace", sign.code);
    harbour.wait(SECOND);
    let lobby = harbour.lobby(ada);
    assert_eq!(lobby.arena.unwrap().room.players, ["grace".into()]);
    assert!(lobby.rooms.is_empty() && lobby.live.is_empty());
}

#[test]
fn a_player_cannot_open_an_arena_of_their_own_nor_rule_this_one() {
    let mut harbour = arena("magellan");
    let ada = harbour.enter("ada");
    let settings = harbour.room(ada).settings;
    let (game, public) = ("magellan".into(), true);
    let own =
        ClientMessage::CreateRoom { game, settings: settings.clone(), public, computers: None };
    assert!(harbour.refusal(ada, own).contains("no setting \"open\""));
    assert!(harbour.refusal(ada, ClientMessage::Configure { settings, public }).contains("host"));
    let solo = Settings::solo(&games::find("magellan").unwrap().info);
    assert!(harbour.refusal(ada, ClientMessage::Restart(solo)).contains("solo"));

    harbour.take(ada);
    harbour.send(ada, ClientMessage::Rematch);
    assert_eq!(harbour.take(ada), []);
}

#[test]
fn one_game_follows_another_on_a_new_maze_with_those_who_are_connected() {
    let mut harbour = arena("magellan,ticks=10");
    let [ada, grace, mary] = ["ada", "grace", "mary"].map(|name| harbour.enter(name));
    let grid = harbour.view(mary).grid;
    harbour.act(mary, &Orders { save: vec![7], ..Orders::default() });
    harbour.drop_link(grace);
    harbour.wait_for_next_game(mary);

    assert_eq!(harbour.names(ada), ["ada", "mary"]);
    let view = harbour.view(mary);
    assert_eq!((view.tick, view.seat, view.saved.bytes()), (0, Some(Seat(1)), [0; 100]));
    assert_ne!(view.grid, grid);
    let grace = harbour.connect("grace");
    assert_eq!(harbour.welcome(grace).seated, []);
}

#[test]
fn walls_reach_nobody_before_a_game_ends() {
    let mut harbour = arena("magellan,ticks=10");
    let (ada, eve) = (harbour.enter("ada"), harbour.connect("eve"));
    harbour.send(eve, ClientMessage::Watch(harbour.arena_code()));
    harbour.wait(TICK * 13);
    let grace = harbour.enter("grace");
    harbour.wait(TICK * 13);
    for client in [ada, eve, grace] {
        let views = harbour.views(client);
        assert!(views.iter().all(|view| view.walls.is_some() == (view.tick == 10)));
        harbour.send(client, ClientMessage::Archive(Query::Replay { of: None, from: 0 }));
        let answer = harbour.take(client).pop();
        assert!(matches!(answer, Some(ServerMessage::Archive(Answer::Refused(_)))));
    }
}

#[test]
fn an_empty_arena_has_no_ticks_and_then_no_timer_and_no_writes() {
    let mut harbour = arena("magellan");
    assert_eq!(harbour.hub.rooms.deadline(), None);
    let ada = harbour.enter("ada");
    harbour.wait(TICK * 3);
    harbour.drop_link(ada);
    assert_eq!(harbour.hub.rooms.deadline(), Some(harbour.now.moment + MINUTE * 5));
    harbour.wait(MINUTE * 5);
    assert_eq!(harbour.hub.rooms.deadline(), None);

    // It counts the commits of other connections that changed anything.
    let database = harbour.database();
    let version = || database.query_row("PRAGMA data_version", [], |row| row.get::<_, i64>(0));
    let before = version().unwrap();
    harbour.wait(MINUTE * 30);
    assert_eq!(version().unwrap(), before);
    let ada = harbour.enter("ada");
    assert_eq!((harbour.room(ada).matches, harbour.view(ada).tick), (2, 0));
}

#[test]
fn a_crash_loses_neither_the_code_nor_a_late_joiner() {
    let mut harbour = arena("magellan");
    let (code, _) = (harbour.arena_code(), harbour.enter("ada"));
    harbour.wait(TICK * 4);
    let grace = harbour.enter("grace");
    harbour.act(grace, &Orders { save: vec![7], switch: Some(Weapon::Blade), ..Orders::default() });
    let before = harbour.view(grace);

    harbour.crash(DAY);
    let grace = harbour.join("grace", code);
    assert_eq!(harbour.view(grace), before);
    assert_eq!(harbour.names(grace), ["ada", "grace"]);
}

#[test]
fn the_replay_names_whoever_had_a_seat_at_the_time() {
    let mut harbour = arena("magellan,ticks=10,players=2");
    let (ada, grace) = (harbour.enter("ada"), harbour.enter("grace"));
    harbour.wait(TICK * 2);
    harbour.send(grace, ClientMessage::EnterLobby);
    let mary = harbour.enter("mary");
    harbour.wait_for_next_game(ada);

    let mut ask = |query| {
        harbour.send(mary, ClientMessage::Archive(query));
        harbour.latest(mary, |m| if let ServerMessage::Archive(it) = m { Some(it) } else { None })
    };
    let Answer::History { matches, .. } = ask(Query::History { before: None }) else { panic!() };
    let answer = ask(Query::Replay { of: Some(matches[0].number), from: 0 });
    let Answer::Replay { you, part, more: false, .. } = answer else { panic!("{answer:?}") };
    let stills = Vec::from_iter(
        Playback::new(CheckedReplay::new(*part).unwrap()).frames(Perspective::Revealed),
    );
    assert_eq!(you, Some(Seat(1)));
    assert_eq!(*stills[0].names, ["ada".into(), "grace".into()]);
    assert_eq!(*stills.last().unwrap().names, ["ada".into(), "mary".into()]);
}
