//! The list of ratings, and the ratings of those in the player's room.

use std::rc::Rc;

use adw::prelude::*;
use hoilang_common::{
    Game, PlayerKind,
    api::{RatingEntry, RatingQuery},
};
use hoilang_model::{Aside, HallState, Model, RatingList};

use crate::{
    client::{Client, Done, Intent, Intents},
    games,
    i18n::tr,
    ui::{
        View,
        placeholder::{Lack, Placeholder},
        rows::{Row, Rows},
        widgets::*,
        words,
    },
};

#[derive(Clone)]
pub enum RatingIntent {
    /// At the player's own row. By default it is of the game at hand.
    Open(Option<Game>),
    Top,
    Next,
}

impl Intent for RatingIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let at_hand = client.model.borrow().game_at_hand();
        let query = |hall: &HallState| {
            let shown = hall.rating_list.as_ref();
            Some(match self {
                Self::Open(game) => {
                    let game = game
                        .into_iter()
                        .chain([at_hand])
                        .chain(Game::ALL)
                        .find(|&game| games::board(game).is_some())?;
                    RatingQuery { around: Some(hall.me.name.clone()), ..RatingQuery::new(game) }
                }
                Self::Top => RatingQuery::new(shown?.query.game),
                Self::Next => {
                    let cursor = shown?.page.as_ref()?.as_ref().ok()?.next_cursor.clone();
                    RatingQuery { cursor, ..RatingQuery::new(shown?.query.game) }
                }
            })
        };
        let Some(query) = client.hall(query).flatten() else { return Ok(()) };
        client.change_hall(|hall| hall.rating_list = Some(RatingList::of(query.clone())));
        client.change(|model| model.aside = Some(Aside::Ratings));
        let asked = query.clone();
        let page = client.call(move |api, token| api.ratings(token, &asked)).await;
        client.change_hall(|hall| {
            hall.rating_list.as_mut().filter(|list| list.query == query).map(|list| list.page = Some(page))
        });
        Ok(())
    }
}

/// Asks for those at the player's board who are not known yet. Nobody has asked for this, so a failure is not told.
pub async fn follow_room(client: &Client) -> Done {
    let seated = |hall: &mut HallState| {
        let room = hall.room.as_ref().filter(|room| room.game != Game::NhatThoc)?;
        let people = room.players.iter().filter(|player| player.kind() == PlayerKind::Person);
        let mut names = Vec::from_iter(people.map(|player| player.name.clone()));
        names.retain(|name| !hall.known_players.contains_key(name));
        Some(names)
    };
    for name in client.change_hall(seated).flatten().unwrap_or_default() {
        if let Ok(player) = client.call(move |api, token| api.player(token, &name)).await {
            client.change_hall(|hall| hall.known_players.insert(player.name.clone(), player));
        }
    }
    Ok(())
}

pub struct RatingsView {
    root: gtk::Widget,
    games: Vec<(Game, gtk::ToggleButton)>,
    own: gtk::Label,
    rows: Rows<RatingRow>,
    note: Placeholder,
    next: gtk::Button,
}

impl RatingsView {
    pub fn new(intents: &Intents) -> Self {
        let (bar, all) = toggles(Game::ALL.map(|game| game.title().to_owned()));
        let mut games = Vec::from_iter(Game::ALL.into_iter().zip(all));
        for (_, unrated) in games.extract_if(.., |(game, _)| games::board(*game).is_none()) {
            bar.remove(&unrated);
        }
        for (game, toggle) in &games {
            send_on_click(toggle.upcast_ref(), intents, RatingIntent::Open(Some(*game)));
        }
        let own = centred_text("", &["heading"]);
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let next = button(&tr!("next-page"), &["flat"], intents, RatingIntent::Next);
        let content = stacked!(Vertical, 8;
            bar,
            own,
            scrolled_card(&stacked!(Vertical, 0; rows.root, note.root)),
            centred_text(&tr!("ratings-note"), &["faint", "caption"]),
            stacked!(Horizontal, 4; button(&tr!("board-top"), &["flat"], intents, RatingIntent::Top), next),
        );
        Self { root: clamped(&content.classes(&["page"]), 620).upcast(), games, own, rows, note, next }
    }
}

impl View for RatingsView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((hall, list)) = model.hall.as_ref().and_then(|hall| Some((hall, hall.rating_list.as_ref()?))) else {
            return;
        };
        for (game, toggle) in &self.games {
            toggle.set_active(*game == list.query.game);
        }
        show_text(
            &self.own,
            hall.me.rating_in(list.query.game).map(|own| tr!("my-rating", rating = words::rating(own))),
        );
        let page = list.page.iter().flatten().next();
        self.rows.show(page.iter().flat_map(|page| &page.entries), |row, entry| row.show(entry, &hall.me.name));
        self.next.set_sensitive(page.is_some_and(|page| page.next_cursor.is_some()));
        self.note.show(Lack::of(&list.page, |page| page.entries.is_empty().then(|| tr!("ratings-empty"))));
    }
}

struct RatingRow {
    root: gtk::Box,
    rank: gtk::Label,
    name: PersonLabel,
    games: gtk::Label,
    rating: gtk::Label,
}

impl Row for RatingRow {
    fn new(_: &Intents) -> Self {
        let rank = rank_label();
        let name = PersonLabel::new(&["heading"]).wide();
        let games = figure(0, &["faint"]);
        let rating = figure(0, &["cell", "heading", "accent"]);
        Self { root: stacked!(Horizontal, 10; rank, name, games, rating).classes(&["slim"]), rank, name, games, rating }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl RatingRow {
    fn show(&self, entry: &RatingEntry, me: &str) {
        show_rank(&self.rank, Some(entry.rank));
        self.name.set_text(&entry.name);
        self.games.set_text(&tr!("rated-games", count = entry.rating.games));
        self.rating.set_text(&words::rating(entry.rating));
        set_class(&self.root, "mine", entry.name == me);
    }
}
