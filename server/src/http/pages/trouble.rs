//! A refusal as a page, for a person who has followed a link.

use actix_web::{
    Error, FromRequest,
    body::MessageBody,
    dev::{ServiceRequest, ServiceResponse},
    http::{StatusCode, header},
    middleware::Next,
};
use askama::Template;
use hoilang_common::ErrorCode;

use super::frame::Frame;
use crate::http::{Language, problem::Problem};

#[derive(Template)]
#[template(path = "trouble.html")]
struct Page<'a> {
    frame: &'a Frame,
    title: String,
    is_for_members: bool,
}

pub async fn as_a_page(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse, Error> {
    let accepted = request.headers().get(header::ACCEPT).and_then(|accepted| accepted.to_str().ok());
    let is_browsing = accepted.is_some_and(|accepted| accepted.starts_with("text/html"));
    let response = next.call(request).await?.map_into_boxed_body();
    let problem = response.response().error().and_then(Error::as_error::<Problem>).filter(|_| is_browsing);
    let key = match problem.map(Problem::code) {
        Some(ErrorCode::BadToken | ErrorCode::Banned) => "members-only-heading",
        Some(ErrorCode::NoSuchPlayer | ErrorCode::NoSuchMatch | ErrorCode::NoSuchContest | ErrorCode::NoSuchGroup) => {
            "web-not-found"
        }
        Some(ErrorCode::StorageUnavailable) => "error-storage",
        _ => return Ok(response),
    };
    let frame = Frame::for_anyone(response.request(), Language::extract(response.request()).await?)?;
    let is_for_members = response.status() == StatusCode::UNAUTHORIZED;
    let mut page = frame.send(&Page { frame: &frame, title: frame.say(key), is_for_members }, "")?;
    *page.status_mut() = response.status();
    page.headers_mut().remove(header::ETAG);
    Ok(response.into_response(page))
}
