use ironwake_shared::Dice;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::*;

type Recorder = Encoder<Vec<u8>>;

fn taken(encoder: &mut Recorder) -> String {
    String::from_utf8(std::mem::take(&mut encoder.sink)).unwrap()
}

fn codes(encoder: &mut Recorder, frame: &Frame) -> String {
    encoder.show(frame.clone()).unwrap();
    taken(encoder)
}

fn frame(lines: &[&str]) -> Frame {
    Frame { cells: Buffer::with_lines(lines.iter().copied()), ..Frame::default() }
}

fn emulator(area: Rect) -> vt100::Parser {
    vt100::Parser::new(area.height.try_into().unwrap(), area.width.try_into().unwrap(), 0)
}

/// What a terminal shows of `frame`.
fn shown(frame: &Frame) -> vt100::Screen {
    let mut terminal = emulator(frame.cells.area);
    terminal.process(ENTER.as_bytes());
    terminal.process(codes(&mut Encoder::new(Vec::new()), frame).as_bytes());
    terminal.screen().clone()
}

#[test]
fn only_changes_are_written() {
    let mut encoder = Encoder::new(Vec::new());
    codes(&mut encoder, &frame(&["ahoy", "0:42"]));
    assert_eq!(codes(&mut encoder, &frame(&["ahoy", "0:42"])), "");
    assert_eq!(codes(&mut encoder, &frame(&["ahoy", "0:41"])), "\x1b[2;4H1");
    encoder.invalidate();
    assert!(codes(&mut encoder, &frame(&["ahoy", "0:41"])).contains("ahoy"));
}

#[test]
fn named_colours_use_the_sixteen_colour_codes() {
    let mut frame = frame(&["abc"]);
    frame.cells[(0, 0)].set_fg(Color::Red).set_bg(Color::LightBlue);
    frame.cells[(1, 0)].set_fg(Color::Indexed(17));
    frame.cells[(2, 0)].set_fg(Color::Rgb(1, 2, 3));
    let codes = codes(&mut Encoder::new(Vec::new()), &frame);
    assert!(codes.ends_with("\x1b[31;104ma\x1b[38;5;17;49mb\x1b[38;2;1;2;3mc\x1b[0m"), "{codes:?}");
}

#[test]
fn a_terminal_follows_any_series_of_frames() {
    let colours = [
        (Color::Reset, vt100::Color::Default),
        (Color::Green, vt100::Color::Idx(2)),
        (Color::White, vt100::Color::Idx(15)),
        (Color::Indexed(99), vt100::Color::Idx(99)),
        (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
    ];
    let seen = |colour| colours.iter().find(|it| it.0 == colour).unwrap().1;
    let emphases = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED | Modifier::BOLD];
    let (mut dice, area) = (Dice::new(3), Rect::new(0, 0, 9, 3));
    let (mut encoder, mut terminal) = (Encoder::new(Vec::new()), emulator(area));
    let mut frame = Frame { cells: Buffer::empty(area), ..Frame::default() };
    let places: Vec<_> = area.positions().collect();
    for _ in 0..500 {
        let at = *dice.pick(&places).unwrap();
        let (fg, bg) = (dice.pick(&colours).unwrap().0, dice.pick(&colours).unwrap().0);
        let style = Style::reset().fg(fg).bg(bg).add_modifier(*dice.pick(&emphases).unwrap());
        let text = dice.pick(&["a", "    ", "│", "~~~~", "東", "e\u{301}"]).unwrap();
        frame.cells.set_string(at.x, at.y, text, style);
        frame.cursor = dice.pick(&places).copied().filter(|_| dice.below(2) == 0);
        terminal.process(codes(&mut encoder, &frame).as_bytes());

        let screen = terminal.screen();
        for &Position { x, y } in &places {
            let (wanted, cell) = (&frame.cells[(x, y)], screen.cell(y, x).unwrap());
            let is_cut = wanted.symbol() == "東" && frame.cells[(x + 1, y)].symbol() != " ";
            let symbol = if is_cut { "" } else { wanted.symbol().trim() };
            assert_eq!(cell.contents().trim(), symbol, "{x},{y} of {frame:?}");
            if !cell.is_wide_continuation() {
                assert_eq!((cell.fgcolor(), cell.bgcolor()), (seen(wanted.fg), seen(wanted.bg)));
                assert_eq!(cell.bold(), wanted.modifier.contains(Modifier::BOLD));
                assert_eq!(cell.inverse(), wanted.modifier.contains(Modifier::REVERSED));
            }
        }
        let cursor = (!screen.hide_cursor()).then(|| screen.cursor_position());
        assert_eq!(cursor, frame.cursor.map(|at| (at.y, at.x)));
    }
}

#[test]
fn a_border_stays_in_line_on_a_terminal_that_does_not_join_emoji() {
    let screen = shown(&frame(&["👩‍👩‍👧 │      "]));
    assert_eq!(screen.cell(0, 3).unwrap().contents(), "│");
}

#[test]
fn an_ascii_frame_has_stand_ins_of_the_same_width() {
    let frame = Frame { is_ascii: true, ..frame(&["東é|"]) };
    assert_eq!(shown(&frame).contents(), "???|");
}

#[test]
fn no_cell_or_title_can_drive_the_terminal() {
    for control in
        ["\0", "\x1bc", "\r", "\t", "\x7f", "\u{9b}", "\u{2028}", "\u{202e}", "a\u{2066}"]
    {
        let (mut encoder, mut frame) = (Encoder::new(Vec::new()), frame(&["ab"]));
        frame.cells[(0, 0)].set_symbol(control);
        encoder.set_title(control).unwrap();
        let codes = codes(&mut encoder, &frame);
        assert!(!codes.contains(control), "{codes:?}");
    }
}

#[test]
fn the_title_is_saved_once_and_given_back_on_leaving() {
    let mut encoder = Encoder::new(Vec::new());
    for title in ["One", "One", "Two"] {
        encoder.set_title(title).unwrap();
    }
    encoder.ring().unwrap();
    assert_eq!(taken(&mut encoder), format!("{SAVE_TITLE}\x1b]2;One\x07\x1b]2;Two\x07\x07"));
    encoder.leave().unwrap();
    assert_eq!(taken(&mut encoder), format!("{RESTORE_TITLE}{LEAVE}"));
    encoder.enter().unwrap();
    assert!(taken(&mut encoder).ends_with(&format!("{SAVE_TITLE}\x1b]2;Two\x07")));
}

#[test]
fn a_mouse_that_was_let_go_is_not_taken_again() {
    let mut encoder = Encoder::new(Vec::new());
    encoder.set_mouse(false).unwrap();
    encoder.enter().unwrap();
    assert_eq!(taken(&mut encoder), format!("{MOUSE_OFF}{ENTER}"));
}
