//! Mothership line by line.

use ironwake_shared::game::{Game, Illegal};
use ironwake_shared::games::mothership::{
    Action, Build, Event, Kind, Mothership, Order, Orders, Unit, View,
};
use ironwake_shared::{Dice, Seat, Text, Tile};

use super::{advice, choices, log};
use crate::games::{Participants, PlainGame};

/// The orders that have been given so far in a round.
#[derive(Clone, Debug, Default)]
pub struct Plain {
    draft: Orders,
    /// What the last line did, in words.
    echo: Vec<String>,
}

impl PlainGame for Plain {
    type Game = Mothership;

    const HELP: &[&str] = &[
        "E5 G7       give the unit on E5 the obvious order for G7",
        "E5 go G7    or attack, capture or wait; attack chases the enemy on G7",
        "E5 go G7 H7 go to G7, and prefer the enemy on H7",
        "E5 hold     stay and fire; E5 look says what is near; E5 auto takes advice",
        "auto        take advice for every unit that has no order",
        "build jet   or submarine or destroyer, and a Shipyard's tile if you like",
        "cancel      empty the build queue",
        "done        end the round; a semicolon joins several of these on one line",
    ];

    fn prompt(_: &View) -> &'static str {
        "orders> "
    }

    fn lead_in(&self, view: &View) -> Option<String> {
        if !self.echo.is_empty() {
            return Some(self.echo.join(" "));
        }
        let idle = view.own_units().filter(|&unit| choices::is_idle(view, &self.draft, unit));
        let blockers = view.own_units().filter(|&unit| choices::blocks_shipyard(view, unit));
        let parts = [
            Some(format!("Round {}.", view.round)),
            means(view, view.seat?),
            sentence("Without orders", idle.map(log::title)),
            sentence("Blocking a Shipyard", blockers.map(log::title)),
        ];
        Some(Vec::from_iter(parts.into_iter().flatten()).join(" "))
    }

    fn read(&mut self, view: &View, line: &str, _: &mut Dice) -> Result<Option<Orders>, Illegal> {
        let mut next = Self { draft: self.draft.clone(), echo: Vec::new() };
        let line = line.to_lowercase();
        let mut is_done = false;
        for command in line.split(';') {
            let words = command.split(|c: char| c.is_whitespace() || ",.!".contains(c));
            match Vec::from_iter(words.filter(|word| !["", "to", "a", "at", "the"].contains(word)))
                [..]
            {
                [] => {}
                ["done" | "end" | "ready"] => is_done = true,
                ref words => next.obey(view, words)?,
            }
        }
        Mothership::check(view, &next.draft)?;
        *self = next;
        Ok(is_done.then(|| self.draft.clone()))
    }

    fn log_lines(view: &View, people: Participants, events: &[Event]) -> Vec<String> {
        log::report(view, people, events).into_iter().map(|line| line.text).collect()
    }

    /// Lists, since a grid of signs is no use to a screen reader.
    fn board(&self, view: &View, people: Participants) -> Vec<String> {
        let last = view.board.tiles().last().unwrap_or_default();
        let mut lines = vec![format!(
            "The sea runs from A1 to {last}, and its middle is {}.",
            view.board.centre()
        )];
        lines.extend(
            view.rules
                .ring
                .and_then(|ring| ring.radius(view.round))
                .map(|radius| format!("It is calm within {radius} of the middle.")),
        );
        for seat in Seat::all(view.players.len()) {
            lines.push(log::standing(view, people, seat).text + ".");
            lines.extend(view.units().filter(|unit| unit.owner == seat).map(|unit| {
                let order = people.is_viewer(seat).then(|| view.order(&self.draft, unit.id));
                let order = order.map(|it| format!(": {}", choices::describe(view, unit, it)));
                format!("{}, {} HP{}.", log::title(unit), unit.hp, order.unwrap_or_default())
            }));
            lines.extend(places(view, &format!("{} places", people.possessive(seat)), Some(seat)));
        }
        lines.extend(places(view, "Neutral places", None));
        lines.extend(sentence("Reefs", view.terrain.reefs.iter()));
        lines.extend(sentence("Deeps", view.terrain.deeps.iter()));
        lines.extend(sentence("To be built", self.draft.queue(view).iter().map(|it| it.kind)));
        lines.extend(view.seat.and_then(|seat| means(view, seat)));
        lines
    }

    fn explain(view: &View, people: Participants) -> String {
        log::explain(view, people)
    }
}

impl Plain {
    fn obey(&mut self, view: &View, words: &[&str]) -> Result<(), Illegal> {
        match *words {
            ["auto"] => {
                for unit in view.own_units() {
                    if choices::is_idle(view, &self.draft, unit) {
                        self.give(
                            view,
                            unit,
                            advice::suggest(view, &self.draft, unit).unwrap_or_default(),
                        );
                    }
                }
            }
            ["cancel"] => {
                self.draft.queue = Some(Vec::new());
                self.echo.push("Nothing is to be built.".into());
            }
            ["build", kind, ref place @ ..] if place.len() <= 1 => {
                self.build(view, kind, place.first().copied())?
            }
            [from, ref rest @ ..] if from.parse::<Tile>().is_ok() => {
                let own = view.unit_at(tile(from)?).filter(|unit| Some(unit.owner) == view.seat);
                let unit = own.ok_or_else(|| {
                    Illegal(format!("You have no unit on {}.", from.to_uppercase()))
                })?;
                match rest {
                    [] | ["look"] => self.echo.push(surroundings(view, unit)),
                    _ => self.give(view, unit, self.order(view, unit, rest)?),
                }
            }
            _ => return Err(unknown(&words.join(" "))),
        }
        Ok(())
    }

