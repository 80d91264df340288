//! The Directory: keeps each watched page of the player list up to date.
//!
//! The cost follows what is visible. Those who watch the same page share one load and one serialised event,
//! a change reaches only the pages that could show it, and a page that came out the same is not sent.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use actix::prelude::*;
use hoilang_common::{Name, Refusal, Search, api::PlayerPage, protocol::Event};
use hoilang_core::{ConnectionId, sort_key};

use crate::{
    accounts::{KeyRange, Players},
    bus::{DirectoryMessage, MatchEnded, Output, PageQuery, SessionHandle, merge_delay},
};

type Query = Arc<PageQuery>;

pub struct Directory {
    loader: Loader,
    pages: HashMap<Query, Watched>,
    /// Each page under the longest word of its search, which a name must have a word starting with.
    by_word: HashMap<String, HashSet<Query>>,
    watching: HashMap<ConnectionId, Query>,
}

#[derive(Default)]
struct Watched {
    watchers: HashMap<ConnectionId, SessionHandle>,
    last_sent: Option<Output>,
    /// Whose changes the page can show. While it loads, that is anyone's.
    range: KeyRange,
    /// It has changed since its last load began.
    stale: bool,
    /// A load is due or under way.
    busy: bool,
}

impl Actor for Directory {
    type Context = Context<Self>;
}

impl Directory {
    pub fn new(players: Players, address: Addr<Self>) -> Self {
        Self {
            loader: Loader { players, directory: address },
            pages: HashMap::new(),
            by_word: HashMap::new(),
            watching: HashMap::new(),
        }
    }

    fn watch(&mut self, session: SessionHandle, query: PageQuery) {
        self.unwatch(session.connection);
        let shared = self.pages.get_key_value(&query).map(|(shared, _)| shared.clone());
        let query = shared.unwrap_or_else(|| Arc::new(query));
        self.watching.insert(session.connection, query.clone());
        self.by_word.entry(query.longest_word().to_owned()).or_default().insert(query.clone());
        let watched = self.pages.entry(query.clone()).or_default();
        match &watched.last_sent {
            Some(output) => session.send(output.clone()),
            None if !watched.busy => watched.refresh(&query, &self.loader),
            None => {}
        }
        watched.watchers.insert(session.connection, session);
    }

    /// Refreshes the pages that could show any of these players.
    fn refresh_pages_with(&mut self, names: &[String]) {
        if self.pages.is_empty() {
            return;
        }
        for name in names.iter().filter_map(|name| name.parse::<Name>().ok()) {
            let words = Search::new(name.as_str());
            let key = sort_key(&name);
            let starts = words.words().iter().flat_map(|word| (1..=word.len()).filter_map(|length| word.get(..length)));
            for query in starts.chain([""]).filter_map(|start| self.by_word.get(start)).flatten() {
                if let Some(watched) = self.pages.get_mut(query)
                    && watched.range.covers(&key)
                    && query.search.finds(&words)
                {
                    watched.refresh(query, &self.loader);
                }
            }
        }
    }

    fn unwatch(&mut self, connection: ConnectionId) {
        let Some(query) = self.watching.remove(&connection) else { return };
        if let Some(watched) = self.pages.get_mut(&query) {
            watched.watchers.remove(&connection);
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
    fn refresh(&mut self, query: &Query, loader: &Loader) {
        self.stale = true;
        if !std::mem::replace(&mut self.busy, true) {
            let wait = if self.last_sent.is_some() { merge_delay(self.watchers.len()) } else { Duration::ZERO };
            actix::spawn(loader.clone().load(query.clone(), wait));
        }
    }
}

#[derive(Clone)]
struct Loader {
    players: Players,
    directory: Addr<Directory>,
}

impl Loader {
    /// A task of its own, since an actor polls every future that it holds at each message.
    async fn load(self, query: Query, wait: Duration) {
        tokio::time::sleep(wait).await;
        let page = match self.directory.send(Loading(query.clone())).await {
            Ok(true) => self.players.page(&query).await,
            _ => return,
        };
        if page.is_err() {
            tokio::time::sleep(merge_delay(0)).await;
        }
        self.directory.do_send(Loaded(query, page));
    }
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
        watched.stale = false;
        watched.range = KeyRange::default();
        watched.busy = wanted;
        self.forget_if_unwatched(&query);
        wanted
    }
}

#[derive(Message)]
#[rtype(result = "()")]
struct Loaded(Query, Result<(PlayerPage, KeyRange), Refusal>);

impl Handler<Loaded> for Directory {
    type Result = ();

    fn handle(&mut self, Loaded(query, loaded): Loaded, _: &mut Context<Self>) {
        let Some(watched) = self.pages.get_mut(&query) else { return };
        watched.busy = false;
        watched.stale |= loaded.is_err();
        if let Ok((page, range)) = loaded {
            let output = Output::event(&Event::Players(page));
            if watched.last_sent.as_ref() != Some(&output) {
                for session in watched.watchers.values() {
                    session.send(output.clone());
                }
            }
            watched.last_sent = Some(output);
            watched.range = range;
        }
        if watched.stale {
            watched.refresh(&query, &self.loader);
        }
        self.forget_if_unwatched(&query);
    }
}

impl Handler<DirectoryMessage> for Directory {
    type Result = ();

    fn handle(&mut self, message: DirectoryMessage, _: &mut Context<Self>) {
        match message {
            DirectoryMessage::Watch(session, query) => self.watch(session, query),
            DirectoryMessage::Unwatch(connection) => self.unwatch(connection),
            DirectoryMessage::Changed(names) => self.refresh_pages_with(&names),
            DirectoryMessage::AllChanged => {
                for (query, watched) in &mut self.pages {
                    watched.refresh(query, &self.loader);
                }
            }
        }
    }
}

impl Handler<MatchEnded> for Directory {
    type Result = ();

    fn handle(&mut self, ended: MatchEnded, _: &mut Context<Self>) {
        self.refresh_pages_with(&ended.players);
    }
}
