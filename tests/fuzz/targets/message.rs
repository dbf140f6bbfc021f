//! Any message that decodes is stable and harmless, and so are the views and events inside it.

#![no_main]

use std::hint::black_box;
use std::sync::LazyLock;

use ironwake_fuzz::{assert_harmless, damage, new_match};
use ironwake_shared::game::{Change, Data, Game, Level, Replica, Settings};
use ironwake_shared::games::battleship::{self, Battleship};
use ironwake_shared::games::island::{self, SurvivorIsland};
use ironwake_shared::games::magellan::{self, Magellan};
use ironwake_shared::games::mothership::{self, Mothership};
use ironwake_shared::games::outfish::{self, OutFish};
use ironwake_shared::protocol::archive::Answer;
use ironwake_shared::protocol::{ClientMessage, Occupant, RoomSummary, ServerMessage};
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};
use ironwake_shared::round::{
    Activity, Effect, MatchMessage, Moment, Presence, Runner, Submission,
};
use ironwake_shared::{AnyGame, Dice, Payload, Seat, Text, games};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// Every kind of message in both directions, from the snapshots that pin their bytes.
static MESSAGES: LazyLock<Vec<Payload>> = LazyLock::new(|| {
    let fixtures = [
        include_str!(
            "../../../shared/src/protocol/snapshots/ironwake_shared__protocol__golden__to_client.snap"
        ),
        include_str!(
            "../../../shared/src/protocol/snapshots/ironwake_shared__protocol__golden__to_server.snap"
        ),
    ];
    let frame = |hex: &str| {
        let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
        Payload((0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?).decode().ok()
    };
    fixtures.into_iter().flat_map(str::lines).filter_map(frame).collect()
});

/// For each game, the steps of a few matches between computers.
static SCENES: LazyLock<Vec<Vec<Scene>>> = LazyLock::new(|| {
    games::ALL.iter().map(|game| (0..4).flat_map(|seed| scenes(game, seed)).collect()).collect()
});

/// A view, and the step that followed it.
struct Scene {
    view: Payload,
    change: Change,
}

libfuzzer_sys::fuzz_target!(
    init: {
        LazyLock::force(&SCENES);
    },
    |bytes: &[u8]| {
        receive(&Payload(bytes.to_vec()));
        // An error says only that the input is used up.
        let _ = receive_damaged(&mut Unstructured::new(bytes));
    }
);

fn receive_damaged(input: &mut Unstructured) -> Result<()> {
    if input.arbitrary()? {
        receive(&damage(input.choose(&MESSAGES)?, input)?);
    } else {
        let game = input.choose_index(games::ALL.len())?;
        let Scene { view, change } = input.choose(&SCENES[game])?;
        let view = damage(view, input)?;
        let change =
            Change { delta: damage(&change.delta, input)?, events: damage(&change.events, input)? };
        follow_any(&games::ALL[game], &view, &change);
    }
    Ok(())
}

fn scenes(game: &'static AnyGame, seed: u64) -> Vec<Scene> {
    let choices = Dice::new(seed).seed().0;
    let record = new_match(game, &mut Unstructured::new(&choices)).expect("enough choices");
    let (players, mut now) = (record.settings.players(), Moment::default());
    let mut runner = Runner::new(game, &record, &vec![Presence::Here; players], now).unwrap();
    let mut computer = game.computer(Level::Easy, Dice::new(seed));
    let mut scenes = Vec::new();
    while runner.outcome().is_none() {
        let view = runner.encoded(Seat(0).into()).view;
        if let Some(seat) = Seat::all(players).find(|&s| runner.activity(s) == Activity::Planning) {
            let orders = Some(computer.orders(&runner.encoded(seat.into()).view).unwrap());
            let submission = Submission { round: runner.round(), orders, ready: true };
            runner.handle_orders(now, seat, submission);
        } else {
            now = runner.deadline().expect("a round that waits for nobody is a tick");
            runner.handle_timeout(now);
        }
        while let Some(effect) = runner.poll_effect() {
            match effect {
                Effect::Tell(_, MatchMessage::Refused { reason, .. }) => panic!("{reason}"),
                Effect::Tell(to, MatchMessage::Update(update)) if to == Seat(0).into() => {
                    scenes.push(Scene { view: view.clone(), change: update.change });
                }
                _ => {}
            }
        }
    }
    scenes
}

/// The value in `bytes`, having checked that it survives being encoded again.
fn open<T: Data>(bytes: &Payload) -> Option<T> {
    let value: T = bytes.decode().ok()?;
    assert_stable(&value);
    Some(value)
}

fn assert_stable<T: Data>(value: &T) {
    assert_same(&Payload::encode(value).decode().expect("what was just encoded"), value);
}

/// A value that holds a NaN does not equal itself, but its bytes do.
fn assert_same<T: Data>(one: &T, other: &T) {
    let is_comparable = *other == other.clone();
    let is_same =
        if is_comparable { one == other } else { Payload::encode(one) == Payload::encode(other) };
    assert!(is_same, "{one:?} is not {other:?}");
}

fn receive(bytes: &Payload) {
    open(bytes).into_iter().for_each(to_server);
    open(bytes).into_iter().for_each(to_client);
}

fn to_server(message: ClientMessage) {
    use ClientMessage::*;
    match message {
        Queue { game } | Leaderboard { game, .. } | Standings { game, .. } => {
            assert_harmless(&game);
        }
        Say(text) => assert_harmless(&text),
        Challenge { to, game, settings } => {
            check_texts([&to, &game].into_iter());
            check_settings(&settings);
        }
        Restart(settings) => check_settings(&settings),
        Accept(_) | CallOff(_) | Archive(_) | ProbeReply | Claim | AnswerJoinRequest { .. } => {}
        Propose(_) | Reject(_) | Devices(_) => {}
        CreateRoom { game, settings, .. } | PlayNext { game, settings } => {
            assert_harmless(&game);
            check_settings(&settings);
        }
        Configure { settings, .. } => check_settings(&settings),
        JoinRoom(code) | Watch(code) | GiveUpSeat(code) => assert_harmless(&code.to_string()),
        Hello(_) | Ping | EnterLobby | SeatComputer { .. } | Orders(_) | Resign | Rematch => {}
    }
}

fn to_client(message: ServerMessage) {
    match message {
        ServerMessage::Welcome(welcome) => {
            check_texts(welcome.notices.iter().chain([&welcome.name]));
            let addresses =
                welcome.advertised.iter().flat_map(|it| it.iter()).chain(&welcome.interface);
            addresses.for_each(|address| assert_harmless(&address.to_string()));
            check_rooms(&welcome.seated);
            check_texts(welcome.arena.iter().map(|arena| &arena.game));
        }
        ServerMessage::Lobby(lobby) => {
            check_texts(lobby.games.iter().map(|count| &count.game));
            check_rooms(&lobby.rooms);
            let live = lobby.live.into_iter().chain(lobby.arena);
            check_rooms(&Vec::from_iter(live.map(|live| live.room)));
            check_texts(lobby.people.iter().map(|person| &person.name));
        }
        ServerMessage::Chat(lines) | ServerMessage::Backlog(lines) => {
            check_texts(lines.iter().flat_map(|line| [&line.from, &line.text]));
        }
        ServerMessage::Unsaid { text, reason } => check_texts([&text, &reason].into_iter()),
        ServerMessage::Challenge(challenge) => {
            check_texts([&challenge.from, &challenge.to, &challenge.game].into_iter());
            check_settings(&challenge.settings);
        }
        ServerMessage::ChallengeEnded { .. } => {}
        ServerMessage::Recap(recap) => {
            check_texts(recap.chat.iter().flat_map(|line| [&line.from, &line.text]))
        }
        ServerMessage::Boards(boards) => {
            check_texts(boards.ratings.iter().flat_map(|it| &it.rows).map(|it| &it.name));
            check_texts(boards.points.iter().flat_map(|it| &it.rows).map(|it| &it.name));
        }
        ServerMessage::Devices(devices) => check_texts(devices.list.iter().map(|it| &it.kind)),
        ServerMessage::Advertised(list) => {
            list.iter().for_each(|it| assert_harmless(&it.to_string()))
        }
        ServerMessage::JoinRequests(requests) => check_texts(requests.iter().map(|it| &it.name)),
        ServerMessage::RoomClosed(code) => assert_harmless(&code.to_string()),
        ServerMessage::Leaderboard(board) => {
            let names = board.rows.iter().chain(&board.you).map(|ranked| &ranked.name);
            check_texts(names.chain([&board.game]));
        }
        ServerMessage::Standings(board) => {
            let names = board.rows.iter().chain(&board.you).map(|scorer| &scorer.name);
            check_texts(names.chain([&board.game]));
        }
        ServerMessage::Archive(Answer::History { matches, .. }) => {
            check_texts(matches.iter().flat_map(|past| past.names.iter().chain([&past.game])));
        }
        ServerMessage::Archive(Answer::Replay { part, .. }) => {
            check_texts(part.names.iter());
            if let Ok(checked) = CheckedReplay::new(*part) {
                assert!(Playback::new(&checked).frames(Perspective::Revealed).count() > 0);
            }
        }
        ServerMessage::Seated(rooms) => check_rooms(&rooms),
        ServerMessage::Room(room) => {
            check_texts(room.seats.iter().filter_map(Occupant::name).chain([&room.game]));
            check_settings(&room.settings);
        }
        ServerMessage::Queued { game: text, .. }
        | ServerMessage::Refused(text)
        | ServerMessage::Announcement(text)
        | ServerMessage::Archive(Answer::Refused(text))
        | ServerMessage::Match(MatchMessage::Refused { reason: text, .. }) => {
            assert_harmless(&text)
        }
        ServerMessage::Goodbye(goodbye) => assert_harmless(&goodbye.reason),
        ServerMessage::Match(MatchMessage::Snapshot(snapshot)) => {
            let change = Change { delta: Payload::default(), events: snapshot.encoded.events };
            games::ALL.iter().for_each(|game| follow_any(game, &snapshot.encoded.view, &change));
        }
        ServerMessage::Match(MatchMessage::Update(update)) => {
            for (game, scenes) in games::ALL.iter().zip(&*SCENES) {
                follow_any(game, &scenes[0].view, &update.change);
            }
        }
        ServerMessage::Pong
        | ServerMessage::Match(
            MatchMessage::Status(_) | MatchMessage::Accepted(_) | MatchMessage::Probe,
        ) => {}
    }
}

fn check_texts<'a>(texts: impl Iterator<Item = &'a Text>) {
    texts.for_each(|text| assert_harmless(text));
}

