//! The page around any game's screen: the top line, automatic rounds, and the result.

mod auto_advance;
mod best_score;
mod guide;
mod rating_changes;
mod result;
mod roster;
mod status;

use std::time::{Duration, Instant};

use ironwake_connection::session::{LinkState, MatchState, Session, SessionEvent};
use ironwake_shared::game::{EncodedView, Info, Settings};
use ironwake_shared::protocol::{ClientMessage, Room};
use ironwake_shared::round::{Activity, Clock, Snapshot, Submission};
use ironwake_shared::{DecodeError, Dice, Payload};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::auto_advance::{AutoAdvance, RunState};
use self::best_score::BestScore;
use self::guide::Guide;
use self::result::ResultCard;
use crate::app::action::{Action, DialogKind, Map, ReviewKind};
use crate::app::env::FRAME_TIME;
use crate::app::lessons::Attempt;
use crate::games::{AnyScreen, Context, Entry, Opponents, Reaction, Update};
use crate::input::{Input, Key};
use crate::profile::BestScores;
use crate::ui::{Hint, LogLine, Theme, Tone, WIDE};

const SECOND: Duration = Duration::from_secs(1);
/// Ends a round of a game whose rounds would otherwise advance by themselves.
const STEP: Key = Key::Char(' ');
const HARDER: Key = Key::Char('b');
const PLAY_ELSE: Key = Key::Char('e');

/// What the page shows.
pub(crate) struct Model<'a> {
    context: Context<'a>,
    state: &'a MatchState,
    room: &'a Room,
    /// Whether the link is down, so that nobody here knows if the clock is running.
    is_link_down: bool,
}

impl<'a> Model<'a> {
    /// The model, if the session is following a match.
    pub(crate) fn of(session: &'a Session, theme: &'a Theme) -> Option<Self> {
        let (state, room) = (session.match_state()?, session.room()?);
        let context = Context {
            viewer: state.viewer,
            names: session.names(),
            opponents: Opponents::of(state.viewer, &room.seats),
            status: state.status(),
            outcome: state.outcome.as_ref(),
            theme,
        };
        let is_link_down = !matches!(session.link_state(), LinkState::Up { .. });
        Some(Self { context, state, room, is_link_down })
    }

    fn submitted(&self) -> Option<&Payload> {
        self.state.submitted()?.orders.as_ref()
    }

    /// Whether the player has the room's only seat.
    fn is_solo(&self) -> bool {
        self.room.you.is_some() && self.room.settings.is_solo()
    }

    /// Whether the other players may be away from the screen, so that rounds cannot run on.
    fn is_unhurried(&self) -> bool {
        self.room.settings.is_slow() || self.room.settings.is_hot_seat()
    }

    /// When a countdown on the top line next changes.
    fn next_tick(&self, now: Instant) -> Option<Instant> {
        let status = self.context.status;
        let left = match status.clock {
            _ if self.context.outcome.is_some() => return None,
            Clock::Running { .. } => self.state.time_left(now)?,
            Clock::Off | Clock::Paused { .. } => {
                let held = status.seats.iter().filter_map(|seat| seat.held_secs).max()?;
                (SECOND * held).saturating_sub(self.state.age(now))
            }
        };
        let into_second = Duration::from_nanos(left.subsec_nanos().into());
        (!left.is_zero()).then(|| now + if into_second.is_zero() { SECOND } else { into_second })
    }
}

pub(crate) struct MatchPage {
    game: &'static Info,
    screen: Box<dyn AnyScreen>,
    /// Set if the game's rounds advance by themselves.
    auto_advance: Option<AutoAdvance>,
    /// The headline of a result that the player has hidden to see what it covers.
    hidden_headline: Option<String>,
    /// Set once it is known that the player's score counts.
    best: Option<BestScore>,
    /// Set in a lesson.
    guide: Option<Guide>,
}

impl MatchPage {
    pub(crate) fn new(
        game: &'static Entry,
        snapshot: &Snapshot,
        model: &Model,
        dice: Dice,
    ) -> Result<Self, DecodeError> {
        let context = &model.context;
        let screen = (game.open)(context, &snapshot.encoded, model.submitted(), dice)?;
        let is_own =
            context.opponents == Opponents::Computers && context.status.clock == Clock::Off;
        let interval = screen.round_interval(context).filter(|_| !model.is_unhurried());
        let auto_advance = interval.map(|it| AutoAdvance::new(it, is_own));
        let guide = model.room.settings.is_lesson().then(Guide::default);
        Ok(Self {
            game: &game.info,
            screen,
            auto_advance,
            hidden_headline: None,
            best: None,
            guide,
        })
    }

