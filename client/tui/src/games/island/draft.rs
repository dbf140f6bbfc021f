//! The turn that the player is putting together.

use std::collections::BTreeSet;

use ironwake_shared::Tile;
use ironwake_shared::game::Game;
use ironwake_shared::games::island::{Orders, SurvivorIsland, View};

/// What Enter and a click do to a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Raise,
    Hold,
    Lower,
}

impl Tool {
    pub(super) const ALL: [Self; 3] = [Self::Raise, Self::Hold, Self::Lower];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Raise => "raise",
            Self::Hold => "hold",
            Self::Lower => "lower",
        }
    }
}

/// Orders that are always legal: a change that would break the rules is refused with a reason.
#[derive(Debug, Default)]
pub(super) struct Draft {
    pub(super) raise: Vec<Tile>,
    pub(super) hold: BTreeSet<Tile>,
}

impl Draft {
    /// The orders that the server holds, or else none but the marks of earlier turns.
    pub(super) fn new(view: &View, submitted: Option<Orders>) -> Self {
        let Orders { raise, hold } =
            submitted.filter(|it| SurvivorIsland::check(view, it).is_ok()).unwrap_or_default();
        let standing = || Some(view.own()?.land.as_ref()?.hold.clone());
        Self { raise, hold: hold.or_else(standing).unwrap_or_default() }
    }

    pub(super) fn orders(&self) -> Orders {
        Orders { raise: self.raise.clone(), hold: Some(self.hold.clone()) }
    }

    pub(super) fn apply(&mut self, tool: Tool, tile: Tile, view: &View) -> Result<(), String> {
        if view.own().and_then(|own| own.island()?.height(tile)).is_none() {
            return Err(format!("{tile} is under water for good."));
        }
        match tool {
            Tool::Raise => {
                let raised = Orders::raising(self.raise.iter().copied().chain([tile]));
                SurvivorIsland::check(view, &raised).map_err(|illegal| illegal.0)?;
                self.raise.push(tile);
            }
            Tool::Hold if self.hold.remove(&tile) => {}
            Tool::Hold => self.hold.extend([tile]),
            Tool::Lower => {
                let latest = self.raise.iter().rposition(|&raised| raised == tile);
                let refusal = || format!("You have not raised {tile} in this turn.");
                self.raise.remove(latest.ok_or_else(refusal)?);
            }
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), String> {
        self.raise.pop().map(drop).ok_or_else(|| "There is no raise to undo in this turn.".into())
    }
}
