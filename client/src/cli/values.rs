//! Arguments that several commands share.

use anyhow::{Context, Result};
use ironwake_shared::Text;

/// The help for `GAME`.
pub(super) fn games() -> String {
    let ids: Vec<_> = ironwake_shared::games::ALL.iter().map(|game| game.info.id).collect();
    format!("The game: {}", ids.join(" or "))
}

/// The key and the value of one `--set`.
pub(super) fn split_choice(choice: &str) -> Result<(&str, &str)> {
    choice.split_once('=').with_context(|| {
        format!("\"{}\" has no value: write --set KEY=VALUE.", Text::excerpt(choice))
    })
}
