//! A match on the real rules, with a stand-in for the frame around its screen.

use super::*;

/// What the frame around the screen would keep.
pub(super) struct Bridge {
    pub(super) view: View,
    pub(super) viewer: Viewer,
    pub(super) names: Vec<Text>,
    pub(super) status: Status,
    pub(super) theme: Theme,
    pub(super) playhead: Option<Duration>,
}

impl Bridge {
    pub(super) fn scene(&self) -> Scene<'_> {
        let Self { view, viewer, names, status, theme, playhead } = self;
        Scene {
            view,
            viewer: *viewer,
            names,
            opponents: Opponents::Others,
            status,
            outcome: None,
            playhead: *playhead,
            theme,
        }
    }
}

pub(super) struct Match {
    pub(super) state: State,
    pub(super) bridge: Bridge,
    pub(super) screen: MothershipScreen,
    pub(super) log: Log,
    /// The latest orders that the screen submitted.
    pub(super) sent: Option<Orders>,
}

impl Match {
    pub(super) fn new(choices: &[(&str, &str)], viewer: impl Into<Viewer>) -> Self {
        Self::with(&Settings::chosen(&Mothership::INFO, choices.iter().copied()).unwrap(), viewer)
    }

    pub(super) fn with(settings: &Settings, viewer: impl Into<Viewer>) -> Self {
        let state = Mothership::start(settings, Opening { dice: Dice::new(7), first: ADA });
        let planning = SeatStatus { activity: Activity::Planning, held_secs: None };
        let viewer = viewer.into();
        let bridge = Bridge {
            view: Mothership::view(&state, viewer),
            viewer,
            names: ["ada", "grace", "alan", "edsger", "barbara", "ken"].map(Text::new).into(),
            status: Status { round: 1, clock: Clock::Off, seats: vec![planning; 6] },
            theme: COLOUR,
            playhead: None,
        };
        let screen = MothershipScreen::new(&bridge.scene(), None, Dice::new(0));
        let mut log = Log::default();
        log.extend(MothershipScreen::initial_log(&bridge.scene(), &[]));
        Self { state, bridge, screen, log, sent: None }
    }

    /// Plays a round in which the computer stands in for everyone who sent no orders.
    pub(super) fn play_round(&mut self) {
        let orders = Seat::all(self.bridge.view.players.len()).map(|seat| {
            let view = Mothership::view(&self.state, seat.into());
            let computer = || Mothership::computer(Level::Normal, Dice::new(1)).orders(&view);
            let sent = self.sent.take_if(|_| seat == ADA);
            view.player(seat)?.afloat.then(|| sent.unwrap_or_else(computer))
        });
        let orders: Vec<_> = orders.collect();
        let report = Mothership::resolve(&mut self.state, &orders);
        let events = Mothership::events(&self.state, &report, self.bridge.viewer);
        self.bridge.view = Mothership::view(&self.state, self.bridge.viewer);
        self.bridge.status.seats[0].activity = Activity::Planning;
        self.screen.advance(&self.bridge.scene(), &events, true);
        self.log.extend(MothershipScreen::log_lines(&self.bridge.scene(), &events));
    }

    pub(super) fn played_until(mut self, reached: impl Fn(&Self) -> bool) -> Self {
        while !reached(&self) {
            assert_eq!(self.bridge.view.finish, None, "the match ended first");
            self.play_round();
        }
        self
    }

    /// A duel just after its first sinking.
    pub(super) fn in_battle() -> Self {
        Self::new(&[], ADA).played_until(|game| !game.screen.aftermath.wrecks.is_empty())
    }

    /// Whatever the screen submits must be legal.
    pub(super) fn input(&mut self, input: &Input) -> Reaction<Orders> {
        let reaction = self.screen.handle(&self.bridge.scene(), input);
        if let Reaction::Submit { orders, ready } = &reaction {
            assert_eq!(Mothership::check(&self.bridge.view, orders), Ok(()));
            self.sent = Some(orders.clone());
            let activity = if *ready { Activity::Ready } else { Activity::Planning };
            self.bridge.status.seats[0].activity = activity;
        }
        reaction
    }

    pub(super) fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            assert_ne!(self.input(&Input::Key(key)), Reaction::Ignored, "{key:?}");
        }
    }

    pub(super) fn steer_to(&mut self, tile: Tile) {
        let from = self.screen.cursor;
        let across = if tile.x < from.x { Key::Left } else { Key::Right };
        let down = if tile.y < from.y { Key::Up } else { Key::Down };
        self.press(&vec![across; tile.x.abs_diff(from.x).into()]);
        self.press(&vec![down; tile.y.abs_diff(from.y).into()]);
    }

    pub(super) fn click_on(&mut self, text: &str) {
        let picture = self.picture(80, 22);
        let found = picture.lines().zip(0..).find_map(|(line, y)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y))
        });
        self.input(&Input::Click(found.unwrap_or_else(|| panic!("no {text} in\n{picture}"))));
    }

    pub(super) fn picture(&mut self, width: u16, height: u16) -> String {
        let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
        self.screen.draw(&self.bridge.scene(), &self.log, buf.area, &mut buf);
        let row = |y| (0..width).map(|x| buf[(x, y)].symbol()).collect::<String>() + "\n";
        (0..height).map(row).collect()
    }

    pub(super) fn mothership(&self) -> Unit {
        self.bridge.view.mothership(ADA).unwrap()
    }

    pub(super) fn order_of(&self, unit: Unit) -> Order {
        self.bridge.view.order(self.sent.as_ref().unwrap(), unit.id)
    }

    pub(super) fn queued(&self) -> Vec<Kind> {
        let queue = self.sent.as_ref().unwrap().queue(&self.bridge.view);
        queue.iter().map(|build| build.kind).collect()
    }

    pub(super) fn nearest_shipyard(&self) -> Tile {
        let yards = self.bridge.view.resources().filter(|r| r.site == Site::Shipyard);
        yards.map(|yard| yard.at).min_by_key(|at| at.distance(self.mothership().at)).unwrap()
    }
}
