//! Connecting to a server, answering its refusals, and going back when that fails or ends.
//!
//! After a break the link reconnects by itself, and the session returns to its room.

use std::mem;

use ironwake_connection::link::{Answer, LinkError, LinkEvent};
use ironwake_connection::session::{LinkState, Reuse, Target};
use ironwake_shared::protocol::{AddressList, Code, GoodbyeKind, LinkCode, Pin};
use ironwake_shared::{Dice, Text};

use super::action::{Action, GuestReply, ReviewKind};
use super::archive;
use super::env::Env;
use super::gateway_mode::{self, StartRoomFallback};
use super::hot_seat::HotSeat;
use super::modals::{Dialog, Modal, Prompt};
use super::output::Output;
use super::screen::Screen;
use super::server::{Page, Progress, ServerScreen};
use crate::connect::{ConnectRequest, ServerChoice, Startup, new_room};
use crate::event::{Effect, TerminalCommand};
use crate::gateway::{GuestPrompt, StartRoom};
use crate::profile::{Bookmark, SavedReplay};

/// Where a connection was started, which is where its failure is reported.
#[derive(Default)]
enum ReturnTo {
    #[default]
    Menu,
    CommandLine,
    Bookmark(Code),
    /// A form, kept with all that the player put in it.
    Form(Box<dyn Modal>),
}

/// Owns the screen, since connecting and disconnecting are what replace it.
pub(crate) struct ConnectFlow {
    screen: Screen,
    /// The menu, once the player has reached a page.
    return_to: ReturnTo,
    /// The error with which to give up if the player closes the prompt on show.
    if_dismissed: Option<String>,
    fallback: StartRoomFallback,
    dice: Dice,
}

impl ConnectFlow {
    pub(crate) fn new(dice: Dice) -> Self {
        let (title, return_to, if_dismissed, fallback) = Default::default();
        Self { screen: Screen::Title(title), return_to, if_dismissed, fallback, dice }
    }

    pub(crate) fn screen(&self) -> &Screen {
        &self.screen
    }

    pub(crate) fn screen_mut(&mut self) -> &mut Screen {
        &mut self.screen
    }

    pub(crate) fn server(&self) -> Option<&ServerScreen> {
        self.screen.server()
    }

    pub(crate) fn server_mut(&mut self) -> Option<&mut ServerScreen> {
        self.screen.server_mut()
    }

    pub(crate) fn start(&mut self, startup: Startup, env: &Env, out: &mut Output) {
        if let Some(gateway) = &env.profile.gateway {
            self.return_to = ReturnTo::CommandLine;
            return match gateway.prompt {
                Some(prompt) => self.ask_guest(prompt, env, out),
                None => self.enter_gateway(gateway.start_room, None, env, out),
            };
        }
        match (Bookmark::for_startup(&startup, &env.profile.bookmarks), startup) {
            (_, Startup::Connect(request)) => {
                self.connect(request, ReturnTo::CommandLine, env, out)
            }
            (Some(bookmark), Startup::Menu) => self.switch(bookmark.request(), env, out),
            (None, Startup::Menu) => {}
            (_, Startup::Replay(checked)) => {
                archive::review(ReviewKind::Replay, SavedReplay { checked, you: None }, env, out);
            }
        }
    }

    /// Goes to a room or a lobby, from any other on any server.
    pub(crate) fn switch(&mut self, to: ConnectRequest, env: &Env, out: &mut Output) {
        out.modals.clear();
        match self.server_mut() {
            Some(server) if server.state().is_on(&to.server) => {
                return server.set_target(to.target);
            }
            Some(_) => _ = self.disconnect(out),
            None => {}
        }
        let from = to.target.code().map_or(ReturnTo::Menu, ReturnTo::Bookmark);
        self.connect(to, from, env, out);
    }

