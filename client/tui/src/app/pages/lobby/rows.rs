//! What each of the lobby's lists holds.

use ironwake_shared::Text;
use ironwake_shared::protocol::{
    BOT_MARK, Challenge, Doing, GameCount, LiveMatch, Lobby, Person, Phase, RoomSummary,
};

use crate::app::action::{Action, Topic};
use crate::app::company::Social;
use crate::app::pages::live;
use crate::app::{settings, talk};
use crate::games::{self, Entry};
use crate::profile::Mutes;
use crate::ui::{Row, Theme, Tone};
use ironwake_connection::session::{Session, Target};

/// What the page shows.
pub(in crate::app) struct Facts<'a> {
    games: &'static [Entry],
    pub(super) session: &'a Session,
    pub(super) lobby: &'a Lobby,
    mutes: &'a Mutes,
    /// The opponents whom the player's queue would accept now.
    pub(in crate::app) wanted: String,
}

impl<'a> Facts<'a> {
    /// The facts, if the session is in the lobby.
    pub(in crate::app) fn of(
        session: &'a Session,
        games: &'static [Entry],
        mutes: &'a Mutes,
    ) -> Option<Self> {
        Some(Self { games, session, lobby: session.lobby()?, mutes, wanted: String::new() })
    }

    pub(super) fn notices(&self) -> &[Text] {
        self.session.welcome().map_or(&[], |welcome| &welcome.notices)
    }

    /// The challenges that await the player's answer, but for those of the muted.
    pub(super) fn received(&self) -> impl Iterator<Item = &Challenge> {
        let is_welcome =
            |it: &&Challenge| self.session.is_called(&it.to) && !self.mutes.has(&it.from);
        self.session.challenges().iter().filter(is_welcome)
    }

    pub(super) fn play(&self) -> Vec<Row<Action>> {
        let mut rows = vec![Row::heading("Quick match")];
        rows.extend(self.lobby.games.iter().filter_map(|count| self.queue_row(count)));
        rows.extend([
            Row::heading("With a friend"),
            Row::item(Action::Show(Topic::NewRoom), "Create a room"),
            Row::item(Action::Show(Topic::Code), "Join by code"),
            Row::item(Action::Show(Topic::WatchCode), "Watch by code"),
            Row::item(Social::AskOpponent.into(), "Challenge by name"),
            Row::heading("Records"),
            Row::item(Action::Show(Topic::Leaderboard), "Leaderboard"),
            Row::item(Action::Show(Topic::History), "Match history"),
        ]);
        rows
    }

