//! The leaderboard of the day's deal.

use actix_web::web::{Data, Json};
use hoilang_common::{
    ErrorCode, Refusal,
    api::{DailyBoard, DailyEntry, DailyQuery, OwnDaily},
};
use hoilang_core::paging;
use hoilang_store::{DailyRow, DailyStart, Store};
use jiff::civil::Date;

use super::{
    auth::{Caller, Reader},
    parameters::Query,
    problem::Problem,
};
use crate::accounts::Players;

/// Those who finished a day's deal at their first try, the fastest first.
#[utoipa::path(get, path = "/api/v1/daily", operation_id = "daily", params(DailyQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of that day's leaderboard", body = DailyBoard),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player` for `around`"),
))]
pub async fn page(
    _: Reader,
    store: Data<Store>,
    players: Data<Players>,
    caller: Option<Caller>,
    Query(query): Query<DailyQuery>,
) -> Result<Json<DailyBoard>, Problem> {
    let day = query.date.as_deref().map_or_else(|| Ok(store.daily.today()), read_date)?;
    let limit = paging::limit(query.limit)?;
    let start = match (paging::read_cursor(query.cursor.as_deref())?, query.around.as_deref()) {
        (Some(place), _) => DailyStart::After(place),
        (None, Some(name)) => DailyStart::Around(players.named(name).await?.identity.id),
        (None, None) => DailyStart::Top,
    };
    let page = store.daily.page(day, start, limit).await?;
    let own = match caller {
        Some(caller) => Some(store.daily.standing(caller.id(), day).await?),
        None => None,
    };
    Ok(Json(DailyBoard {
        date: day.to_string(),
        entries: page.rows.into_iter().map(entry).collect(),
        total: page.total,
        next_cursor: page.next.as_ref().and_then(paging::cursor),
        mine: own.map(|own| OwnDaily { tried: own.has_tried, streak: own.streak, entry: own.row.map(entry) }),
    }))
}

fn read_date(text: &str) -> Result<Date, Refusal> {
    Date::strptime("%F", text)
        .map_err(|_| Refusal::new(ErrorCode::BadRequest, "date must be a day, such as 2026-12-29."))
}

fn entry(row: DailyRow) -> DailyEntry {
    DailyEntry::new(row.rank, row.name, row.ms)
}
