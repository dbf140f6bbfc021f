//! Each game's states, orders, views, deltas and events, against the bytes they were released with.
//!
//! The frozen matches are played again, so the bytes must keep their meaning as well as their shape.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::TestGame;
use super::test_match::{TestMatch, erased};
use crate::game::{Change, Data, EncodedView, Game, Level, Opening, Replica, Settings, Step};
use crate::round::{Record, Simulation};
use crate::world::Id;
use crate::{Dice, Payload, Seat, Tile, Viewer, games};

/// The most rounds of a match that are searched for something new.
const ROUNDS: usize = 400;

type Delta<G> = <<G as Game>::View as Replica>::Delta;

/// The beginning of a match, and some of what was sent in it. A fixture is a `Vec` of these.
#[derive(Serialize, Deserialize)]
struct Excerpt {
    record: Record,
    samples: Vec<Sample>,
}

/// What a viewer would be sent for one step: in an update, and in a snapshot after it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    step: usize,
    viewer: Viewer,
    change: Change,
    encoded: EncodedView,
}

/// Each rules version has a fixture. Today's is drafted if it is missing, and never overwritten.
pub(super) fn payloads_keep_their_bytes<G: TestGame>() {
    let path = |version| {
        let file = format!("../tests/fixtures/wire/v{version}/{}.bin", G::INFO.id);
        Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
    };
    let excerpts = |version| {
        let bytes = fs::read(path(version)).expect("a fixture for each rules version");
        let excerpts: Vec<Excerpt> = round_trip(&Payload(bytes));
        assert!(!excerpts.is_empty());
        excerpts
    };
    // Only today's views are ever sent, but orders of every version are in stored matches.
    for Excerpt { record, .. } in (1..G::INFO.rules_version).flat_map(excerpts) {
        record.steps.iter().for_each(|step| drop(orders_in::<G>(step)));
        TestMatch::<G>::replay(record);
    }
    let current = path(G::INFO.rules_version);
    if !current.exists() {
        fs::create_dir_all(current.parent().unwrap()).unwrap();
        fs::write(current.with_extension("new"), Payload::encode(&draft::<G>()).0).unwrap();
        panic!("{} is missing: rename the draft beside it", current.display());
    }
    for Excerpt { record, samples } in excerpts(G::INFO.rules_version) {
        round_trip::<G::State>(&record.start);
        record.steps.iter().for_each(|step| drop(orders_in::<G>(step)));
        let now = samples_of::<G>(&record);
        for frozen in samples {
            let same = now.iter().find(|it| (it.step, it.viewer) == (frozen.step, frozen.viewer));
            assert_eq!(same, Some(&frozen));
            describe::<G>(&frozen);
        }
        // The runner refuses any step that the rules no longer allow.
        TestMatch::<G>::replay(record);
    }
}

/// The variants that no frozen match reaches.
#[test]
fn rare_variants_keep_their_bytes() {
    use games::outfish::Failure::*;
    use games::outfish::Side::East;
    use games::{magellan, mothership, outfish};

    fn assert_bytes(value: impl Data, bytes: &[u8]) {
        assert_eq!(Payload::encode(&value).0, bytes, "{value:?}");
    }
    let (unit, at, seat) = (Id(7), Tile::new(3, 2), Seat(1));
    assert_bytes(magellan::Event::Respawned { seat }, &[2, 1]);
    assert_bytes([magellan::Phase::Discovery, magellan::Phase::Acquisition], &[0, 1]);
    assert_bytes(mothership::Finish::MostHp(seat), &[1, 1]);
    assert_bytes(mothership::Finish::Draw(vec![seat]), &[3, 1, 1]);
    assert_bytes(outfish::Event::Rammed { unit, at }, &[1, 7, 3, 2]);
    assert_bytes(outfish::Event::WallFell { side: East, at, decayed: false }, &[3, 1, 3, 2, 0]);
    assert_bytes(outfish::Event::Repaired { unit, at }, &[8, 7, 3, 2]);
    assert_bytes(outfish::Order::AttackMove(at), &[6, 3, 2]);
    assert_bytes(outfish::Finish::LastHub(East), &[0, 1]);
    assert_bytes(outfish::Finish::SounderHub(East), &[2, 1]);
    assert_bytes(outfish::Finish::Draw, &[4]);
    assert_bytes([Screened, NoAlgae, BadSite, Occupied], &[3, 7, 10, 11]);
    assert_bytes([Contested, Undamaged, FleetFull, BadAmount], &[12, 13, 14, 15]);
}

