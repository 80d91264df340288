//! A whole leaderboard as CSV.
//!
//! It is written out before it is sent, so it is of one moment and has an ETag.

use std::{io, io::Write};

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::{ContentDisposition, EntityTag},
    web::Data,
};
use hoilang_common::{Game, Span};
use hoilang_store::{Board, PageStart, RankedRow, Standings, Store};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use utoipa::IntoParams;

use super::{
    address::Address,
    auth::Reader,
    cache,
    cache::{Recent, Tagged},
    groups,
    parameters::Query,
    problem::Problem,
    spooled::{Spooled, unwritable},
};
use crate::runtime::limits::Limits;

/// Without the byte order mark, Excel reads Vietnamese as Latin-1.
const HEADER: &str = "\u{feff}rank,name,points,wins,draws,losses\r\n";

#[derive(Default)]
pub struct Sheets {
    recent: Recent<(Option<Game>, Span), Sheet>,
    /// One is written at a time, which leaves the other connections to the pages.
    turn: Mutex<()>,
}

#[derive(Clone)]
struct Sheet {
    file: Spooled,
    tag: EntityTag,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WholeBoard {
    /// One game. By default, all together.
    game: Option<Game>,
    /// `all`, `month`, `week` or `day`, or one such as `2026-12`, `2026-W53` or `2026-12-29`.
    #[param(value_type = Option<String>)]
    period: Option<Span>,
    /// Only that group's members, ranked among themselves.
    group: Option<String>,
}

/// A whole leaderboard, for a spreadsheet.
#[utoipa::path(get, path = "/api/v1/leaderboard.csv", operation_id = "leaderboard_csv", params(WholeBoard), security((), ("bearer" = [])), responses(
    (status = 200, description = "UTF-8 with a byte order mark", body = String, content_type = "text/csv"),
    (status = 304, description = "It still has the ETag in If-None-Match"),
        (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_group`"),
))]
pub async fn download(
    _: Reader,
    request: HttpRequest,
    from: Address,
    limits: Data<Limits>,
    store: Data<Store>,
    sheets: Data<Sheets>,
    Query(query): Query<WholeBoard>,
) -> Result<HttpResponse, Problem> {
    limits.downloads.take(from.ip.into(), "downloads from this address")?;
    let board = Board { game: query.game, span: query.period.unwrap_or_default() };
    let mut response = HttpResponse::Ok();
    response.content_type("text/csv; charset=utf-8").insert_header(ContentDisposition::attachment("leaderboard.csv"));
    if let Some(name) = query.group.as_deref() {
        let group = groups::named(&store, name).await?;
        let page = store.standings.group_page(board, group.id, PageStart::Top, usize::MAX).await?;
        return Ok(Tagged::new([HEADER.as_bytes(), &as_csv(&page.rows).map_err(unwritable)?].concat())
            .send(&request, &mut response));
    }
    let fresh = async || {
        let _turn = sheets.turn.lock().await;
        Sheet::write(&store.standings, board).await
    };
    let sheet = sheets.recent.get((board.game, board.span), || store.standings.version(), fresh).await?;
    Ok(cache::send(&request, &mut response, sheet.tag, sheet.file.into_body()))
}

impl Sheet {
    async fn write(standings: &Standings, board: Board) -> Result<Self, Problem> {
        let mut file = tempfile::tempfile().map_err(unwritable)?;
        let mut hash = Sha256::new();
        let mut add = |bytes: &[u8]| {
            hash.update(bytes);
            file.write_all(bytes).map_err(unwritable)
        };
        add(HEADER.as_bytes())?;
        let mut batches = standings.whole(board);
        while let Some(batch) = batches.recv().await {
            add(&as_csv(&batch?).map_err(unwritable)?)?;
        }
        Ok(Self { file: Spooled::new(file).map_err(unwritable)?, tag: cache::tag_of(hash) })
    }
}

/// A name starts with a letter or a digit, so no spreadsheet takes one for a formula.
fn as_csv(rows: &[RankedRow]) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for RankedRow { rank, name, totals, .. } in rows {
        csv.serialize((rank, name, totals.points, totals.wins, totals.draws, totals.losses))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}
