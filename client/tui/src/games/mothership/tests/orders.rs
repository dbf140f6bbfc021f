//! Giving orders, by key and by mouse.

use ironwake_shared::world::Health;

use super::*;

#[test]
fn enter_gives_the_obvious_order_as_a_draft() {
    let mut game = Match::new(CLASSIC, ADA);
    let (ship, yard) = (game.mothership(), game.nearest_shipyard());
    game.steer_to(yard);
    assert!(matches!(game.key(Key::Enter), Reaction::Submit { ready: false, .. }));
    assert_eq!(game.order_of(ship), Order::Go { to: yard, action: Action::Capture });

    let enemy = game.app.view.mothership(Seat(1)).unwrap();
    game.press(&[Key::Tab, Key::Char('E'), Key::Enter]);
    assert_eq!(game.order_of(ship), Order::Chase { target: enemy.id });
}

#[test]
fn a_wounded_unit_pointed_at_home_repairs() {
    let view = Match::in_battle().app.view;
    let whole = view.own_units().find(|unit| unit.kind == Kind::Jet).unwrap();
    let is_free = |tile| view.unit_at(tile).is_none();
    let to = view.resources().find(|r| r.owner == Some(ADA) && is_free(r.at)).unwrap().at;
    let order = |hp| choices::obvious(&view, &Orders::default(), Unit { hp, ..whole }, to);
    assert_eq!(order(4), Some(Order::Go { to, action: Action::Wait }));
    assert_eq!(order(9), Some(Order::Go { to, action: Action::Attack { target: None } }));
}

#[test]
fn the_expected_hit_is_shown_before_the_order_is_given() {
    let mut game = Match::new(&[], ADA);
    let damage = loop {
        game.press(&[Key::Char('e')]);
        let (view, preview) = (&game.app.view, game.screen.preview(&game.app.scene()));
        let picked = game.screen.picked_unit(&game.app.scene());
        let hit = picked.and_then(|unit| view.forecast(&preview, unit).hits);
        if let Some((enemy, damage)) = hit
            && i16::from(damage) < enemy.hp
            && view.planned_damage(&preview) == [(enemy, damage.into())]
        {
            break damage;
        }
        assert_eq!(view.finish, None);
        game.play_round();
    };
    let picture = game.picture_at(140, 43);
    assert!(
        picture.contains(&format!("deals {damage}")) && picture.contains(&format!("-{damage}?"))
    );
    assert_eq!(game.sent, None);
}

#[test]
fn every_order_can_be_given_with_arrows_and_enter() {
    let mut game = Match::new(CLASSIC, ADA);
    let (ship, to) = (game.mothership(), game.nearest_shipyard());
    let target = Some(game.app.view.mothership(Seat(1)).unwrap().id);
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
        game.press(&[Key::Enter]).press(&vec![Key::Down; row]).press(&[Key::Enter]);
        assert_eq!(game.order_of(ship), order);
    }
}

/// A duel in which six units besides the Mothership have just been halted.
fn six_idle_units() -> (Match, Vec<Unit>) {
    let mut game = Match::new(&[], ADA);
    let mut computer = Mothership::computer(Level::Normal, Dice::new(1));
    while game.app.view.fleet_size(ADA) < 6 {
        game.resolve(&[Some(computer.orders(&game.app.view)), None]);
    }
    let mut halt = Orders::default();
    game.app.view.own_units().for_each(|unit| halt.give(unit.id, Order::Hold));
    game.resolve(&[Some(halt), None]);
    let fleet: Vec<_> = game.app.view.own_units().skip(1).take(6).collect();
    assert_eq!(fleet.len(), 6);
    (game, fleet)
}

#[test]
fn six_varied_orders_take_under_twenty_keys() {
    let (mut game, fleet) = six_idle_units();
    let view = game.app.view.clone();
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
    assert_eq!((keys.len(), game.app.scene().activity()), (14, Activity::Ready));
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
        let mut game = Match::new(CLASSIC, ADA);
        game.app.theme.hints = hints;
        let reaction = game.key(Key::Char(' '));
        assert!(matches!(reaction, Reaction::Submit { ready: true, .. }));
        assert_eq!(game.picture().contains("with 1 idle unit, 9 credits unspent"), hints);
        game.play_round();
        assert_eq!(game.picture().contains("You left 1 idle unit"), hints);
        game.press(&[Key::Char('a'), Key::Char('b'), Key::Enter]);
        assert!(!game.picture().contains("idle"));
    }
}

