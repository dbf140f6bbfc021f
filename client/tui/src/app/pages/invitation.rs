//! The lines of a room that say how friends get in. However long one is, it wraps and is never cut.

use ironwake_connection::session::Invitation;
use ironwake_shared::protocol::{JoinRequest, Reach, join_command};
use ironwake_shared::reach::{ReachStatus, Step};
use ratatui::text::{Line, Span};

use crate::app::env::Env;
use crate::ui::text::{columns, wrap, wrap_list};
use crate::ui::{Theme, Tone};

/// How much the window leaves for spacing and explanation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Density {
    Roomy,
    Normal,
    Tight,
}

fn with_caveat(text: &'static str, reach: Option<Reach>, theme: &Theme) -> Line<'static> {
    let caveat = reach.and_then(Reach::caveat).map(|caveat| format!(" ({caveat})"));
    let caveat = Span::styled(caveat.unwrap_or_default(), theme.tone(Tone::Warning));
    Line::from_iter([text.into(), caveat])
}

/// The invite, and the command that takes it if that fits on one line.
pub(super) fn invite(
    Invitation { invite, .. }: &Invitation,
    density: Density,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let mut lines =
        vec![with_caveat("Send this invite to a friend", Some(invite.server.reach()), theme)];
    let mut parts = wrap_list(&invite.to_string(), width.saturating_sub(2));
    let banner = (parts.iter().map(|part| columns(part)).max().unwrap_or(0) + 4).min(width).into();
    if density == Density::Roomy {
        parts = [vec![String::new()], parts, vec![String::new()]].concat();
    }
    lines.extend(
        parts.iter().map(|it| Span::styled(format!("{it:^banner$}"), theme.highlight()).into()),
    );
    let command =
        Some(join_command(invite)).filter(|it| density != Density::Tight && columns(it) <= width);
    lines.extend(command.map(|command| Line::styled(command, theme.tone(Tone::Muted))));
    lines.into_iter().map(Line::centered).collect()
}

/// The likeliest ssh line, with a warning unless the invite has the same.
pub(super) fn ssh(
    invitation: &Invitation,
    density: Density,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let Some(line) = invitation.ssh.first() else { return Vec::new() };
    let reach = Some(line.gateway.reach()).filter(|&it| it != invitation.invite.server.reach());
    let mut lines = Vec::from_iter((density == Density::Roomy).then(Line::default));
    lines.push(with_caveat("With nothing installed, they can run", reach, theme));
    let parts = wrap(&line.to_string(), width.saturating_sub(4)).into_iter();
    lines.extend(parts.map(|part| Span::styled(format!("  {part}  "), theme.highlight()).into()));
    let host_key = invitation.host_key.iter().map(|key| format!("Host key {key}"));
    lines.extend(host_key.map(|key| Line::styled(key, theme.tone(Tone::Muted))));
    lines.into_iter().map(Line::centered).collect()
}

/// Each way in from the internet with its result, and what is left to try.
pub(super) fn internet(status: &ReachStatus, width: u16, env: &Env) -> Vec<Line<'static>> {
    let (theme, steps) = (&env.theme, status.steps());
    let warning = theme.tone(Tone::Warning);
    if steps.iter().all(|(_, step)| **step == Step::Off) {
        let offer = "Is your friend somewhere else? Press i to open the room to the internet.";
        return vec![Line::styled(offer, warning).centered()];
    }
    let host = &env.preferences.tunnel_host;
    let mut lines = Vec::new();
    for (name, step) in steps {
        let (text, tone) = match step {
            Step::Trying(text) => (text.to_string(), Tone::Muted),
            Step::Open(_, text) => (text.to_string(), Tone::Good),
            Step::Failed(text) => (text.to_string(), Tone::Plain),
            Step::Off if !std::ptr::eq(step, &status.tunnel) => continue,
            Step::Off if status.needs_tunnel() => {
                (format!("no way in yet: press i to go through {host}"), Tone::Warning)
            }
            Step::Off => {
                (format!("if your friend cannot connect, press i for {host}"), Tone::Muted)
            }
        };
        for (part, name) in wrap(&text, width.saturating_sub(8)).into_iter().zip([name, ""]) {
            lines.push(Line::from_iter([
                format!("{name:8}").into(),
                Span::styled(part, theme.tone(tone)),
            ]));
        }
    }
    lines
}

/// Who is asking for a seat, and the keys that answer.
pub(super) fn join_request(request: &JoinRequest, theme: &Theme) -> Vec<Line<'static>> {
    let JoinRequest { name, address, .. } = request;
    let lines = [
        format!("{name}, at {address}, asks to join."),
        "Press y to let them in, or n to refuse.".into(),
    ];
    Vec::from(lines.map(|line| Line::styled(line, theme.tone(Tone::Good).bold()).centered()))
}
