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

/// `text` and its caveat, which gets a line of its own if it must.
fn with_caveat(
    text: &'static str,
    reach: Option<Reach>,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let Some(caveat) = reach.and_then(Reach::caveat) else { return vec![text.into()] };
    let caveat = Span::styled(format!(" ({caveat})"), theme.tone(Tone::Warning));
    match text.len() + caveat.width() <= width.into() {
        true => vec![Line::from_iter([text.into(), caveat])],
        false => vec![text.into(), caveat.into()],
    }
}

fn highlighted(text: &str, width: u16, theme: &Theme) -> impl Iterator<Item = Line<'static>> {
    let style = theme.highlight();
    wrap(text, width).into_iter().map(move |part| {
        let margin = if columns(&part) + 4 <= width { "  " } else { "" };
        Span::styled(format!("{margin}{part}{margin}"), style).into()
    })
}

/// The invite, and the command that takes it if that fits on one line.
pub(super) fn invite(
    Invitation { invite, .. }: &Invitation,
    density: Density,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let mut lines =
        with_caveat("Send this invite to a friend", Some(invite.server.reach()), width, theme);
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

/// The likeliest link.
pub(super) fn link(
    invitation: &Invitation,
    density: Density,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let Some(link) = invitation.links.first() else { return Vec::new() };
    let mut lines = Vec::from_iter((density == Density::Roomy).then(Line::default));
    lines.push("Or this link, for a browser".into());
    lines.extend(highlighted(link, width, theme));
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
    let lead = if invitation.links.is_empty() {
        "With nothing installed, they run"
    } else {
        "Or this line, for ssh"
    };
    lines.extend(with_caveat(lead, reach, width, theme));
    lines.extend(highlighted(&line.to_string(), width, theme));
    let host_key =
        invitation.host_key.iter().flat_map(|key| wrap(&format!("Host key {key}"), width));
    lines.extend(host_key.map(|key| Line::styled(key, theme.tone(Tone::Muted))));
    lines.into_iter().map(Line::centered).collect()
}

/// Each way in from the internet with its result, and what is left to try.
pub(super) fn internet(status: &ReachStatus, width: u16, env: &Env) -> Vec<Line<'static>> {
    let (theme, steps) = (&env.theme, status.steps());
    let warning = theme.tone(Tone::Warning);
    if steps.iter().all(|(_, step)| **step == Step::Off) {
        let offer = "Is your friend somewhere else? Press i to open the room to the internet.";
        return wrap(offer, width)
            .into_iter()
            .map(|it| Line::styled(it, warning).centered())
            .collect();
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
        for (part, name) in wrap(&text, width.saturating_sub(8)).into_iter().zip([name, "", "", ""])
        {
            lines.push(Line::from_iter([
                format!("{name:8}").into(),
                Span::styled(part, theme.tone(tone)),
            ]));
        }
    }
    lines
}

/// Who is asking for a seat, and the keys that answer.
pub(super) fn join_request(request: &JoinRequest, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let JoinRequest { name, address, .. } = request;
    let text =
        format!("{name}, at {address}, asks to join.\nPress y to let them in, or n to refuse.");
    let style = theme.tone(Tone::Good).bold();
    wrap(&text, width).into_iter().map(|line| Line::styled(line, style).centered()).collect()
}
