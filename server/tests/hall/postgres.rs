//! Reaching PostgreSQL: over TLS, through PgBouncer, and after a failover.

use std::{
    fs,
    net::TcpStream,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::support::*;

fn plan_on(url: String) -> Plan {
    Plan::on(Database { url }, tempfile::tempdir().unwrap())
}

#[test]
fn an_option_in_the_url_is_honoured_or_refused() {
    for (option, advice) in [
        ("ssl=true", "sslmode=verify-full"),
        ("ssl_mode=verify-full", "sslmode=verify-full"),
        ("SSLMODE=require", "sslmode=verify-full"),
        ("channel_binding=require", "sslmode=verify-full"),
        ("sslmode=true", "expected sslmode to be"),
        ("target_session_attrs=read-write", "Remove it"),
    ] {
        let refusal =
            plan_on(format!("postgres://an:secret@127.0.0.1:1/hall?{option}")).admin(&["user", "list"]).unwrap_err();
        assert!(refusal.contains(advice) && !refusal.contains("secret"), "{refusal}");
    }
}

fn shell(folder: &Path, command: &str) {
    let done = Command::new("sh").args(["-c", command]).current_dir(folder).output().unwrap();
    assert!(done.status.success(), "{command}: {done:?}");
}

#[test]
fn an_authority_is_checked_and_a_certificate_that_is_refused_comes_with_a_command_that_mends_it() {
    let mut postgres = Postgres::new();
    let url = Database::on(&postgres.url).url;
    let data = postgres.data_folder();
    let mut serve_with = |making: &str| {
        postgres.crash();
        shell(&data, &format!("{making} && chown --reference=. server.* && echo 'ssl = on' >> postgresql.conf"));
        postgres.start();
    };
    let trusting =
        |file: &str, mode: &str| plan_on(format!("{url}?sslmode={mode}&sslrootcert={}", data.join(file).display()));

    // As PostgreSQL's manual has it.
    serve_with("openssl req -new -x509 -days 365 -nodes -text -out server.crt -keyout server.key -subj /CN=127.0.0.1");
    let refusal = trusting("server.crt", "verify-full").admin(&["user", "list"]).unwrap_err();
    assert!(refusal.contains("marked as an authority"), "{refusal}");

    serve_with(&format!("mv server.crt other.crt && {}", refusal[refusal.find("openssl").unwrap()..].trim()));
    trusting("server.crt", "verify-full").start("").register("An", None);
    let refusal = trusting("other.crt", "require").admin(&["user", "list"]).unwrap_err();
    assert!(refusal.contains("unknown signer"), "{refusal}");
}

struct PgBouncer(Child);

impl Drop for PgBouncer {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_hall_runs_through_pgbouncer_in_session_mode() {
    let postgres = Postgres::new();
    let folder = tempfile::tempdir().unwrap();
    let host = own_address();
    let direct: url::Url = Database::on(&postgres.url).url.parse().unwrap();
    let settings = format!(
        "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = {host}\nlisten_port = 16432\n\
         unix_socket_dir =\npool_mode = session\nauth_type = scram-sha-256\nauth_file = users",
        direct.port().unwrap()
    );
    fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
    fs::write(folder.path().join("users"), format!("\"hoilang\" \"{}\"", direct.password().unwrap())).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new("pgbouncer");
    command.env("PATH", "/usr/sbin:/usr/bin").current_dir(&folder).arg("pgbouncer.ini").stderr(Stdio::null());
    if rustix::process::geteuid().is_root() {
        command.args(["--user", "nobody"]);
    }
    let _pooler = PgBouncer(command.spawn().unwrap());
    eventually("PgBouncer listened", || TcpStream::connect((host.as_str(), 16432)).is_ok());

    let address = format!("127.0.0.1:{}", direct.port().unwrap());
    let hall = plan_on(direct.as_str().replace(&address, &format!("{host}:16432"))).start("");
    let [an, binh] = hall.guests(["An", "Bình"]);
    assert_eq!(beat(&an, &binh)["ranked"], true);
    assert!(hall.admin(&["serve", "--listen", "127.0.0.1:0"]).unwrap_err().contains("another hall is using it"));
}

#[test]
fn a_hall_whose_connections_go_silent_makes_new_ones() {
    let postgres = Postgres::new();
    let relay = Relay::to(&Database::on(&postgres.url));
    let hall = plan_on(relay.database.url.clone()).start("heartbeat_seconds = 600");
    let [an, binh] = hall.guests(["An", "Bình"]);
    let ([first, second], _) = begun_caro(&an, &binh);
    hall.get("leaderboard");
    relay.silence_open_connections();
    eventually("a move was stored", || first.refusal("play", json!({"ply": 2, "move": "1,1"})).is_null());
    eventually("a player got in", || hall.hello(&second.token).is_null());
    eventually("the leaderboard was read", || hall.call(reqwest::Method::GET, "leaderboard", None, None).0 == 200);
    assert!(hall.admin(&["serve", "--listen", "127.0.0.1:0"]).unwrap_err().contains("another hall is using it"));
}

#[test]
fn a_node_that_cannot_write_gives_its_rooms_to_one_that_can() {
    let postgres = Postgres::new();
    let nats = Nats::new(&own_address(), "");
    let database = Database::on(&postgres.url);
    let settings = format!("nats = 'nats://{}'", nats.address);
    let mut healthy = Cluster::node(&database, &settings);
    healthy.await_opening();
    // Its role can have no more connections than it has, so it cannot replace its writer, but still renews its lease.
    let sql = database.open();
    let password = database.url.split(['@', ':']).nth(2).unwrap();
    sql.execute(&format!("CREATE ROLE limited LOGIN PASSWORD '{password}' IN ROLE hoilang"));
    let mut ailing = Cluster::node(&Database { url: database.url.replace("//hoilang", "//limited") }, &settings);
    ailing.await_opening();
    let enter = |node: &Hall, token: &str| {
        let mut entered = None;
        eventually("hello was answered", || {
            entered = Player::try_enter(&node.address, token);
            entered.is_some()
        });
        entered.unwrap().0
    };
    let [an, binh] = ["An", "Bình"].map(|name| enter(&ailing, &ailing.register(name, None)));
    let ([first, _], _) = begun_caro(&an, &binh);
    sql.execute(
        "ALTER ROLE limited CONNECTION LIMIT 0; \
         SELECT pg_terminate_backend(pid) FROM pg_stat_activity \
         WHERE usename = 'limited' AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1)",
    );
    eventually("it gave up", || ailing.log().contains("cannot write to the database"));
    eventually("it had gone", || healthy.log().contains("a node has gone"));
    enter(&healthy, &first.token).ok("play", json!({"ply": 2, "move": "1,1"}));
}