    pub(super) fn matches(&self, theme: &Theme) -> Vec<Row<Action>> {
        let seated = self.session.seated();
        let sent = self.session.challenges().iter().filter(|it| self.session.is_called(&it.from));
        let is_new = |room: &&RoomSummary| seated.iter().all(|own| own.code != room.code);
        let open = self.lobby.rooms.iter().filter(is_new);
        let search = self.session.queued().into_iter().flat_map(|game| {
            let looking = format!("{}: looking for an opponent", title(self.games, game));
            [Row::text(looking).tone(Tone::Warning), Row::text(&self.wanted).tone(Tone::Muted)]
        });
        let own = seated.iter().filter(|room| !room.settings.is_open());
        let sections: [(_, Vec<_>); _] = [
            ("Quick match", search.collect()),
            ("Your matches", own.filter_map(|room| self.room_row(room, theme)).collect()),
            (
                "Arena",
                self.lobby.arena.iter().filter_map(|it| self.arena_rows(it)).flatten().collect(),
            ),
            ("Challenges", self.received().chain(sent).map(|it| self.challenge_row(it)).collect()),
            ("Open now", open.filter_map(|room| self.room_row(room, theme)).collect()),
            ("Watch", live::rows(self.lobby, seated, self.games, theme)),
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
    pub(super) fn people(&self, theme: &Theme) -> Vec<Row<Action>> {
        let mut people = Vec::from_iter(&self.lobby.people);
        people.sort_by_cached_key(|it| {
            (!self.session.is_called(&it.name), !it.takes_challenges(), it.name.to_lowercase())
        });
        let unlisted = (self.lobby.online as usize).saturating_sub(people.len());
        let rest =
            (unlisted > 0).then(|| Row::text(format!("and {unlisted} more")).tone(Tone::Muted));
        people.into_iter().map(|person| self.person_row(person, theme)).chain(rest).collect()
    }

    fn queue_row(&self, count: &GameCount) -> Option<Row<Action>> {
        let game = &games::find(self.games, &count.game)?.info;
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

    fn arena_rows(&self, arena: &LiveMatch) -> Option<[Row<Action>; 2]> {
        let LiveMatch { room, spectators, .. } = arena;
        let title = games::find(self.games, &room.game)?.info.title;
        let is_seated = self.session.seated().iter().any(|own| own.code == room.code);
        let verb = if is_seated { "Return to" } else { "Join" };
        let playing = match room.players.len() {
            0 => "empty: starts at once".into(),
            players => format!("{players}/{} playing", room.settings.players()),
        };
        let watching =
            if *spectators > 0 { format!("{spectators} watching") } else { String::new() };
        Some([
            Row::item(Action::Go(Target::Room(room.code)), format!("{verb} {title}")).note(playing),
            Row::item(Action::Go(Target::Watch(room.code)), format!("Watch {title}"))
                .note(watching),
        ])
    }

    fn room_row(&self, room: &RoomSummary, theme: &Theme) -> Option<Row<Action>> {
        let game = &games::find(self.games, &room.game)?.info;
        let state = match room.phase {
            Phase::Waiting => format!("{}/{}", room.players.len(), room.settings.players()),
            Phase::Playing => "in progress".into(),
            Phase::Finished => "finished".into(),
        };
        let players: Vec<&str> = room.players.iter().map(|name| &**name).collect();
        let mut note = vec![players.join(", "), state];
        note.extend(settings::summary(game, &room.settings));
        Some(
            Row::item(Action::Go(Target::Room(room.code)), game.title)
                .note(note.join(theme.separator())),
        )
    }

    fn challenge_row(&self, challenge: &Challenge) -> Row<Action> {
        let Challenge { id, from, to, game, .. } = challenge;
        let row = Row::item(Social::Consider(*id).into(), title(self.games, game));
        if self.session.is_called(from) {
            row.note(format!("waiting for {to}"))
        } else {
            row.note(format!("{from} challenges you")).tone(Tone::Warning)
        }
    }

    fn person_row(&self, person: &Person, theme: &Theme) -> Row<Action> {
        let Person { name, bot, .. } = person;
        let is_you = self.session.is_called(name);
        let (note, tone) = match self.mutes.has(name) {
            _ if is_you => ("you".into(), Tone::Accent),
            true => {
                (format!("muted{}{}", theme.separator(), doing(person, self.games)), Tone::Muted)
            }
            false => (doing(person, self.games), talk::tone_of(name, self.session)),
        };
        let label = format!("{name}{}", if *bot { BOT_MARK } else { "" });
        Row::item(Social::Meet(name.clone()).into(), label).note(note).tone(tone).enabled(!is_you)
    }
}

/// The title of the game with this id, or the id if this client has no such game.
pub(in crate::app) fn title<'a>(games: &'static [Entry], id: &'a str) -> &'a str {
    games::find(games, id).map_or(id, |game| game.info.title)
}

/// What `person` is doing, in words that can follow "is".
pub(in crate::app) fn doing(person: &Person, games: &'static [Entry]) -> String {
    let (verb, game) = match &person.doing {
        Doing::Arriving => return "arriving".into(),
        Doing::Idle => return "in the lobby".into(),
        Doing::Seated(_) => return "in a room".into(),
        Doing::Queued(game) => ("up for", game),
        Doing::Playing(game) => ("playing", game),
        Doing::Watching(game) => ("watching", game),
    };
    format!("{verb} {}", title(games, game))
}
