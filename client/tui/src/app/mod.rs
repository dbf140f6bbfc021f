//! The full-screen game, with no input, output, clock or files of its own.
//!
//! Give every [`Event`] to [`App::update`] and carry out the effects that it returns; then show
//! what [`App::draw`] makes, and send [`Event::Tick`] at [`App::deadline`].

mod action;
mod archive;
mod arena;
mod claim;
mod comfort;
mod company;
mod drafts;
mod gateway;
mod pages;
mod questions;
mod render;
mod settings;
mod sheets;
mod stay;
mod talk;
mod tempo;
#[cfg(test)]
mod tests;
mod travel;

use std::mem;
use std::time::{Duration, Instant};

use ironwake_shared::game::Level;
use ironwake_shared::{Dice, Text};
use ratatui::layout::Size;

use self::action::{Action, Topic};
use self::archive::{Archive, Showing};
use self::comfort::Comfort;
use self::gateway::Reception;
use self::pages::title::TitlePage;
use self::sheets::{Help, Leaderboard, Prompt, Purpose, Setup, Sheet};
use self::stay::Stay;
use self::travel::Origin;
use crate::event::{Effect, Event, Frame, TerminalCommand};
use crate::games::Entry;
use crate::input::{Input, Key};
use crate::profile::ProfileSummary;
use crate::ui::{HintBar, Theme, Tone};
use ironwake_connection::link::Answer;
use ironwake_connection::session::Target;

/// How long a message keeps the bottom line, unless a key is pressed first.
const FLASH_TIME: Duration = Duration::from_secs(5);

/// A message that takes the place of the hints for a while.
struct Flash {
    text: String,
    tone: Tone,
    until: Instant,
}

pub(crate) struct App {
    games: &'static [Entry],
    theme: Theme,
    comfort: Comfort,
    size: Size,
    /// The time of the latest event.
    now: Instant,
    dice: Dice,
    home: ProfileSummary,
    title: TitlePage,
    /// The server that the player is on or is making for; without one, the title shows.
    stay: Option<Stay>,
    /// Where to go back to if that server cannot be reached.
    origin: Origin,
    /// Why the server refused the player, while a sheet asks for a way past that.
    obstacle: Option<String>,
    /// The last is on show, and closing it uncovers the one before.
    sheets: Vec<Box<dyn Sheet>>,
    archive: Archive,
    reception: Reception,
    flash: Option<Flash>,
    hint_bar: HintBar,
    effects: Vec<Effect>,
}

impl App {
    /// An app at the title menu, which draws nothing until it is told its size.
    pub(crate) fn new(
        games: &'static [Entry],
        theme: Theme,
        home: ProfileSummary,
        dice: Dice,
        now: Instant,
    ) -> Self {
        Self {
            games,
            theme,
            comfort: Comfort::new(theme, now),
            size: Size::ZERO,
            now,
            dice,
            home,
            title: TitlePage::default(),
            stay: None,
            origin: Origin::Menu,
            obstacle: None,
            sheets: Vec::new(),
            archive: Archive::default(),
            reception: Reception::default(),
            flash: None,
            hint_bar: HintBar::default(),
            effects: Vec::new(),
        }
    }

