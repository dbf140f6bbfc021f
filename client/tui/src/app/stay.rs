//! The player's time on one server: the session, and the page that shows it.

use std::time::{Duration, Instant};

use ironwake_shared::protocol::{ClientMessage, Code, Phase};
use ironwake_shared::round::Activity;
use ironwake_shared::{DecodeError, Dice, Payload};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::action::{Action, Map, Topic};
use super::arena;
use super::drafts::Drafts;
use super::pages::battle::{self, BattlePage};
use super::pages::best::Best;
use super::pages::lobby::{self, LobbyPage};
use super::pages::room::{self, RoomPage};
use super::pages::top_line;
use super::sheets::{Dialog, Sheet};
use super::talk::{self, Talk};
use super::tempo::Tempo;
use crate::connect::{ConnectRequest, ServerChoice};
use crate::games::{self, Entry};
use crate::input::{Input, Key};
use crate::profile::BestScores;
use crate::ui::{Hint, LogLine, Theme, Tone, seascape};
use ironwake_connection::session::{Claim, Session, SessionEvent, Target};

/// The time from one picture of an animation to the next.
const FRAME: Duration = Duration::from_millis(33);

/// The way out of a match that is over.
const LEAVE: Key = Key::Char('q');

/// Where on a server the player is. What was opened in one spot means nothing in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    /// Connecting, or waiting for a match's first picture.
    OnTheWay,
    Lobby,
    Room(Code),
    Match {
        room: Code,
        number: u32,
        is_over: bool,
    },
}

pub(super) struct Stay {
    pub(super) server: ServerChoice,
    pub(super) session: Session,
    pub(super) drafts: Drafts,
    pub(super) talk: Talk,
    /// How the arena's last game ended, until that has been told.
    pub(super) last_game: Vec<String>,
    /// The claim that the player has been offered, while it stands.
    pub(super) offered_claim: Option<Claim>,
    games: &'static [Entry],
    lobby: LobbyPage,
    room: RoomPage,
    battle: Option<BattlePage>,
}

impl Stay {
    pub(super) fn new(
        ConnectRequest { server, target }: ConnectRequest,
        games: &'static [Entry],
    ) -> Self {
        let (drafts, talk, last_game, lobby, room) = Default::default();
        Self {
            server,
            session: Session::new(target),
            drafts,
            talk,
            last_game,
            offered_claim: None,
            games,
            lobby,
            room,
            battle: None,
        }
    }

    pub(super) fn spot(&self) -> Spot {
        match (self.session.room(), self.session.battle()) {
            (Some(room), Some(battle)) => Spot::Match {
                room: room.code,
                number: room.matches,
                is_over: battle.outcome.is_some(),
            },
            (Some(room), None) if room.phase == Phase::Waiting => Spot::Room(room.code),
            (None, _) if self.session.lobby().is_some() => Spot::Lobby,
            _ => Spot::OnTheWay,
        }
    }