    /// The orders with which the game starts the player off, unless they have given their own.
    pub(crate) fn proposal(&self, model: &Model) -> Option<Payload> {
        self.screen.proposal(&model.context).filter(|_| model.submitted().is_none())
    }

    /// Takes in `event`, and returns false if that means nothing to this page.
    pub(crate) fn apply(
        &mut self,
        event: &SessionEvent,
        model: &Model,
    ) -> Result<bool, DecodeError> {
        let update = match *event {
            SessionEvent::Step { ref change, new_round } => Update::Step { change, new_round },
            SessionEvent::Snapshot { ref snapshot, same_round: true, .. } => {
                Update::Refresh(&snapshot.encoded)
            }
            // Orders that were given during the break are for whichever round is open now.
            SessionEvent::Snapshot { ref snapshot, resumed: true, .. } if self.auto_advances() => {
                Update::View { encoded: &snapshot.encoded, new_round: true }
            }
            _ => return Ok(false),
        };
        self.screen.update(&model.context, update).map(|()| true)
    }

    /// Logs the score to beat when the match begins, and at its end adds the score to `bests` if
    /// it is a new best. Tells whether it was.
    pub(crate) fn record_score(&mut self, model: &Model, bests: &mut BestScores) -> bool {
        if let Some(attempt) = self.attempt(model) {
            return attempt.record(bests);
        }
        let category = model
            .room
            .settings
            .category(self.game)
            .filter(|_| self.game.has_solo() && !model.room.settings.is_hot_seat());
        let (Some(seat), Some(category)) = (model.room.you, category) else { return false };
        if self.best.is_none() {
            let best = self.best.insert(BestScore(bests.get(self.game.id, &category)));
            self.screen.note(vec![best.log_line(&category)]);
        }
        let score = model.context.outcome.and_then(|outcome| outcome.score(seat));
        score.is_some_and(|score| bests.offer(self.game.id, &category, score.points))
    }

    pub(crate) fn log(&mut self, lines: Vec<LogLine>) {
        self.screen.note(lines);
    }

    /// Puts the steps that the player has missed in the log, under a heading.
    pub(crate) fn recap(&mut self, model: &Model, views: &[EncodedView]) {
        self.screen.recap(
            &model.context,
            views,
            LogLine::new(Tone::Accent, "Since your last visit:"),
        );
    }

    pub(crate) fn aims_first(&self, model: &Model, at: Position) -> bool {
        self.screen.aims_first(&model.context, at)
    }

    /// The log's new lines.
    pub(crate) fn take_news(&mut self) -> Vec<String> {
        self.screen.take_news()
    }

    pub(crate) fn is_animating(&self) -> bool {
        self.screen.is_animating()
    }

    /// Whether the player ends this round by hand, though the game has no key of its own for that.
    fn awaits_step(&self, model: &Model) -> bool {
        let has_interval = self.screen.round_interval(&model.context).is_some();
        has_interval && model.is_unhurried() && model.state.activity() == Activity::Planning
    }

    /// Whether a restart can bring this map back.
    pub(crate) fn can_repeat_map(&self, model: &Model) -> bool {
        self.screen.map_number(&model.context).is_some()
    }

    /// The settings with which to start over.
    pub(crate) fn restart(&self, map: Map, model: &Model) -> Settings {
        let number = self.screen.map_number(&model.context).filter(|_| map == Map::Same);
        model.room.settings.clone().on_map(self.game, number)
    }

    pub(crate) fn advance_time(&mut self, time: Duration) {
        self.screen.advance_time(time);
    }

    pub(crate) fn deadline(&self, model: &Model, now: Instant) -> Option<Instant> {
        let draw =
            if self.screen.is_animating() { Some(now + FRAME_TIME) } else { model.next_tick(now) };
        draw.into_iter().chain(self.auto_advance.as_ref().and_then(|it| it.due)).min()
    }

    pub(crate) fn auto_advances(&self) -> bool {
        self.auto_advance.is_some()
    }

