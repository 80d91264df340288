//! From what a player types to the hall that they mean.

use std::net::{IpAddr, Ipv6Addr};

use hoilang_common::api::HallInfo;
use hoilang_model::Failure;
use url::{Position, Url};

use super::api::Api;

const HALL_PORT: u16 = 8484;

/// Tries each address that the text could mean. If none is a hall, the likeliest one says why.
pub fn find_hall(text: &str) -> Result<(Url, HallInfo), Failure> {
    let mut first_failure = None;
    for address in safest_first(candidates(text).ok_or(Failure::BadAddress)?) {
        match Api::new(address.clone()).hall() {
            Ok(hall) => return Ok((address, hall)),
            // A bad certificate is no reason to go on without one.
            Err(failure @ (Failure::UnknownHost { .. } | Failure::Certificate { .. })) => return Err(failure),
            Err(failure) => drop(first_failure.get_or_insert(failure)),
        }
    }
    Err(first_failure.unwrap_or(Failure::BadAddress))
}

/// An address in the shortest form that still leads to it.
pub fn display(address: &Url) -> String {
    let plain = address.scheme() == "http" && address.port().is_some();
    address[if plain { Position::BeforeHost } else { Position::BeforeScheme }..].trim_end_matches('/').to_owned()
}

/// Whether what is sent there leaves the local network unencrypted. This blocks.
pub fn is_exposed(address: &Url) -> bool {
    let is_near = |to: IpAddr| match to.to_canonical() {
        IpAddr::V4(to) => to.is_loopback() || to.is_unspecified() || to.is_private() || to.is_link_local(),
        IpAddr::V6(to) => to.is_loopback() || to.is_unique_local() || to.is_unicast_link_local(),
    };
    address.scheme() == "http" && !address.socket_addrs(|| None).is_ok_and(|all| all.iter().all(|to| is_near(to.ip())))
}

/// Beyond the local network, plain HTTP is the last resort.
fn safest_first(mut addresses: Vec<Url>) -> Vec<Url> {
    addresses.sort_by_cached_key(is_exposed);
    addresses
}

fn candidates(text: &str) -> Option<Vec<Url>> {
    let text = text.trim();
    let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
    let rest = rest.parse::<Ipv6Addr>().map_or_else(|_| rest.to_owned(), |address| format!("[{address}]"));
    // A scheme with no port of its own, so that a typed 80 is not mistaken for none.
    let typed = Url::parse(&format!("hall://{rest}")).ok().filter(|url| url.username().is_empty())?;
    let tries: &[(&str, u16)] = match (scheme.to_ascii_lowercase().as_str(), typed.port()) {
        ("https" | "wss", Some(port)) | ("", Some(port @ 443)) => &[("https", port)],
        ("http" | "ws", Some(port)) | ("", Some(port @ 80)) => &[("http", port)],
        ("", Some(port)) => &[("http", port), ("https", port)],
        ("https" | "wss", None) => &[("https", 443), ("https", HALL_PORT)],
        ("http" | "ws", None) => &[("http", HALL_PORT), ("http", 80)],
        ("", None) => &[("http", HALL_PORT), ("https", 443), ("https", HALL_PORT), ("http", 80)],
        _ => return None,
    };
    let host = typed.host_str().filter(|host| !host.is_empty())?;
    let folder = typed.path().split("/api/v1").next()?.trim_end_matches('/');
    tries.iter().map(|(scheme, port)| Url::parse(&format!("{scheme}://{host}:{port}{folder}/")).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_come_with_or_without_scheme_and_port() {
        for (typed, wanted) in [
            (
                " Lop5A.local ",
                "http://lop5a.local:8484/ https://lop5a.local/ https://lop5a.local:8484/ http://lop5a.local/",
            ),
            ("127.0.0.1:9000", "http://127.0.0.1:9000/ https://127.0.0.1:9000/"),
            ("HTTP://hall.test", "http://hall.test:8484/ http://hall.test/"),
            ("hall.test:80", "http://hall.test/"),
            ("hall.test:443", "https://hall.test/"),
            ("https://hall.test/games/?period=day", "https://hall.test/games/ https://hall.test:8484/games/"),
            ("ws://hall.test:8484/api/v1/ws", "http://hall.test:8484/"),
            ("http://::1", "http://[::1]:8484/ http://[::1]/"),
            ("[::1]:9000", "http://[::1]:9000/ https://[::1]:9000/"),
        ] {
            let found = candidates(typed).unwrap();
            assert_eq!(found.iter().map(Url::as_str).collect::<Vec<_>>().join(" "), wanted);
            for address in found {
                assert!(candidates(&display(&address)).unwrap().contains(&address), "{address}");
            }
        }
    }

    #[test]
    fn only_plain_http_beyond_the_local_network_is_exposed() {
        let exposed = |address: &str| is_exposed(&address.parse().unwrap());
        for near in ["127.0.0.2", "192.168.1.9", "172.20.0.1", "169.254.1.1", "[::1]", "[fd00::1]", "[::ffff:10.0.0.1]"]
        {
            assert!(!exposed(&format!("http://{near}:8484")), "{near}");
        }
        for far in ["203.0.113.1", "172.32.0.1", "[2001:db8::1]"] {
            assert!(exposed(&format!("http://{far}:8484")) && !exposed(&format!("https://{far}")), "{far}");
        }
    }

    #[test]
    fn beyond_the_local_network_tls_is_tried_first() {
        let schemes =
            |typed| Vec::from_iter(safest_first(candidates(typed).unwrap()).iter().map(|url| url.scheme().to_owned()));
        assert_eq!(schemes("203.0.113.1"), ["https", "https", "http", "http"]);
        assert_eq!(schemes("192.168.1.9:9000"), ["http", "https"]);
    }

    #[test]
    fn nonsense_is_no_address() {
        for typed in ["", "http://", "two words", "hall.test:99999", "ftp://hall.test", "an@hall.test"] {
            assert_eq!(candidates(typed), None, "{typed}");
        }
    }
}
