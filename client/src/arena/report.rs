//! The results, as a table for people and as JSON for scripts.

use std::collections::BTreeMap;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Plan;
use super::steward::Steward;
use super::tally::{Score, Tally, interval};

/// Scripts rely on these names: add to them, and change none.
#[derive(Serialize)]
pub(super) struct Report<'a> {
    game: &'static str,
    #[serde(skip)]
    title: &'static str,
    games: u64,
    seed: u64,
    settings: BTreeMap<&'a str, &'a str>,
    rounds: Rounds,
    players: Vec<Standing>,
}

#[derive(Serialize)]
struct Rounds {
    mean: f64,
    min: u64,
    max: u64,
}

#[derive(Serialize)]
struct Standing {
    player: String,
    wins: u64,
    losses: u64,
    draws: u64,
    win_rate: f64,
    win_rate_95: [f64; 2],
    moves: u64,
    mean_move_ms: Option<f64>,
    max_move_ms: Option<f64>,
    missed_rounds: u64,
    faults: u64,
    barred: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(plan: &'a Plan, tally: &Tally, steward: &Steward) -> Self {
        let Tally { rounds, scores } = tally;
        let (games, millis) = (rounds.count, |nanos: f64| nanos.round() / 1e6);
        let standing = |(entrant, score): (usize, &Score)| Standing {
            player: plan.players[entrant].to_string(),
            wins: score.wins,
            losses: score.losses,
            draws: score.draws,
            win_rate: score.wins as f64 / games as f64,
            win_rate_95: interval(score.wins, games),
            moves: score.move_nanos.count,
            mean_move_ms: score.move_nanos.mean().map(millis),
            max_move_ms: score.move_nanos.most.map(|nanos| millis(nanos as f64)),
            missed_rounds: score.missed_rounds,
            faults: score.faults,
            barred: steward.is_barred(entrant),
        };
        Self {
            game: plan.game.info.id,
            title: plan.game.info.title,
            games,
            seed: plan.seed,
            settings: plan.settings.iter().collect(),
            rounds: Rounds {
                mean: rounds.mean().unwrap_or_default(),
                min: rounds.least.unwrap_or_default(),
                max: rounds.most.unwrap_or_default(),
            },
            players: scores.iter().enumerate().map(standing).collect(),
        }
    }

    pub(super) fn table(&self) -> String {
        let Self { title, games, seed, rounds: Rounds { mean, min, max }, .. } = self;
        let games = counted(*games, "match", "matches");
        let mut parts = vec![format!(
            "{title}: {games}, seed {seed}, {mean:.1} rounds on average ({min} to {max})"
        )];
        let head =
            ["Player", "Wins", "Losses", "Draws", "Win rate", "95% interval", "ms/move", "Slowest"];
        let rows = (1..).zip(&self.players).map(|(number, standing)| standing.row(number));
        parts.push(align(&[head.map(String::from)].into_iter().chain(rows).collect::<Vec<_>>()));
        let notes = (1..).zip(&self.players).filter_map(|(number, standing)| standing.note(number));
        parts.extend(notes.reduce(|above, note| format!("{above}\n{note}")));
        parts.join("\n\n")
    }
}

impl Standing {
    fn row(&self, number: usize) -> [String; 8] {
        let [low, high] = self.win_rate_95.map(|rate| rate * 100.0);
        let time = |ms: Option<f64>| ms.map_or("-".to_owned(), |ms| format!("{ms:.2}"));
        [
            format!("{number} {}", self.player),
            self.wins.to_string(),
            self.losses.to_string(),
            self.draws.to_string(),
            format!("{:.1}%", self.win_rate * 100.0),
            format!("{low:.1}-{high:.1}%"),
            time(self.mean_move_ms),
            time(self.max_move_ms),
        ]
    }

    fn note(&self, number: usize) -> Option<String> {
        let faults = counted(self.faults, "fault", "faults");
        let missed = counted(self.missed_rounds, "round", "rounds");
        let barred = if self.barred { " It was barred, and resigned the rest." } else { "" };
        (self.faults > 0)
            .then(|| format!("Player {number} had {faults} and missed {missed}.{barred}"))
    }
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Lines up the first column on the left, and the others on the right.
fn align<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
    };
    let lines: Vec<String> =
        rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect();
    lines.join("\n")
}