    /// Leaves the player's own waiting room, and opens one like it on `server`.
    pub(crate) fn move_room(&mut self, server: AddressList, env: &Env, out: &mut Output) {
        let Some(screen) = self.server_mut() else { return };
        let Some((room, game)) = screen.state().session.room().zip(screen.state().room_game())
        else {
            return;
        };
        let target = Target::Open(new_room(&game.info, room.settings.clone(), None, Reuse::Never));
        screen.give_up_seat(out);
        self.switch(ConnectRequest { server: ServerChoice::remote(server), target }, env, out);
    }

    /// Logs in anew, as a device of the player who was given `code`.
    pub(crate) fn link(&mut self, code: LinkCode, env: &Env, out: &mut Output) {
        match (self.server(), &env.profile.gateway) {
            (Some(_), _) => self.retry(Answer::Link(code), out),
            (None, Some(gateway)) => self.enter_gateway(gateway.start_room, Some(code), env, out),
            (None, None) => {
                out.refuse("That is a linking code: give it on its server, under Your devices.")
            }
        }
    }

    /// Seats a second player once the room is one for two at this keyboard, and keeps their turns.
    pub(crate) fn poll_hot_seat(&mut self, env: &Env, out: &mut Output) {
        if let Screen::Server(first) = &self.screen
            && let Some(room) = first.state().session.room().filter(|_| first.state().is_hot_seat())
            && let (server, target) = (first.state().choice.clone(), Target::Room(room.code))
            && let Screen::Server(first) =
                mem::replace(&mut self.screen, Screen::Title(Box::default()))
        {
            out.emit(Effect::ConnectSecond);
            let dice = Dice::new(self.dice.seed());
            let second = ServerScreen::new(ConnectRequest { server, target }, env.games, dice);
            self.screen = Screen::HotSeat(Box::new(HotSeat::new(*first, second, env.now)));
        }
        if let Screen::HotSeat(pair) = &mut self.screen {
            pair.poll(env, out);
        }
    }

    /// Connects, after asking if that would resign an unfinished match.
    pub(crate) fn confirm_and_connect(&mut self, to: ConnectRequest, env: &Env, out: &mut Output) {
        let Some(old) = env.profile.bookmarks.iter().find(|it| it.is_replaced_by(&to)) else {
            return self.connect_from_form(to, env, out);
        };
        out.modals.open(
            Dialog::new("Start afresh?", "You have an unfinished offline match of this game.")
                .choice("Continue that match", Action::Switch(old.request()))
                .choice("Resign it and start a new one", Action::ConnectReplacing(to)),
        );
    }

    /// Connects, and puts aside any form on show to return to.
    pub(crate) fn connect_from_form(&mut self, to: ConnectRequest, env: &Env, out: &mut Output) {
        self.connect(to, out.modals.pop().map_or(ReturnTo::Menu, ReturnTo::Form), env, out);
    }

    /// Moves on the server, first connecting if the player is at a gateway's title menu.
    pub(crate) fn go_to(&mut self, target: Target, env: &Env, out: &mut Output) {
        if let Some(server) = self.server_mut() {
            server.set_target(target);
        } else if let Some(gateway) = &env.profile.gateway {
            self.connect_from_form(gateway.request(target), env, out);
        }
    }

    fn connect(&mut self, mut to: ConnectRequest, from: ReturnTo, env: &Env, out: &mut Output) {
        if let Some(gateway) = &env.profile.gateway {
            to = gateway.redirect(to);
        }
        let dice = match to.server {
            // Repeatable like the match itself, but not the same draws as the computer's.
            ServerChoice::Offline { seed: Some(seed) } => Dice::new(!seed),
            _ => Dice::new(self.dice.seed()),
        };
        out.emit(Effect::Connect(to.clone()));
        self.screen = Screen::Server(Box::new(ServerScreen::new(to, env.games, dice)));
        self.return_to = from;
    }

    fn ask_guest(&mut self, prompt: GuestPrompt, env: &Env, out: &mut Output) {
        out.modals.clear();
        out.modals.open(gateway_mode::guest_prompt(prompt, &env.profile));
        self.if_dismissed = Some("You have left.".into());
    }

