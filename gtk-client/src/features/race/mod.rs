//! The race: sorting grains, and saying that it is done.

mod racer_row;
mod tray;
mod view;

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use gtk::glib;
use hoilang_common::{ErrorCode, games::race::Grain, protocol::Request};
use hoilang_model::{Failure, Race};
use hoilang_sound::Effect;
pub use racer_row::RacerRow;
pub use tray::RaceBoard;
pub use view::RaceView;

use crate::{
    client::{Client, Done, Intent},
    i18n::tr,
};

const FINISH_RETRY: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub enum RaceIntent {
    Sort {
        grain: usize,
        basket: Grain,
    },
    /// A grain has gone to the wrong basket.
    Slip,
    Finish,
}

impl Intent for RaceIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Sort { grain, basket } => sort(client, grain, basket),
            Self::Slip => slip(client),
            Self::Finish => finish(client),
        }
        Ok(())
    }
}

/// A sort that cannot be sent now is sent on with the next `deal`.
fn sort(client: &Client, grain: usize, basket: Grain) {
    let request = client.change_hall(|hall| {
        let race = hall.race.as_mut()?;
        race.sort(grain, basket).inspect(|_| race.extend_run(Instant::now()))
    });
    drop(request.flatten().map(|request| client.ask(request)));
}

fn slip(client: &Client) {
    client.change_hall(|hall| hall.race.as_mut().map(Race::break_run));
    client.speaker.play(Effect::Refusal);
    client.shell.announce(&tr!("wrong-basket"));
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
