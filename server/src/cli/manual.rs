//! Shell completions and a man page, made from a program's clap definitions.

use std::io::{self, Write};

use clap::{Command, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;

/// The commands with which a program describes itself.
#[derive(Clone, Copy, Debug, Subcommand)]
pub enum Manual {
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Print the man page
    Man,
}

impl Manual {
    /// Prints this for `program`. A reader that stops early, as `head` does, is no failure.
    pub fn print(self, program: Command) -> io::Result<()> {
        match io::stdout().write_all(self.render(program)?.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }

    /// The script or the page for `program`.
    pub fn render(self, mut program: Command) -> io::Result<String> {
        match self {
            Self::Completions { shell } => text(|script| {
                let name = program.get_name().to_owned();
                clap_complete::generate(shell, &mut program, name, script);
                Ok(())
            }),
            Self::Man => man_page(program.disable_help_subcommand(true)),
        }
    }
}

/// One page with a part for each command, where clap_mangen would refer to a page for each.
fn man_page(mut program: Command) -> io::Result<String> {
    let commands = commands_within(&program, program.get_name());
    program = program.mut_subcommands(|command| command.hide(true));
    let mut page = text(|page| Man::new(program).render(page))?;
    page.push_str(".SH COMMANDS\n");
    for (heading, command) in commands {
        let man = Man::new(command.bin_name(&heading).disable_help_flag(true));
        let part = text(|part| {
            man.render_synopsis_section(part)?;
            man.render_description_section(part)?;
            man.render_options_section(part)
        })?;
        page.push_str(&format!(".SS {heading}\n"));
        for line in part.lines() {
            page.push_str(if line.starts_with(".SH") { ".PP" } else { line });
            page.push('\n');
        }
    }
    Ok(page)
}

/// The commands at every depth, each with the words that run it.
fn commands_within(parent: &Command, words: &str) -> Vec<(String, Command)> {
    let with_nested = |command: &Command| {
        let words = format!("{words} {}", command.get_name());
        let nested = commands_within(command, &words);
        [(words, command.clone())].into_iter().chain(nested)
    };
    parent.get_subcommands().flat_map(with_nested).collect()
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
