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
mod server;
mod sharing;
mod spreadsheet;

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

use address::Address;
pub use cache::FIRST_PAGE_LASTS;
pub use gate::MOST_REFUSED;
use problem::Problem;
pub use server::serve;

use crate::{accounts::Accounts, services::Services};

type AppFactory = BoxServiceFactory<(), Request, Response<BoxBody>, Response<BoxBody>, ()>;

/// What the handlers of every worker share.
#[derive(Clone)]
struct App {
    services: Services,
    accounts: Data<Accounts>,
    health: Data<operations::Health>,
    first_pages: Data<leaderboard::FirstPages>,
    sheets: Data<spreadsheet::Sheets>,
}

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
        .service(at("/leaderboard.csv", get().to(spreadsheet::download)))
        .service(at("/players", get().to(players::list)))
        .service(at("/players/{name}", get().to(players::one)))
        .service(at("/players/{name}/matches", get().to(players::history)))
        .service(at("/players/{name}/achievements", get().to(players::achievements)))
        .service(at("/matches/{id}", get().to(players::one_match)));
}

fn at(path: &str, route: Route) -> Resource {
    web::resource(path).route(route)
}

impl App {
    fn new(services: Services) -> Self {
        Self {
            accounts: Data::new(Accounts::new(services.clone())),
            services,
            health: Data::default(),
            first_pages: Data::new(leaderboard::FirstPages::new()),
            sheets: Data::new(spreadsheet::Sheets::new()),
        }
    }

    fn routes(&self) -> AppFactory {
        let embedded = self.services.config.owner_key.is_some();
        // Which origins may write is ruled on as the request itself comes.
        let may_write = !self.services.config.allowed_origins.is_empty();
        let methods = if may_write { &["GET", "POST", "PUT", "DELETE"][..] } else { &["GET"] };
        let any_origin = (Cors::default().allow_any_origin().send_wildcard().allowed_methods(methods.iter().copied()))
            .allow_any_header()
            .expose_headers([header::ETAG, header::RETRY_AFTER]);
        let app = actix_web::App::new()
            .app_data(Data::new(self.services.clone()))
            .app_data(self.accounts.clone())
            .app_data(self.health.clone())
            .app_data(self.first_pages.clone())
            .app_data(self.sheets.clone())
            .app_data(web::JsonConfig::default().content_type_required(false).error_handler(problem::bad_body))
            .app_data(web::QueryConfig::default().error_handler(problem::bad_query))
            .wrap(from_fn(origin::refuse_foreign))
            .wrap(from_fn(gate::guard))
            .wrap(DefaultHeaders::new().add((header::X_CONTENT_TYPE_OPTIONS, "nosniff")))
            .service(at("/", get().to(page::leaderboard)))
            .service(at("/assets/{file}", get().to(page::asset)))
            .service(at("/healthz", get().to(operations::health)))
            .service(at("/metrics", get().to(operations::metrics)))
            .service(web::scope("/api/v1").wrap(Condition::new(!embedded, any_origin)).configure(api))
            .default_service(web::to(async || Err::<&str, _>(Problem::from(ErrorCode::NotFound))));
        let answers =
            map_config(app.into_factory(), |()| AppConfig::default()).map(|answer| answer.map_into_boxed_body().into());
        boxed::factory(answers.map_err(|error| error.error_response().into()))
    }
}
