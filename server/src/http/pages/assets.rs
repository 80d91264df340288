//! The pages' scripts, styles and pictures, which are compiled in.

use actix_web::{HttpRequest, HttpResponse, http::header::EntityTag, web::Path};
use hoilang_common::ErrorCode;
use rust_embed::RustEmbed;

use crate::http::{cache, problem::Problem};

#[derive(RustEmbed)]
#[folder = "../resources/web/assets"]
struct Assets;

/// The desktop client's own.
#[derive(RustEmbed)]
#[folder = "../resources/art"]
#[prefix = "art/"]
struct Art;

/// A browser asks again each time, so that no page runs the scripts of two releases together.
pub async fn file(request: HttpRequest, name: Path<String>) -> Result<HttpResponse, Problem> {
    let file = Assets::get(&name).or_else(|| Art::get(&name)).ok_or(ErrorCode::NotFound)?;
    let tag = EntityTag::new_weak(hex::encode(&file.metadata.sha256_hash()[..12]));
    let mut response = HttpResponse::Ok();
    response.content_type(format!("{}; charset=utf-8", file.metadata.mimetype()));
    Ok(cache::send(&request, &mut response, tag, file.data))
}
