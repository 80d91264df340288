//! Where a request comes from.

use std::{
    future::{Ready, ready},
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use actix_web::{
    FromRequest, HttpRequest,
    dev::Payload,
    http::header::{FORWARDED, X_FORWARDED_FOR},
    web::Data,
};
use hoilang_common::ErrorCode;

use super::{access::AccessRules, problem::Problem};

#[derive(Clone, Copy)]
pub struct Address {
    pub ip: IpAddr,
    pub route: Route,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Direct,
    TrustedProxy,
    /// A trusted proxy has not said whose request it is, so `ip` is the proxy's own.
    SilentProxy,
    /// The request says that it was forwarded, so `ip` may be a proxy's that nobody configured.
    Hearsay,
}

impl Address {
    /// Each proxy appends the address that it heard from, so only the end of the list can be believed.
    pub fn of(request: &HttpRequest, access: &AccessRules) -> Self {
        let mut ip = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let headers = request.headers();
        if !access.trusts(ip) {
            let forwarded =
                [X_FORWARDED_FOR.as_str(), FORWARDED.as_str(), "x-real-ip"].map(|name| headers.contains_key(name));
            return Self { ip, route: if forwarded.contains(&true) { Route::Hearsay } else { Route::Direct } };
        }
        let lines: Vec<_> =
            headers.get_all(X_FORWARDED_FOR).map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
        if lines.is_empty() {
            return Self { ip, route: Route::SilentProxy };
        }
        for hop in lines.iter().flat_map(|line| line.split(',')).map(str::trim).rev() {
            match hop.parse::<IpAddr>().or(hop.parse::<SocketAddr>().map(|hop| hop.ip())) {
                _ if !access.trusts(ip) => break,
                Ok(hop) => ip = hop.to_canonical(),
                Err(_) => return Self { ip, route: Route::Hearsay },
            }
        }
        Self { ip, route: Route::TrustedProxy }
    }

    fn is_known(self) -> bool {
        matches!(self.route, Route::Direct | Route::TrustedProxy)
    }

    /// Whether it is told how the hall is even while the hall is full.
    pub fn may_check_health(self, access: &AccessRules) -> bool {
        self.may_monitor(access) || (self.route != Route::Hearsay && self.ip.is_loopback())
    }

    pub fn may_monitor(self, access: &AccessRules) -> bool {
        self.is_known() && access.metrics_from.iter().any(|network| network.contains(&self.ip))
    }
}

impl FromRequest for Address {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let access = request.app_data::<Data<AccessRules>>().ok_or(ErrorCode::Internal.into());
        ready(access.map(|access| Self::of(request, access)))
    }
}
