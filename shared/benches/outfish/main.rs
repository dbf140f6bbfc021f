//! How well Out Fish The Sea is balanced, how strong its computers are, and what a round costs.
//!
//! `cargo bench -p ironwake-shared --bench outfish -- [MATCHES] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a bound is missed.

#[path = "../common/mod.rs"]
mod common;
mod load;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use ironwake_shared::Dice;
use ironwake_shared::game::{Computer, Level, Verdict};
use ironwake_shared::games::outfish::Kind::{self, Attack, Cargo, Constructor, Excavator, Fisher};
use ironwake_shared::games::outfish::{
    ComputerPlayer, OutFish, Params, Rules, Side, State, advice,
};

use self::common::args::Args;
use self::common::bounds::Checks;
use self::common::series::{Results, on_every_core, play_out};

const ADVISED: &str = "the advice against normal";
const EVEN: RangeInclusive<f64> = 50.0..=50.0;

fn main() -> ExitCode {
    // It takes 600 matches to tell a difference of 7 points from chance.
    let args = Args::read(600, 0);
    let (matches, first_seed) = (args.size, args.first_seed);

    let [easy, normal, hard] = Level::ALL.map(Params::of);
    let (clear, ahead) = (75.0..=100.0, 60.0..=100.0);
    let rows = [
        ("normal against easy", &normal, easy.clone(), &clear),
        ("hard against normal", &hard, normal.clone(), &clear),
        ("hard against no walls, skipped", &hard, without(Constructor, None), &ahead),
        ("hard against no walls, a fish boat", &hard, without(Constructor, Some(Fisher)), &ahead),
        (
            "hard against no walls, an attack boat",
            &hard,
            without(Constructor, Some(Attack)),
            &ahead,
        ),
        ("hard against no cargo, skipped", &hard, without(Cargo, None), &ahead),
        ("hard against no cargo, a fish boat", &hard, without(Cargo, Some(Fisher)), &ahead),
        ("hard against no cargo, an attack boat", &hard, without(Cargo, Some(Attack)), &ahead),
        ("hard against a small-boat navy", &hard, navy(), &ahead),
        ("normal against a rush", &normal, rush(), &clear),
        ("hard against a rush", &hard, rush(), &clear),
        ("a newcomer against easy", &newcomer(), easy.clone(), &ahead),
        ("west against east, normal", &normal, normal.clone(), &EVEN),
        ("west against east, hard", &hard, hard.clone(), &EVEN),
    ];

    println!("{:38} {}  all five", "", Results::HEADING);
    let mut checks = Checks::default();
    for (name, player, rival, bound) in rows.into_iter().filter(|row| args.wants(row.0)) {
        let played =
            on_every_core(matches, first_seed, |number, dice| duel(player, &rival, number, dice));
        let results = Results::new(played.iter().map(|it| it.0), *player == rival);
        println!("{name:38} {results} {:9}", played.iter().filter(|it| it.1).count());
        checks.check("score, %", results.score, bound.clone());
    }
    if args.wants(ADVISED) {
        let results = Results::new(on_every_core(matches, first_seed, advised).into_iter(), false);
        println!("{ADVISED:38} {results}");
        checks.check("score, %", results.score, 35.0..=65.0);
    }
    if args.wants("full fleets") {
        load::check(&mut checks, matches.div_ceil(30), first_seed);
    }
    checks.finish()
}

/// The result for `player`, and whether it had every kind of boat. The dice vary both openings.
fn duel(player: &Params, rival: &Params, number: usize, mut dice: Dice) -> (Verdict, bool) {
    // Between equals the question is what the west scores.
    let own = if player == rival { Side::West } else { Side::BOTH[number % 2] };
    let params = Side::BOTH.map(|side| if side == own { player } else { rival });
    let mut players = params.map(|it| ComputerPlayer::new(it.clone(), Dice::new(dice.seed())));
    let mut kinds = BTreeSet::new();
    let verdicts = play_out::<OutFish>(&mut State::new(Rules::default()), 2, |seat, view| {
        kinds.extend(view.boats(own).map(|boat| boat.kind));
        players[seat].orders(view)
    });
    (verdicts[own.index()], kinds.len() == Kind::BOATS.len())
}

/// The result for a player who takes the advice for one unit in each round.
fn advised(number: usize, dice: Dice) -> Verdict {
    let (own, mut rival) = (number % 2, ComputerPlayer::new(Params::of(Level::Normal), dice));
    let verdicts = play_out::<OutFish>(&mut State::new(Rules::default()), 2, |seat, view| {
        if seat != own {
            return rival.orders(view);
        }
        let mut orders = advice(view);
        let unit = orders.standing.keys().chain(orders.actions.keys()).max().copied();
        orders.standing.retain(|&id, _| Some(id) == unit);
        orders.actions.retain(|&id, _| Some(id) == unit);
        orders
    });
    verdicts[own]
}

/// `hard` without `kind`. It launches another boat `instead`, or else gets the rest sooner.
fn without(kind: Kind, instead: Option<Kind>) -> Params {
    let mut params = Params::of(Level::Hard);
    let swap = |&boat: &Kind| if boat == kind { instead } else { Some(boat) };
    let size = params.fleet.len();
    params.fleet = params.fleet.iter().filter_map(swap).collect();
    params.fleet.resize(size, Attack);
    if kind == Constructor {
        // Only walls make it safe to fall behind in attack boats.
        params.tolerance = 0;
    }
    params
}

/// `hard` with neither large boat, and four early attack boats to seize the central fish.
fn navy() -> Params {
    let mut params = without(Constructor, None);
    let opening = [Fisher, Excavator, Fisher, Fisher, Attack, Attack, Attack, Attack];
    params.fleet = [&opening[..], &[Fisher, Attack, Fisher, Fisher, Attack, Fisher]].concat();
    params
}

/// Spends everything on attack boats, and sends each at the enemy hub.
fn rush() -> Params {
    let mut params = Params::of(Level::Normal);
    params.fleet = vec![Attack; 14];
    params.prudent = false;
    params.assault_lead = i32::MIN;
    params
}

/// Stands in for a first match: a few boats, no trade, and no answer to what the enemy does.
fn newcomer() -> Params {
    let mut params = Params::of(Level::Easy);
    params.fleet = vec![Fisher, Excavator, Fisher, Attack, Fisher, Fisher, Attack];
    params
}
