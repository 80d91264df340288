//! The list of ratings.

use actix_web::web::{Data, Json};
use hoilang_common::{
    Game,
    api::{RatingEntry, RatingPage, RatingQuery},
};
use hoilang_core::paging;
use hoilang_store::{RatingStart, Store};

use super::{auth::Reader, parameters::Query, problem::Problem};
use crate::accounts::Players;

/// The players of a board game whose rating is not provisional, best first.
#[utoipa::path(get, path = "/api/v1/ratings", operation_id = "ratings", params(RatingQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of ratings", body = RatingPage),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player` for `around`"),
))]
pub async fn page(
    _: Reader,
    store: Data<Store>,
    players: Data<Players>,
    Query(query): Query<RatingQuery>,
) -> Result<Json<RatingPage>, Problem> {
    if query.game == Game::NhatThoc {
        return Err(Problem::bad_request("Only the board games have ratings."));
    }
    let start = match (paging::read_cursor(query.cursor.as_deref())?, query.around.as_deref()) {
        (Some(place), _) => RatingStart::After(place),
        (None, Some(name)) => RatingStart::Around(players.named(name).await?.identity.id),
        (None, None) => RatingStart::Top,
    };
    let (rows, total, next) = store.ratings.page(query.game, start, paging::limit(query.limit)?).await?;
    let entries = rows.into_iter().map(|row| RatingEntry {
        rank: row.rank,
        id: row.account.0,
        name: row.name,
        rating: row.rating,
    });
    Ok(Json(RatingPage { entries: entries.collect(), total, next_cursor: next.as_ref().and_then(paging::cursor) }))
}
