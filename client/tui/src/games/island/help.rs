//! The text of the help screen, and the card with which a game begins.

use ironwake_shared::games::island::Flooding;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Scene, log};
use crate::ui::{Card, Tone};

const WIDTH: u16 = 50;

pub(super) const HELP: &[(&str, &str)] = &[
    (
        "The game",
        "Each turn, every dry cell adds 1 to your stock, you spend stock on raising cells, and \
         then all the land sinks by 1. Your score is the number of turns that you end with enough \
         dry cells.",
    ),
    (
        "Keys",
        "  arrows       move, or point with the mouse
  Enter        use the tool on the cell, or click it
  Tab          the next tool: raise, hold or lower
  Space        end the turn
  + and -      raise and lower the cell, or turn the wheel
  h            mark or unmark the cell to hold, or right-click it
  c            clear every mark
  p            play on, until a marked cell is about to flood
  u            undo the latest raise; so does Backspace
  r            restart a solo game, on this map or a new one",
    ),
    (
        "Marks",
        "  3   a height    1!  floods if the turn ends now    4+  raised by you
  ~   water       2^  raised by the hold order
A diamond or a star before a height marks a cell to hold. Heights already include this turn's raises.",
    ),
    (
        "Flooding",
        "With seep, every cell that sinks to 0 floods. With breach, it floods only if the sea can \
         reach it, which it never does diagonally: a ring of high ground keeps all within it dry, \
         however deep. Flooded cells never come back.",
    ),
    (
        "Holding",
        "Raises that you leave unused go to the lowest marked cells, for as long as the stock \
         lasts. Marks stay from turn to turn, so mark a dyke once and it is kept up for you.",
    ),
    (
        "A race",
        "Both players get the same island, and see only each other's dry cells and stock until the \
         end. Whoever lasts longer wins, and may play on for a score. If both fall together, total \
         income decides, and then stock. When the clock runs out, what you have planned is played.",
    ),
    (
        "Maps",
        "The same map number and settings always give the same island. Type the number into the \
         Map row of a form, or give it as --set map=NUMBER.",
    ),
];

/// Explains the goal in this match's own numbers.
pub(super) fn draw_briefing(scene: &Scene, area: Rect, buf: &mut Buffer) {
    let (rules, theme) = (scene.view.rules, scene.theme);
    let span =
        if scene.view.rival().is_some() { "longer than your rival" } else { "as long as you can" };
    let goal = format!("Keep {} dry for {span}.", log::count(rules.needed, "cell"));
    let flooding = match rules.flooding {
        Flooding::Seep => "Any cell that reaches 0 floods for good.",
        Flooding::Breach => {
            "A cell at 0 floods if the sea can reach it, so a ring of hills shelters all within."
        }
    };
    let turn = format!(
        "Each turn, every dry cell earns 1, and you may buy {} at {} each. Then all the land sinks by 1. {flooding}",
        log::count(rules.raises, "raise"),
        rules.cost,
    );
    let next = if log::title(rules).starts_with("Classic") {
        " Bastion, the real puzzle, comes next."
    } else {
        ""
    };
    let keys = format!(
        "Enter raises a cell, and Space ends the turn. h marks a cell to hold: spare raises go to it every turn.{next}"
    );
    let paragraphs = [
        Card::prose(&goal, Style::new().bold(), WIDTH),
        Card::prose(&turn, Style::new(), WIDTH),
        Card::prose(&keys, Style::new(), WIDTH),
        vec![Line::styled("Press any key to begin.", theme.tone(Tone::Accent))],
    ];
    let lines = paragraphs.join(&Line::default());
    Card::open("The sea is rising", (WIDTH, lines.len()), theme, area, buf).write(&lines, buf);
}
