//! Opening a hall's WebSocket: through any proxy, and over TLS where its address asks for that.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Duration,
};

use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use rustls::{ClientConfig, ClientConnection, StreamOwned, pki_types::ServerName};
use tungstenite::{HandshakeError, WebSocket, stream::MaybeTlsStream};
use url::{Host, Url};

use super::{Api, api::CONNECT_TIMEOUT};
use crate::failure::Failure;

/// Of a proxy's answer.
const LONGEST_HEAD: u64 = 16 * 1024;

pub type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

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

/// The proxy that the environment names for that address. Plain HTTP is for the local network, and takes none.
pub fn proxy_for(address: &Url) -> Option<Intercept> {
    Matcher::from_env().intercept(&address.as_str().parse().ok()?).filter(|_| address.scheme() == "https")
}

pub fn tls() -> io::Result<ClientConfig> {
    Ok(hoilang_server::tls::trusting_the_system()?.with_no_client_auth())
}

/// The socket, which no longer blocks, and a second handle on its stream to wait with.
pub fn open(api: &Api) -> Result<(Socket, TcpStream), Setback> {
    let url = api.route(&["ws"])?;
    let failed = |error: io::Error| api.unreachable(&error);
    let stream = match proxy_for(&url) {
        Some(proxy) => tunnel(&proxy, &url).map_err(|error| Failure::Proxy { cause: error.to_string() })?,
        None => connect(&url).map_err(failed)?,
    };
    let wire = stream.try_clone().and_then(|stream| wrapped(stream, &url)).map_err(failed)?;
    match tungstenite::client(url.as_str().replacen("http", "ws", 1), wire) {
        Ok((socket, _)) => Ok(stream.set_nonblocking(true).map(|()| (socket, stream)).map_err(failed)?),
        Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => Err(Setback {
            failure: api.refusal(answer.status(), answer.headers(), answer.body().as_deref().unwrap_or_default()),
            retry_after: super::api::retry_after(answer.headers()).map(|seconds| Duration::from_secs(seconds.into())),
        }),
        Err(HandshakeError::Failure(error)) => Err(api.unreachable(&error).into()),
        Err(HandshakeError::Interrupted(_)) => Err(failed(io::ErrorKind::TimedOut.into()).into()),
    }
}

fn connect(url: &Url) -> io::Result<TcpStream> {
    let mut connected = Err(io::ErrorKind::NotFound.into());
    for address in url.socket_addrs(|| None)? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let stream = connected?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(CONNECT_TIMEOUT))?;
    stream.set_write_timeout(Some(CONNECT_TIMEOUT))?;
    Ok(stream)
}

fn tunnel(proxy: &Intercept, url: &Url) -> io::Result<TcpStream> {
    let address = proxy.uri().to_string().parse::<Url>().ok().filter(|address| address.scheme() == "http");
    let mut stream = connect(&address.ok_or(io::Error::other("its address must start with http://"))?)?;
    let target = format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
    let login = proxy.basic_auth().and_then(|login| login.to_str().ok());
    let login = login.map(|login| format!("Proxy-Authorization: {login}\r\n")).unwrap_or_default();
    stream.write_all(format!("CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{login}\r\n").as_bytes())?;

    // The hall says nothing until it is spoken to, so no byte of its own is read here.
    let lines = BufReader::new((&stream).take(LONGEST_HEAD)).lines();
    let head = lines.take_while(|line| !line.as_ref().is_ok_and(String::is_empty)).collect::<io::Result<Vec<_>>>()?;
    let status = head.first().and_then(|line| line.split_once(' ')).map_or("", |(_, status)| status);
    if status.starts_with('2') { Ok(stream) } else { Err(io::Error::other(status)) }
}

fn wrapped(stream: TcpStream, url: &Url) -> io::Result<MaybeTlsStream<TcpStream>> {
    let name = match url.host().filter(|_| url.scheme() == "https") {
        None => return Ok(MaybeTlsStream::Plain(stream)),
        Some(Host::Domain(name)) => ServerName::try_from(name.to_owned()).map_err(io::Error::other)?,
        Some(Host::Ipv4(address)) => address.into(),
        Some(Host::Ipv6(address)) => address.into(),
    };
    let connection = ClientConnection::new(tls()?.into(), name).map_err(io::Error::other)?;
    Ok(MaybeTlsStream::Rustls(StreamOwned::new(connection, stream)))
}

#[cfg(test)]
mod tests {
    use std::{net::TcpListener, thread};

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
        let setback = open(&api).err().unwrap();
        assert!(matches!(&setback.failure, Failure::Gateway { status, .. } if status == "504 Gateway Timeout"));
        assert_eq!((api.hall().unwrap_err(), setback.retry_after), (setback.failure, Some(Duration::from_secs(7))));
    }
}
