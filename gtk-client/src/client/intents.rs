//! What a player asks for. Views send intents, and never change anything themselves.

use std::rc::Rc;

use hoilang_model::{Aside, Failure};
use hoilang_sound::Effect;

use super::Done;
use crate::client::Client;

pub(crate) trait Intent: Clone + 'static {
    /// The player is told of a failure.
    async fn carry_out(self, client: &Rc<Client>) -> Done;
}

/// An intent of any feature.
#[derive(Clone)]
pub struct AnyIntent(Rc<Start>);

type Start = dyn Fn(&Rc<Client>);

impl<I: Intent> From<I> for AnyIntent {
    fn from(intent: I) -> Self {
        Self(Rc::new(move |client| {
            let intent = intent.clone();
            client.spawn(async move |client| intent.carry_out(&client).await);
        }))
    }
}

impl AnyIntent {
    pub fn start(&self, client: &Rc<Client>) {
        self.0(client);
    }
}

/// Intents are queued, so a signal that fires while the model is being shown cannot re-enter it.
#[derive(Clone)]
pub struct Intents(async_channel::Sender<AnyIntent>);

impl Intents {
    pub fn channel() -> (Self, async_channel::Receiver<AnyIntent>) {
        let (sender, receiver) = async_channel::unbounded();
        (Self(sender), receiver)
    }

    pub fn send(&self, intent: impl Into<AnyIntent>) {
        let _ = self.0.try_send(intent.into());
    }
}

/// Opens a page over whatever the player was doing.
#[derive(Clone)]
pub struct OpenPage(pub Aside);

impl Intent for OpenPage {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change(|model| model.aside = Some(self.0));
        Ok(())
    }
}

/// A sound for something that happened on screen and changed nothing.
#[derive(Clone)]
pub struct PlaySound(pub Effect);

impl Intent for PlaySound {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.speaker.play(self.0);
        Ok(())
    }
}

/// The same for a screen reader.
#[derive(Clone)]
pub struct Announce(pub String);

impl Intent for Announce {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.shell.announce(&self.0);
        Ok(())
    }
}

/// Shows the model again, as when a board has finished acting out a move.
#[derive(Clone)]
pub struct Redraw;

impl Intent for Redraw {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change(|_| {});
        Ok(())
    }
}

/// Tells of something that has failed on another thread.
#[derive(Clone)]
pub(super) struct Report(pub Failure);

impl Intent for Report {
    async fn carry_out(self, _: &Rc<Client>) -> Done {
        Err(self.0)
    }
}
