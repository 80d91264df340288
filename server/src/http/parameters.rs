//! Reading a query's parameters.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, error::QueryPayloadError, web};
use serde::de::DeserializeOwned;

use super::problem::Problem;

/// A parameter that is empty, as a form sends it, counts as left out.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> Query<T> {
    pub fn of(request: &HttpRequest) -> Result<Self, Problem> {
        let has_value = |pair: &&str| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty());
        match web::Query::from_query(&Vec::from_iter(request.query_string().split('&').filter(has_value)).join("&")) {
            Ok(web::Query(query)) => Ok(Self(query)),
            Err(QueryPayloadError::Deserialize(cause)) => {
                Err(Problem::bad_request(format!("A parameter is not valid: {cause}")))
            }
            Err(other) => Err(Problem::bad_request(other)),
        }
    }
}

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Self::of(request))
    }
}
