//! The listener and its workers. A request for a WebSocket is routed like any other, and then keeps the connection.
//!
//! actix-web's own server would carry the frames as a request's body, through buffers that cost more than a Session.

use std::{io, net::TcpListener, rc::Rc, time::Duration};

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
use rustls::ServerConfig;
use tokio::io::{AsyncRead, AsyncWrite};

use super::{App, AppFactory, gate};
use crate::{
    services::Services,
    session::{self, Session},
};

/// How long a stopping server lets its connections drain, in seconds.
const DRAIN_SECONDS: u64 = 1;
const FAREWELL: Duration = Duration::from_secs(1);

type Upgrade<T> = BoxServiceFactory<(), (Request, Framed<T, Codec>), (), actix_web::Error, ()>;
type Routes = BoxService<Request, Response<BoxBody>, Response<BoxBody>>;

pub fn serve(services: Services, listener: TcpListener, tls: Option<ServerConfig>) -> io::Result<Server> {
    let app = App::new(services);
    // actix's own limit would leave the excess waiting, where the gate refuses it.
    let server =
        Server::build().disable_signals().shutdown_timeout(DRAIN_SECONDS).max_concurrent_connections(usize::MAX);
    let server = match tls {
        Some(tls) => server.listen("https", listener, move || protocol(&app).rustls_0_23(tls.clone()))?,
        None => server.listen("http", listener, move || protocol(&app).tcp())?,
    };
    Ok(server.run())
}

fn protocol<T>(app: &App) -> HttpService<T, AppFactory, BoxBody, ExpectHandler, Upgrade<T>>
where
    T: AsyncRead + AsyncWrite + Unpin + 'static,
{
    let (services, routes) = (app.services.clone(), app.routes());
    let upgrade: Upgrade<T> = boxed::factory(fn_factory(move || {
        let routes = routes.new_service(());
        async {
            let routes = Rc::new(routes.await?);
            Ok(fn_service(move |(request, connection)| take_over(routes.clone(), request, connection)))
        }
    }));
    HttpService::build()
        .tcp_nodelay(true)
        .client_disconnect_timeout(FAREWELL)
        .on_connect_ext(move |connection: &T, data| gate::connected(&services, connection, data))
        .upgrade(upgrade)
        .finish(app.routes())
}

async fn take_over<T>(
    routes: Rc<Routes>,
    request: Request,
    connection: Framed<T, Codec>,
) -> Result<(), actix_web::Error>
where
    T: AsyncRead + AsyncWrite + Unpin + 'static,
{
    let _admission = request.conn_data::<Rc<gate::Admission>>().cloned();
    let FramedParts { io, mut codec, read_buf, mut write_buf, .. } = connection.into_parts();
    let (mut head, body) = routes.call(request).await.unwrap_or_else(|refusal| refusal).into_parts();
    let session = head.extensions_mut().remove::<Session>();
    let body = body::to_bytes(body).await?;
    if session.is_none() {
        head.head_mut().set_connection_type(ConnectionType::Close);
    }
    let size = if session.is_some() { BodySize::None } else { BodySize::Sized(body.len() as u64) };
    codec.encode((head, size).into(), &mut write_buf)?;
    let wire = session::Wire::new(io, &read_buf, [&write_buf, &body[..]].concat());
    drop((read_buf, write_buf));
    wire.carry(session).await;
    Ok(())
}
