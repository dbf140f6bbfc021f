//! What a bot is sent: little-endian numbers with no padding, behind a byte for the type.

use ironwake_shared::Seat;
use ironwake_shared::games::magellan::{
    Agent, BLOCKS, Field, Id, Life, MOST_AGENTS, Phase, Point, View, Weapon,
};
use ironwake_shared::protocol::Occupant;

const STATE: u8 = 1;
const MAP: u8 = 4;
const END: u8 = 5;

/// Each seat's colour, as 0xRRGGBB.
const COLOURS: [i32; MOST_AGENTS] = [
    0xe04040, 0x4080e0, 0x40b050, 0xe0b020, 0xa050d0, 0x30c0c0, 0xf08030, 0xe060b0, 0x902020,
    0x204090, 0x206830, 0x887010, 0x582880, 0x187070, 0x985828, 0x909090,
];

/// One message for a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ServerFrame(Vec<u8>);

impl ServerFrame {
    /// The start of a game, or of a bot's part in it.
    pub(super) fn map(view: &View) -> Self {
        let mut map = Self(vec![MAP, BLOCKS as u8]);
        map.put(view.grid.0.as_flattened());
        // The walls, which nobody is told.
        map.count(0);
        map.put(view.saved.bytes());
        map
    }

    /// The latest tick, with the names in `seats`, unless the viewer's agent is dead.
    pub(super) fn state(view: &View, seats: &[Occupant]) -> Option<Self> {
        let field = view.field.as_ref().filter(|_| view.own.is_none_or(|own| own.is_alive()))?;
        let players: Vec<_> = (Seat::all(seats.len()).zip(seats).zip(&field.agents))
            .filter(|(_, agent)| agent.life != Life::Gone)
            .filter_map(|((seat, occupant), agent)| Some((seat, occupant.name()?, agent)))
            .collect();
        let mut state = Self(vec![STATE]);
        state.put(i32::from(view.tick).to_le_bytes());
        state.put([match view.phase() {
            Phase::Discovery => 0,
            Phase::Acquisition => 1,
        }]);
        state.count(players.len());
        for (seat, name, agent) in players {
            state.player(seat, name, agent);
            state.arms(seat, agent, field, view);
        }
        state.count(field.coins.len());
        for coin in &field.coins {
            state.id(coin.id);
            state.point(coin.position);
            state.put(i32::from(coin.value).to_le_bytes());
        }
        Some(state)
    }

    pub(super) fn end() -> Self {
        Self(vec![END])
    }

    /// Whether a bot that misses it is put right by the next.
    pub(super) fn may_be_skipped(&self) -> bool {
        self.0.first() == Some(&STATE)
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    fn player(&mut self, seat: Seat, name: &str, agent: &Agent) {
        self.put(name);
        self.put([0]);
        self.put(COLOURS[seat.index() % COLOURS.len()].to_le_bytes());
        self.put(i32::from(agent.health).to_le_bytes());
        self.put(i64::from(agent.score).to_le_bytes());
        self.point(agent.position);
        self.put([u8::from(agent.destination.is_some())]);
        if let Some(destination) = agent.destination {
            self.point(destination);
        }
    }

    fn arms(&mut self, seat: Seat, agent: &Agent, field: &Field, View { rules, .. }: &View) {
        self.put([match agent.weapon {
            Weapon::Nothing => 0,
            Weapon::Cannon => 1,
            Weapon::Blade => 2,
        }]);
        let shots = || field.shots.iter().filter(|shot| shot.owner == seat);
        self.count(shots().count());
        for shot in shots() {
            self.id(shot.id);
            self.point(shot.position(rules));
            self.point(shot.target);
        }
        self.point(agent.position);
        self.point(agent.blade_tip(rules));
        self.put(agent.blade_angle.to_le_bytes());
    }

    fn count(&mut self, count: usize) {
        self.put(i32::try_from(count).unwrap_or(i32::MAX).to_le_bytes());
    }

    fn id(&mut self, id: Id) {
        self.put(u128::from(id.0).to_le_bytes());
    }

    fn point(&mut self, point: Point) {
        self.put(point.x.to_le_bytes());
        self.put(point.y.to_le_bytes());
    }

    fn put(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.extend_from_slice(bytes.as_ref());
    }
}
