//! Joining a hall, being refused, and the script behind `make cluster`.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpStream,
    process::{Command, Stdio},
};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

#[test]
fn a_node_signs_in_to_nats_over_tls_and_says_why_it_cannot_join() {
    let postgres = Postgres::new();
    let host = own_address();
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).display().to_string();
    let mut terms = CertificateParams::default();
    terms.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    terms.distinguished_name.push(DnType::CommonName, "authority");
    let authority = CertifiedIssuer::self_signed(terms, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let signed = CertificateParams::new([host.clone()]).unwrap().signed_by(&key, &authority).unwrap();
    for (name, pem) in [("ca", authority.pem()), ("chain", signed.pem()), ("key", key.serialize_pem())] {
        fs::write(file(name), pem).unwrap();
    }
    let ca = file("ca");
    let chain = file("chain");
    let key = file("key");
    let nats = Nats::new(
        &host,
        &format!(
            "authorization {{ user: hall, password: \"lúa@mới\" }}\n\
             tls {{ cert_file: {chain:?}, key_file: {key:?}, ca_file: {ca:?}, verify: true }}"
        ),
    );
    let plan = Plan::on(Database::on(&postgres.url), tempfile::tempdir().unwrap());
    let url = format!("tls://hall:lúa%40mới@{}", nats.address);
    let wrong = format!("tls://hall:lúa-cũ@{}", nats.address);
    let files = ["--nats-authority", &ca, "--nats-certificate", &chain, "--nats-key", &key];
    let refusal = |url: &str, files: &[&str], cause: &str| {
        let message = plan.admin(&[&["serve", "--listen", "127.0.0.1:0", "--nats", url], files].concat()).unwrap_err();
        assert!(message.contains(cause) && !message.contains("lúa") && !message.contains("l%C3"), "{message}");
    };
    refusal(&wrong, &files, "authorization violation");
    refusal(&url, &files[2..], "certificate");
    refusal(&url, &files[..2], "cannot use NATS");
    refusal(&url, &files[..4], "need each other");
    refusal(&url, &["--nats-credentials", "absent.creds"], "absent.creds");
    refusal(&url.replace("tls:", "http:"), &[], "--nats: expected nats://");
    refusal(&format!("nats://{host}:14223"), &[], "refused");
    assert!(Plan::on_sqlite().admin(&["serve", "--nats", &url]).unwrap_err().contains("needs postgres://"));

    let mut alone = Plan::on(plan.database.clone(), tempfile::tempdir().unwrap()).start("");
    let [an, binh] = alone.guests(["An", "Bình"]);
    let id = caro(&an, &binh).1;
    refusal(&url, &files, "another hall is using it");
    alone.stop(Signal::KILL);

    let settings = format!("nats = '{url}'\nnats_authority = '{ca}'\nnats_certificate = '{chain}'\nnats_key = '{key}'");
    let mut nodes = [(); 2].map(|()| Cluster::node(&plan.database, &settings));
    for node in &mut nodes {
        node.await_opening();
    }
    for (node, player) in nodes.iter().zip([&an, &binh]) {
        assert_eq!(node.connect(&player.token).event("position")["match"], id);
    }
    assert!(plan.admin(&["serve", "--listen", "127.0.0.1:0"]).unwrap_err().contains("another hall is using it"));
    plan.admin(&["backup", "copy.db"]).unwrap();
    assert!(plan.admin(&["restore", "copy.db", "--force"]).unwrap_err().contains("a hall is running"));
    plan.database.open().execute("UPDATE leases SET dialect = 0");
    refusal(&url, &files, "cannot work with");

    // And back to one.
    for node in nodes.iter_mut() {
        assert!(node.stop(Signal::TERM));
    }
    alone.start_again();
    assert_eq!(alone.connect(&an.token).event("position")["match"], id);
}

#[test]
fn the_script_serves_one_hall_through_nginx_and_leaves_nothing_running() {
    let host = own_address();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../resources/scripts/cluster"));
    let mut script = script.args([env!("CARGO_BIN_EXE_hoilang-server"), &host]).stdout(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(script.stdout.take().unwrap()).lines().map(Result::unwrap);
    let said = Vec::from_iter(said.take_while(|line| !line.contains("Ctrl+C")));
    let played = std::panic::catch_unwind(|| {
        let [an, binh] = ["An", "Bình"].map(|name| {
            let account = client().build().unwrap().post(format!("http://{host}:8484/api/v1/accounts"));
            let account: Value = account.json(&json!({"name": name})).send().unwrap().json().unwrap();
            Player::try_enter(&format!("{host}:8484"), account["token"].as_str().unwrap()).unwrap().0
        });
        beat(&an, &binh)
    });
    kill_process(Pid::from_child(&script), Signal::TERM).unwrap();
    script.wait().unwrap();
    assert_eq!(played.unwrap()["ranked"], true);
    let database = said.iter().find_map(|line| line.split_once('@')?.1.split_once('/')).unwrap().0.to_owned();
    for address in (8484..=8488).map(|port| format!("{host}:{port}")).chain([database]) {
        assert!(TcpStream::connect(&address).is_err(), "{address}");
    }
}

#[test]
fn what_nats_refuses_reaches_the_log() {
    let rights = "authorization { users = [{ user: hall, password: pw, permissions: { subscribe: \"other.>\" } }] }";
    let postgres = Postgres::new();
    let nats = Nats::new(&own_address(), rights);
    let node = Cluster::node(&Database::on(&postgres.url), &format!("nats = 'nats://hall:pw@{}'", nats.address));
    eventually("it was logged", || node.log().to_lowercase().contains("permissions violation"));
}
