//! The modals that are open.

use ironwake_connection::session::SessionEvent;

use super::Modal;
use crate::app::action::Action;
use crate::input::{Input, Key};

/// The last is on show, and closing it uncovers the one before.
#[derive(Default)]
pub(crate) struct ModalStack(Vec<Box<dyn Modal>>);

impl ModalStack {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn top(&self) -> Option<&dyn Modal> {
        self.0.last().map(|modal| &**modal)
    }

    pub(crate) fn top_mut(&mut self) -> Option<&mut Box<dyn Modal>> {
        self.0.last_mut()
    }

    pub(crate) fn open(&mut self, modal: impl Modal + 'static) {
        self.restore(Box::new(modal));
    }

    pub(crate) fn pop(&mut self) -> Option<Box<dyn Modal>> {
        self.0.pop()
    }

    /// Opens a modal that was popped.
    pub(crate) fn restore(&mut self, modal: Box<dyn Modal>) {
        self.0.push(modal);
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn has_choice(&self, action: &Action) -> bool {
        self.0.iter().any(|modal| modal.has_choice(action))
    }

    /// Closes every modal that offers `action`, which is no longer possible.
    pub(crate) fn close_with_choice(&mut self, action: &Action) {
        self.0.retain(|modal| !modal.has_choice(action));
    }

    /// Answers the top modal with `action`, which closes it, if that is one of its choices.
    pub(crate) fn choose(&mut self, action: Action) -> Option<Action> {
        self.0.pop_if(|modal| modal.has_choice(&action)).map(|_| action)
    }

    pub(crate) fn handle(&mut self, input: &Input) -> Option<Action> {
        let top = self.0.last_mut()?;
        if *input == Input::Key(Key::Esc) {
            return (!top.handle_esc()).then_some(Action::Close);
        }
        let action = top.handle(input)?;
        self.0.pop_if(|top| action != Action::Close && top.has_choice(&action));
        Some(action)
    }

    pub(crate) fn handle_session_event(&mut self, event: &SessionEvent) {
        self.0.iter_mut().for_each(|modal| modal.handle_session_event(event));
    }
}

impl<M: Modal + 'static> Extend<M> for ModalStack {
    fn extend<I: IntoIterator<Item = M>>(&mut self, modals: I) {
        modals.into_iter().for_each(|modal| self.open(modal));
    }
}
