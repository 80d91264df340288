//! The hall's web pages. All but `/play` can be read without JavaScript.

mod assets;
mod contest;
mod frame;
mod leaderboard;
mod match_page;
mod play;
mod player;
mod trouble;
mod wording;
mod words;

use actix_web::{
    Route,
    middleware::{Compress, from_fn},
    web::{self, ServiceConfig, get},
};

pub fn routes(config: &mut ServiceConfig) {
    let pages: [(&str, Route); _] = [
        ("/", get().to(leaderboard::page)),
        ("/players/{name}", get().to(player::page)),
        ("/matches/{id}", get().to(match_page::page)),
        ("/contests/{id}", get().to(contest::page)),
        ("/play", get().to(play::page)),
        ("/assets/words/{language}.json", get().to(words::file)),
        ("/assets/{file:.+}", get().to(assets::file)),
    ];
    for (path, route) in pages {
        config.service(web::resource(path).route(route).wrap(from_fn(trouble::as_a_page)).wrap(Compress::default()));
    }
}
