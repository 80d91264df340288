//! TLS from certificate files, and the recipe for nginx.

use std::{
    fs,
    net::{IpAddr, TcpListener, TcpStream},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command},
    sync::Arc,
};

use reqwest::{Certificate, blocking::Client};
use rustix::process::{Pid, Signal, kill_process};
use rustls::{ClientConfig, RootCertStore, crypto::aws_lc_rs, pki_types::CertificateDer};
use tungstenite::Connector;

use crate::support::*;

const FILES: &str = "tls_certificate = 'chain.pem'\ntls_key = 'key.pem'";

/// Writes a new certificate for loopback, and its key.
fn certify(folder: &Path) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    fs::write(folder.join("chain.pem"), made.cert.pem()).unwrap();
    fs::write(folder.join("key.pem"), made.signing_key.serialize_pem()).unwrap();
    made.cert.der().clone()
}

fn trusting(certificate: &CertificateDer, host: u8) -> Client {
    let client = client().tls_certs_only([Certificate::from_der(certificate).unwrap()]);
    client.local_address(IpAddr::from([127, 0, 0, host])).build().unwrap()
}

type Socket = tungstenite::WebSocket<tungstenite::stream::MaybeTlsStream<TcpStream>>;

/// Registers over https, and says hello over wss.
fn enter(address: &str, certificate: &CertificateDer<'static>, name: &str) -> Option<Socket> {
    let account = trusting(certificate, 2).post(format!("https://{address}/api/v1/accounts"));
    let account: Value = account.json(&json!({"name": name, "password": PASSWORD})).send().unwrap().json().unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(certificate.clone()).unwrap();
    let tls =
        ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into()).with_safe_default_protocol_versions();
    let tls = Connector::Rustls(Arc::new(tls.unwrap().with_root_certificates(roots).with_no_client_auth()));
    let url = format!("wss://{address}/api/v1/ws");
    let stream = TcpStream::connect(address).unwrap();
    let (mut socket, _) = tungstenite::client_tls_with_config(url, stream, None, Some(tls)).ok()?;
    socket
        .send(json!({"type": "hello", "id": 1, "protocol": 1, "token": account["token"]}).to_string().into())
        .unwrap();
    assert_eq!(socket.read().unwrap().to_text().unwrap().parse::<Value>().unwrap()["player"]["name"], name);
    Some(socket)
}

#[test]
fn the_hall_speaks_tls_and_takes_up_a_renewed_certificate_but_not_half_of_one() {
    let plan = Plan::new();
    let old = certify(plan.folder.path());
    let hall = plan.start(FILES);
    let answers =
        |certificate, host| trusting(certificate, host).get(format!("https://{}/healthz", hall.address)).send().is_ok();
    enter(&hall.address, &old, "An").unwrap();

    let elsewhere = tempfile::tempdir().unwrap();
    let new = certify(elsewhere.path());
    for (file, trusted) in [("chain.pem", [true, false]), ("key.pem", [false, true])] {
        fs::rename(elsewhere.path().join(file), hall.folder.path().join(file)).unwrap();
        assert_eq!([answers(&old, 4), answers(&new, 5)], trusted);
    }
}

#[test]
fn a_certificate_is_read_again_at_a_hangup_and_after_a_failure_though_its_files_seem_unchanged() {
    let plan = Plan::new();
    certify(plan.folder.path());
    let hall = plan.start(FILES);
    let shows =
        |certificate: &_| trusting(certificate, 2).get(format!("https://{}/healthz", hall.address)).send().is_ok();
    let files = ["chain.pem", "key.pem"].map(|name| hall.folder.path().join(name));
    let renew_unnoticed = || {
        let times = files.each_ref().map(|file| file.metadata().unwrap().modified().unwrap());
        let certificate = certify(hall.folder.path());
        for (file, time) in files.iter().zip(times) {
            fs::File::open(file).unwrap().set_modified(time).unwrap();
        }
        certificate
    };
    let second = renew_unnoticed();
    assert!(!shows(&second));
    hall.signal(Signal::HUP);
    eventually("the new certificate was shown", || shows(&second));

    fs::write(&files[1], "unreadable for now").unwrap();
    assert!(shows(&second));
    let third = renew_unnoticed();
    eventually("it was tried again", || shows(&third));
}

#[test]
fn certificate_files_that_cannot_be_used_are_named() {
    let plan = Plan::new();
    let other = tempfile::tempdir().unwrap();
    certify(plan.folder.path());
    certify(other.path());
    fs::copy(other.path().join("key.pem"), plan.folder.path().join("other.pem")).unwrap();
    for (chain, key, cause) in [
        ("absent.pem", "key.pem", "cannot read absent.pem"),
        ("key.pem", "chain.pem", "key.pem holds no certificate"),
        ("chain.pem", "chain.pem", "chain.pem holds no private key"),
        ("chain.pem", "other.pem", "other.pem is not the key of chain.pem"),
    ] {
        let message = plan
            .admin(&["serve", "--listen", "127.0.0.1:0", "--tls-certificate", chain, "--tls-key", key])
            .unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

/// Runs the recipe with only its addresses and paths changed.
fn nginx(folder: &Path, address: &str, hall: &str) -> Nginx {
    let recipe = include_str!("../../../resources/service/nginx.conf")
        .replace("listen 443", &format!("listen {address}"))
        .replace("/etc/letsencrypt/live/hall.example.org/fullchain", "chain")
        .replace("/etc/letsencrypt/live/hall.example.org/privkey", "key")
        .replace("127.0.0.1:8484", hall);
    let scratch =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let whole = format!("daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{recipe} }}");
    fs::write(folder.join("nginx.conf"), whole).unwrap();
    fs::set_permissions(folder, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new("nginx");
    command.env("PATH", "/usr/sbin:/usr/bin").arg("-p").arg(folder).args(["-c", "nginx.conf", "-e", "stderr"]);
    let nginx = Nginx(command.spawn().unwrap());
    eventually("nginx listened", || TcpStream::connect(address).is_ok());
    nginx
}

#[test]
fn behind_nginx_each_player_has_their_own_address_and_the_metrics_stay_inside() {
    let hall = Hall::with_settings("trusted_proxies = ['127.0.0.1']\nconnections_per_address = 1");
    let folder = tempfile::tempdir().unwrap();
    let certificate = certify(folder.path());
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let _nginx = nginx(folder.path(), &address, &hall.address);
    let sockets = ["An", "Bình"].map(|name| enter(&address, &certificate, name));
    assert!(sockets[0].is_some() && sockets[1].is_none());

    let sign_in = |host, password| {
        let request = trusting(&certificate, host).post(format!("https://{address}/api/v1/tokens"));
        request
            .header("X-Forwarded-For", "127.0.0.4")
            .json(&json!({"name": "An", "password": password}))
            .send()
            .unwrap()
            .status()
    };
    assert!((0..30).any(|_| sign_in(3, "a wrong guess") == 429));
    assert_eq!(sign_in(4, PASSWORD), 201);
    let metrics =
        trusting(&certificate, 3).get(format!("https://{address}/metrics")).header("X-Forwarded-For", "127.0.0.1");
    assert_eq!(metrics.send().unwrap().status(), 403);
    assert!(hall.log().contains("address=127.0.0.3"));

    let events = || trusting(&certificate, 5).get(format!("https://{address}/api/v1/events"));
    let mut stream = Stream::open(events());
    assert_eq!(events().send().unwrap().status(), 429);
    hall.database.open().execute("INSERT INTO news (match_id, game, is_void) VALUES ('a', 'caro', TRUE)");
    assert_eq!(stream.next().unwrap()["match"], "a");
}
