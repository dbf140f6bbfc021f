//! Games with their types erased, so that the runner and the server name none of them.

use std::fmt;

use crate::bot::{self, BotJson, Interpreter};
use crate::game::{
    Change, Computer, EncodedView, Game, Illegal, Info, Level, Opening, Pace, Replica, Role, Score,
    Settings, Step, Verdict,
};
use crate::{DecodeError, Dice, Payload, Seat, Viewer};

type Load = fn(u32, &Payload, Option<usize>) -> Option<Box<dyn AnyState>>;

/// Any [`Game`], handled through its encoded states, views and orders.
pub struct AnyGame {
    /// The game's name and settings.
    pub info: Info,
    /// The most seats in an open match, if it [can be joined](Game::JOINING) under way.
    pub open_seats: Option<usize>,
    start: fn(&Settings, Opening) -> Payload,
    load: Load,
    upgrade_settings: fn(Settings, &'static Info) -> Settings,
    /// False only in tests.
    validates_start: bool,
    computer: fn(Level, Dice) -> Box<dyn AnyComputer>,
    interpreter: fn(&EncodedView) -> Result<Box<dyn Interpreter>, DecodeError>,
}

impl AnyGame {
    /// Erases `G`.
    pub const fn of<G: BotJson>() -> Self {
        Self {
            info: G::INFO,
            open_seats: match G::JOINING {
                Some(joining) => Some(joining.most_seats),
                None => None,
            },
            start: |settings, opening| Payload::encode(&G::start(settings, opening)),
            load: load::<G>,
            upgrade_settings: |stored, info| {
                stored.upgraded(info, G::OLD_RULES.iter().flat_map(|old| old.settings))
            },
            validates_start: true,
            computer: |level, dice| Box::new(G::computer(level, dice)),
            interpreter: bot::new_interpreter::<G>,
        }
    }

    /// A computer player for one seat.
    pub fn computer(&self, level: Level, dice: Dice) -> Box<dyn AnyComputer> {
        (self.computer)(level, dice)
    }

    /// Follows one seat's match from `encoded`, for a bot.
    pub fn interpreter(&self, encoded: &EncodedView) -> Result<Box<dyn Interpreter>, DecodeError> {
        (self.interpreter)(encoded)
    }

    pub(crate) fn start(&self, settings: &Settings, opening: Opening) -> Payload {
        (self.start)(settings, opening)
    }

    /// A stored room's settings in today's keys, whichever rules version stored them. They are
    /// still to be [checked](Settings::checked).
    pub fn upgrade_settings(&'static self, stored: Settings) -> Settings {
        (self.upgrade_settings)(stored, &self.info)
    }

    /// Decodes and validates a stored start. It is the only way from stored bytes to the rules.
    pub(crate) fn load(
        &self,
        rules_version: u32,
        start: &Payload,
        seats: usize,
    ) -> Option<Box<dyn AnyState>> {
        (self.load)(rules_version, start, self.validates_start.then_some(seats))
    }

    /// This game, but starting from any state, such as one from the middle of a match.
    #[cfg(test)]
    pub(crate) fn accepting_any_start(&self) -> &'static Self {
        Box::leak(Box::new(Self { validates_start: false, ..*self }))
    }
}

/// Reads a start of any known version. With `seats`, it must be a valid start for that many.
fn load<G: Game>(version: u32, start: &Payload, seats: Option<usize>) -> Option<Box<dyn AnyState>> {
    let state = if version == G::INFO.rules_version {
        start.decode().ok()?
    } else {
        (G::OLD_RULES.get(version.checked_sub(1)? as usize)?.start)(start).ok()?
    };
    let is_valid = seats.is_none_or(|seats| G::is_valid_start(&state, seats));
    is_valid.then(|| Box::new(Typed::<G> { state, report: None }) as _)
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.info.id)
    }
}

/// Any game's [`Computer`].
pub trait AnyComputer: Send {
    /// The encoded orders for an encoded view.
    fn orders(&mut self, view: &Payload) -> Result<Payload, DecodeError>;
}

impl<G: Game> AnyComputer for Box<dyn Computer<G>> {
    fn orders(&mut self, view: &Payload) -> Result<Payload, DecodeError> {
        Ok(Payload::encode(&Computer::orders(&mut **self, &view.decode()?)))
    }
}

/// Any game's state, with the report of the step that led to it.
pub(crate) trait AnyState: Send {
    fn pace(&self) -> Pace;
    fn role(&self, seat: Seat) -> Role;
    fn verdicts(&self) -> Option<Vec<Verdict>>;
    fn scores(&self) -> Option<Vec<Score>>;
    fn check(&self, seat: Seat, orders: &Payload) -> Result<(), Illegal>;
    fn encoded(&self, viewer: Viewer) -> EncodedView;
    fn reveal(&self, viewer: Viewer) -> EncodedView;
    /// The same state, without the report.
    fn fork(&self) -> Box<dyn AnyState>;
    /// Plays `step`, and returns what it changed for each of `viewers`.
    fn play(&mut self, step: &Step, viewers: &[Viewer]) -> Vec<Change>;
}

struct Typed<G: Game> {
    state: G::State,
    report: Option<G::Report>,
}

impl<G: Game> Typed<G> {
    fn events(&self, viewer: Viewer) -> Payload {
        let events = self.report.as_ref().map(|report| G::events(&self.state, report, viewer));
        Payload::encode(&events.unwrap_or_default())
    }
}

impl<G: Game> AnyState for Typed<G> {
    fn pace(&self) -> Pace {
        G::pace(&self.state)
    }

    fn role(&self, seat: Seat) -> Role {
        G::role(&self.state, seat)
    }

    fn verdicts(&self) -> Option<Vec<Verdict>> {
        G::verdicts(&self.state)
    }

    fn scores(&self) -> Option<Vec<Score>> {
        G::scores(&self.state)
    }

    fn check(&self, seat: Seat, orders: &Payload) -> Result<(), Illegal> {
        let unreadable = |_| Illegal(format!("Those are not {} orders.", G::INFO.title));
        G::check(&G::view(&self.state, seat.into()), &orders.decode().map_err(unreadable)?)
    }

    fn encoded(&self, viewer: Viewer) -> EncodedView {
        EncodedView {
            view: Payload::encode(&G::view(&self.state, viewer)),
            events: self.events(viewer),
        }
    }

    fn reveal(&self, viewer: Viewer) -> EncodedView {
        let (view, events) = G::reveal(&self.state, self.report.as_ref(), viewer);
        EncodedView { view: Payload::encode(&view), events: Payload::encode(&events) }
    }

    fn fork(&self) -> Box<dyn AnyState> {
        Box::new(Self { state: self.state.clone(), report: None })
    }

    fn play(&mut self, step: &Step, viewers: &[Viewer]) -> Vec<Change> {
        let before: Vec<_> = viewers.iter().map(|&viewer| G::view(&self.state, viewer)).collect();
        self.report = match step {
            Step::Round(orders) => {
                let orders: Vec<_> = orders.iter().map(|o| o.as_ref()?.decode().ok()).collect();
                Some(G::resolve(&mut self.state, &orders))
            }
            Step::Leave { seats, .. } => Some(G::withdraw(&mut self.state, seats)),
            Step::Abandon | Step::Draw => None,
            Step::Join { seat, .. } => G::JOINING.map(|it| (it.join)(&mut self.state, *seat)),
        };
        let change = |(&viewer, before): (&Viewer, G::View)| Change {
            delta: Payload::encode(&before.delta(&G::view(&self.state, viewer))),
            events: self.events(viewer),
        };
        viewers.iter().zip(before).map(change).collect()
    }
}
