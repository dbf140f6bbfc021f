//! Two matches that differ only in a secret look the same to a spectator, whenever they join.

use ironwake_shared::Tile;
use ironwake_shared::games::battleship::{self, Direction, Placement};
use ironwake_shared::games::mothership::{self, Action, Order, UnitOrder};

use super::*;

/// A duel at which another spectator arrives after everything that a player does.
struct WatchedDuel {
    hub: TestHub,
    players: [Client; 2],
    spectators: Vec<Client>,
}

impl WatchedDuel {
    fn new(game: &str, choices: &[(&str, &str)]) -> Self {
        let (mut hub, ada, code) = hosted(game, choices);
        let early = hub.watch("early", code);
        let players = [ada, hub.join("grace", code)];
        let mut duel = Self { hub, players, spectators: vec![early] };
        duel.admit();
        duel
    }

    fn admit(&mut self) {
        let code = self.hub.room(self.players[0]).code;
        let name = format!("fan {}", self.spectators.len());
        self.spectators.push(self.hub.watch(&name, code));
        self.hub.wait(SECOND);
    }

    fn order(&mut self, seat: usize, orders: Option<Payload>) {
        let player = self.players[seat];
        let round = self.hub.look(player).status.round;
        self.hub.send(player, ready(round, orders));
        self.admit();
    }

    /// What Ada now knows, and all that each spectator was sent.
    fn transcripts(mut self) -> (Payload, Vec<Vec<ServerMessage>>) {
        for player in self.players {
            let is_refusal =
                |it: &_| matches!(it, ServerMessage::Match(MatchMessage::Refused { .. }));
            assert!(!self.hub.inbox(player).iter().any(is_refusal));
        }
        let own = self.hub.look(self.players[0]).encoded.view;
        (own, self.spectators.iter().map(|&fan| self.hub.take(fan)).collect())
    }
}

/// Ada's fleet lies from `column`, and Grace fires at the bottom row, which is open water.
fn battleship(column: u8, last_target: Tile) -> (Payload, Vec<Vec<ServerMessage>>) {
    let fleet = |x| {
        let hull = |ship: u8| Placement { at: Tile::new(x, ship * 2), dir: Direction::Across };
        Some(Payload::encode(&battleship::Orders::Place((0..5).map(hull).collect())))
    };
    let mut duel = WatchedDuel::new("battleship", &[]);
    if column > 0 {
        let draft = Submission { round: 1, orders: fleet(column + 1), ready: false };
        duel.hub.send(duel.players[0], ClientMessage::Orders(draft));
    }
    duel.admit();
    duel.order(0, fleet(column));
    duel.order(1, fleet(0));
    for target in [Tile::new(0, 9), Tile::new(1, 9), last_target] {
        for _ in 0..2 {
            let status = duel.hub.look(duel.players[0]).status;
            let shooter = usize::from(status.activity(Seat(1)) == Activity::Planning);
            duel.order(shooter, Some(Payload::encode(&battleship::Orders::Fire(vec![target]))));
        }
    }
    duel.transcripts()
}

#[test]
fn hidden_ships_and_draft_fleets_do_not_show() {
    let (miss, hit_in_one) = (Tile::new(2, 9), Tile::new(0, 0));
    let (one, other) = (battleship(0, miss), battleship(3, miss));
    assert_ne!(one.0, other.0);
    assert_eq!(one.1, other.1);
    // The same comparison does notice a difference that is public.
    let (one, other) = (battleship(0, hit_in_one), battleship(3, hit_in_one));
    assert!(one.1.iter().zip(&other.1).all(|(one, other)| one != other));
}

/// One of Ada's units takes the `choice`th step open to it. If she is to `withdraw` that order,
/// she does so after she was ready with it.
fn mothership(fog: &str, choice: usize, withdraw: bool) -> (Payload, Vec<Vec<ServerMessage>>) {
    let mut duel = WatchedDuel::new("mothership", &[("fog", fog)]);
    let view: mothership::View = duel.hub.look(duel.players[0]).encoded.view.decode().unwrap();
    let is_free = |tile: &Tile| view.unit_at(*tile).is_none();
    let steps = view.own_units().flat_map(|unit| {
        let is_step = move |to: &Tile| to.distance(unit.at) == 1;
        view.reach(unit).filter(is_free).filter(is_step).map(move |to| (unit.id, to))
    });
    let (unit, to) = steps.clone().nth(choice).unwrap();
    let units = vec![UnitOrder { unit, order: Order::Go { to, action: Action::Wait } }];
    duel.order(0, Some(Payload::encode(&mothership::Orders { units, queue: None })));
    if withdraw {
        duel.order(0, None);
    }
    [1, 0, 1].into_iter().for_each(|seat| duel.order(seat, None));
    duel.transcripts()
}

#[test]
fn pending_orders_do_not_show() {
    assert_eq!(mothership("off", 0, true).1, mothership("off", 1, true).1);
}

#[test]
fn fogged_units_do_not_show() {
    let (one, other) = (mothership("on", 0, false), mothership("on", 1, false));
    assert_ne!(one.0, other.0);
    assert_eq!(one.1, other.1);
    assert_ne!(mothership("off", 0, false).1, mothership("off", 1, false).1);
}