    fn order(&self, view: &View, unit: Unit, words: &[&str]) -> Result<Order, Illegal> {
        let enemy = |word| {
            let (tile, is_enemy) = (tile(word)?, |other: &Unit| other.owner != unit.owner);
            let enemy = view.unit_at(tile).filter(is_enemy).map(|enemy| enemy.id);
            enemy.ok_or_else(|| Illegal(format!("There is no enemy on {tile}.")))
        };
        let go = |to, action| Ok(Order::Go { to: tile(to)?, action });
        match *words {
            ["hold" | "stay"] => Ok(Order::Hold),
            ["auto"] => Ok(advice::suggest(view, &self.draft, unit).unwrap_or_default()),
            ["capture"] => Ok(Order::Go { to: unit.at, action: Action::Capture }),
            ["wait" | "repair"] => Ok(Order::Go { to: unit.at, action: Action::Wait }),
            ["attack" | "chase", target] => Ok(Order::Chase { target: enemy(target)? }),
            ["capture", to] => go(to, Action::Capture),
            ["wait" | "repair", to] => go(to, Action::Wait),
            ["go" | "move", to] => go(to, Action::Attack { target: None }),
            ["go" | "move", to, target] => go(to, Action::Attack { target: Some(enemy(target)?) }),
            [to] => {
                let to = tile(to)?;
                let order = choices::obvious(view, &self.draft, unit, to);
                order.ok_or_else(|| Illegal(format!("A unit of yours is staying on {to}.")))
            }
            _ => Err(unknown(&words.join(" "))),
        }
    }

    fn give(&mut self, view: &View, unit: Unit, order: Order) {
        self.draft.give(unit.id, order);
        let (order, forecast) =
            (view.order(&self.draft, unit.id), view.forecast(&self.draft, unit));
        let hit = forecast
            .hits
            .map(|(enemy, damage)| format!(", hits {} for {damage}", log::title(enemy)));
        let risk = (forecast.risk > 0).then(|| format!(", risks {}", forecast.risk));
        let (title, order) = (log::title(unit), choices::describe(view, unit, order));
        let outlook = String::from_iter(hit.into_iter().chain(risk));
        self.echo.push(format!("{title}: {order}. Ends on {}{outlook}.", forecast.ends_on));
    }

    /// Without a `place`, a builder that has nothing queued comes first.
    fn build(&mut self, view: &View, name: &str, place: Option<&str>) -> Result<(), Illegal> {
        let is_named = |kind: &Kind| kind.name().to_lowercase().starts_with(name);
        let kind = Kind::ALL.into_iter().find(is_named).ok_or_else(|| unknown(name))?;
        let place = place.map(tile).transpose()?;
        let (builder, at, _) = (view.builders())
            .filter(|&(_, at, means)| {
                view.rules.units[kind].built_by == Some(means) && place.is_none_or(|it| it == at)
            })
            .min_by_key(|&(id, ..)| self.draft.queue(view).iter().any(|it| it.builder == id))
            .ok_or_else(|| Illegal(format!("You have nothing there that builds a {kind}.")))?;
        self.draft.enqueue(view, Build { builder, kind });
        let price =
            view.seat.and_then(|seat| view.price(seat, kind, self.draft.queue(view).len() - 1));
        let when =
            price.map_or("once there is room".into(), |price| format!("for {price} credits"));
        self.echo.push(format!("A {kind} is to be built at {at}, {when}."));
        Ok(())
    }
}

fn tile(word: &str) -> Result<Tile, Illegal> {
    word.parse::<Tile>().map_err(|error| Illegal(error.to_string()))
}

fn unknown(words: &str) -> Illegal {
    Illegal(format!("\"{}\" is not an order: type help for the list.", Text::excerpt(words)))
}

fn means(view: &View, seat: Seat) -> Option<String> {
    let (credits, income) = (view.player(seat)?.credits, view.income(seat));
    let (size, cap, (_, storm)) = (view.fleet_size(seat), view.fleet_cap(seat), log::storm(view));
    Some(format!("Credits {credits}, and {income} more a round. Fleet {size} of {cap}. {storm}."))
}

/// What `unit` could hit or take, and what could hit it.
fn surroundings(view: &View, unit: Unit) -> String {
    let enemies = choices::enemies(view, unit.at);
    let hit = |by, enemy: &Unit, to| format!("{} for {}", log::title(*enemy), view.damage(by, to));
    let targets =
        enemies.iter().filter(|it| view.can_strike(unit, it.at)).map(|it| hit(unit, it, *it));
    let threats =
        enemies.iter().filter(|&&it| view.can_strike(it, unit.at)).map(|it| hit(*it, it, unit));
    let reached = view.reach(unit).filter_map(|tile| view.resource_at(tile));
    let parts = [
        Some(format!("{}, {} HP.", log::title(unit), unit.hp)),
        sentence("It can hit", targets),
        sentence("It can be hit by", threats),
        sentence("It can reach", reached.map(|it| format!("{} {}", it.site.name(), it.at))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

fn places(view: &View, lead: &str, owner: Option<Seat>) -> Option<String> {
    let own = view.resources().filter(|it| it.owner == owner);
    sentence(lead, own.map(|it| format!("{} {}", it.site.name(), it.at)))
}

/// `lead` and a list, unless that is empty.
fn sentence(lead: &str, items: impl Iterator<Item = impl ToString>) -> Option<String> {
    let items = Vec::from_iter(items.map(|item| item.to_string()));
    (!items.is_empty()).then(|| format!("{lead}: {}.", items.join(", ")))
}
