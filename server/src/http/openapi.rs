//! The OpenAPI document, generated from the handlers and the wire types.

use actix_web::web::Json;
use hoilang_common::api::{News, Problem};
use utoipa::{
    Modify, OpenApi,
    openapi::{
        self, Content, Ref, RefOr, Required, Response,
        path::{Operation, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::{
    accounts, admin, contests, contests::organising, daily, events, export, groups, hall, leaderboard, matches,
    players, problem, ratings, sharing, spreadsheet,
};

#[derive(OpenApi)]
#[openapi(
    info(title = "Hội Làng", description = "Accounts, players, matches, contests and leaderboards of a hall of Vietnamese folk games."),
    paths(
        document,
        hall::info,
        hall::socket,
        accounts::register,
        accounts::change_password,
        export::download,
        accounts::delete,
        accounts::sign_in,
        accounts::sign_out,
        accounts::claim,
        leaderboard::page,
        spreadsheet::download,
        daily::page,
        players::list,
        players::one,
        players::history,
        players::achievements,
        matches::list,
        matches::one,
        matches::record,
        events::stream,
        ratings::page,
        groups::list,
        groups::one,
        contests::list,
        contests::one,
        contests::boards,
        contests::results::spreadsheet,
        contests::results::page,
        organising::create,
        organising::delete,
        organising::enter,
        organising::change_entrant,
        organising::start_round,
        organising::rule,
        organising::set_options,
        organising::add_organiser,
        organising::end,
        admin::log,
        admin::act,
        admin::import,
        sharing::show,
        sharing::open,
        sharing::close,
    ),
    components(schemas(News, Problem)),
    modifiers(&Conventions),
)]
struct Api;

/// This document.
#[utoipa::path(get, path = "/api/v1/openapi.json", operation_id = "openapi", responses(
    (status = 200, description = "OpenAPI 3.1", body = Object),
))]
pub async fn document() -> Json<openapi::OpenApi> {
    Json(Api::openapi())
}

/// What holds for every route, said once.
struct Conventions;

impl Modify for Conventions {
    fn modify(&self, api: &mut openapi::OpenApi) {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        api.components.get_or_insert_default().add_security_scheme("bearer", bearer);
        for item in api.paths.paths.values_mut() {
            for operation in [&mut item.get, &mut item.post, &mut item.put, &mut item.delete].into_iter().flatten() {
                allow_empty_parameters(operation);
                describe_problems(operation);
            }
        }
    }
}

/// An empty parameter counts as left out. utoipa has no field to say so.
fn allow_empty_parameters(operation: &mut Operation) {
    for parameter in operation.parameters.iter_mut().flatten() {
        if let RefOr::T(parameter) = parameter
            && parameter.parameter_in == ParameterIn::Query
            && parameter.required == Required::False
        {
            parameter.extensions.get_or_insert_default().insert("allowEmptyValue".to_owned(), true.into());
        }
    }
}

fn describe_problems(operation: &mut Operation) {
    let responses = &mut operation.responses.responses;
    // These can be read with a token or without.
    if operation.security.as_ref().is_some_and(|ways| ways.len() > 1) {
        responses.insert("401".to_owned(), Response::new("`bad_token`, where only members may read").into());
        responses.insert("403".to_owned(), Response::new("`banned`, where only members may read").into());
    }
    responses.insert(
        "503".to_owned(),
        Response::new("`storage_unavailable`, `hall_stopping`, `hall_full` or `node_unreachable`").into(),
    );
    responses.insert("429".to_owned(), Response::new("`rate_limited`, with Retry-After").into());
    if operation.request_body.is_some() {
        responses.insert("400".to_owned(), Response::new("`bad_request`").into());
        responses.insert("408".to_owned(), Response::new("`too_slow`").into());
        responses.insert("413".to_owned(), Response::new("`too_large`").into());
    }
    for (_, response) in responses.range_mut("400".to_owned()..) {
        if let RefOr::T(response) = response {
            let body = Content::new(Some(Ref::from_schema_name("Problem")));
            response.content.insert(problem::CONTENT_TYPE.to_owned(), body.into());
        }
    }
}
