//! The paged lists: the players, the leaderboard and the ratings.

use hoilang_common::{
    Game, Period,
    api::{Leaderboard, LeaderboardQuery, PlayerPage, PlayerQuery, RatingPage, RatingQuery},
};

use crate::failure::Failure;

#[derive(Default)]
pub struct PlayerList {
    pub search: String,
    /// The cursors that led to this page, to go back by.
    trail: Vec<String>,
    /// `None` until the hall has sent one.
    pub page: Option<PlayerPage>,
}

impl PlayerList {
    pub fn query(&self) -> PlayerQuery {
        let search = self.search.chars().take(64).collect();
        PlayerQuery { q: Some(search), cursor: self.trail.last().cloned(), ..PlayerQuery::default() }
    }

    /// Whether someone on this page has other points on `newer`, which may have moved any rank.
    pub fn points_differ(&self, newer: &PlayerPage) -> bool {
        let mut shown = self.page.iter().flat_map(|page| &page.players);
        shown.any(|old| newer.players.iter().any(|new| new.name == old.name && new.totals != old.totals))
    }

    pub fn search_for(&mut self, text: String) {
        self.search = text;
        self.trail.clear();
    }

    pub fn next_cursor(&self) -> Option<&String> {
        self.page.as_ref()?.next_cursor.as_ref().filter(|&next| self.trail.last() != Some(next))
    }

    /// Whether it shows the first page of everyone, where those who are connected stand.
    pub fn is_at_the_top(&self) -> bool {
        self.search.trim().is_empty() && !self.has_previous()
    }

    pub fn has_previous(&self) -> bool {
        !self.trail.is_empty()
    }

    pub fn turn_forward(&mut self) {
        self.trail.extend(self.next_cursor().cloned());
    }

    pub fn turn_back(&mut self) {
        self.trail.pop();
    }
}

#[derive(Default)]
pub struct LeaderboardState {
    pub query: LeaderboardQuery,
    /// `None` while the first page is on its way.
    pub page: Option<Result<Leaderboard, Failure>>,
    /// Counts the pages that the player has asked for and got, as against mere refreshes.
    pub turns: u32,
}

#[derive(Clone)]
pub enum PageTurn {
    Top,
    Mine,
    Next,
    Period(Period),
    Game(Option<Game>),
    Group(Option<String>),
}

impl LeaderboardState {
    pub fn turn(&mut self, to: PageTurn, me: &str) {
        let next = self.page.as_ref().and_then(|page| page.as_ref().ok()?.next_cursor.clone());
        (self.query.around, self.query.cursor) = match to {
            PageTurn::Top => (None, None),
            PageTurn::Next => (None, next),
            PageTurn::Mine | PageTurn::Period(_) | PageTurn::Game(_) | PageTurn::Group(_) => {
                (Some(me.to_owned()), None)
            }
        };
        match to {
            PageTurn::Period(period) => self.query.period = Some(period.into()),
            PageTurn::Game(game) => self.query.game = game,
            PageTurn::Group(group) => self.query.group = group,
            PageTurn::Top | PageTurn::Mine | PageTurn::Next => {}
        }
    }
}

pub struct RatingList {
    pub query: RatingQuery,
    /// `None` while it is on its way.
    pub page: Option<Result<RatingPage, Failure>>,
}

impl RatingList {
    pub fn of(query: RatingQuery) -> Self {
        Self { query, page: None }
    }
}