    /// The game of the room that the player is in.
    pub(super) fn game(&self) -> Option<&'static Entry> {
        games::find(self.games, &self.session.room()?.game)
    }

    /// Whether the player has a part in a match that is under way.
    pub(super) fn is_playing(&self) -> bool {
        let battle = self.session.battle().filter(|battle| battle.outcome.is_none());
        battle.is_some_and(|it| it.viewer.seat().is_some() && it.activity() != Activity::Out)
    }

    /// Whether the player has the only seat in their room.
    pub(super) fn is_solo(&self) -> bool {
        self.session.room().is_some_and(|room| room.you.is_some() && room.settings.is_solo())
    }

    pub(super) fn can_repeat_map(&self) -> bool {
        self.battle.as_ref().is_some_and(|page| page.can_repeat_map)
    }

    /// The request that starts the match on show over.
    pub(super) fn restart(&self, map: Map, theme: &Theme) -> Option<ClientMessage> {
        let facts = battle::Facts::of(&self.session, theme)?;
        let number = match map {
            Map::Same => self.battle.as_ref()?.screen.map_number(&facts.context),
            Map::New => None,
        };
        let settings = self.session.room()?.settings.clone();
        Some(ClientMessage::Restart(settings.on_map(&self.game()?.info, number)))
    }

    /// Tells a new match's page the score to beat, and offers a finished one's to `bests`. Returns
    /// the score if it is a new best.
    pub(super) fn keep_score(&mut self, bests: &mut BestScores) -> Option<u32> {
        let (game, room, page) = (&self.game()?.info, self.session.room()?, self.battle.as_mut()?);
        let (seat, category) =
            (room.you?, room.settings.category(game).filter(|_| game.has_solo())?);
        if page.best.is_none() {
            let best = Best { score: bests.get(game.id, &category), category: category.clone() };
            page.screen.note(best.greeting());
            page.best = Some(best);
        }
        let points = self.session.battle()?.outcome.as_ref()?.score(seat)?.points;
        bests.offer(game.id, &category, points).then_some(points)
    }

    /// Whether there could be anybody to hear the player.
    pub(super) fn can_talk(&self) -> bool {
        !matches!(self.server, ServerChoice::Offline { .. }) && self.spot() != Spot::OnTheWay
    }

    /// Adds a line of the frame's own to the match's log.
    pub(super) fn note(&mut self, line: LogLine) {
        if let Some(page) = &mut self.battle {
            page.screen.note(line);
        }
    }

    /// Gives orders for the open round, and tells whether the player can give any.
    pub(super) fn submit(&mut self, orders: Payload, ready: bool) -> bool {
        self.drafts.submit(&mut self.session, orders, ready)
    }

    /// The match's tempo, if its rounds flow by themselves.
    pub(super) fn tempo(&self) -> Option<&Tempo> {
        self.battle.as_ref()?.tempo.as_ref()
    }

    /// Sends the orders of a game whose rounds flow, if they are due.
    pub(super) fn keep_time(&mut self, is_looking: bool, theme: &Theme, now: Instant) {
        if let Some(page) = &mut self.battle
            && let Some(facts) = battle::Facts::of(&self.session, theme)
            && let Some(due) = page.due(&facts, is_looking, now)
        {
            self.session.submit(due.orders, due.ready);
        }
    }

    /// Gives orders that missed their round back to a game whose rounds flow, for the next.
    /// Tells whether there were any.
    pub(super) fn take_back_late(&mut self) -> bool {
        let page = self.battle.as_mut().filter(|page| page.tempo.is_some());
        let Some((late, page)) = self.session.take_late().zip(page) else { return false };
        late.orders.iter().for_each(|orders| page.screen.restore_orders(orders));
        true
    }

    /// Keeps the game's screen in step with the session.
    pub(super) fn follow(
        &mut self,
        notice: &SessionEvent,
        theme: &Theme,
        dice: &mut Dice,
    ) -> Result<(), DecodeError> {
        let Some((game, facts)) = self.game().zip(battle::Facts::of(&self.session, theme)) else {
            self.battle = None;
            return Ok(());
        };
        match (notice, &mut self.battle) {
            (SessionEvent::Step { change, new_round }, Some(page)) => {
                page.screen.advance(&facts.context, change, *new_round)
            }
            (SessionEvent::Snapshot { snapshot, same_round: true, .. }, Some(page)) => {
                page.screen.refresh(&facts.context, &snapshot.encoded)
            }
            // Orders that were given during the break are for whichever round is open now.
            (SessionEvent::Snapshot { snapshot, resumed: true, .. }, Some(page))
                if page.tempo.is_some() =>
            {
                page.screen.show(&facts.context, &snapshot.encoded, true)
            }
            (SessionEvent::Snapshot { snapshot, .. }, page) => {
                let submitted = facts.battle.submitted().and_then(|it| it.orders.as_ref());
                let dice = Dice::new(dice.seed());
                let screen = game.open(&facts.context, &snapshot.encoded, submitted, dice)?;
                let proposal = screen.proposal(&facts.context).filter(|_| submitted.is_none());
                *page = Some(BattlePage::new(game.info.title, screen, &facts));
                if let Some(orders) = proposal {
                    self.submit(orders, false);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn handle(&mut self, theme: &Theme, input: &Input) -> Option<Action> {
        let is_esc = *input == Input::Key(Key::Esc);
        if let Some(join) = arena::way_in(self).filter(|_| *input == Input::Key(Key::Enter)) {
            return Some(join);
        }
        match self.spot() {
            Spot::OnTheWay => is_esc.then_some(Action::TurnBack),
            Spot::Lobby if is_esc => {
                Some(self.session.queued().map_or(Action::TurnBack, |_| Action::Go(Target::Lobby)))
            }
            Spot::Lobby => {
                let facts = lobby::Facts::of(&self.session, self.games, &self.talk.mutes)?;
                self.lobby.handle(&facts, theme, input)
            }
            Spot::Room(_) if is_esc && self.session.is_watching() => Some(Action::LeaveRoom),
            Spot::Room(_) if is_esc => Some(Action::Show(Topic::Leave)),
            Spot::Room(_) if self.session.is_in_arena() => None,
            Spot::Room(_) => self.room.handle(&room::Facts::of(&self.session, self.games)?, input),
            Spot::Match { is_over: true, .. } if matches!(input, Input::Key(key) if key.folded() == LEAVE) =>
            {
                let is_host = matches!(self.server, ServerChoice::Hosted { .. });
                Some(if is_host { Action::Show(Topic::Leave) } else { Action::LeaveRoom })
            }
            Spot::Match { .. } => {
                self.battle.as_mut()?.handle(&battle::Facts::of(&self.session, theme)?, input)
            }
        }
    }

    /// The keys that work now, and what Esc does.
    pub(super) fn hints(&self, theme: &Theme) -> (Vec<Hint>, &'static str) {
        /// A narrow window drops hints from the end, and this one should not be the first to go.
        const TALK_RANK: usize = 3;
        if self.talk.is_typing() && self.can_talk() {
            return (Talk::hints(theme), "back");
        }
        let (mut hints, esc) = self.page_hints(theme);
        if arena::way_in(self).is_some() {
            hints.insert(0, Hint::key(Key::Enter, "Enter", "join in"));
        }
        if self.can_talk() && !hints.contains(&Talk::offer()) {
            hints.insert(hints.len().min(TALK_RANK), Talk::offer());
        }
        (hints, esc)
    }

    fn page_hints(&self, theme: &Theme) -> (Vec<Hint>, &'static str) {
        let in_match = self.battle.as_ref().zip(battle::Facts::of(&self.session, theme));
        match (self.spot(), in_match, room::Facts::of(&self.session, self.games)) {
            (Spot::Match { is_over: true, .. }, Some((page, facts)), _) => {
                let has_lobby = matches!(self.server, ServerChoice::Remote { .. });
                let mut hints = page.hints(&facts);
                hints.push(Hint::key(LEAVE, "q", if has_lobby { "lobby" } else { "leave" }));
                (hints, "menu")
            }
            (_, Some((page, facts)), _) => (page.hints(&facts), "menu"),
            (Spot::Room(_), ..) if self.session.is_in_arena() => (Vec::new(), "leave"),
            (Spot::Room(_), _, Some(facts)) => (RoomPage::hints(&facts, theme), "leave"),
            (Spot::Lobby, ..) => (
                lobby::Facts::of(&self.session, self.games, &self.talk.mutes)
                    .map_or_else(Vec::new, |facts| LobbyPage::hints(&facts, theme)),
                self.session.queued().map_or("main menu", |_| "stop looking"),
            ),
            _ => (Vec::new(), "cancel"),
        }
    }

    /// Moves any animation on by `time`.
    pub(super) fn pass(&mut self, time: Duration) {
        if let Some(page) = &mut self.battle {
            page.screen.advance_time(time);
        }
    }

    pub(super) fn next_tick(&self, theme: &Theme, now: Instant) -> Option<Instant> {
        if let Some(search) = self.session.search() {
            return search.next_change(now);
        }
        if self.battle.as_ref()?.screen.is_animating() {
            return Some(now + FRAME);
        }
        battle::Facts::of(&self.session, theme)?.next_tick(now)
    }

    /// Draws the top line and the page, of which only a match shows while it `is_covered`.
    pub(super) fn draw(
        &mut self,
        is_covered: bool,
        theme: &Theme,
        now: Instant,
        [top, body]: [Rect; 2],
        buf: &mut Buffer,
    ) {
        self.talk.hide();
        let link = top_line::link(&self.server, self.session.link_state(), theme);
        if let Some((page, facts)) =
            self.battle.as_mut().zip(battle::Facts::of(&self.session, theme))
        {
            top_line::draw(page.top_line(&facts, link, top.width, now), top, buf);
            let log = page.draw(&facts, body, buf);
            if self.talk.is_typing() {
                self.talk.draw(&self.session, theme, talk::over_log(log, body), buf);
            }
            return;
        }
        let mut place = Line::from(Span::styled("Ironwake", Modifier::BOLD));
        if let ServerChoice::Remote { address, .. } = &self.server {
            place.push_span(format!("{}{address}", theme.separator()));
        }
        let name = self.session.welcome().map(|welcome| format!("{}  ", welcome.name));
        let name = Span::styled(name.unwrap_or_default(), theme.tone(Tone::Accent));
        top_line::draw([place, Line::default(), Line::from_iter([name, link])], top, buf);

        seascape::draw_sea(theme, body, buf);
        let lobby = lobby::Facts::of(&self.session, self.games, &self.talk.mutes);
        match (self.spot(), lobby, room::Facts::of(&self.session, self.games)) {
            _ if is_covered => {}
            (_, Some(mut facts), _) => {
                facts.wanted.extend(self.session.search().map(|search| search.wanted(now)));
                let chat = self.lobby.draw(&facts, !self.talk.is_typing(), theme, body, buf);
                self.talk.draw(&self.session, theme, chat, buf);
            }
            (Spot::Room(_), _, Some(facts)) => {
                let is_wanted =
                    self.talk.is_typing() || self.talk.audible(&self.session).next().is_some();
                let (card, chat) = talk::beside_card(body, is_wanted);
                if self.session.is_in_arena() {
                    arena::empty().draw(theme, card, buf);
                } else {
                    self.room.draw(&facts, theme, card, buf);
                }
                if let Some(chat) = chat.filter(|_| self.can_talk()) {
                    self.talk.draw(&self.session, theme, chat, buf);
                }
            }
            _ => {
                let doing = match &self.server {
                    _ if self.session.is_in_arena() => "A game is beginning...".into(),
                    ServerChoice::Remote { address, .. } => format!("Connecting to {address}..."),
                    ServerChoice::Hosted { .. } => "Opening your room...".into(),
                    ServerChoice::Offline { .. } => "Setting up the match...".into(),
                };
                Dialog::new("One moment", doing).draw(theme, body, buf);
            }
        }
    }
}
