//! The route table, and what its handlers are given. Each takes only the parts that it uses.

use std::sync::Arc;

use actix_cors::Cors;
use actix_http::{Request, Response, body::BoxBody};
use actix_service::{
    IntoServiceFactory, ServiceFactoryExt,
    boxed::{self, BoxServiceFactory},
    map_config,
};
use actix_web::{
    Resource, Route,
    dev::AppConfig,
    http::header,
    middleware::{Condition, DefaultHeaders, from_fn},
    web::{self, Data, ServiceConfig, delete, get, post, put},
};
use hoilang_common::ErrorCode;
use problem::Problem;

use super::{
    accounts, admin, contests, contests::organising, daily, events, events::Feed, export, gate, gate::Gate, groups,
    hall, leaderboard, matches, openapi, operations, origin, pages, players, problem, ratings, sharing,
    sharing::Sharing, spreadsheet,
};
use crate::{
    accounts::{AccountManager, Keeping},
    actors::session::SessionParts,
    runtime::Workers,
};

pub(super) type AppFactory = BoxServiceFactory<(), Request, Response<BoxBody>, Response<BoxBody>, ()>;

/// The hall as HTTP serves it, on any number of listeners.
#[derive(Clone)]
pub struct Site {
    pub gate: Arc<Gate>,
    pub accounts: Arc<AccountManager>,
    pub keeping: Arc<Keeping>,
    pub sessions: Arc<SessionParts>,
    pub workers: Arc<Workers>,
    pub feed: Data<Feed>,
    pub caches: Caches,
}

#[derive(Clone, Default)]
pub struct Caches {
    health: Data<operations::Health>,
    first_pages: Data<leaderboard::FirstPages>,
    sheets: Data<spreadsheet::Sheets>,
    contests: Data<contests::RecentContests>,
}

/// The routes below `/api/v1`. Every request first passes [`gate::guard`].
fn api_routes() -> Vec<(&'static str, Vec<Route>)> {
    vec![
        ("/openapi.json", vec![get().to(openapi::document)]),
        ("/hall", vec![get().to(hall::info)]),
        ("/ws", vec![get().to(hall::socket)]),
        ("/accounts", vec![post().to(accounts::register)]),
        ("/account", vec![delete().to(accounts::delete)]),
        ("/account/export", vec![get().to(export::download)]),
        ("/account/password", vec![put().to(accounts::change_password)]),
        ("/tokens", vec![post().to(accounts::sign_in)]),
        ("/tokens/current", vec![delete().to(accounts::sign_out)]),
        ("/profile-tokens", vec![post().to(accounts::claim)]),
        ("/sharing", vec![get().to(sharing::show), put().to(sharing::open), delete().to(sharing::close)]),
        ("/leaderboard", vec![get().to(leaderboard::page)]),
        ("/leaderboard.csv", vec![get().to(spreadsheet::download)]),
        ("/daily", vec![get().to(daily::page)]),
        ("/players", vec![get().to(players::list)]),
        ("/players/{name}", vec![get().to(players::one)]),
        ("/players/{name}/matches", vec![get().to(players::history)]),
        ("/players/{name}/achievements", vec![get().to(players::achievements)]),
        ("/matches", vec![get().to(matches::list)]),
        ("/matches/{id}", vec![get().to(matches::one)]),
        ("/matches/{id}/record", vec![get().to(matches::record)]),
        ("/events", vec![get().to(events::stream)]),
        ("/ratings", vec![get().to(ratings::page)]),
        ("/groups", vec![get().to(groups::list)]),
        ("/groups/{name}", vec![get().to(groups::one)]),
        ("/contests", vec![get().to(contests::list), post().to(organising::create)]),
        ("/contests/{id}", vec![get().to(contests::one), delete().to(organising::delete)]),
        ("/contests/{id}/boards", vec![get().to(contests::boards)]),
        ("/contests/{id}/results.xlsx", vec![get().to(contests::results::spreadsheet)]),
        ("/contests/{id}/results.html", vec![get().to(contests::results::page)]),
        ("/contests/{id}/entrants", vec![post().to(organising::enter)]),
        ("/contests/{id}/entrants/{name}", vec![put().to(organising::change_entrant)]),
        ("/contests/{id}/rounds", vec![post().to(organising::start_round)]),
        ("/contests/{id}/rulings", vec![post().to(organising::rule)]),
        ("/contests/{id}/options", vec![put().to(organising::set_options)]),
        ("/contests/{id}/organisers", vec![post().to(organising::add_organiser)]),
        ("/contests/{id}/end", vec![post().to(organising::end)]),
        ("/admin/actions", vec![get().to(admin::log), post().to(admin::act)]),
        ("/admin/imports", vec![post().to(admin::import)]),
    ]
}

