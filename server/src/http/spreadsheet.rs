//! A whole leaderboard as CSV.
//!
//! It is written to a nameless file and sent from there. So it is of one moment and has an ETag, and yet a slow
//! download holds neither memory nor a connection to the database.

use std::{
    fs::File,
    io::{self, Write},
    os::unix::fs::FileExt,
    sync::Arc,
};

use actix_web::{
    HttpRequest, HttpResponse,
    body::{MessageBody, SizedStream},
    http::header::{ContentDisposition, EntityTag},
    web::{Bytes, Data, Query},
};
use futures_util::stream;
use hoilang_common::{
    ErrorCode, Game,
    api::{Entry, Period},
};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use utoipa::IntoParams;

use super::{
    Address, Problem,
    auth::Reader,
    cache::{self, Recent},
};
use crate::{services::Services, store::Board};

/// Without the byte order mark, Excel reads Vietnamese as Latin-1.
const HEADER: &str = "\u{feff}rank,name,points,wins,draws,losses\r\n";
const CHUNK: u64 = 32 * 1024;

pub struct Sheets {
    recent: Recent<(Option<Game>, Period), Sheet>,
    /// One is written at a time, which leaves the other connections to the pages.
    turn: Mutex<()>,
}

impl Sheets {
    pub fn new() -> Self {
        Self { recent: Recent::new(), turn: Mutex::default() }
    }
}

#[derive(Clone)]
struct Sheet {
    file: Arc<File>,
    length: u64,
    tag: EntityTag,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WholeBoard {
    /// One game. By default, all together.
    game: Option<Game>,
    period: Option<Period>,
}

/// A whole leaderboard, for a spreadsheet.
#[utoipa::path(get, path = "/api/v1/leaderboard.csv", operation_id = "leaderboard_csv", params(WholeBoard), security((), ("bearer" = [])), responses(
    (status = 200, description = "UTF-8 with a byte order mark", body = String, content_type = "text/csv"),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 400, description = "`bad_request`"),
))]
pub async fn download(
    _: Reader,
    request: HttpRequest,
    from: Address,
    services: Data<Services>,
    sheets: Data<Sheets>,
    Query(query): Query<WholeBoard>,
) -> Result<HttpResponse, Problem> {
    services.limits.downloads.take(from.ip.into(), "downloads from this address")?;
    let board = Board { game: query.game, period: query.period.unwrap_or_default() };
    let fresh = async || {
        let _turn = sheets.turn.lock().await;
        Sheet::write(&services, board).await
    };
    let sheet = sheets.recent.get((board.game, board.period), || services.store.standings_version(), fresh).await?;
    let mut response = HttpResponse::Ok();
    response.content_type("text/csv; charset=utf-8").insert_header(ContentDisposition::attachment("leaderboard.csv"));
    Ok(cache::send(&request, &mut response, sheet.tag.clone(), sheet.into_body()))
}

impl Sheet {
    async fn write(services: &Services, board: Board) -> Result<Self, Problem> {
        let mut file = tempfile::tempfile().map_err(unwritable)?;
        let mut hash = Sha256::new();
        let mut add = |bytes: &[u8]| {
            hash.update(bytes);
            file.write_all(bytes)
        };
        let mut written = add(HEADER.as_bytes());
        let take = |entries: &[Entry]| {
            if written.is_ok() {
                written = rows(entries).and_then(|rows| add(&rows));
            }
        };
        services.store.read_leaderboard(board, take).await?;
        let length = written.and_then(|()| file.metadata()).map_err(unwritable)?.len();
        Ok(Self { file: file.into(), length, tag: cache::tag_of(hash) })
    }

    fn into_body(self) -> impl MessageBody {
        let length = self.length;
        let read = move |offset: u64| {
            let mut chunk = vec![0; CHUNK.min(length - offset) as usize];
            self.file.read_exact_at(&mut chunk, offset).map(|()| Bytes::from(chunk))
        };
        SizedStream::new(length, stream::iter((0..length).step_by(CHUNK as usize).map(read)))
    }
}

/// A name starts with a letter or a digit, so no spreadsheet takes one for a formula.
fn rows(entries: &[Entry]) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for Entry { rank, name, totals, .. } in entries {
        csv.serialize((rank, name, totals.points, totals.wins, totals.draws, totals.losses))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn unwritable(error: io::Error) -> Problem {
    tracing::error!(%error, "a leaderboard could not be written to a temporary file");
    ErrorCode::Internal.into()
}
