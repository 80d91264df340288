//! Opening a hall's WebSocket, by the same way as its other routes.

use std::{io, time::Duration};

use hoilang_model::Failure;
use reqwest::{StatusCode, Upgraded, header};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{handshake::client::generate_key, protocol::Role},
};

use super::{
    Api,
    api::retry_after,
    http_clients::{self, CONNECT_TIMEOUT},
};

pub type Socket = WebSocketStream<Upgraded>;

/// Why a socket was not opened, or was lost.
pub struct Setback {
    pub failure: Failure,
    /// How long the hall, or what stands in front of it, has asked to be left alone.
    pub retry_after: Option<Duration>,
}

impl From<Failure> for Setback {
    fn from(failure: Failure) -> Self {
        let seconds = if let Failure::Refused(refusal) = &failure { refusal.retry_after } else { None };
        Self { failure, retry_after: seconds.map(|seconds| Duration::from_secs(seconds.into())) }
    }
}

pub async fn open(api: &Api) -> Result<Socket, Setback> {
    let failed = |error: reqwest::Error| api.unreachable(&error);
    let builder = http_clients::builder(&api.address).map_err(|error: io::Error| api.unreachable(&error))?;
    let request = builder
        .build()
        .map_err(failed)?
        .get(api.route(&["ws"])?)
        .header(header::CONNECTION, "Upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, generate_key())
        .timeout(2 * CONNECT_TIMEOUT);
    let answer = request.send().await.map_err(failed)?;
    let status = answer.status();
    if status != StatusCode::SWITCHING_PROTOCOLS {
        let headers = answer.headers().clone();
        return Err(Setback {
            failure: api.refusal(status, &headers, &answer.bytes().await.unwrap_or_default()),
            retry_after: retry_after(&headers).map(|seconds| Duration::from_secs(seconds.into())),
        });
    }
    Ok(WebSocketStream::from_raw_socket(answer.upgrade().await.map_err(failed)?, Role::Client, None).await)
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader, Write},
        net::TcpListener,
        thread,
    };

    use super::*;

    #[test]
    fn a_proxys_own_refusal_is_told_as_such_with_the_wait_that_it_asks_for() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let api = Api::new(format!("http://{}/", listener.local_addr().unwrap()).parse().unwrap());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten().take(2) {
                BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
                let _ =
                    stream.write_all(b"HTTP/1.1 504 Gateway Timeout\r\nRetry-After: 7\r\nContent-Length: 0\r\n\r\n");
            }
        });
        let setback = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap()
            .block_on(open(&api))
            .err()
            .unwrap();
        assert!(matches!(&setback.failure, Failure::Gateway { status, .. } if status == "504 Gateway Timeout"));
        assert_eq!((api.hall().unwrap_err(), setback.retry_after), (setback.failure, Some(Duration::from_secs(7))));
    }
}
