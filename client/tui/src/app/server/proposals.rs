//! Draws and pauses: their rows in the match menu, and the question that they put.

use ironwake_connection::session::{ProposalNews, Session};
use ironwake_shared::protocol::{ClientMessage, Occupant, Proposal};
use ironwake_shared::round::Clock;

use crate::app::action::{Action, DialogKind};
use crate::app::modals::Dialog;
use crate::app::output::Output;
use crate::ui::{LogLine, Tone};

/// Adds a row for each proposal that the match allows, which says what can be done about it now.
pub(super) fn with_choices(menu: Dialog, session: &Session) -> Dialog {
    let Some((room, state)) = session.room().zip(session.match_state()) else { return menu };
    let has_people =
        room.seats.iter().filter(|it| !matches!(it, Occupant::Computer { .. })).count() > 1;
    let choice = |proposal, ask| {
        let (agreed, noun) = (room.proposals.agreed(proposal), ProposalNews::noun(proposal));
        let reject = Action::Request(ClientMessage::Reject(proposal));
        match proposal {
            Proposal::Pause if room.proposals.is_paused => ("Start the clock again".into(), reject),
            _ if agreed.is_empty() => {
                (String::from(ask), Action::Request(ClientMessage::Propose(proposal)))
            }
            _ if room.you.is_some_and(|you| agreed.contains(&you)) => {
                (format!("Call off the {noun}"), reject)
            }
            _ => (format!("Answer about the {noun}"), Action::Dialog(DialogKind::Answer(proposal))),
        }
    };
    let (draw, pause) =
        (choice(Proposal::Draw, "Offer a draw"), choice(Proposal::Pause, "Ask for a pause"));
    menu.choice_if(has_people && !room.settings.is_hot_seat(), &draw.0, draw.1).choice_if(
        state.status().clock != Clock::Off,
        &pause.0,
        pause.1,
    )
}

pub(super) fn question(proposal: Proposal) -> Dialog {
    let (title, effect) = match proposal {
        Proposal::Draw => ("Agree to a draw?", "The match ends once everyone has agreed."),
        Proposal::Pause => (
            "Agree to a pause?",
            "The clock stops once everyone has agreed, until anyone starts it again.",
        ),
    };
    Dialog::new(title, effect)
        .choice("Not now", Action::Close)
        .choice("Agree", Action::Request(ClientMessage::Propose(proposal)))
        .choice("Decline", Action::Request(ClientMessage::Reject(proposal)))
}

/// Tells the player, closes any menu that the news outdates, and returns the line for the log.
pub(super) fn report(ProposalNews { text, asks }: ProposalNews, out: &mut Output) -> LogLine {
    for proposal in Proposal::ALL {
        out.modals.close_with_choice(&Action::Request(ClientMessage::Reject(proposal)));
    }
    let how = if asks.is_some() { " Answer in the menu (Esc)." } else { "" };
    out.status.show(Tone::Warning, &format!("{text}{how}"));
    out.ring();
    LogLine::new(Tone::Warning, text)
}