    pub(crate) fn handle_guest_reply(&mut self, reply: GuestReply, env: &Env, out: &mut Output) {
        let Some(gateway) = &env.profile.gateway else { return };
        match reply {
            GuestReply::Name(name) => {
                out.emit(Effect::Rename(name));
                self.enter_gateway(gateway.start_room, None, env, out);
            }
            GuestReply::Room(code) => self.enter_gateway(StartRoom::Invited(code), None, env, out),
            GuestReply::ResumeCode(typed) => out.emit(Effect::ResumeGuest(typed)),
            GuestReply::NoResumeCode if self.server().is_some() => self.close_modal(out),
            GuestReply::NoResumeCode => self.ask_guest(GuestPrompt::Name, env, out),
        }
    }

    /// Starts over as the guest whose profile `env` now holds, in any room that was being watched.
    pub(crate) fn resume_guest(&mut self, env: &Env, out: &mut Output) {
        let Some(gateway) = &env.profile.gateway else { return };
        let watched = self.server().and_then(|server| server.state().session.room());
        let room = watched.map_or(gateway.start_room, |room| StartRoom::Invited(room.code));
        self.return_to = ReturnTo::CommandLine;
        self.enter_gateway(room, None, env, out);
    }

    fn enter_gateway(
        &mut self,
        room: StartRoom,
        link: Option<LinkCode>,
        env: &Env,
        out: &mut Output,
    ) {
        let Some(gateway) = &env.profile.gateway else { return };
        self.close_prompts(out);
        let (target, from) = (self.fallback.start(room), mem::take(&mut self.return_to));
        let server =
            ServerChoice::Remote { address: gateway.server.clone().into(), pin: None, link };
        self.connect(ConnectRequest { server, target }, from, env, out);
    }

    pub(crate) fn handle_link_event(
        &mut self,
        is_second: bool,
        event: LinkEvent,
        env: &mut Env,
        out: &mut Output,
    ) {
        let event = match &mut self.screen {
            Screen::HotSeat(pair) => pair.intercept(is_second, event, env, out),
            _ => (!is_second).then_some(event),
        };
        let Some((event, server)) = event.zip(self.screen.server_mut()) else { return };
        let Some(progress) = server.handle_link_event(event, env, out) else { return };
        let (state, notices) = (server.state(), server.state().notices());
        match progress {
            Progress::Arrived => {
                let is_from_menu = matches!(mem::take(&mut self.return_to), ReturnTo::Menu);
                // The lobby lists the notices, but this player has gone straight past it.
                if !is_from_menu && state.page() != Page::Lobby && !notices.is_empty() {
                    out.announce(&notices, env);
                }
                self.fallback.finish(state.session.is_watching(), env, out);
            }
            Progress::TargetRefused { reason, was_in_match } => {
                let is_match_over = match self.return_to {
                    ReturnTo::Bookmark(code) => {
                        state.session.seated().iter().all(|room| room.code != code)
                    }
                    _ => was_in_match,
                };
                // The server sends its notices only once, and the result may be among them.
                match self.fallback.next(&reason) {
                    Some(target) => server.set_target(target),
                    None if is_match_over => self.report_match_over(&notices, out),
                    None => self.fail(format!("{reason} {notices}").trim_end(), out),
                }
            }
            Progress::Closed(cause) => self.prompt_or_fail(&cause, env, out),
            Progress::Failed(reason) => self.fail(&reason, out),
        }
    }

    fn report_match_over(&mut self, notices: &str, out: &mut Output) {
        self.disconnect(out);
        let text = format!("Its room closed while you were away.\n{notices}");
        out.modals.open(Dialog::new("That match is over", text).choice("Main menu", Action::Close));
    }