fn check_rooms(rooms: &[RoomSummary]) {
    for room in rooms {
        check_texts(room.players.iter().chain([&room.game]));
        check_settings(&room.settings);
    }
}

fn check_settings(settings: &Settings) {
    settings.iter().flat_map(<[&str; 2]>::from).for_each(assert_harmless);
}

fn follow_any(game: &AnyGame, view: &Payload, change: &Change) {
    match game.info.id {
        id if id == Battleship::INFO.id => follow::<Battleship>(view, change, study_battleship),
        id if id == Mothership::INFO.id => follow::<Mothership>(view, change, study_mothership),
        id if id == OutFish::INFO.id => follow::<OutFish>(view, change, study_outfish),
        id if id == SurvivorIsland::INFO.id => follow::<SurvivorIsland>(view, change, study_island),
        id if id == Magellan::INFO.id => follow::<Magellan>(view, change, study_magellan),
        id => panic!("this target does not know how a client reads {id}"),
    }
}

/// Does with a view and the step after it what a client does.
fn follow<G: Game>(view: &Payload, change: &Change, study: fn(&G::View)) {
    open::<Vec<G::Event>>(&change.events);
    let Some(before) = open::<G::View>(view) else { return };
    study(&before);
    let Some(delta) = open(&change.delta) else { return };
    let mut after = before.clone();
    if after.apply(delta).is_ok() {
        assert_stable(&after);
        study(&after);
    } else {
        // A delta that does not fit changes nothing.
        assert_same(&after, &before);
    }
}

