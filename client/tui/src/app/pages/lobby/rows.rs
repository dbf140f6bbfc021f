//! What each of the lobby's lists holds.

use ironwake_connection::session::{Session, Target};
use ironwake_shared::Text;
use ironwake_shared::protocol::{
    BOT_MARK, Challenge, Doing, GameCount, LiveMatch, Lobby, Person, Phase, RoomSummary, Turn,
};

use crate::app::action::{Action, ModalKind, SocialAction};
use crate::app::env::Env;
use crate::app::pages::chat;
use crate::app::settings_form;
use crate::my_games;
use crate::ui::{Row, Tone};

/// What the page shows.
pub(crate) struct Model<'a> {
    pub(super) env: &'a Env,
    pub(super) session: &'a Session,
    pub(super) lobby: &'a Lobby,
}

impl<'a> Model<'a> {
    /// The model, if the session is in the lobby.
    pub(crate) fn of(session: &'a Session, env: &'a Env) -> Option<Self> {
        Some(Self { env, session, lobby: session.lobby()? })
    }

    pub(super) fn notices(&self) -> &[Text] {
        self.session.welcome().map_or(&[], |welcome| &welcome.notices)
    }

    /// The challenges that await the player's answer, but for those of the muted.
    fn received(&self) -> impl Iterator<Item = &Challenge> {
        let is_welcome = |it: &&Challenge| {
            self.session.is_called(&it.to) && !self.env.profile.mutes.has(&it.from)
        };
        self.session.challenges().iter().filter(is_welcome)
    }

    /// The slow challenges that await the player's answer, likewise.
    fn slow_challenges(&self) -> impl Iterator<Item = &RoomSummary> {
        let is_muted =
            |room: &RoomSummary| room.players.iter().any(|it| self.env.profile.mutes.has(it));
        self.session.seated().iter().filter(move |room| is_challenge(room) && !is_muted(room))
    }

    /// What shows the first challenge that awaits an answer.
    pub(super) fn answer(&self) -> Option<Action> {
        let slow = || Some(SocialAction::ShowSlowChallenge(self.slow_challenges().next()?.code));
        self.received()
            .next()
            .map(|it| SocialAction::ShowChallenge(it.id))
            .or_else(slow)
            .map(Action::from)
    }

    pub(super) fn play(&self) -> Vec<Row<Action>> {
        let mut rows = vec![Row::heading("Quick match")];
        rows.extend(self.lobby.games.iter().filter_map(|count| self.queue_row(count)));
        rows.extend([
            Row::heading("With a friend"),
            Row::item(Action::Open(ModalKind::NewRoom), "Create a room"),
            Row::item(Action::Open(ModalKind::JoinCode), "Join by code"),
            Row::item(Action::Open(ModalKind::WatchCode), "Watch by code"),
            Row::item(SocialAction::AskOpponent.into(), "Challenge by name"),
            Row::heading("Records"),
            Row::item(Action::Open(ModalKind::MyGames), "My games"),
            Row::item(Action::Open(ModalKind::Leaderboard), "Leaderboard"),
            Row::item(Action::Open(ModalKind::History), "Match history"),
            Row::item(Action::Open(ModalKind::Devices), "Your devices"),
        ]);
        rows
    }

    pub(super) fn matches(&self) -> Vec<Row<Action>> {
        let seated = self.session.seated();
        let sent = self.session.challenges().iter().filter(|it| self.session.is_called(&it.from));
        let is_new = |room: &&RoomSummary| seated.iter().all(|own| own.code != room.code);
        let open = self.lobby.rooms.iter().filter(is_new);
        let wanted = self.session.search().map(|it| it.wanted(self.env.now)).unwrap_or_default();
        let search = self.session.queued().into_iter().flat_map(|game| {
            let looking = format!("{}: looking for an opponent", self.env.game_title(game));
            [Row::text(looking).tone(Tone::Warning), Row::text(&wanted).tone(Tone::Muted)]
        });
        let mut own =
            Vec::from_iter(seated.iter().filter(|it| !it.settings.is_open() && !is_challenge(it)));
        own.sort_by_key(|room| !room.is_due());
        let challenges = self.received().chain(sent).map(|it| self.challenge_row(it));
        let slow_challenges = self.slow_challenges().map(|room| self.slow_challenge_row(room));
        let live = self.lobby.live.iter().filter(|live| is_new(&&live.room));
        let sections: [(_, Vec<_>); _] = [
            ("Quick match", search.collect()),
            ("Your matches", own.into_iter().filter_map(|room| self.room_row(room)).collect()),
            ("Arena", self.arena_rows().into_iter().flatten().collect()),
            ("Challenges", challenges.chain(slow_challenges).collect()),
            ("Open now", open.filter_map(|room| self.room_row(room)).collect()),
            ("Watch", live.filter_map(|it| self.live_row(it)).collect()),
        ];
        let filled = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        let rows: Vec<_> = filled
            .flat_map(|(heading, rows)| [Row::heading(heading)].into_iter().chain(rows))
            .collect();
        if rows.is_empty() {
            let quiet =
                ["", "Nobody is waiting in a public room.", "Create one, or try a quick match."];
            return quiet.map(|line| Row::text(line).tone(Tone::Muted)).into();
        }
        rows
    }

