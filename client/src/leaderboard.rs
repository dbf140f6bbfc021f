//! `ironwake leaderboard`: a server's boards, without becoming a player there.

use std::io::{self, Write};

use anyhow::Result;
use ironwake_gateway::boards;
use ironwake_shared::protocol::{Intent, Name, Secret};

use crate::console::columns;
use crate::errand::Errand;

pub(crate) fn print(errand: &Errand, json: bool) -> Result<()> {
    let anybody = |_| Secret([0; 32]);
    let boards = errand.run(Name::nearest(""), Intent::Boards, anybody, async |login| {
        Ok(boards::read(login.link).await?)
    })?;
    let mut out = io::stdout();
    if json {
        return Ok(writeln!(out, "{:#}", boards::json(&boards))?);
    }
    let tables = boards::tables(&boards).into_iter().map(|table| {
        let rows = [vec![table.headings], table.rows].concat();
        format!("{}\n{}", table.title, columns(&rows))
    });
    let text = tables.reduce(|all, table| format!("{all}\n{table}"));
    Ok(write!(out, "{}", text.unwrap_or_else(|| format!("{}\n", boards::EMPTY)))?)
}
