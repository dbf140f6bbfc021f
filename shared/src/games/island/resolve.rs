//! How a turn changes the state, for play and for previews alike.

use super::side::is_over;
use super::{Event, Fate, Island, LAST_TURN, Orders, Rules, Side, State, View, validate};
use crate::{Seat, Tile};

/// What a turn would do, were it ended with certain orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The island after every raise, the hold order's included, and before it sinks.
    pub raised: Island,
    /// Where the hold order puts the raises that are left over, in order.
    pub held: Vec<Tile>,
    /// The cells that flood, in the order that the water reaches them.
    pub flooded: Vec<Tile>,
    /// The stock after every raise is paid for.
    pub stock: u32,
    /// How many cells stay dry.
    pub dry: u16,
    /// Whether that is enough.
    pub survives: bool,
}

impl View {
    /// What would come of ending the turn with `orders`, if they are legal.
    pub fn forecast(&self, orders: &Orders) -> Option<Forecast> {
        validate::check_orders(self, orders).ok()?;
        self.own()?.forecast(self.rules, orders)
    }
}

impl State {
    pub(super) fn resolve(&mut self, orders: &[Option<Orders>]) -> Vec<Event> {
        let (mut events, fallback) = (Vec::new(), Orders::default());
        for ((seat, orders), side) in Seat::all(orders.len()).zip(orders).zip(&mut self.sides) {
            if side.fate == Fate::Standing {
                events.extend(side.play(seat, self.rules, orders.as_ref().unwrap_or(&fallback)));
            }
        }
        self.turn += u16::from(!is_over(&self.sides));
        events
    }

    pub(super) fn withdraw(&mut self, seats: &[Seat]) -> Vec<Event> {
        let leave = |&seat: &Seat| Some(self.sides.get_mut(seat.index())?.end(seat, Fate::Left));
        seats.iter().filter_map(leave).collect()
    }
}

impl Side {
    fn forecast(&self, rules: Rules, orders: &Orders) -> Option<Forecast> {
        let land = self.land.as_ref()?;
        let mut raised = land.island.clone();
        orders.raise.iter().for_each(|&tile| raised.raise(tile));

        let marks = orders.hold.as_ref().unwrap_or(&land.hold);
        let raise_lowest = |_| {
            let (_, lowest) = marks.iter().filter_map(|&t| Some((raised.height(t)?, t))).min()?;
            raised.raise(lowest);
            Some(lowest)
        };
        let spare = orders.raise.len()..rules.raises_for(self.score.stock);
        let held: Vec<_> = spare.map_while(raise_lowest).collect();

        let spent = (orders.raise.len() + held.len()) as u32 * u32::from(rules.cost);
        let stock = self.score.stock.saturating_sub(spent);
        let mut sunk = raised.clone();
        let flooded = sunk.sink(rules.flooding);
        let dry = sunk.dry();
        Some(Forecast { raised, held, flooded, stock, dry, survives: dry >= rules.needed })
    }

    /// Plays a turn with checked `orders`, and opens the next.
    pub(super) fn play(&mut self, by: Seat, rules: Rules, orders: &Orders) -> Vec<Event> {
        let (Some(turn), Some(land)) = (self.forecast(rules, orders), &mut self.land) else {
            return Vec::new();
        };
        land.island = turn.raised;
        land.island.sink(rules.flooding);
        if let Some(marks) = &orders.hold {
            land.hold.clone_from(marks);
        }
        land.hold.retain(|&tile| land.island.height(tile).is_some());
        (self.dry, self.score.stock) = (turn.dry, turn.stock);
        self.score.turns = self.score.turns.saturating_add(turn.survives.into());

        let raised = [&orders.raise[..], &turn.held].concat();
        let mut events = Vec::new();
        events.extend((!raised.is_empty()).then_some(Event::Raised { by, cells: raised }));
        let cells = turn.flooded;
        events.extend((!cells.is_empty()).then_some(Event::Flooded { by, cells }));
        match self.score.turns {
            _ if !turn.survives => events.push(self.end(by, Fate::Sunk)),
            LAST_TURN.. => events.push(self.end(by, Fate::Lasted)),
            _ => self.collect(),
        }
        events
    }

    fn end(&mut self, by: Seat, fate: Fate) -> Event {
        self.fate = fate;
        Event::Ended { by, fate, turns: self.score.turns }
    }
}
