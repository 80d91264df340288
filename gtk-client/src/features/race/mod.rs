//! The race: sorting grains, saying that it is done, and watching others do so.

mod arena;
mod racer_row;
mod tray;
mod view;

use std::{rc::Rc, time::Duration};

pub use arena::Arena;
use gtk::glib;
use hoilang_common::{ErrorCode, games::race::Grain, protocol::Request};
use hoilang_model::Failure;
pub use racer_row::RacerRow;
pub use tray::RaceBoard;
pub use view::RaceView;

use crate::client::{Client, Done, Intent};

const FINISH_RETRY: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub enum RaceIntent {
    Sort { grain: usize, basket: Grain },
    Finish,
}

impl Intent for RaceIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Sort { grain, basket } => sort(client, grain, basket),
            Self::Finish => finish(client),
        }
        Ok(())
    }
}

/// A sort that cannot be sent now is sent on with the next `deal`.
fn sort(client: &Client, grain: usize, basket: Grain) {
    let request = client.change_hall(|hall| hall.race.as_mut()?.sort(grain, basket));
    drop(request.flatten().map(|request| client.ask(request)));
}

fn finish(client: &Rc<Client>) {
    client.change_hall(|hall| {
        if let Some(race) = &mut hall.race {
            race.finished = true;
        }
    });
    send_finish(client);
}

pub fn send_finish(client: &Rc<Client>) {
    client.spawn(async |client| {
        loop {
            match client.ask(Request::Finish).await {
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
