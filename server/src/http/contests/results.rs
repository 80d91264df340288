//! A contest's results, as a spreadsheet and as a page to print.

use actix_web::{
    HttpResponse,
    http::header::{self, ContentDisposition},
    web::{self, Data, Path},
};
use hoilang_common::{ErrorCode, api::Contest};
use hoilang_store::Store;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{id_of, load};
use crate::{
    http::{
        address::Address,
        auth::Reader,
        language::{Language, LanguageQuery},
        printing,
        problem::Problem,
        result_table::{Cell, ResultTable},
    },
    runtime::{HallTerms, limits::Limits},
};

/// The standings with each round, as a spreadsheet.
#[utoipa::path(get, path = "/api/v1/contests/{id}/results.xlsx", params(("id" = i64, Path), LanguageQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "An Office Open XML workbook", content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_contest`"),
))]
pub async fn spreadsheet(
    _: Reader,
    from: Address,
    language: Language,
    limits: Data<Limits>,
    store: Data<Store>,
    id: Path<String>,
) -> Result<HttpResponse, Problem> {
    limits.downloads.take(from.ip.into(), "downloads from this address")?;
    let contest = load(&store, id_of(&id)?).await?;
    let bytes =
        web::block(move || workbook(&contest, language).ok()).await.ok().flatten().ok_or(ErrorCode::Internal)?;
    Ok(HttpResponse::Ok()
        .content_type("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        .insert_header(ContentDisposition::attachment("results.xlsx"))
        .body(bytes))
}

/// Text is written as text, so none is taken for a formula.
fn workbook(contest: &Contest, language: Language) -> Result<Vec<u8>, XlsxError> {
    let table = ResultTable::with_rounds(contest, language);
    let bold = Format::new().set_bold();
    let hundredths = Format::new().set_num_format("0.00");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name(language.say("standings"))?;
    sheet.write_row_with_format(0, 0, &table.headers, &bold)?.set_freeze_panes(1, 2)?;
    for (cells, row) in table.rows.into_iter().zip(1..) {
        for (cell, column) in cells.into_iter().zip(0..) {
            match cell {
                Cell::Text(text) => sheet.write_string(row, column, text)?,
                Cell::Number(number) => sheet.write_number(row, column, number)?,
                Cell::Seconds(seconds) => sheet.write_number_with_format(row, column, seconds, &hundredths)?,
                Cell::Empty => continue,
            };
        }
    }
    sheet.autofit();
    workbook.save_to_buffer()
}

/// The standings as a page to print, which needs no other file. Once it has ended, the first three have certificates.
#[utoipa::path(get, path = "/api/v1/contests/{id}/results.html", params(("id" = i64, Path), LanguageQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "The page", body = String, content_type = "text/html"),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_contest`"),
))]
pub async fn page(
    _: Reader,
    language: Language,
    store: Data<Store>,
    terms: Data<HallTerms>,
    id: Path<String>,
) -> Result<HttpResponse, Problem> {
    let contest = load(&store, id_of(&id)?).await?;
    let page =
        printing::results(&terms.name(), &contest, store.daily.today(), language).map_err(|_| ErrorCode::Internal)?;
    Ok(HttpResponse::Ok()
        .content_type("text/html; charset=utf-8")
        .insert_header((header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'"))
        .body(page))
}