/// The value in `payload`, which must encode to the same bytes again.
fn round_trip<T: Serialize + DeserializeOwned>(payload: &Payload) -> T {
    let value = payload.decode().unwrap();
    assert_eq!(&Payload::encode(&value), payload);
    value
}

fn orders_in<G: Game>(step: &Step) -> Vec<G::Orders> {
    let Step::Round(orders) = step else { return Vec::new() };
    orders.iter().flatten().map(round_trip).collect()
}

/// Every step of `record`, as the first seat and a spectator see it.
fn samples_of<G: Game>(record: &Record) -> Vec<Sample> {
    let mut simulation = Simulation::start(erased::<G>(), record).unwrap();
    let (viewers, mut samples) = ([Viewer::Spectator, Seat(0).into()], Vec::new());
    for (index, step) in record.steps.iter().enumerate() {
        let is_unseated = index == 0 && record.settings.is_open();
        let viewers = &viewers[..if is_unseated { 1 } else { 2 }];
        for (&viewer, change) in viewers.iter().zip(simulation.play(step, viewers)) {
            let encoded = simulation.state().encoded(viewer);
            samples.push(Sample { step: index, viewer, change, encoded });
        }
    }
    samples
}

/// The types, variants and filled options that occur in a sample.
fn describe<G: Game>(sample: &Sample) -> Vec<String> {
    let view = words("view", &round_trip::<G::View>(&sample.encoded.view));
    let delta = words("delta", &round_trip::<Delta<G>>(&sample.change.delta));
    [view, delta, words("event", &round_trip::<Vec<G::Event>>(&sample.change.events))].concat()
}

fn words(part: &str, value: &impl Data) -> Vec<String> {
    let text = format!("{value:?}").replace(": Some", "Some");
    let words =
        text.split(|c: char| !c.is_alphabetic()).filter(|it| it.contains(char::is_uppercase));
    BTreeSet::from_iter(words).into_iter().map(|word| format!("{part} {word}")).collect()
}

/// Plays many matches, and keeps only as much of them as shows something new.
fn draft<G: TestGame>() -> Vec<Excerpt> {
    let chosen =
        |choices: &[(&str, &str)]| Settings::chosen(&erased::<G>().info, choices.iter().copied());
    let mut variants = Vec::from_iter(G::VARIANTS.iter().map(|it| chosen(it).unwrap()));
    variants.extend(G::JOINING.map(|_| variants[0].clone().opened()));
    let mut seen = BTreeSet::new();
    let mut is_new =
        |words: Vec<String>| words.into_iter().filter(|it| seen.insert(it.clone())).count() > 0;
    let mut excerpts = Vec::new();
    for style in [Style::Resigning, Style::Random, Style::Skilful, Style::Forgetful] {
        for settings in &variants {
            let mut record = play::<G>(settings.clone(), style);
            let mut samples = samples_of::<G>(&record);
            samples.retain(|sample| {
                let orders = words("orders", &orders_in::<G>(&record.steps[sample.step]));
                is_new([describe::<G>(sample), orders].concat())
            });
            if let Some(last) = samples.last() {
                record.steps.truncate(last.step + 1);
                excerpts.push(Excerpt { record, samples });
            }
        }
    }
    println!("The draft has {seen:?}");
    excerpts
}

/// How the seats of a drafted match behave.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Resigning,
    Random,
    Skilful,
    Forgetful,
}

fn play<G: TestGame>(settings: Settings, style: Style) -> Record {
    let seed = style as u64;
    let (seats, mut dice) = (settings.players(), Dice::new(seed));
    let opening = Opening { dice: Dice::new(seed), first: Seat(0) };
    let mut test_match = TestMatch::<G>::replay(Record::new(erased::<G>(), settings, opening));
    for seat in Seat::all(seats).skip(test_match.record.seats()) {
        test_match.run(|runner, now| runner.handle_join(now, seat, "a".into()));
        test_match.arrive(seat);
    }
    let mut computers =
        Vec::from_iter((0..seats).map(|_| G::computer(Level::Normal, Dice::new(dice.seed()))));
    while test_match.runner.outcome().is_none() && test_match.record.steps.len() < ROUNDS {
        test_match.play_round(|seat, view| match style {
            Style::Skilful => Some(computers[seat.index()].orders(view)),
            Style::Forgetful if dice.flip() => None,
            _ => Some(G::random_orders(view, &mut dice)),
        });
        if style == Style::Resigning && test_match.record.steps.len() == seats + 2 {
            test_match.resign(Seat(seats as u8 - 1));
        }
    }
    test_match.record
}
