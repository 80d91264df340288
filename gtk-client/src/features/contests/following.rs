//! Asking the hall again and again for what is on the screen.

use std::{rc::Rc, time::Duration};

use gtk::glib;
use hoilang_common::{api::PageQuery, protocol::Request};
use hoilang_model::{ContestTab, Screen};

use crate::client::{Client, Done};

const IN_THE_LOBBY: Duration = Duration::from_secs(20);
const AT_THE_LIST: Duration = Duration::from_secs(4);
/// A projector has to be there before a race's countdown ends.
const ON_A_PROJECTOR: Duration = Duration::from_secs(1);
/// A larger contest has more who ask, and more to tell each.
const AT_A_CONTEST: Duration = Duration::from_secs(2);
const FOR_EACH_ENTRANT: Duration = Duration::from_millis(15);

/// It replaces any earlier asking, whose answer could be older than what is shown now.
pub fn start(client: &Rc<Client>) {
    let asker = client.clone();
    let polling = glib::spawn_future_local(async move {
        while let Some(wait) = refresh(&asker).await {
            glib::timeout_future(wait).await;
        }
    });
    client.polling.replace(Some(polling)).inspect(glib::JoinHandle::abort);
}

/// Says when to ask again, or `None` if the screen shows no contest.
async fn refresh(client: &Client) -> Option<Duration> {
    match client.screen() {
        Screen::Lobby => refresh_list(client).await.then_some(IN_THE_LOBBY),
        Screen::Contests => refresh_list(client).await.then_some(AT_THE_LIST),
        Screen::Contest => Some(AT_A_CONTEST + FOR_EACH_ENTRANT * refresh_contest(client).await?),
        Screen::ProjectedContest => {
            refresh_contest(client).await?;
            let race = client.hall(|hall| hall.contests.race_to_watch().filter(|_| hall.room.is_none())).flatten();
            // It may have ended meanwhile.
            drop(race.map(|code| client.ask(Request::Spectate { code: code.to_string() })));
            Some(ON_A_PROJECTOR)
        }
        _ => None,
    }
}

async fn refresh_list(client: &Client) -> bool {
    let list = client.call(|api, token| api.contests(token, &PageQuery::default())).await;
    client.change_hall(|hall| hall.contests.list = Some(list)).is_some()
}

/// The list then stays as it is, until it is opened again.
pub async fn list_more(client: &Client) -> Done {
    client.polling.take().inspect(glib::JoinHandle::abort);
    let cursor = client.hall(|hall| hall.contests.list.as_ref()?.as_ref().ok()?.next_cursor.clone()).flatten();
    let query = PageQuery { limit: None, cursor: cursor.clone() };
    let more = client.call(move |api, token| api.contests(token, &query)).await?;
    client.change_hall(|hall| {
        for list in hall.contests.list.iter_mut().flatten().filter(|list| list.next_cursor == cursor) {
            list.contests.extend_from_slice(&more.contests);
            list.next_cursor.clone_from(&more.next_cursor);
        }
    });
    Ok(())
}

/// Gives how many entrants it has.
async fn refresh_contest(client: &Client) -> Option<u32> {
    let (id, tab) = client.hall(|hall| Some((hall.contests.open?, hall.contests.tab))).flatten()?;
    let loading = client.call(move |api, token| {
        let boards = if tab == ContestTab::Boards { api.running_boards(token, id)?.boards } else { Vec::new() };
        Ok((api.contest(token, id)?, boards))
    });
    let loaded = loading.await;
    client.change_hall(|hall| {
        match loaded {
            _ if hall.contests.open != Some(id) => {}
            Ok((contest, boards)) => {
                hall.contests.take(contest);
                hall.contests.boards = boards;
            }
            Err(failure) => hall.contests.failure = Some(failure),
        }
        hall.contests.contest.as_ref().map_or(0, |contest| contest.standings.len() as u32)
    })
}
