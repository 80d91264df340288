//! The listener. A request for a WebSocket is routed like any other, and then takes the connection to a worker.
//!
//! actix-web's own server would carry the frames as a request's body, through buffers that cost more than a Session.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    os::fd::AsFd,
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use actix_codec::{Encoder, Framed, FramedParts};
use actix_http::{
    ConnectionType, HttpService, Request, Response,
    body::{self, BodySize, BoxBody},
    h1::{Codec, ExpectHandler},
};
use actix_server::Server;
use actix_service::{
    Service, ServiceFactory,
    boxed::{self, BoxService, BoxServiceFactory},
    fn_factory, fn_service,
};
use actix_tls::accept::rustls_0_23::TlsStream;
use futures_util::FutureExt;
use rustls::ServerConfig;
use socket2::{Domain, Socket, Type};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};

use super::{
    gate,
    routes::{AppFactory, Site},
    sharing::Sharing,
};
use crate::{
    actors::{
        session,
        session::{STALL_TIMEOUT, Session},
    },
    runtime::Workers,
};

/// How long a stopping server lets its connections drain, in seconds.
const DRAIN_SECONDS: u64 = 1;
const FAREWELL: Duration = Duration::from_secs(1);
const LISTEN_BACKLOG: i32 = 2048;

type Upgrade<T> = BoxServiceFactory<(), (Request, Framed<T, Codec>), (), actix_web::Error, ()>;
type Routes = BoxService<Request, Response<BoxBody>, Response<BoxBody>>;

trait Connection: AsyncRead + AsyncWrite + Unpin + Send + 'static {
    fn tcp(&mut self) -> &mut TcpStream;

    /// Has this thread listen for the connection. If it cannot, the one that accepted it goes on doing so.
    fn adopt(&mut self) {
        if let Ok(own) = self.tcp().as_fd().try_clone_to_owned().and_then(|file| TcpStream::from_std(file.into())) {
            *self.tcp() = own;
        }
    }
}

impl Connection for TcpStream {
    fn tcp(&mut self) -> &mut TcpStream {
        self
    }
}

impl Connection for TlsStream<TcpStream> {
    fn tcp(&mut self) -> &mut TcpStream {
        self.get_mut().0
    }
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    // Accepted sockets inherit this.
    socket.set_tcp_user_timeout(Some(STALL_TIMEOUT))?;
    socket.bind(&address.into())?;
    socket.listen(LISTEN_BACKLOG)?;
    Ok(socket.into())
}

pub fn serve(
    site: Site,
    sharing: Arc<dyn Sharing>,
    listener: TcpListener,
    tls: Option<ServerConfig>,
) -> io::Result<Server> {
    // actix's own limit would leave the excess waiting, where the gate refuses it.
    let server =
        Server::build().disable_signals().shutdown_timeout(DRAIN_SECONDS).max_concurrent_connections(usize::MAX);
    let server = match tls {
        Some(tls) => server.listen("https", listener, move || protocol(&site, &sharing).rustls_0_23(tls.clone()))?,
        None => server.listen("http", listener, move || protocol(&site, &sharing).tcp())?,
    };
    Ok(server.run())
}

fn protocol<T>(
    site: &Site,
    sharing: &Arc<dyn Sharing>,
) -> HttpService<T, AppFactory, BoxBody, ExpectHandler, Upgrade<T>>
where
    T: Connection,
{
    let gate = site.gate.clone();
    let workers = site.workers.clone();
    let routes = site.routes(sharing.clone());
    let upgrade: Upgrade<T> = boxed::factory(fn_factory(move || {
        let workers = workers.clone();
        let routes = routes.new_service(());
        async {
            let routes = Rc::new(routes.await?);
            Ok(fn_service(move |(request, connection)| take_over(workers.clone(), routes.clone(), request, connection)))
        }
    }));
    HttpService::build()
        .tcp_nodelay(true)
        .client_disconnect_timeout(FAREWELL)
        .on_connect_ext(move |connection: &T, data| gate::connected(&gate, connection, data))
        .upgrade(upgrade)
        .finish(site.routes(sharing.clone()))
}

async fn take_over<T>(
    workers: Arc<Workers>,
    routes: Rc<Routes>,
    request: Request,
    connection: Framed<T, Codec>,
) -> Result<(), actix_web::Error>
where
    T: Connection,
{
    let admission = request.conn_data::<Rc<gate::Admission>>().cloned();
    let FramedParts { mut io, mut codec, read_buf, mut write_buf, .. } = connection.into_parts();
    let (mut head, body) = routes.call(request).await.unwrap_or_else(|refusal| refusal).into_parts();
    let session = head.extensions_mut().remove::<Box<Session>>();
    let body = body::to_bytes(body).await?;
    if session.is_none() {
        head.head_mut().set_connection_type(ConnectionType::Close);
    }
    let size = if session.is_some() { BodySize::None } else { BodySize::Sized(body.len() as u64) };
    codec.encode((head, size).into(), &mut write_buf)?;
    let unread = read_buf.to_vec();
    let unsent = [&write_buf, &body[..]].concat();
    drop((read_buf, write_buf));
    let work = move || {
        io.adopt();
        session::Wire::new(io, &unread, unsent).carry(session)
    };
    // This small task is all that stays on HTTP's thread, so that the socket closes if its listener stops.
    actix::spawn(workers.carry(work).map(|()| drop(admission)));
    Ok(())
}