fn api(config: &mut ServiceConfig) {
    for (path, routes) in api_routes() {
        config.service(routes.into_iter().fold(web::resource(path), Resource::route));
    }
}

fn at(path: &str, route: Route) -> Resource {
    web::resource(path).route(route)
}

impl Site {
    pub(super) fn routes(&self, sharing: Arc<dyn Sharing>) -> AppFactory {
        let embedded = self.gate.access.is_embedded();
        // Which origins may write is ruled on as the request itself comes.
        let may_write = !self.gate.access.allowed_origins.is_empty();
        let methods = if may_write { &["GET", "POST", "PUT", "DELETE"][..] } else { &["GET"] };
        let any_origin = (Cors::default().allow_any_origin().send_wildcard().allowed_methods(methods.iter().copied()))
            .allow_any_header()
            .expose_headers([header::ETAG, header::RETRY_AFTER]);
        let app = actix_web::App::new()
            .app_data(Data::from(self.gate.clone()))
            .app_data(Data::new(self.gate.access.clone()))
            .app_data(Data::from(self.gate.limits.clone()))
            .app_data(Data::from(self.accounts.clone()))
            .app_data(Data::from(self.keeping.clone()))
            .app_data(Data::from(self.sessions.clone()))
            .app_data(Data::from(self.sessions.bus.clone()))
            .app_data(Data::from(self.sessions.terms.clone()))
            .app_data(Data::new(self.sessions.players.clone()))
            .app_data(Data::new(self.sessions.store.clone()))
            .app_data(Data::from(sharing))
            .app_data(self.feed.clone())
            .app_data(self.caches.health.clone())
            .app_data(self.caches.first_pages.clone())
            .app_data(self.caches.sheets.clone())
            .app_data(self.caches.contests.clone())
            .app_data(web::JsonConfig::default().content_type_required(false).error_handler(problem::bad_body))
            .wrap(from_fn(origin::refuse_foreign))
            .wrap(from_fn(gate::guard))
            .wrap(DefaultHeaders::new().add((header::X_CONTENT_TYPE_OPTIONS, "nosniff")))
            .configure(pages::routes)
            .service(at("/healthz", get().to(operations::health)))
            .service(at("/metrics", get().to(operations::metrics)))
            .service(web::scope("/api/v1").wrap(Condition::new(!embedded, any_origin)).configure(api))
            .default_service(web::to(async || Err::<&str, _>(Problem::from(ErrorCode::NotFound))));
        let answers =
            map_config(app.into_factory(), |()| AppConfig::default()).map(|answer| answer.map_into_boxed_body().into());
        boxed::factory(answers.map_err(|error| error.error_response().into()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[actix::test]
    async fn the_openapi_document_has_every_route_and_no_other() {
        let served = BTreeSet::from_iter(api_routes().into_iter().map(|(path, _)| format!("/api/v1{path}")));
        assert_eq!(BTreeSet::from_iter(openapi::document().await.0.paths.paths.into_keys()), served);
    }
}