    /// If rounds advance by themselves, keeps `late` orders for the next. Tells whether it did.
    pub(crate) fn retry_late(&mut self, late: Option<Submission>) -> bool {
        let Some(late) = late.filter(|_| self.auto_advances()) else { return false };
        late.orders.iter().for_each(|orders| self.screen.restore_orders(orders));
        true
    }

    /// What to send now, if rounds advance by themselves.
    pub(crate) fn due_orders(
        &mut self,
        model: &Model,
        is_visible: bool,
        now: Instant,
    ) -> Option<Submission> {
        let round = model.context.status.round;
        let is_visible = is_visible && !self.is_reading(model);
        let is_awaited = model.state.activity() == Activity::Planning
            && !model.is_link_down
            && !model.room.proposals.is_paused;
        let Some(auto_advance) = &mut self.auto_advance else {
            let is_due = is_awaited && is_visible && !self.screen.is_animating();
            let orders = is_due.then(|| self.screen.play_on(&model.context))??;
            return Some(Submission { round, orders: Some(orders), ready: true });
        };
        let orders = if is_awaited && auto_advance.run_state == RunState::NotStarted {
            let first = self.screen.take_orders(&model.context)?;
            auto_advance.run_state = RunState::Running;
            Some(first)
        } else if auto_advance.is_due(is_awaited.then_some(round), is_visible, now) {
            self.screen.take_orders(&model.context)
        } else {
            return None;
        };
        Some(Submission { round, orders, ready: true })
    }

    fn tip(&self, model: &Model) -> Option<(&'static str, &'static str)> {
        self.guide.as_ref()?.card(&*self.screen).filter(|_| model.context.outcome.is_none())
    }

    /// Whether a card or a list has the player's attention.
    fn is_reading(&self, model: &Model) -> bool {
        self.tip(model).is_some() || self.screen.is_choosing()
    }

    /// The harder settings to which a solo game leads on, with their name.
    fn next_preset(&self, model: &Model) -> Option<(Settings, &'static str)> {
        model.room.settings.next_preset(self.game).filter(|_| model.is_solo())
    }

    fn result(&self, model: &Model) -> Option<ResultCard> {
        let mut card = ResultCard::of(&model.context, &*self.screen, model.room, self.best)?;
        if let Some(attempt) = self.attempt(model) {
            (card.next, card.score) = (attempt.advice(), None);
        } else if let Some((_, name)) = self.next_preset(model) {
            card.next = format!("Press r for this map again, n for a new one, or b for {name}.");
        }
        (!self.screen.is_animating()).then_some(card)
    }

    fn attempt(&self, model: &Model) -> Option<Attempt> {
        Attempt::of(self.game, model.room, &model.context)
    }

    fn shows(&self, card: &ResultCard) -> bool {
        self.hidden_headline.as_ref() != Some(&card.headline)
    }

    pub(crate) fn handle(&mut self, model: &Model, input: &Input) -> Option<Action> {
        let key = input.shortcut();
        if let (Some(_), Some(guide)) = (self.tip(model), &mut self.guide) {
            // Other keys do nothing, so that one meant for the game loses no card.
            if matches!(key, Some(Key::Enter | Key::Esc)) || matches!(input, Input::Click(_)) {
                guide.put_away();
            }
            return None;
        }
        let (is_over, is_solo) = (model.context.outcome.is_some(), model.is_solo());
        let Some((card, key)) = self.result(model).zip(key) else {
            return match key {
                Some(Key::Char('r')) if is_solo => Some(Action::Dialog(DialogKind::Restart)),
                _ => self.handle_in_game(model, input),
            };
        };
        Some(match key {
            Key::Tab => {
                self.hidden_headline = self.shows(&card).then_some(card.headline);
                return None;
            }
            Key::Char('r') if is_solo => Action::Restart(Map::Same),
            Key::Char('n') if is_solo => Action::Restart(Map::New),
            HARDER if is_solo => {
                Action::Request(ClientMessage::Restart(self.next_preset(model)?.0))
            }
            Key::Char('r') if is_over && model.room.you.is_some() => {
                let real_match = self.attempt(model).and_then(|it| it.real_match());
                real_match.unwrap_or(Action::Request(ClientMessage::Rematch))
            }
            Key::Char('n') if is_over => self.attempt(model)?.next(),
            PLAY_ELSE if is_over && model.room.you.is_some() => Action::PlayElse,
            Key::Char('s') if is_over => Action::ReviewLastMatch(ReviewKind::Statistics),
            Key::Char('v') if is_over => Action::ReviewLastMatch(ReviewKind::Replay),
            Key::Esc => Action::Dialog(DialogKind::MatchMenu),
            // The key that ended the match is often pressed once more, and must not hide the result.
            Key::Enter | Key::Char(' ') => return None,
            _ => self.handle_in_game(model, input)?,
        })
    }

