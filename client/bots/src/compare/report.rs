//! The results, as a table for people and as JSON for scripts.

use std::collections::BTreeMap;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::faults::FaultTracker;
use super::plan::Plan;
use super::tally::{Score, Summary, Tally, interval};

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
struct Points {
    mean: f64,
    mean_95: Option<[f64; 2]>,
    min: u64,
    max: u64,
}

impl Points {
    fn of(points: Summary) -> Option<Self> {
        let (min, max) = (points.least?, points.most?);
        Some(Self { mean: points.mean()?, mean_95: points.mean_interval(), min, max })
    }
}

#[derive(Serialize)]
struct Standing {
    player: String,
    wins: u64,
    losses: u64,
    draws: u64,
    win_rate: f64,
    win_rate_95: [f64; 2],
    score: Option<Points>,
    moves: u64,
    mean_move_ms: Option<f64>,
    max_move_ms: Option<f64>,
    missed_rounds: u64,
    faults: u64,
    barred: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(plan: &'a Plan, tally: &Tally, faults: &FaultTracker) -> Self {
        let Tally { rounds, scores } = tally;
        let (games, millis) = (rounds.count, |nanos: f64| nanos.round() / 1e6);
        let standing = |(entrant, score): (usize, &Score)| Standing {
            player: plan.players[entrant].to_string(),
            wins: score.wins,
            losses: score.losses,
            draws: score.draws,
            win_rate: score.wins as f64 / games as f64,
            win_rate_95: interval(score.wins, games),
            score: Points::of(score.points),
            moves: score.move_nanos.count,
            mean_move_ms: score.move_nanos.mean().map(millis),
            max_move_ms: score.move_nanos.most.map(|nanos| millis(nanos as f64)),
            missed_rounds: score.missed_rounds,
            faults: score.faults,
            barred: faults.is_barred(entrant),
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
        let has_rivals = self.players.len() > 1;
        let rows = (1..).zip(&self.players).map(|(number, it)| it.row(number, has_rivals));
        parts.push(align(&rows.collect::<Vec<_>>()));
        let notes = (1..).zip(&self.players).filter_map(|(number, standing)| standing.note(number));
        parts.extend(notes.reduce(|above, note| format!("{above}\n{note}")));
        parts.join("\n\n")
    }
}

impl Standing {
    /// A lone player who has a score has no wins to speak of.
    fn row(&self, number: usize, has_rivals: bool) -> Row {
        let mut row = vec![("Player", format!("{number} {}", self.player))];
        if has_rivals || self.score.is_none() {
            let [low, high] = self.win_rate_95.map(|rate| rate * 100.0);
            row.extend([
                ("Wins", self.wins.to_string()),
                ("Losses", self.losses.to_string()),
                ("Draws", self.draws.to_string()),
                ("Win rate", format!("{:.1}%", self.win_rate * 100.0)),
                ("95% interval", format!("{low:.1}-{high:.1}%")),
            ]);
        }
        if let Some(Points { mean, mean_95, min, max }) = self.score {
            let margin = mean_95.map(|[_, high]| format!(" +/-{:.1}", high - mean));
            row.push(("Mean score", format!("{mean:.1}{}", margin.unwrap_or_default())));
            row.extend((!has_rivals).then(|| ("Range", format!("{min}-{max}"))));
        }
        let time = |ms: Option<f64>| ms.map_or("-".to_owned(), |ms| format!("{ms:.2}"));
        row.extend([("ms/move", time(self.mean_move_ms)), ("Slowest", time(self.max_move_ms))]);
        row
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

/// The cells of one line of the table, each with its column's heading.
type Row = Vec<(&'static str, String)>;

/// Puts the headings above `rows`. The first column lines up on the left, the others on the right.
fn align(rows: &[Row]) -> String {
    let head = rows.iter().take(1).map(|row| row.iter().map(|&(heading, _)| heading).collect());
    let body = rows.iter().map(|row| row.iter().map(|(_, text)| &**text).collect());
    let lines: Vec<Vec<&str>> = head.chain(body).collect();
    let cell = |(column, text): (usize, &&str)| {
        let widths = lines.iter().filter_map(|line| Some(line.get(column)?.width()));
        let padding = " ".repeat(widths.max().unwrap_or(0) - text.width());
        if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
    };
    let lines: Vec<String> =
        lines.iter().map(|line| line.iter().enumerate().map(cell).collect()).collect();
    lines.join("\n")
}
