//! The browser client's page. Its scripts are in `resources/web/assets/play`.

use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::frame::Frame;
use crate::http::{Language, problem::Problem};

#[derive(Template)]
#[template(path = "play.html")]
struct Page<'a> {
    frame: &'a Frame,
}

/// It names nobody, so it is open where only members read.
pub async fn page(request: HttpRequest, language: Language) -> Result<HttpResponse, Problem> {
    let frame = Frame::for_anyone(&request, language)?;
    frame.send(&Page { frame: &frame }, "; frame-ancestors 'none'; require-trusted-types-for 'script'")
}
