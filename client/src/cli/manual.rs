//! The command line as shells and `man` should know it.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use ironwake_shared::game::Level;
use ironwake_shared::games;

use super::args::Cli;

/// The definitions with the games and levels filled in. The parser itself takes any text there, so
/// that a mistake is refused in the game's own words.
pub(super) fn definitions() -> Command {
    Cli::command().mut_subcommands(|command| command.mut_args(suggest))
}

fn suggest(arg: Arg) -> Arg {
    let values = match arg.get_id().as_str() {
        "game" | "quick" => PossibleValuesParser::new(games::ALL.iter().map(|game| game.info.id)),
        "vs" | "player" | "players" => PossibleValuesParser::new(Level::ALL.map(Level::name)),
        _ => return arg,
    };
    arg.value_parser(values).hide_possible_values(true)
}

#[cfg(test)]
mod tests {
    use ironwake_server::Manual;

    use super::*;

    #[test]
    fn games_and_levels_complete() {
        for shell in ["bash", "zsh", "fish"] {
            let completions = Manual::Completions { shell: shell.parse().unwrap() };
            let script = completions.render(definitions()).unwrap();
            for word in ["arena", "advertise", "battleship", "mothership"] {
                assert!(script.contains(word), "no {word} for {shell}");
            }
            assert!(script.contains("easy normal hard") || script.contains("hard\\t"), "{shell}");
        }
    }

    #[test]
    fn the_man_page_has_every_command_and_its_flags() {
        let page = Manual::Man.render(definitions()).unwrap().replace("\\-", "-");
        for command in Cli::command().get_subcommands() {
            let heading = format!(".SS ironwake {}\n", command.get_name());
            let part = page.split_once(&heading).unwrap().1.split(".SS").next().unwrap();
            let shown = command.get_arguments().filter(|arg| !arg.is_hide_set());
            for flag in shown.filter_map(Arg::get_long) {
                assert!(part.contains(&format!("--{flag}")), "no --{flag} in {part}");
            }
        }
    }
}
