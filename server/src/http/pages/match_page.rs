//! A match's page: its result, its moves, and what a script needs to step through it.

use actix_web::{
    HttpResponse,
    web::{Data, Path},
};
use askama::Template;
use hoilang_common::{
    api::{MatchRecord, Placing},
    protocol::{View, Viewer},
    record::Record,
};
use hoilang_store::Store;
use serde_json::json;

use super::frame::Frame;
use crate::http::{matches, problem::Problem};

#[derive(Template)]
#[template(path = "match.html")]
struct Page<'a> {
    frame: &'a Frame,
    title: String,
    stored: MatchRecord,
    /// A board game's, from its start.
    views: Vec<View>,
}

impl Page<'_> {
    /// A race's best first, and a board game's first mover.
    fn players(&self) -> Vec<&Placing> {
        let mut players = Vec::from_iter(&self.stored.summary.players);
        players.sort_by_key(|player| (player.place, player.side.map(|side| side.index())));
        players
    }

    fn moves(&self) -> impl Iterator<Item = &str> {
        self.views.iter().filter_map(|view| view.last["name"].as_str())
    }

    fn replay(&self) -> String {
        let MatchRecord { summary, deal, moves } = &self.stored;
        match deal {
            Some(deal) => json!({"game": summary.game, "deal": deal, "players": summary.players, "moves": moves}),
            None => json!({"game": summary.game, "views": self.views}),
        }
        .to_string()
    }
}

/// With neither the legal moves nor a move's steps, which a replay does not use.
fn views_of(record: &Record) -> Vec<View> {
    let mut viewer = Viewer::new(record.settings.options);
    let start = viewer.view();
    let later = record.moves.iter().map_while(|text| viewer.play(text).ok().map(|()| viewer.view()));
    let brief = |mut view: View| {
        view.legal = Vec::new();
        view.last.as_object_mut().map(|last| last.remove("steps"));
        view
    };
    [start].into_iter().chain(later).map(brief).collect()
}

pub async fn page(frame: Frame, store: Data<Store>, id: Path<String>) -> Result<HttpResponse, Problem> {
    let stored = matches::load(&store, &id, None).await?;
    let views = stored.record().as_ref().map(views_of).unwrap_or_default();
    let title = format!("{}: {}", stored.summary.game.title(), frame.company(&stored.summary));
    frame.send(&Page { frame: &frame, title, stored, views }, "")
}
