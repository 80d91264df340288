//! What keepers do, and the record of it.

use actix_web::{
    HttpResponse,
    http::header::{CacheControl, CacheDirective},
    web::{Data, Json},
};
use hoilang_common::{
    ErrorCode,
    api::{AdminAction, AdminLog, Enrolment, Import, PageQuery, Pupil, RecordedAction},
};
use hoilang_core::paging;
use hoilang_store::{AuditRow, Store};

use super::{
    address::Address,
    auth::Keeper,
    language::{Language, LanguageQuery},
    parameters::Query,
    printing,
    problem::Problem,
};
use crate::{accounts::Keeping, runtime::HallTerms};

/// Does one thing as a keeper. Nothing can be done to a keeper's account.
#[utoipa::path(post, path = "/api/v1/admin/actions", params(LanguageQuery), request_body = AdminAction, security(("bearer" = [])), responses(
    (status = 200, description = "It is done. Any new passwords are shown only this once.", body = Enrolment),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_keeper`, `is_keeper` or `banned`"),
    (status = 404, description = "`no_such_player` or `no_such_group`"),
    (status = 409, description = "`name_taken`, `player_busy` or `group_full`"),
    (status = 422, description = "`invalid_name`"),
))]
pub async fn act(
    Keeper(keeper): Keeper,
    from: Address,
    language: Language,
    keeping: Data<Keeping>,
    terms: Data<HallTerms>,
    Json(action): Json<AdminAction>,
) -> Result<HttpResponse, Problem> {
    let group = if let AdminAction::ResetGroupPasswords { group } = &action { group.clone() } else { String::new() };
    with_slips(keeping.act(&keeper, action, from.ip.into()).await?, &terms, &group, language)
}

/// Makes an account in a group for each of a class list who is not in it yet: for all, or for none.
#[utoipa::path(post, path = "/api/v1/admin/imports", params(LanguageQuery), request_body = Import, security(("bearer" = [])), responses(
    (status = 200, description = "Each person's account, in the list's order", body = Enrolment),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_keeper` or `banned`"),
    (status = 409, description = "`group_full`, or `player_changed` if the group changed meanwhile"),
    (status = 422, description = "`invalid_name`"),
))]
pub async fn import(
    Keeper(keeper): Keeper,
    from: Address,
    language: Language,
    keeping: Data<Keeping>,
    terms: Data<HallTerms>,
    Json(import): Json<Import>,
) -> Result<HttpResponse, Problem> {
    let group = import.group.clone();
    with_slips(keeping.import(&keeper, import, from.ip.into()).await?, &terms, &group, language)
}

fn with_slips(pupils: Vec<Pupil>, terms: &HallTerms, group: &str, language: Language) -> Result<HttpResponse, Problem> {
    let has_passwords = pupils.iter().any(|pupil| pupil.password.is_some());
    let slips = has_passwords.then(|| printing::slips(&terms.name(), group, &pupils, language));
    let slips = slips.transpose().map_err(|_| ErrorCode::Internal)?;
    Ok(HttpResponse::Ok().insert_header(CacheControl(vec![CacheDirective::NoStore])).json(Enrolment { pupils, slips }))
}

/// What keepers and the server's admins have done, newest first.
#[utoipa::path(get, path = "/api/v1/admin/actions", operation_id = "admin_log", params(PageQuery), security(("bearer" = [])), responses(
    (status = 200, description = "A page of the record", body = AdminLog),
    (status = 400, description = "`bad_request`"),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_keeper` or `banned`"),
))]
pub async fn log(_: Keeper, store: Data<Store>, Query(query): Query<PageQuery>) -> Result<Json<AdminLog>, Problem> {
    let before = paging::read_cursor(query.cursor.as_deref())?;
    let (rows, next) = store.audit.page(None, before, paging::limit(query.limit)?).await?;
    Ok(Json(AdminLog {
        actions: rows.into_iter().map(recorded).collect(),
        next_cursor: next.as_ref().and_then(paging::cursor),
    }))
}

pub fn recorded(row: AuditRow) -> RecordedAction {
    RecordedAction { at: row.at.to_string(), by: row.keeper, action: row.action, name: row.player, detail: row.detail }
}
