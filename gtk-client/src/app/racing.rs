//! Sorting grains, and saying that it is done.

use std::{rc::Rc, time::Duration};

use gtk::glib;
use hoilang_common::{ErrorCode, protocol::Request, race::Grain};

use super::App;
use crate::failure::Failure;

const FINISH_RETRY: Duration = Duration::from_millis(100);

impl App {
    /// A sort that cannot be sent now is sent on with the next `deal`.
    pub(super) fn sort(&self, grain: usize, basket: Grain) {
        let request = self.change_visit(|visit| visit.race.as_mut()?.sort(grain, basket));
        drop(request.flatten().map(|request| self.ask(request)));
    }

    pub(super) fn finish(self: &Rc<Self>) {
        self.change_visit(|visit| visit.race.iter_mut().for_each(|race| race.finished = true));
        self.send_finish();
    }

    pub(super) fn send_finish(self: &Rc<Self>) {
        self.spawn(async |app| {
            loop {
                match app.ask(Request::Finish).await {
                    Err(failure) if failure.is(ErrorCode::TooFast) => glib::timeout_future(FINISH_RETRY).await,
                    // Someone else was first, or the next socket will say it again.
                    Err(failure) if failure.is(ErrorCode::NotPlaying) || failure == Failure::Disconnected => {
                        return Ok(());
                    }
                    answer => return answer.map(drop),
                }
            }
        });
    }
}
