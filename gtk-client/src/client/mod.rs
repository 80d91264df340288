//! What every feature works on: the model, the connection, the profile, the speaker and the window.
//!
//! Each intent runs as a task on the window's thread, and awaits whatever takes time.

mod dialogs;
mod intents;
mod session;
mod shell;
mod state;

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
};

pub use dialogs::{Dialogs, PROCEED, Question, file_filter};
use gtk::{glib, prelude::*};
use hoilang_common::{RoomCode, record::Record};
use hoilang_engines::protocols::OutsideEngine;
use hoilang_model::{Failure, Model, SoundCues};
use hoilang_sound::Speaker;
pub(crate) use intents::Intent;
pub use intents::{Announce, AnyIntent, Intents, OpenPage, PlaySound, Redraw};
use parking_lot::Mutex;
pub use session::Session;
pub use shell::Shell;

use crate::{i18n::Explain, net::LocalHall, storage::Writer};

pub type Done = Result<(), Failure>;

pub struct Client {
    pub model: RefCell<Model>,
    pub window: adw::ApplicationWindow,
    pub shell: Box<dyn Shell>,
    pub dialogs: Dialogs,
    /// For what finishes later, and has something to say then.
    pub intents: Intents,
    pub speaker: Speaker,
    pub profile_name: String,
    pub writer: Writer,
    pub local_hall: LocalHall,
    pub session: RefCell<Option<Rc<Session>>>,
    /// Counts moves between entry screens, so that a late answer to an abandoned form is ignored.
    pub attempt: Cell<u32>,
    /// The halls that the player has agreed to talk to in the clear.
    pub exposed_anyway: RefCell<Vec<url::Url>>,
    pub waiting: RefCell<Option<Waiting>>,
    /// The task that ticks while a match runs.
    pub clock: Cell<Option<glib::JoinHandle<()>>>,
    /// The task that ticks while a replay runs.
    pub frames: Cell<Option<glib::JoinHandle<()>>>,
    /// The task that keeps a contest's page fresh.
    pub polling: Cell<Option<glib::JoinHandle<()>>>,
    /// The outside engine, while it runs. It is started again whenever it is needed and missing.
    pub engine: Arc<Mutex<Option<OutsideEngine>>>,
    pub cues: RefCell<SoundCues>,
}

/// What the hall is being entered for.
pub enum Waiting {
    /// An unfinished game, with the file that it can be saved back to.
    File(Record, Option<PathBuf>),
    Kept {
        record: Record,
        is_guided: bool,
    },
    Sharing,
    Daily,
    /// The kind of local game that was played last.
    Repeat,
    /// A room that the player was in, whose seat may have been lost since.
    Room(RoomCode),
}

impl Client {
    /// Runs a task, and shows its failure if it has one.
    pub fn spawn(self: &Rc<Self>, task: impl AsyncFnOnce(Rc<Self>) -> Done + 'static) {
        let client = self.clone();
        glib::spawn_future_local(async move {
            if let Err(failure) = task(client.clone()).await {
                client.toast(&failure.text());
            }
        });
    }

    pub fn toast(&self, text: &str) {
        self.shell.toast(text);
    }

    pub fn copy(&self, text: &str, notice: &str) {
        self.window.clipboard().set_text(text);
        self.toast(notice);
    }
}