#[test]
fn space_is_ready_and_takes_it_back() {
    let mut game = Match::new(&[], ADA);
    for ready in [true, false, true] {
        let orders = Orders::default();
        assert_eq!(game.key(Key::Char(' ')), Reaction::Submit { orders, ready });
    }
}

#[test]
fn a_draft_survives_a_restart_and_a_departure_but_not_its_round() {
    let mut game = Match::new(&[], ADA);
    game.press(&[Key::Char('c'), Key::Enter]);
    let sent = game.sent.clone().unwrap();
    game.reopen(Some(sent.clone()));
    game.screen.advance(&game.app.scene(), &[], false);
    game.press(&[Key::Char(' ')]);
    assert_eq!(game.sent, Some(sent));
    game.play_round();
    assert_eq!(game.screen.draft, Orders::default());
}

#[test]
fn the_mouse_orders_and_builds() {
    let mut game = Match::new(CLASSIC, ADA);
    let (ship, yard) = (game.mothership(), game.nearest_shipyard());
    game.press(&[Key::Esc]);
    game.click_on("Hold");
    game.input(Input::Click(game.screen.viewport.grid.place(yard).unwrap().as_position()));
    assert_eq!(game.order_of(ship), Order::Go { to: yard, action: Action::Capture });
    game.click_on("b builds");
    game.click_on("6 credits");
    assert_eq!(game.queued(), [Kind::Jet]);
}

#[test]
fn a_click_on_the_picked_unit_and_then_on_a_tile_gives_the_order() {
    let mut game = Match::new(&[], ADA);
    let (unit, to) =
        (game.screen.picked_unit(&game.app.scene()).unwrap(), game.app.view.board.centre());
    for tile in [unit.at, to] {
        game.picture();
        game.input(Input::Click(game.screen.viewport.grid.place(tile).unwrap().as_position()));
    }
    assert_eq!(game.order_of(unit), Order::Go { to, action: Action::Capture });
}

#[test]
fn a_unit_can_be_sent_to_the_tile_that_a_friend_is_leaving() {
    let mut game = Match::new(&[], ADA);
    let (ship, friend) = (game.mothership(), game.screen.picked_unit(&game.app.scene()).unwrap());
    game.press(&[Key::Char('c'), Key::Enter, Key::Tab]);
    game.steer_to(friend.at);
    game.press(&[Key::Enter]);
    assert_eq!(
        game.order_of(ship),
        Order::Go { to: friend.at, action: Action::Attack { target: None } }
    );
}

#[test]
fn a_damaged_ship_on_its_own_island_repairs_there() {
    let is_docked = |view: &View, unit: &Unit| {
        unit.kind != Kind::Mothership
            && view.resource_at(unit.at).is_some_and(|it| it.owner == Some(ADA))
    };
    let docked = |game: &Match| game.app.view.own_units().find(|it| is_docked(&game.app.view, it));
    let mut game = Match::new(&[], ADA).played_until(|game| docked(game).is_some());
    let ship = docked(&game).unwrap();
    game.app.view.sea.each_mut::<Health>().for_each(|health| health.hurt(1));
    (game.screen.picked, game.screen.cursor) = (Some(ship.id), ship.at);
    game.press(&[Key::Char('f'), Key::Enter]);
    assert_eq!(game.order_of(ship), Order::Go { to: ship.at, action: Action::Wait });
}

#[test]
fn planning_shows_where_units_end_what_sinks_and_on_a_key_the_danger() {
    let opening = Opening { dice: Dice::new(0), first: ADA };
    let mut game = Match::with(
        Mothership::start(&Settings::lesson(&Mothership::INFO, 6), opening),
        ADA.into(),
    );
    game.sent = Some(Orders::default());
    game.play_round();
    game.press(&[Key::Char('a'); 3]);
    insta::assert_snapshot!("plans", game.picture());
    game.press(&[Key::Tab, Key::Tab, Key::Char('d')]);
    insta::assert_snapshot!("danger", game.picture());
}
