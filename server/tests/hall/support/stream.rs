//! A reader of the stream of events.

use std::io::{BufRead, BufReader, Lines};

use reqwest::{
    Method,
    blocking::{RequestBuilder, Response},
};

use super::{Hall, Value};

pub struct Stream {
    lines: Lines<BufReader<Response>>,
    pub last_id: String,
}

impl Stream {
    pub fn of(hall: &Hall, last_id: &str) -> Self {
        Self::open(hall.request(Method::GET, "/api/v1/events").header("Last-Event-ID", last_id))
    }

    pub fn open(request: RequestBuilder) -> Self {
        let response = request.send().unwrap().error_for_status().unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        let mut lines = BufReader::new(response).lines();
        Self { last_id: lines.next().unwrap().unwrap().strip_prefix("id: ").unwrap().to_owned(), lines }
    }
}

/// It ends when the hall closes the stream.
impl Iterator for Stream {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        loop {
            match self.lines.next()?.unwrap().split_once(": ") {
                Some(("id", id)) => id.clone_into(&mut self.last_id),
                Some(("data", data)) => return serde_json::from_str(data).unwrap(),
                _ => {}
            }
        }
    }
}
