//! Battleship line by line.

use ironwake_shared::game::Illegal;
use ironwake_shared::games::battleship::{
    Battleship, Direction, Event, Fleet, Mark, Orders, Phase, Placement, SEATS, View, opponent,
};
use ironwake_shared::{Dice, Seat, Text, Tile};

use super::log;
use crate::games::{Participants, PlainGame};

/// The size of grid that goes without saying.
const USUAL_SIZE: u8 = 10;

/// The ships that have been placed so far.
#[derive(Debug, Default)]
pub struct Plain {
    placed: Vec<Placement>,
}

impl PlainGame for Plain {
    type Game = Battleship;

    const HELP: &[&str] = &[
        "random      place the whole fleet at random",
        "A1 across   place the next ship from A1 to the right, or A1 down",
        "undo        take back the last ship placed",
        "H4          fire at row H, column 4; in a salvo, give all shots on one line",
    ];

    fn prompt(view: &View) -> &'static str {
        if view.phase == Phase::Placing { "place> " } else { "fire> " }
    }

    fn lead_in(&self, view: &View) -> Option<String> {
        if view.phase != Phase::Placing {
            let due = view.shots_due();
            let shots = if due == 1 { "shot" } else { "shots" };
            return view.rules.salvo.then(|| format!("Your salvo has {due} {shots}."));
        }
        let ship = view.rules.ships().each().nth(self.placed.len())?;
        let how = if self.placed.is_empty() { ": A1 across, A1 down, or random" } else { "" };
        let cells = if ship.length() == 1 { "cell" } else { "cells" };
        let last = view.rules.tiles().last()?;
        let is_news = self.placed.is_empty() && view.rules.size() != USUAL_SIZE;
        let grid =
            if is_news { format!("The grid runs from A1 to {last}. ") } else { String::new() };
        Some(format!("{grid}Place your {ship} ({} {cells}){how}.", ship.length()))
    }

    fn read(
        &mut self,
        view: &View,
        line: &str,
        dice: &mut Dice,
    ) -> Result<Option<Orders>, Illegal> {
        if view.phase != Phase::Placing {
            return Ok(Some(Orders::Fire(targets(line)?)));
        }
        match bare(line).to_lowercase().as_str() {
            "random" => return Ok(Some(Orders::random(view, dice))),
            "undo" => {
                self.placed.pop().ok_or_else(|| Illegal("No ship is placed yet.".to_owned()))?;
                return Ok(None);
            }
            _ => {}
        }
        let fleet = [self.placed.as_slice(), &[placement(line)?]].concat();
        Fleet::partial(&fleet, view.rules)?;
        if fleet.len() == view.rules.ships().len() {
            return Ok(Some(Orders::Place(fleet)));
        }
        self.placed = fleet;
        Ok(None)
    }

    fn log_lines(view: &View, participants: Participants, events: &[Event]) -> Vec<String> {
        events.iter().map(|&event| log::describe(event, view, participants.names).text).collect()
    }

    fn board(&self, view: &View, participants: Participants) -> Vec<String> {
        // One grid above the other, so that a screen reader takes each row whole.
        let owners = view.seat.map_or(SEATS, |seat| [seat, opponent(seat)]);
        let grids = owners.into_iter().flat_map(|owner| self.grid(view, owner, participants));
        grids.chain(["Key: S ship, X hit, # sunk, O miss, . untried".to_owned()]).collect()
    }

    fn explain(view: &View, participants: Participants) -> String {
        log::explain(view, participants.names)
    }
}

impl Plain {
    fn grid(&self, view: &View, owner: Seat, participants: Participants) -> Vec<String> {
        let (waters, own) = (view.waters(owner), view.seat == Some(owner));
        let (size, ships) = (view.rules.size(), view.rules.ships());
        let is_drafted = |tile| {
            let mut ships = ships.each().zip(&self.placed);
            own && ships.any(|(ship, hull)| hull.tiles(ship).any(|covered| covered == tile))
        };
        let cell = |tile| match waters.mark(tile) {
            Mark::Miss => "  O",
            Mark::Hit => "  X",
            Mark::Sunk => "  #",
            Mark::Untried if waters.ship_at(tile).is_some() || is_drafted(tile) => "  S",
            Mark::Untried => "  .",
        };
        let row = |y| {
            let cells: String = (0..size).map(|x| cell(Tile::new(x, y))).collect();
            format!("{}{cells}", Tile::new(0, y).row_letter())
        };
        let whose = if own { "Your".to_owned() } else { format!("{}'s", participants.name(owner)) };
        let title = format!("{whose} waters, with {} of {} afloat:", waters.afloat(), ships.len());
        let columns: String = (1..=size).map(|column| format!("{column:3}")).collect();
        [title, format!(" {columns}")].into_iter().chain((0..size).map(row)).collect()
    }
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
}

fn tile(typed: &str) -> Result<Tile, Illegal> {
    typed.parse::<Tile>().map_err(|error| Illegal(error.to_string()))
}

/// Reads `A1 across` or `A1 down`.
fn placement(line: &str) -> Result<Placement, Illegal> {
    let (at, way) = bare(line).rsplit_once([' ', ',']).unwrap_or_default();
    let dir = match bare(way).to_lowercase().as_str() {
        "across" | "a" | "right" | "horizontal" | "h" => Direction::Across,
        "down" | "d" | "vertical" | "v" => Direction::Down,
        _ => {
            return Err(Illegal(format!(
                "\"{}\" is not a placement: type A1 across, A1 down or random.",
                Text::excerpt(line)
            )));
        }
    };
    Ok(Placement { at: tile(at)?, dir })
}

/// Reads any number of cells, each of which may itself be in two parts, as in `H 4, b2`.
fn targets(line: &str) -> Result<Vec<Tile>, Illegal> {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut tiles = Vec::new();
    while let Some(word) = words.next() {
        let is_half = word.len() == 1 || word.chars().all(|c| c.is_ascii_digit());
        let rest = if is_half { words.next() } else { None };
        tiles.push(tile(&format!("{word} {}", rest.unwrap_or_default()))?);
    }
    if tiles.is_empty() { tile(line).map(|only| vec![only]) } else { Ok(tiles) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_are_read_as_people_write_them() {
        let expected = Ok(vec![Tile::new(3, 7), Tile::new(9, 1)]);
        for typed in ["H4 B10", "h4,b10.", "H 4, B 10", "\"h-4\" '10b'", "4 H; 10 B"] {
            assert_eq!(targets(typed), expected, "{typed}");
        }
        for typed in ["", "H", "H4 fire", "4 4", "海"] {
            assert!(targets(typed).unwrap_err().0.contains("not a position"), "{typed}");
        }
    }

    #[test]
    fn a_placement_needs_a_cell_and_a_direction() {
        let expected = Ok(Placement { at: Tile::new(1, 2), dir: Direction::Down });
        for typed in ["C2 down", "c 2  DOWN.", "\"2c, d\""] {
            assert_eq!(placement(typed), expected, "{typed}");
        }
        assert!(placement("C2").unwrap_err().0.contains("not a placement"));
        assert!(placement("here across").unwrap_err().0.contains("not a position"));
    }
}