    /// The player, then those who can be challenged, then the rest, each by name.
    pub(super) fn people(&self) -> Vec<Row<Action>> {
        let mut people = Vec::from_iter(&self.lobby.people);
        people.sort_by_cached_key(|it| {
            (!self.session.is_called(&it.name), !it.takes_challenges(), it.name.to_lowercase())
        });
        let unlisted = (self.lobby.online as usize).saturating_sub(people.len());
        let rest =
            (unlisted > 0).then(|| Row::text(format!("and {unlisted} more")).tone(Tone::Muted));
        people.into_iter().map(|person| self.person_row(person)).chain(rest).collect()
    }

    fn queue_row(&self, count: &GameCount) -> Option<Row<Action>> {
        let game = &self.env.game(&count.game)?.info;
        // One item for both states, so that the selection stays put.
        let row = Row::item(Action::ToggleQueue(game.id), game.title);
        if self.session.queued() == Some(&count.game) {
            return Some(row.note("Enter stops").tone(Tone::Warning));
        }
        if self.lobby.arena.as_ref().is_some_and(|arena| arena.room.game == count.game) {
            return Some(row.note("the arena"));
        }
        let counts = [(count.queued, "waiting"), (count.playing, "live")];
        let counts =
            counts.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
        Some(row.note(counts.collect::<Vec<_>>().join(", ")))
    }

    fn arena_rows(&self) -> Option<[Row<Action>; 2]> {
        let LiveMatch { room, spectators, .. } = self.lobby.arena.as_ref()?;
        let title = self.env.game(&room.game)?.info.title;
        let is_seated = self.session.seated().iter().any(|own| own.code == room.code);
        let verb = if is_seated { "Return to" } else { "Join" };
        let playing = match room.players.len() {
            0 => "empty: starts at once".into(),
            players => format!("{players}/{} playing", room.settings.players()),
        };
        let watching =
            if *spectators > 0 { format!("{spectators} watching") } else { String::new() };
        let join = Row::item(Action::GoTo(Target::Room(room.code)), format!("{verb} {title}"));
        let watch = Row::item(Action::GoTo(Target::Watch(room.code)), format!("Watch {title}"));
        Some([join.note(playing), watch.note(watching)])
    }

    fn room_row(&self, room: &RoomSummary) -> Option<Row<Action>> {
        let game = &self.env.game(&room.game)?.info;
        let names = |names: &[Text]| Vec::from_iter(names.iter().map(|it| &**it)).join(", ");
        let mut note = match room.own.as_ref().filter(|_| room.phase != Phase::Waiting) {
            Some(own) => vec![my_games::describe(own.turn).into(), names(&own.opponents)],
            None => vec![
                names(&room.players),
                format!("{}/{}", room.players.len(), room.settings.players()),
            ],
        };
        note.retain(|part| !part.is_empty());
        note.extend(settings_form::summary(game, &room.settings));
        let row = Row::item(Action::GoTo(Target::Room(room.code)), game.title);
        let row = row.note(note.join(self.env.theme.separator()));
        Some(if room.is_due() { row.tone(Tone::Good) } else { row })
    }

    fn slow_challenge_row(&self, room: &RoomSummary) -> Row<Action> {
        let row = Row::item(
            SocialAction::ShowSlowChallenge(room.code).into(),
            self.env.game_title(&room.game),
        );
        let from = room.players.first().map_or("?", |name| name);
        row.note(format!("{from} challenges you")).tone(Tone::Warning)
    }

    fn live_row(&self, LiveMatch { room, rated, spectators }: &LiveMatch) -> Option<Row<Action>> {
        let mut note = vec![match &room.players[..] {
            [one, other] => format!("{one} v {other}"),
            many => format!("{} players", many.len()),
        }];
        note.extend(rated.then(|| "rated".into()));
        note.extend((*spectators > 0).then(|| format!("{spectators} watching")));
        let (watch, game) = (Action::GoTo(Target::Watch(room.code)), self.env.game(&room.game)?);
        Some(Row::item(watch, game.info.title).note(note.join(self.env.theme.separator())))
    }

    fn challenge_row(&self, challenge: &Challenge) -> Row<Action> {
        let Challenge { id, from, to, game, .. } = challenge;
        let row = Row::item(SocialAction::ShowChallenge(*id).into(), self.env.game_title(game));
        if self.session.is_called(from) {
            row.note(format!("waiting for {to}"))
        } else {
            row.note(format!("{from} challenges you")).tone(Tone::Warning)
        }
    }

    fn person_row(&self, person: &Person) -> Row<Action> {
        let Person { name, bot, .. } = person;
        let is_you = self.session.is_called(name);
        let doing = doing(person, self.env);
        let (note, tone) = match self.env.profile.mutes.has(name) {
            _ if is_you => ("you".into(), Tone::Accent),
            true => (format!("muted{}{doing}", self.env.theme.separator()), Tone::Muted),
            false => (doing, chat::name_tone(name, self.session)),
        };
        let label = format!("{name}{}", if *bot { BOT_MARK } else { "" });
        let show = SocialAction::ShowPerson(name.clone()).into();
        Row::item(show, label).note(note).tone(tone).enabled(!is_you)
    }
}

fn is_challenge(room: &RoomSummary) -> bool {
    room.own.as_ref().is_some_and(|own| own.turn == Turn::Challenged)
}

/// What `person` is doing, in words that can follow "is".
pub(crate) fn doing(person: &Person, env: &Env) -> String {
    let (verb, game) = match &person.doing {
        Doing::Arriving => return "arriving".into(),
        Doing::Idle => return "in the lobby".into(),
        Doing::Seated(_) => return "in a room".into(),
        Doing::Queued(game) => ("up for", game),
        Doing::Playing(game) => ("playing", game),
        Doing::Watching(game) => ("watching", game),
    };
    format!("{verb} {}", env.game_title(game))
}
