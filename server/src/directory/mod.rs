//! The Directory: keeps each watched page of the player list up to date.
//!
//! The cost follows what is visible. Those who watch the same page share one load and one serialised event,
//! a change reaches only the pages that could show it, and a page that came out the same is not sent.

mod page;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use actix::prelude::*;
use hoilang_common::{
    Name, Search,
    api::PlayerPage,
    protocol::{Event, Refusal},
};

pub use page::PageQuery;
use page::Reach;

use crate::{
    identity::sort_key,
    services::Services,
    session::{Generation, Link, Output, merge_delay},
};

type Query = Arc<PageQuery>;

pub struct Directory {
    services: Services,
    pages: HashMap<Query, Watched>,
    /// Each page under the longest word of its search, which a name must have a word starting with.
    by_word: HashMap<String, HashSet<Query>>,
    watching: HashMap<Generation, Query>,
}

#[derive(Default)]
struct Watched {
    watchers: HashMap<Generation, Link>,
    last_sent: Option<Output>,
    /// Whose changes the page can show. While it loads, that is anyone's.
    reach: Reach,
    /// It has changed since its last load began.
    stale: bool,
    /// A load is due or under way.
    busy: bool,
}

impl Actor for Directory {
    type Context = Context<Self>;
}

impl Directory {
    pub fn new(services: Services) -> Self {
        Self { services, pages: HashMap::new(), by_word: HashMap::new(), watching: HashMap::new() }
    }

    fn unwatch(&mut self, generation: Generation) {
        let Some(query) = self.watching.remove(&generation) else { return };
        if let Some(watched) = self.pages.get_mut(&query) {
            watched.watchers.remove(&generation);
        }
        self.forget_if_unwatched(&query);
    }

    /// A page that is loading is kept until it has loaded, so that none ever has two loads.
    fn forget_if_unwatched(&mut self, query: &Query) {
        if self.pages.get(query).is_some_and(|watched| watched.watchers.is_empty() && !watched.busy) {
            self.pages.remove(query);
            let word = query.longest_word();
            if self.by_word.get_mut(word).is_some_and(|pages| pages.remove(query) && pages.is_empty()) {
                self.by_word.remove(word);
            }
        }
    }
}

impl Watched {
    fn refresh(&mut self, query: &Query, services: &Services) {
        self.stale = true;
        if !std::mem::replace(&mut self.busy, true) {
            let wait = if self.last_sent.is_some() { merge_delay(self.watchers.len()) } else { Duration::ZERO };
            actix::spawn(load(query.clone(), wait, services.clone()));
        }
    }
}

/// A task of its own, since an actor polls every future that it holds at each message.
async fn load(query: Query, wait: Duration, services: Services) {
    tokio::time::sleep(wait).await;
    let page = match services.directory.send(Loading(query.clone())).await {
        Ok(true) => query.load_with_reach(&services).await,
        _ => return,
    };
    if page.is_err() {
        tokio::time::sleep(merge_delay(0)).await;
    }
    services.directory.do_send(Loaded(query, page));
}

/// Says whether anyone still wants the page.
#[derive(Message)]
#[rtype(result = "bool")]
struct Loading(Query);

impl Handler<Loading> for Directory {
    type Result = bool;

    fn handle(&mut self, Loading(query): Loading, _: &mut Context<Self>) -> bool {
        let Some(watched) = self.pages.get_mut(&query) else { return false };
        let wanted = !watched.watchers.is_empty();
        (watched.stale, watched.reach, watched.busy) = (false, Reach::default(), wanted);
        self.forget_if_unwatched(&query);
        wanted
    }
}

#[derive(Message)]
#[rtype(result = "()")]
struct Loaded(Query, Result<(PlayerPage, Reach), Refusal>);

impl Handler<Loaded> for Directory {
    type Result = ();

    fn handle(&mut self, Loaded(query, loaded): Loaded, _: &mut Context<Self>) {
        let Some(watched) = self.pages.get_mut(&query) else { return };
        watched.busy = false;
        watched.stale |= loaded.is_err();
        if let Ok((page, reach)) = loaded {
            let output = Output::event(&Event::Players(page));
            if watched.last_sent.as_ref() != Some(&output) {
                watched.watchers.values().for_each(|link| link.send(output.clone()));
            }
            (watched.last_sent, watched.reach) = (Some(output), reach);
        }
        if watched.stale {
            watched.refresh(&query, &self.services);
        }
        self.forget_if_unwatched(&query);
    }
}

/// Sends this connection the page now and whenever it changes, in place of any that it watched.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Watch {
    pub link: Link,
    pub query: PageQuery,
}

impl Handler<Watch> for Directory {
    type Result = ();

    fn handle(&mut self, Watch { link, query }: Watch, _: &mut Context<Self>) {
        self.unwatch(link.generation);
        let query =
            self.pages.get_key_value(&query).map_or_else(|| Arc::new(query.clone()), |(shared, _)| shared.clone());
        self.watching.insert(link.generation, query.clone());
        self.by_word.entry(query.longest_word().to_owned()).or_default().insert(query.clone());
        let watched = self.pages.entry(query.clone()).or_default();
        match &watched.last_sent {
            Some(output) => link.send(output.clone()),
            None if !watched.busy => watched.refresh(&query, &self.services),
            None => {}
        }
        watched.watchers.insert(link.generation, link);
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct Unwatch(pub Generation);

impl Handler<Unwatch> for Directory {
    type Result = ();

    fn handle(&mut self, Unwatch(generation): Unwatch, _: &mut Context<Self>) {
        self.unwatch(generation);
    }
}

/// The players with these names are new, or their status or totals have changed.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Changed(pub Vec<String>);

impl Handler<Changed> for Directory {
    type Result = ();

    fn handle(&mut self, Changed(names): Changed, _: &mut Context<Self>) {
        if self.pages.is_empty() {
            return;
        }
        for name in names.iter().filter_map(|name| name.parse::<Name>().ok()) {
            let (words, key) = (Search::new(name.as_str()), sort_key(&name));
            let starts = words.words().iter().flat_map(|word| (1..=word.len()).filter_map(|length| word.get(..length)));
            for query in starts.chain([""]).filter_map(|start| self.by_word.get(start)).flatten() {
                let watched = self
                    .pages
                    .get_mut(query)
                    .filter(|watched| watched.reach.covers(&key) && query.search.finds(&words));
                watched.into_iter().for_each(|watched| watched.refresh(query, &self.services));
            }
        }
    }
}

/// Something has changed that the hall did not do itself.
#[derive(Message)]
#[rtype(result = "()")]
pub struct AllChanged;

impl Handler<AllChanged> for Directory {
    type Result = ();

    fn handle(&mut self, _: AllChanged, _: &mut Context<Self>) {
        self.pages.iter_mut().for_each(|(query, watched)| watched.refresh(query, &self.services));
    }
}
