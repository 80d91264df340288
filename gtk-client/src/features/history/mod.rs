//! A player's profile, and replaying what it lists.

mod match_row;
mod plot;
mod profile_view;
mod replay_view;

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use gtk::glib;
use hoilang_common::{
    Game, Outcome,
    api::Match,
    games::race::{RaceSettings, SECONDS},
    protocol::Request,
};
use hoilang_model::{Aside, HallState, ProfilePage, Replay, review_of};
pub use profile_view::ProfileView;
pub use replay_view::ReplayView;

use super::seating::Rival;
use crate::{
    client::{Client, Done, Intent},
    features::{board, seating},
    i18n::tr,
};

const FRAME: Duration = Duration::from_millis(50);

/// On a profile, or in a race's replay.
#[derive(Clone)]
pub enum HistoryIntent {
    /// Opens a player's profile, or one's own.
    Show(Option<String>),
    More,
    FilterGame(Option<Game>),
    FilterOutcome(Option<Outcome>),
    /// Plots the times with this many grains.
    Plot(u32),
    Replay(String),
    PlayOrPause,
    Seek(Duration),
    Follow(usize),
    /// Races the run that is being replayed.
    RaceGhost,
    /// Races the player's best run with this many grains. By default, as many as in their latest finish.
    RaceBest(Option<u32>),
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
            Self::FilterGame(game) => return filter(client, |page| page.game = game).await,
            Self::FilterOutcome(outcome) => return filter(client, |page| page.outcome = outcome).await,
            Self::Plot(grains) => drop(client.change_hall(|hall| hall.profile_page.plotted = Some(grains))),
            Self::RaceGhost => {
                let run =
                    |hall: &HallState| hall.replay.as_ref().map(|replay| (replay.stored.summary.clone(), replay.seat));
                let Some((race, seat)) = client.hall(run).flatten() else { return Ok(()) };
                return race_ghost(client, race, seat).await;
            }
            Self::RaceBest(grains) => return race_best(client, grains).await,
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

async fn filter(client: &Client, change: impl FnOnce(&mut ProfilePage)) -> Done {
    client.change_hall(|hall| {
        change(&mut hall.profile_page);
        hall.profile_page.cursor = None;
    });
    load_profile_page(client).await
}

/// Loads the totals, and the next page of matches.
async fn load_profile_page(client: &Client) -> Done {
    let Some(asked) = client.hall(|hall| hall.profile_page.next_page()) else { return Ok(()) };
    let (name, query) = asked.clone();
    let loading = client.call(move |api, token| {
        Ok((api.player(token, &name)?, api.achievements(token, &name)?, api.matches(token, &name, &query)?))
    });
    let loaded = loading.await;
    client.change_hall(|hall| (hall.profile_page.next_page() == asked).then(|| hall.profile_page.take(loaded)));
    Ok(())
}

async fn replay(client: &Rc<Client>, id: String) -> Done {
    let session = client.session()?;
    let whose = client.hall(|hall| hall.profile_page.name.clone()).unwrap_or_default();
    let token = session.token.clone();
    let stored = session.location.call(move |api| api.match_record(&token, &id)).await?;
    if let Some(game) = review_of(&stored, &whose) {
        if seating::may_turn_away(client).await {
            board::show_game(client, game).await;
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

async fn race_best(client: &Client, grains: Option<u32>) -> Done {
    let session = client.session()?;
    let token = session.token.clone();
    let me = client.hall(|hall| hall.me.name.clone()).unwrap_or_default();
    let finding = session.location.call(move |api| {
        let times = api.achievements(&token, &me)?;
        let grains = grains.or(times.recent_times.first().map(|latest| latest.grains));
        let Some(best) = times.best_times.iter().find(|best| Some(best.grains) == grains) else { return Ok(None) };
        let race = api.match_record(&token, &best.match_id)?.summary;
        Ok(race.players.iter().position(|player| player.name == me).map(|seat| (race, seat)))
    });
    let Some((race, seat)) = finding.await? else {
        client.toast(&tr!("no-best-yet"));
        return Ok(());
    };
    race_ghost(client, race, seat).await
}

async fn race_ghost(client: &Client, summary: Match, seat: usize) -> Done {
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
