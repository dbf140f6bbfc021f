//! Which orders are accepted, and how bots spell them.

use super::super::json::JsonOrders;
use super::*;

fn read(json: &str) -> Result<Orders, serde_json::Error> {
    serde_json::from_str::<JsonOrders>(json).map(Orders::from)
}

#[test]
fn a_senseless_order_is_refused_with_its_cause() {
    let mut game = Scenario::new();
    for (kind, y) in Kind::BOATS.into_iter().zip([0, 1, 2, 4, 6]) {
        game.boat(West, kind, (10, y));
    }
    let [fisher, digger, cargo, mason, gunner] = [3, 4, 5, 6, 7].map(Id);
    let (here, resource) = (tile((9, 9)), Resource::Fish);
    let cases = [
        (East.hub(), Order::Idle, "You have no unit 1000."),
        (West.hub(), Order::Goto(here), "Hub cannot do that: it is not built for that."),
        (West.hub(), Order::Queue(vec![Kind::Fisher; MOST_QUEUED + 1]), "too long."),
        (West.hub(), Order::Queue(vec![Kind::Hub]), "only boats."),
        (digger, Order::Harvest { resource, near: here, depot: None }, "not built for that."),
        (fisher, Order::Harvest { resource, near: here, depot: Some(mason) }, "cargo boats."),
        (cargo, Order::Goto(tile((33, 0))), "off the map there."),
        (cargo, Order::Ferry { post: here, load: 0 }, "at least 1."),
        (mason, Order::WallLine { from: here, to: tile((10, 10)) }, "one column."),
        (gunner, Order::Guard(Ward::Unit(East.hub())), "another unit of yours."),
        (gunner, Order::AttackMove(tile((36, 0))), "off the map."),
    ];
    for (unit, order, cause) in cases {
        let orders = Orders { standing: [(unit, order)].into(), ..Orders::default() };
        let Illegal(reason) = OutFish::check(&game.view(West), &orders).unwrap_err();
        assert!(reason.ends_with(cause), "{reason}");
    }
    let endless = Orders { actions: [(fisher, sail(&[E; 9]))].into(), ..Orders::default() };
    assert!(OutFish::check(&game.view(West), &endless).is_err());
}

#[test]
fn bots_name_units_by_number_and_cells_and_paths_by_letter() {
    let orders = read(
        r#"{"standing": [{"unit": 1, "do": "harvest_loop", "resource": "fish", "near": "D8"},
                         {"unit": 2, "do": "guard", "ward": 1}],
            "actions": [{"unit": 3, "do": "move", "path": "SeW"},
                        {"unit": 4, "do": "give", "partner": 0},
                        {"unit": 5, "do": "fire", "target": "A2"},
                        {"unit": 6, "do": "fire", "target": 1000}]}"#,
    );
    let Orders { standing, actions } = orders.unwrap();
    let harvest = Order::Harvest { resource: Resource::Fish, near: tile((7, 3)), depot: None };
    assert!(standing.into_values().eq([harvest, Order::Guard(Ward::Unit(Id(1)))]));
    assert!(actions.into_values().eq([
        sail(&[S, E, W]),
        Action::Give(Transfer::all(West.hub())),
        Action::Fire(Target::Wall(tile((1, 0)))),
        fire(East.hub()),
    ]));
    assert_eq!(read("{}").unwrap(), Orders::default());
    assert!(read(r#"{"actions": [{"unit": 3, "do": "move", "path": "up"}]}"#).is_err());
}
