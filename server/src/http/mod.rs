//! The HTTP side of the hall. A handler loads, authorises, writes and answers, and rules on nothing.

mod accounts;
mod address;
mod auth;
mod cache;
mod gate;
mod hall;
mod leaderboard;
mod openapi;
mod operations;
mod origin;
mod page;
mod players;
mod problem;
mod sharing;

use std::{io, net::TcpListener};

use actix_cors::Cors;
use actix_web::{
    App, HttpServer, Resource, Route,
    dev::Server,
    http::header,
    middleware::{Condition, DefaultHeaders, from_fn},
    web::{self, Data, ServiceConfig, delete, get, post, put},
};
use hoilang_common::ErrorCode;
use rustls::ServerConfig;

use address::Address;
pub use gate::MOST_REFUSED;
use problem::Problem;

use crate::{accounts::Accounts, services::Services};

/// How long a stopping server lets its connections drain, in seconds.
const DRAIN_SECONDS: u64 = 1;

/// The route table. Every request first passes [`gate::guard`].
fn api(routes: &mut ServiceConfig) {
    routes
        .service(at("/openapi.json", get().to(openapi::document)))
        .service(at("/hall", get().to(hall::info)))
        .service(at("/ws", get().to(hall::socket)))
        .service(at("/accounts", post().to(accounts::register)))
        .service(at("/account", delete().to(accounts::delete)))
        .service(at("/account/export", get().to(accounts::export)))
        .service(at("/account/password", put().to(accounts::change_password)))
        .service(at("/tokens", post().to(accounts::sign_in)))
        .service(at("/tokens/current", delete().to(accounts::sign_out)))
        .service(at("/profile-tokens", post().to(accounts::claim)))
        .service(
            at("/sharing", get().to(sharing::show)).route(put().to(sharing::open)).route(delete().to(sharing::close)),
        )
        .service(at("/leaderboard", get().to(leaderboard::page)))
        .service(at("/leaderboard.csv", get().to(leaderboard::spreadsheet)))
        .service(at("/players", get().to(players::list)))
        .service(at("/players/{name}", get().to(players::one)))
        .service(at("/players/{name}/matches", get().to(players::history)))
        .service(at("/players/{name}/achievements", get().to(players::achievements)))
        .service(at("/matches/{id}", get().to(players::one_match)));
}

fn at(path: &str, route: Route) -> Resource {
    web::resource(path).route(route)
}

pub fn serve(services: Services, listener: TcpListener, tls: Option<ServerConfig>) -> io::Result<Server> {
    let embedded = services.config.owner_key.is_some();
    let (accounts, health) = (Data::new(Accounts::new(services.clone())), Data::new(operations::Health::default()));
    let shared = Data::new(services.clone());
    let app = move || {
        let any_origin = (Cors::default().allow_any_origin().send_wildcard().allowed_methods(["GET"]))
            .allow_any_header()
            .expose_headers([header::ETAG, header::RETRY_AFTER]);
        App::new()
            .app_data(shared.clone())
            .app_data(accounts.clone())
            .app_data(health.clone())
            .app_data(web::JsonConfig::default().content_type_required(false).error_handler(problem::bad_body))
            .app_data(web::QueryConfig::default().error_handler(problem::bad_query))
            .wrap(Condition::new(embedded, from_fn(origin::refuse_foreign)))
            .wrap(from_fn(gate::guard))
            .wrap(DefaultHeaders::new().add((header::X_CONTENT_TYPE_OPTIONS, "nosniff")))
            .service(at("/", get().to(page::leaderboard)))
            .service(at("/assets/{file}", get().to(page::asset)))
            .service(at("/healthz", get().to(operations::health)))
            .service(at("/metrics", get().to(operations::metrics)))
            .service(web::scope("/api/v1").wrap(Condition::new(!embedded, any_origin)).configure(api))
            .default_service(web::to(async || Err::<&str, _>(Problem::from(ErrorCode::NotFound))))
    };
    let server = HttpServer::new(app)
        .disable_signals()
        .shutdown_timeout(DRAIN_SECONDS)
        // actix's own limit would leave the excess waiting, where the gate refuses it.
        .max_connections(usize::MAX)
        .on_connect(move |connection, data| gate::connected(&services, connection, data));
    Ok(match tls {
        Some(tls) => server.listen_rustls_0_23(listener, tls)?.run(),
        None => server.listen(listener)?.run(),
    })
}