    fn handle_in_game(&mut self, model: &Model, input: &Input) -> Option<Action> {
        let key = input.shortcut();
        match self.screen.handle(&model.context, input) {
            Reaction::Ignored if key == Some(Key::Esc) => {
                Some(Action::Dialog(DialogKind::MatchMenu))
            }
            Reaction::Ignored if key == Some(STEP) && self.awaits_step(model) => {
                Some(Action::Submit {
                    orders: self.screen.take_orders(&model.context),
                    ready: true,
                })
            }
            Reaction::Ignored => {
                self.auto_advance.as_mut()?.handle(key?);
                None
            }
            Reaction::Handled | Reaction::Rewind => None,
            Reaction::Submit { orders, ready } => {
                Some(Action::Submit { orders: Some(orders), ready })
            }
            Reaction::Refuse(reason) => Some(Action::Refuse(reason)),
        }
    }

    /// Draws the match, and returns the place of its log.
    pub(crate) fn draw(&mut self, model: &Model, area: Rect, buf: &mut Buffer) -> Rect {
        let log = self.screen.draw(&model.context, area, buf);
        if let Some(card) = self.result(model).filter(|card| self.shows(card)) {
            let height = if area.width < WIDE { result::NARROW_HEIGHT } else { result::HEIGHT };
            let foot = Rect { y: area.bottom() - height, height, ..area };
            // The log's own place hides nothing of the boards.
            let fits = log.height >= result::HEIGHT && log.width >= result::WIDTH;
            let place = if fits { log.intersection(area) } else { foot };
            card.draw(model.context.theme, self.screen.result_place().unwrap_or(place), buf);
        }
        if let Some(tip) = self.tip(model) {
            guide::draw(tip, model.context.theme, self.screen.result_place().unwrap_or(area), buf);
        }
        log
    }

    pub(crate) fn hints(&self, model: &Model) -> Vec<Hint> {
        if self.tip(model).is_some() {
            return vec![Hint::new(Key::Enter, "go on")];
        }
        let Some(card) = self.result(model) else {
            let restart = model.is_solo().then(|| Hint::new(Key::Char('r'), "restart"));
            return self.playing_hints(model).into_iter().chain(restart).collect();
        };
        let can_ask = model.context.outcome.is_some()
            && model.room.you.is_some()
            && !result::has_asked(model.room);
        let tab = if self.shows(&card) { "hide" } else { "result" };
        let rematch = if model.is_solo() {
            let new = self.can_repeat_map(model).then(|| Hint::new(Key::Char('n'), "new map"));
            let harder = self.next_preset(model).map(|(_, name)| Hint::new(HARDER, name));
            [Hint::new(Key::Char('r'), "again")].into_iter().chain(new).chain(harder).collect()
        } else if let Some(attempt) = self.attempt(model) {
            let again = attempt.real_match().map_or("again", |_| "real match");
            vec![Hint::new(Key::Char('r'), again), Hint::new(Key::Char('n'), "next")]
        } else {
            let verb = if model.room.proposals.next.is_some() { "accept" } else { "rematch" };
            Vec::from_iter(can_ask.then(|| Hint::new(Key::Char('r'), verb)))
        };
        let review = [Hint::new(Key::Char('s'), "stats"), Hint::new(Key::Char('v'), "replay")];
        let review = review.into_iter().filter(|_| model.context.outcome.is_some());
        rematch.into_iter().chain(review).chain([Hint::new(Key::Tab, tab)]).collect()
    }

    fn playing_hints(&self, model: &Model) -> Vec<Hint> {
        /// A narrow window drops hints from the end, and the pause should outlast most.
        const PAUSE_RANK: usize = 2;
        let mut hints = self.screen.hints(&model.context);
        if let Some((pause, speed)) = self.auto_advance.as_ref().and_then(AutoAdvance::hints) {
            hints.insert(hints.len().min(PAUSE_RANK), pause);
            hints.extend(speed);
        } else if self.awaits_step(model) {
            hints.insert(0, Hint::new(STEP, "end the round"));
        }
        hints
    }
}