    /// Takes in what happened at `now`, and returns what should be done about it, in order.
    pub(crate) fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        let is_press = matches!(
            event,
            Event::Input(Input::Key(_) | Input::Click(_) | Input::RightClick(_) | Input::Paste(_))
        );
        if let Some(stay) = &mut self.stay {
            // Whoever acts has seen enough of an animation.
            stay.pass(if is_press {
                Duration::MAX
            } else {
                now.saturating_duration_since(self.now)
            });
        }
        if is_press {
            self.comfort.last_press = now;
        }
        self.now = now;
        self.flash.take_if(|flash| flash.until <= now);
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.tick(now);
        }
        match event {
            Event::Start(launch) => self.launch(launch),
            Event::Input(input) => self.handle(input),
            Event::Resize(size) => self.size = size,
            Event::Tick => {}
            Event::Link(event) => self.hear(event),
            Event::Profile(home) => self.home = home,
            Event::Preferences(kept) => self.recall_preferences(kept),
            Event::PreferencesNotSaved(fault) => self.lose_preferences(&fault),
            Event::ReplayAnswer(answer) => self.hear_shelf(answer),
            Event::ReplayExported(Ok(path)) => {
                self.say(Tone::Good, &Text::from(format!("Saved as {}", path.display())));
            }
            Event::ReplayExported(Err(reason)) => self.refuse(&Text::from(reason)),
            Event::GuestResumed(home, preferences) => self.resume(home, preferences),
            Event::ResumeRefused(reason) => self.refuse(&reason),
            Event::ConnectFailed(reason) => self.fail(&reason),
            Event::NotSaved(reason) => {
                self.say(Tone::Bad, &Text::from(format!("Not saved. {reason}")))
            }
        }
        self.offer_claim();
        let is_looking = self.sheets.is_empty() && !self.is_too_small();
        if let Some(stay) = &mut self.stay {
            stay.keep_time(is_looking, &self.theme, now);
            stay.talk.mutes.clone_from(&self.home.mutes);
            stay.drafts.send_if_due(&mut stay.session, now);
        }
        self.call_player();
        self.send_outgoing();
        mem::take(&mut self.effects)
    }

    /// When the picture will next change by itself.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let tick = self.stay.as_ref().and_then(|stay| stay.next_tick(&self.theme, self.now));
        let draft = self.stay.as_ref().and_then(|stay| stay.drafts.deadline());
        let sheet = self.sheets.last().and_then(|sheet| sheet.deadline());
        tick.into_iter()
            .chain(sheet)
            .chain(draft)
            .chain(self.stay.as_ref().and_then(|stay| stay.tempo()?.deadline()))
            .chain(self.flash.as_ref().map(|flash| flash.until))
            .min()
    }

    fn handle(&mut self, mut input: Input) {
        if let Input::Click(at) = input
            && let Some(key) = self.hint_bar.key_at(at)
        {
            input = Input::Key(key);
        }
        if matches!(input, Input::Key(_) | Input::Click(_)) {
            self.flash = None;
        }
        let is_help = input == Input::Key(Key::Char('?'));
        let is_too_small = self.is_too_small();
        let action = match (&input, self.sheets.last_mut(), &mut self.stay) {
            // A visitor has no shell to return to.
            (Input::Key(Key::Ctrl('z')), ..) if self.home.gateway.is_some() => None,
            (Input::Key(Key::Ctrl('z')), Some(sheet), _) if sheet.offers(&Action::SuspendNow) => {
                self.sheets.pop();
                Some(Action::SuspendNow)
            }
            (Input::Key(Key::Ctrl('z')), ..) => Some(Action::Suspend),
            (Input::Key(Key::Ctrl('l')), ..) => return self.command(TerminalCommand::Repaint),
            (Input::Key(Key::Ctrl('c')), Some(sheet), _) if sheet.offers(&Action::QuitNow) => {
                Some(Action::QuitNow)
            }
            (Input::Key(Key::Ctrl('c')), ..) if is_too_small => Some(Action::QuitNow),
            (Input::Key(Key::Ctrl('c')), ..) => Some(Action::Quit),
            // Nobody means an order that they cannot see.
            _ if is_too_small => None,
            (Input::Key(Key::Esc), Some(sheet), _) => (!sheet.back()).then_some(Action::Close),
            (_, Some(sheet), _) if !(is_help && sheet.yields_to_help()) => {
                let action = sheet.handle(&input);
                if action.as_ref().is_some_and(|it| *it != Action::Close && sheet.offers(it)) {
                    self.sheets.pop();
                }
                action
            }
            (_, None, Some(stay)) if stay.can_talk() && stay.talk.takes(&input) => {
                stay.talk.handle(&input)
            }
            _ if is_help => Some(Action::Show(Topic::Help)),
            (_, _, Some(stay)) => stay.handle(&self.theme, &input),
            (Input::Paste(pasted), _, None) => return self.open(self.join_prompt(pasted)),
            (_, _, None) => self.title.handle(&self.home, self.games, &input),
        };
        if let Some(action) = action {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Show(topic) => self.show(topic),
            Action::Close => self.close_sheet(),
            Action::Travel(trip) => match self.resigned_by(&trip) {
                Some(unfinished) => self.open(questions::replace(unfinished.clone(), trip)),
                None => self.set_out(trip),
            },
            Action::Replace(trip) => self.set_out(trip),
            Action::Continue(bookmark) => self.take_up(&bookmark),
            Action::Forget(code) => self.effects.push(Effect::ForgetBookmark(code)),
            Action::Go(target) => match (&self.stay, &self.home.gateway) {
                (None, Some(gateway)) => self.set_out(gateway.trip(target)),
                _ => self.go(target),
            },
            Action::ToggleQueue(game) => {
                let queued = self.stay.as_ref().and_then(|stay| stay.session.queued());
                let is_queued = queued.is_some_and(|queued| **queued == *game);
                self.go(if is_queued { Target::Lobby } else { Target::Queue(game.into()) });
            }
            Action::Request(request) => {
                if !self.stay.as_mut().is_some_and(|stay| stay.session.request(request)) {
                    self.refuse("That has to wait until the connection is back.");
                }
            }
            Action::Restart(map) => {
                if let Some(request) =
                    self.stay.as_ref().and_then(|it| it.restart(map, &self.theme))
                {
                    self.act(Action::Request(request));
                }
            }
            Action::Submit { orders, ready } => {
                if !self.stay.as_mut().is_some_and(|stay| stay.submit(orders, ready)) {
                    self.refuse("You cannot give orders just now.");
                }
            }
            Action::Social(social) => self.socialise(social),
            Action::Rename(name) if self.stay.is_some() => self.reconnect(Answer::Name(name)),
            Action::Rename(name) => {
                self.sheets.pop();
                self.effects.push(Effect::Rename(name));
            }
            Action::Reply(reply) => self.take_reply(reply),
            Action::Prefer(preferences) => self.prefer(preferences),
            Action::GivePassword(password) => self.reconnect(Answer::Password(password)),
            Action::Trust(pin) => self.reconnect(Answer::Trust(pin)),
            Action::Copy(text) => {
                self.command(TerminalCommand::Copy(text));
                self.say(Tone::Good, "Copied. If nothing pastes, hold Shift and drag over it.");
            }
            Action::Consult(query) => self.consult(query, Some(Showing::Replay)),
            Action::Review(showing) => self.review(showing),
            Action::Present(showing, saved_replay) => self.present(showing, saved_replay),
            Action::Export(checked) => self.effects.push(Effect::ExportReplay(checked)),
            Action::Refuse(reason) => self.refuse(&reason),
            Action::LeaveRoom => self.leave_room(),
            Action::LeaveServer => {
                self.leave_room();
                self.go_home();
            }
            Action::TurnBack => self.turn_back(),
            Action::Quit => match self.stay.as_ref().and_then(questions::quit) {
                Some(warning) => self.open(warning),
                None => self.quit(),
            },
            Action::QuitNow => self.quit(),
            Action::Suspend => match self.stay.as_ref().and_then(questions::suspend) {
                Some(warning) => self.open(warning),
                None => self.command(TerminalCommand::Suspend),
            },
            Action::SuspendNow => self.command(TerminalCommand::Suspend),
        }
    }

    fn show(&mut self, topic: Topic) {
        match (topic, &self.stay) {
            (Topic::Play, _) => self.set_up(Purpose::Computer(Level::default())),
            (Topic::Host, _) => self.set_up(Purpose::Host { ssh: false }),
            (Topic::NewRoom, _) => self.set_up(Purpose::Room { public: true }),
            (Topic::Join, _) => self.open(self.join_prompt("")),
            (Topic::Code, _) => self.open(Prompt::code()),
            (Topic::WatchCode, _) => self.open(Prompt::watch()),
            (Topic::Leaderboard, stay) => {
                let arena = stay.as_ref().and_then(|it| it.session.welcome()?.arena.clone());
                let board = Leaderboard::new(self.games, arena.map(|arena| arena.game));
                let first_page = board.ask(0, 0);
                self.open(board);
                first_page.into_iter().for_each(|request| self.act(request));
            }
            (Topic::Name, _) => {
                self.open(Prompt::name("What should other players call you?", &self.home.name));
            }
            (Topic::Preferences, _) => self.open(self.comfort.sheet()),
            (Topic::Help, stay) => {
                let playing = stay.as_ref().and_then(Stay::game).map(|game| game.info.id);
                self.open(Help::new(self.games, playing, self.home.gateway.is_some()));
            }
            (Topic::Computer(seat), _) => self.open(questions::computer(seat)),
            (Topic::Claim, stay) => {
                if let Some(claim) = stay.as_ref().and_then(|stay| stay.session.claim()) {
                    self.open(claim::dialog(&claim));
                }
            }
            (Topic::History, _) => self.open_history(),
            (Topic::WayBack, _) => self.show_way_back(),
            (Topic::Restart, Some(stay)) => self.open(questions::restart(stay)),
            (Topic::Resign, stay) => {
                self.open(questions::resign(stay.as_ref().is_some_and(Stay::is_solo)));
            }
            (Topic::MatchMenu, Some(stay)) if stay.session.is_in_arena() => {
                self.open(arena::menu(stay, self.home.resume_command().is_some()));
            }
            (Topic::MatchMenu, Some(stay)) => self.open(questions::match_menu(stay, &self.home)),
            (Topic::Leave, Some(stay)) => self.open(questions::leave(stay)),
            (Topic::Restart | Topic::MatchMenu | Topic::Leave, None) => {}
        }
    }

    fn set_up(&mut self, purpose: Purpose) {
        if let Some(form) = Setup::new(purpose, self.games) {
            self.open(form);
        }
    }

    fn open(&mut self, sheet: impl Sheet + 'static) {
        self.sheets.push(Box::new(sheet));
    }

    /// Shows why something changed nothing, beside what the player typed if there is any.
    fn refuse(&mut self, reason: &str) {
        if !self.sheets.last_mut().is_some_and(|sheet| sheet.refuse(reason)) {
            self.say(Tone::Bad, reason);
        }
    }

    fn say(&mut self, tone: Tone, text: &str) {
        self.flash = Some(Flash { text: text.into(), tone, until: self.now + FLASH_TIME });
    }

    fn command(&mut self, command: TerminalCommand) {
        self.effects.push(Effect::Terminal(command));
    }
}