fn study_battleship(view: &battleship::View) {
    let orders = battleship::Orders::random(view, &mut Dice::new(0));
    black_box(Battleship::check(view, &orders).is_ok());
    for waters in battleship::SEATS.map(|seat| view.waters(seat)) {
        for tile in view.rules.tiles() {
            black_box((waters.mark(tile), waters.ship_at(tile).map(|ship| waters.damage(ship))));
        }
    }
}

fn study_mothership(view: &mothership::View) {
    let orders = mothership::Orders { units: Vec::new(), queue: Some(view.queue.clone()) };
    black_box((Mothership::check(view, &orders).is_ok(), view.sight(), view.plan(&orders)));
    for seat in Seat::all(view.players.len()) {
        black_box((view.income(seat), view.price(seat, mothership::Kind::Jet, 1)));
    }
    for unit in view.own_units().take(2) {
        black_box((view.reach(unit).count(), view.range(unit, unit.at).count()));
        black_box((view.forecast(&orders, unit), view.storm_damage(unit)));
    }
}

fn study_outfish(view: &outfish::View) {
    let standing = view.own_units().map(|unit| (unit.id, view.standing(unit.id).clone()));
    let orders = outfish::Orders { standing: standing.collect(), ..Default::default() };
    black_box((OutFish::check(view, &orders).is_ok(), outfish::Side::BOTH.map(|it| view.fish(it))));
    let situation = view.situation();
    black_box(outfish::advice(view));
    for unit in view.own_units() {
        let order = view.standing(unit.id);
        black_box(situation.obstacle(unit, order));
        black_box((
            situation.course(unit, order),
            situation.check(unit, &situation.obey(unit, order)).is_ok(),
        ));
        black_box((
            situation.berth(unit.side, unit.kind),
            situation.firing_positions(unit, unit.at),
        ));
    }
}

fn study_island(view: &island::View) {
    let orders = SurvivorIsland::computer(Level::Easy, Dice::new(0)).orders(view);
    black_box((view.forecast(&orders), view.forecast(&island::Orders::default())));
    black_box((view.rival(), view.is_over(), view.raises_allowed(), view.rules.preset()));
    for island in view.sides.iter().filter_map(island::Side::island) {
        black_box(island.cells().filter(|&(tile, _)| island.is_coast(tile)).count());
    }
}

fn study_magellan(view: &magellan::View) {
    let orders = Magellan::computer(Level::Easy, Dice::new(0)).orders(view);
    black_box((Magellan::check(view, &orders).is_ok(), view.phase(), view.saved.bytes()));
    for (_, enemy) in view.enemies() {
        black_box((enemy.position.cell(), enemy.blade_tip(&view.rules)));
    }
    for shot in view.field.iter().flat_map(|field| &field.shots) {
        black_box(shot.position(&view.rules));
    }
}