    /// Asks for whatever could get the player past a closed connection.
    fn prompt_or_fail(&mut self, cause: &LinkError, env: &Env, out: &mut Output) {
        let (profile, modals) = (&env.profile, &mut out.modals);
        modals.clear();
        match cause {
            LinkError::Goodbye(goodbye) => modals.extend(match goodbye.kind {
                GoodbyeKind::Name => Some(Prompt::name(&goodbye.reason, &profile.name)),
                GoodbyeKind::Password => Some(Prompt::password(&goodbye.reason)),
                GoodbyeKind::Link => Some(Prompt::link_code(&goodbye.reason)),
                GoodbyeKind::Invite if profile.gateway.is_some() => {
                    Some(self.fallback.invite_prompt(&goodbye.reason))
                }
                _ => None,
            }),
            LinkError::KeyChanged { server, pin } => modals.open(changed_key(server, *pin)),
            _ => {}
        }
        self.if_dismissed = Some(cause.to_string());
        self.fail_if_dismissed(out);
    }

    /// Connects again with the player's `answer` to a refusal.
    pub(crate) fn retry(&mut self, answer: Answer, out: &mut Output) {
        self.close_prompts(out);
        out.emit(Effect::Reconnect(answer));
    }

    /// Closes the top modal, and gives up if the connection needed an answer to it.
    pub(crate) fn close_modal(&mut self, out: &mut Output) {
        out.modals.pop();
        self.fail_if_dismissed(out);
    }

    fn fail_if_dismissed(&mut self, out: &mut Output) {
        if let Some(reason) = self.if_dismissed.take_if(|_| out.modals.is_empty()) {
            self.fail(&reason, out);
        }
    }

    fn close_prompts(&mut self, out: &mut Output) {
        out.modals.clear();
        self.if_dismissed = None;
    }

    pub(crate) fn leave_room(&mut self, out: &mut Output) {
        let Some(server) = self.server_mut() else { return };
        server.leave_room(out);
        // The lobby of the player's own server holds nothing that the title menu does not.
        if !(server.state().is_remote() && server.state().is_up()) {
            self.disconnect(out);
        }
    }

    pub(crate) fn leave_server(&mut self, out: &mut Output) {
        self.leave_room(out);
        self.disconnect(out);
    }

    /// Disconnects because the player wants to.
    pub(crate) fn cancel(&mut self, out: &mut Output) {
        let link_state = self.server().map(|server| server.state().session.link_state());
        if let (ReturnTo::Bookmark(_), Some(LinkState::Down { cause, .. })) =
            (&self.return_to, link_state)
        {
            // The server may be gone for good, so this is the time to offer forgetting it.
            self.fail(&cause.to_string(), out);
        } else if let ReturnTo::Form(form) = self.disconnect(out) {
            out.modals.restore(form);
        }
    }

    /// Disconnects because the connection cannot go on, and says why.
    pub(crate) fn fail(&mut self, reason: &str, out: &mut Output) {
        let reason = Text::new(reason);
        let dialog = |title| Dialog::new(title, &*reason).choice("Main menu", Action::Close);
        match self.disconnect(out) {
            ReturnTo::Menu => out.modals.open(dialog("Cannot go on")),
            ReturnTo::CommandLine => out.emit(TerminalCommand::Fail(reason.to_string())),
            ReturnTo::Bookmark(code) => out.modals.open(
                dialog("Cannot continue").choice("Forget that match", Action::ForgetBookmark(code)),
            ),
            ReturnTo::Form(form) => {
                out.modals.restore(form);
                out.refuse(&reason);
            }
        }
    }

    /// Goes back to the title menu, and returns where the connection was started.
    fn disconnect(&mut self, out: &mut Output) -> ReturnTo {
        if let Some(server) =
            mem::replace(&mut self.screen, Screen::Title(Box::default())).server_mut()
        {
            server.flush(out);
            out.emit(Effect::Disconnect);
        }
        self.close_prompts(out);
        out.status.clear();
        self.fallback = StartRoomFallback::default();
        mem::take(&mut self.return_to)
    }
}

fn changed_key(server: &AddressList, pin: Pin) -> Dialog {
    let warning = format!(
        "The key of {server} is not the one it had before, so this may be an impostor. Go on only \
         if its host confirms the pin {pin}."
    );
    Dialog::new("Trust a new key?", warning)
        .choice("Do not connect", Action::Close)
        .choice("Trust the new key", Action::TrustKey(pin))
}
