//! What every page has around it: the hall's name, the language, and links that keep both and any reading token.

use actix_web::{FromRequest, HttpRequest, HttpResponse, dev::Payload, http::header, web::Data};
use askama::Template;
use futures_util::future::LocalBoxFuture;
use hoilang_common::ErrorCode;
use hoilang_store::Store;
use jiff::tz::TimeZone;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{
    http::{Language, auth::Reader, cache::Tagged, problem::Problem},
    runtime::HallTerms,
};

const POLICY: &str = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'";

/// As an extractor, it is also the check that the caller may read.
pub struct Frame {
    pub hall: String,
    pub language: Language,
    /// The way up to the hall's own address, which may be below a site's.
    pub root: String,
    pub zone: TimeZone,
    token: Option<String>,
    request: HttpRequest,
}

impl FromRequest for Frame {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let token = Reader::extract(&request).await?.token_in_query;
            Ok(Self { token, ..Self::for_anyone(&request, Language::extract(&request).await?)? })
        })
    }
}

impl Frame {
    pub fn for_anyone(request: &HttpRequest, language: Language) -> Result<Self, Problem> {
        let depth = request.path().matches('/').count().saturating_sub(1);
        Ok(Self {
            hall: request.app_data::<Data<HallTerms>>().ok_or(ErrorCode::Internal)?.name(),
            language,
            root: if depth == 0 { "./".to_owned() } else { "../".repeat(depth) },
            zone: request.app_data::<Data<Store>>().ok_or(ErrorCode::Internal)?.time_zone().clone(),
            token: None,
            request: request.clone(),
        })
    }

    pub fn say(&self, key: &str) -> String {
        self.language.say(key)
    }

    /// It has a query, so more parameters follow an `&`.
    pub fn link(&self, path: &str) -> String {
        let token = self.token.as_ref().map(|token| format!("&token={}", escaped(token))).unwrap_or_default();
        format!("{}{path}?lang={}{token}", self.root, self.language.code())
    }

    pub fn link_to(&self, kind: &str, name: impl ToString) -> String {
        self.link(&format!("{kind}/{}", escaped(&name.to_string())))
    }

    /// This page with one parameter changed, or with an empty `value` left out. It starts from its first page.
    pub fn with(&self, key: &str, value: &str) -> String {
        let is_kept = |(name, _): &(_, _)| name != key && name != "cursor" && name != "token";
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(url::form_urlencoded::parse(self.request.query_string().as_bytes()).filter(is_kept));
        query.extend_pairs(Some((key, value)).filter(|_| !value.is_empty()));
        format!("?{}", query.extend_pairs(self.token.iter().map(|token| ("token", token))).finish())
    }

    /// `policy` adds to the Content-Security-Policy.
    pub fn send(&self, page: &impl Template, policy: &str) -> Result<HttpResponse, Problem> {
        let mut response = HttpResponse::Ok();
        response
            .content_type("text/html; charset=utf-8")
            .insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}{policy}")))
            .insert_header((header::REFERRER_POLICY, "same-origin"))
            .insert_header((header::VARY, "Accept-Language"));
        Ok(Tagged::new(page.render().map_err(|_| ErrorCode::Internal)?.into()).send(&self.request, &mut response))
    }
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
