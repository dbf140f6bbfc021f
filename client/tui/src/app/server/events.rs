//! What each event of the link changes on the screen.

use std::mem;

use ironwake_connection::link::{LinkError, LinkEvent};
use ironwake_connection::session::{LinkState, SessionEvent};
use ironwake_shared::protocol::{Phase, Recap};
use ironwake_shared::{DecodeError, Dice, Text};

use super::{Page, Progress, ServerScreen, dialogs, leaving, proposals, social};
use crate::app::archive::ArchiveFetcher;
use crate::app::env::Env;
use crate::app::output::Output;
use crate::app::pages::match_page::{self, MatchPage};
use crate::event::Effect;
use crate::ui::{LogLine, Tone};

/// An empty sea would otherwise look like a fault.
const WATCHING: &str = "You are watching, and see only what every player knows.";

impl ServerScreen {
    pub(crate) fn handle_link_event(
        &mut self,
        event: LinkEvent,
        env: &mut Env,
        out: &mut Output,
    ) -> Option<Progress> {
        let (before, was_in_arena) = (self.state.page(), self.state.session.is_in_arena());
        let event = self.state.session.handle(event, env.now)?;
        if self.update_match_page(&event, env, out).is_err() {
            return Some(Progress::Failed(LinkError::Malformed.to_string()));
        }
        if let (Some(room), None) = (self.state.session.room(), self.state.room_game()) {
            let game = Text::excerpt(&room.game);
            let reason = format!("This Ironwake has no game \"{game}\": update it to play.");
            return Some(Progress::Failed(reason));
        }
        if !self.state.is_up() {
            self.chat.restore_unconfirmed();
            self.archive.cancel();
        }
        let page = self.state.page();
        if page != before {
            self.enter_page(was_in_arena, out);
        }
        let mut log = self.arena_result.handle_event(&event, &self.state.session, out);
        out.modals.handle_session_event(&event);

        let (is_over, session) = (self.state.is_match_over(), &mut self.state.session);
        let late = session.take_late();
        let is_retried = self.match_page.as_mut().is_some_and(|page| page.retry_late(late));
        match event {
            // The arena has moved on before a query could arrive. Its games are in the history.
            SessionEvent::Step { .. } | SessionEvent::Snapshot { .. }
                if is_over && !session.is_in_arena() =>
            {
                self.archive.prefetch_last_match(session, out);
            }
            SessionEvent::Archive(ref answer) => {
                self.archive.handle_answer(answer.clone(), Some(session), env, out);
            }
            _ => {}
        }
        match (event, self.state.session.link_state()) {
            // A finished match stays on show, and its result says that the players have left.
            (SessionEvent::RoomClosed, _) if matches!(page, Page::Room(_)) => {
                out.modals.open(dialogs::room_closed());
            }
            (SessionEvent::Social(event), _) => {
                log = social::handle_event(event, &mut self.chat, &self.state.session, env, out);
            }
            (SessionEvent::Room, _) => log.extend(self.handle_room(env, out)),
            (SessionEvent::Snapshot { .. }, _) => {
                log.extend(self.show_recap(env, out));
                log.extend(
                    self.state.session.take_proposal_news().map(|it| proposals::report(it, out)),
                );
            }
            (SessionEvent::Invitation, _)
                if self.state.is_hosting() && self.match_page.is_some() =>
            {
                log = dialogs::report_new_invite(&self.state, out);
            }
            (SessionEvent::Refused(reason), _) if !is_retried => out.refuse(&reason),
            // A refusal speaks of the round in which it was given.
            (SessionEvent::Step { new_round: true, .. }, _) if !self.auto_advances() => {
                out.status.clear();
            }
            (SessionEvent::Unreachable(reason), _) => {
                let was_in_match = matches!(before, Page::Match { .. });
                return Some(Progress::TargetRefused { reason, was_in_match });
            }
            (SessionEvent::LinkState, LinkState::Closed(cause)) => {
                return Some(Progress::Closed(cause.clone()));
            }
            _ => {}
        }
        if let Some(page) = &mut self.match_page {
            page.log(log);
        }
        (page != before && page != Page::Loading).then_some(Progress::Arrived)
    }

    /// Acts on what is new in the room, and returns any line for the log.
    fn handle_room(&mut self, env: &mut Env, out: &mut Output) -> Option<LogLine> {
        let room = self.state.session.room()?;
        if room.you.is_some() && !room.settings.is_lesson() {
            env.profile.last_game = Some(room.game.clone());
        }
        let next = room.proposals.next.as_ref().map(|next| &next.settings);
        let is_slow_ahead = next
            .or((room.phase == Phase::Waiting).then_some(&room.settings))
            .is_some_and(|it| it.is_slow());
        if is_slow_ahead && self.state.is_hosting() && !mem::replace(&mut self.is_warned, true) {
            out.modals.open(leaving::slow_host_warning(&self.state, env));
        }
        // Without a match on show, the news keeps until its snapshot has come.
        self.match_page.as_ref()?;
        Some(proposals::report(self.state.session.take_proposal_news()?, out))
    }

    /// Shows what the player has missed of a slow match, and returns the lines of chat for the log.
    fn show_recap(&mut self, env: &Env, out: &mut Output) -> Vec<LogLine> {
        let recap =
            self.state.session.take_recap().filter(|it| it.unread > 0 || !it.views.is_empty());
        let session = &self.state.session;
        let model = match_page::Model::of(session, &env.theme);
        let (Some(Recap { views, chat, unread }), Some(page), Some(model)) =
            (recap, &mut self.match_page, model)
        else {
            return Vec::new();
        };
        page.recap(&model, &views);
        let unread = &chat[chat.len().saturating_sub(unread as usize)..];
        unread
            .iter()
            .filter_map(|line| social::handle_line(line, &mut self.chat, session, env, out))
            .collect()
    }

    /// Keeps the game's screen in step with the session.
    fn update_match_page(
        &mut self,
        event: &SessionEvent,
        env: &mut Env,
        out: &mut Output,
    ) -> Result<(), DecodeError> {
        let model = match_page::Model::of(&self.state.session, &env.theme);
        let Some((game, model)) = self.state.room_game().zip(model) else {
            self.match_page = None;
            return Ok(());
        };
        let is_applied =
            self.match_page.as_mut().map_or(Ok(false), |it| it.apply(event, &model))?;
        let mut proposal = None;
        if let (SessionEvent::Snapshot { snapshot, .. }, false) = (event, is_applied) {
            let page = MatchPage::new(game, snapshot, &model, Dice::new(self.dice.seed()))?;
            proposal = self.match_page.insert(page).proposal(&model);
        }
        let bests = &mut env.profile.bests;
        if self.match_page.as_mut().is_some_and(|page| page.record_score(&model, bests)) {
            out.emit(Effect::SaveBestScores(bests.clone()));
        }
        if let Some(orders) = proposal {
            self.state.session.submit_draft(orders, env.now);
        }
        Ok(())
    }

    fn enter_page(&mut self, was_in_arena: bool, out: &mut Output) {
        let session = &self.state.session;
        self.archive = ArchiveFetcher::default();
        // What was opened in the arena stays open from one game to the next.
        if !(was_in_arena && session.is_in_arena()) {
            self.chat.handle_page_change();
            out.modals.clear();
            out.status.clear();
            let is_under_way = matches!(self.state.page(), Page::Match { is_over: false, .. });
            if session.is_watching() && is_under_way {
                out.status.show(Tone::Accent, WATCHING);
            }
        }
    }
}
