//! A player's profile, and replaying what it lists.

mod profile_view;
mod replay_view;

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use gtk::glib;
use hoilang_common::{
    Game,
    games::race::{RaceSettings, SECONDS},
    protocol::Request,
};
use hoilang_model::{Aside, ProfilePage, Replay, record_of};
pub use profile_view::ProfileView;
pub use replay_view::ReplayView;

use super::seating::Rival;
use crate::{
    client::{Client, Done, Intent},
    features::{board, seating},
};

const FRAME: Duration = Duration::from_millis(50);

/// On a profile, or in a race's replay.
#[derive(Clone)]
pub enum HistoryIntent {
    /// Opens a player's profile, or one's own.
    Show(Option<String>),
    More,
    Replay(String),
    PlayOrPause,
    Seek(Duration),
    Follow(usize),
    RaceGhost,
}

impl Intent for HistoryIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Show(name) => {
                client.change_hall(|hall| {
                    hall.profile_page = ProfilePage::of(name.unwrap_or_else(|| hall.me.name.clone()))
                });
                client.change(|model| model.aside = Some(Aside::Profile));
                return load_profile_page(client).await;
            }
            Self::More => return load_profile_page(client).await,
            Self::Replay(id) => return replay(client, id).await,
            Self::RaceGhost => return race_ghost(client).await,
            Self::Follow(seat) => change_replay(client, |replay| replay.seat = seat),
            Self::Seek(time) => change_replay(client, |replay| replay.seek(time, Instant::now())),
            Self::PlayOrPause => {
                change_replay(client, |replay| replay.play_or_pause(Instant::now()));
                run_replay(client);
            }
        }
        Ok(())
    }
}

fn change_replay(client: &Client, change: impl FnOnce(&mut Replay)) {
    client.change_hall(|hall| hall.replay.as_mut().map(change));
}

/// Loads the totals, and the next page of matches.
async fn load_profile_page(client: &Client) -> Done {
    let Some(asked) = client.hall(|hall| hall.profile_page.next_page()) else { return Ok(()) };
    let session = client.session()?;
    let (name, cursor) = asked.clone();
    let token = session.token.clone();
    let loaded =
        session.location.call(move |api| Ok((api.achievements(&token, &name)?, api.matches(&token, &name, cursor)?)));
    let loaded = loaded.await;
    client.change_hall(|hall| (hall.profile_page.next_page() == asked).then(|| hall.profile_page.take(loaded)));
    Ok(())
}

async fn replay(client: &Rc<Client>, id: String) -> Done {
    let session = client.session()?;
    let whose = client.hall(|hall| hall.profile_page.name.clone()).unwrap_or_default();
    let token = session.token.clone();
    let stored = session.location.call(move |api| api.match_record(&token, &id)).await?;
    if let Some(record) = record_of(&stored) {
        if seating::may_turn_away(client).await {
            board::show_record(client, record).await;
        }
    } else if let Some(replay) = Replay::of(stored, &whose, Instant::now()) {
        client.change_hall(|hall| hall.replay = Some(replay));
        client.change(|model| model.aside = Some(Aside::Replay));
        run_replay(client);
    }
    Ok(())
}

fn run_replay(client: &Rc<Client>) {
    let ticking = client.clone();
    let frames = glib::spawn_future_local(async move {
        let runs = || ticking.hall(|hall| hall.replay.as_ref().is_some_and(|replay| replay.is_running(Instant::now())));
        while runs() == Some(true) && ticking.model.borrow().aside == Some(Aside::Replay) {
            glib::timeout_future(FRAME).await;
            ticking.change(|_| {});
        }
    });
    client.frames.replace(Some(frames)).inspect(glib::JoinHandle::abort);
}

async fn race_ghost(client: &Client) -> Done {
    let chosen = client.hall(|hall| hall.replay.as_ref().map(|replay| (replay.stored.summary.clone(), replay.seat)));
    let Some((summary, seat)) = chosen.flatten() else { return Ok(()) };
    if !seating::may_turn_away(client).await {
        return Ok(());
    }
    seating::leave_room(client).await;
    let seconds = RaceSettings::default().merged(&summary.settings).ok().and_then(|settings| settings.seconds);
    let settings = RaceSettings::new(None, seconds.or(Some(*SECONDS.end()))).to_map();
    seating::open_room(client, Game::NhatThoc, settings, Some(Rival::Ghost)).await?;
    client.ask(Request::AddGhost { match_id: summary.id, seat }).await?;
    client.ask(Request::Start).await.map(drop)
}
