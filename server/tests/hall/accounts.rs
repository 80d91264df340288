use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

fn change_password(hall: &Hall, token: &str, body: Value) -> u16 {
    hall.call(Method::PUT, "account/password", Some(token), Some(body)).0
}

#[test]
fn a_refused_registration_names_its_cause() {
    let hall = Hall::new();
    hall.register("Hoà", Some(PASSWORD));
    for (body, status, code) in [
        (json!({"name": " HÒA "}), 409, "name_taken"),
        (json!({"name": "<b>"}), 422, "invalid_name"),
        (json!({"name": "Lan", "password": "ngắn"}), 422, "weak_password"),
        (json!({"name": "Lan", "password": ""}), 422, "weak_password"),
        (json!({"name": 7}), 400, "bad_request"),
        (json!({"name": "x".repeat(9000)}), 413, "too_large"),
    ] {
        let (got, problem) = hall.post("accounts", body);
        assert_eq!((got, &problem["status"], &problem["code"]), (status, &json!(status), &json!(code)));
    }
    hall.register("Hoa", None);
}

#[test]
fn a_password_matches_however_it_was_composed() {
    let hall = Hall::new();
    hall.register("Tấm", Some("mật khẩu dài"));
    let (status, signed_in) = hall.sign_in("tấm", "ma\u{323}\u{302}t kha\u{302}\u{309}u da\u{300}i");
    assert_eq!(
        (status, &signed_in["player"]["name"], &signed_in["player"]["guest"]),
        (201, &json!("Tấm"), &json!(false))
    );
    assert_eq!(hall.sign_in("Tấm", "mat khau dai").1["code"], "bad_credentials");
    assert_eq!(hall.sign_in("Nobody", PASSWORD).0, 401);
}

#[test]
fn neither_a_token_nor_a_password_is_kept_or_logged() {
    let mut hall = Plan { variables: vec![("RUST_LOG", "trace")], ..Plan::new() }.start("");
    let token = hall.register("Tấm", Some(PASSWORD));
    hall.connect(&token);
    hall.sign_in("Tấm", &format!("{PASSWORD}!"));
    hall.call(Method::GET, &format!("account/export?token={token}"), Some(&token), None);
    hall.stop(Signal::TERM);
    let kept = hall.database.dump().concat();
    let log = hall.log();
    assert!(kept.contains("$argon2id$") && log.contains("/api/v1/account/export"));
    let own_password = hall.database.url.split([':', '@']).nth(2);
    for secret in [token.as_str(), PASSWORD].into_iter().chain(own_password) {
        assert!(!kept.contains(secret) && !log.contains(secret) && !log.contains("argon2"), "{log}");
    }
}

#[test]
fn a_guest_can_sign_in_only_after_setting_a_password() {
    let hall = Hall::new();
    let token = hall.register("Cám", None);
    assert_eq!(hall.sign_in("Cám", "").0, 401);
    assert_eq!(change_password(&hall, &token, json!({"password": "short"})), 422);
    assert_eq!(change_password(&hall, &token, json!({"password": PASSWORD})), 204);
    assert_eq!(hall.sign_in("Cám", PASSWORD).0, 201);
    assert!(hall.hello(&token).is_null());
}

#[test]
fn changing_a_password_needs_the_old_one_and_signs_out_everyone_else() {
    let hall = Hall::new();
    let elsewhere = hall.connect(&hall.register("Tấm", Some(PASSWORD)));
    let here = hall.sign_in("Tấm", PASSWORD).1["token"].as_str().unwrap().to_owned();
    assert_eq!(change_password(&hall, &here, json!({"password": "a new password"})), 401);
    assert_eq!(change_password(&hall, &here, json!({"password": "a new password", "current_password": PASSWORD})), 204);
    elsewhere.event("signed_out");
    assert_eq!((hall.hello(&elsewhere.token), hall.hello(&here)), (json!("bad_token"), Value::Null));
    assert_eq!((hall.sign_in("Tấm", PASSWORD).0, hall.sign_in("Tấm", "a new password").0), (401, 201));
}

#[test]
fn signing_out_ends_the_token_and_its_socket() {
    let hall = Hall::new();
    let [an] = hall.guests(["An"]);
    let sign_out = || hall.call(Method::DELETE, "tokens/current", Some(&an.token), None).0;
    assert_eq!((sign_out(), sign_out()), (204, 401));
    an.event("signed_out");
    assert_eq!((an.closed(), hall.hello(&an.token)), (Some(1000), json!("bad_token")));
}

#[test]
fn guessing_a_password_is_slowed_unless_limits_are_off() {
    for (settings, last) in [("", 429), ("rate_limits = 'off'", 401)] {
        let hall = Hall::with_settings(settings);
        hall.register("Tấm", Some(PASSWORD));
        let statuses: Vec<u16> = (0..12).map(|_| hall.sign_in("Tấm", "a wrong guess").0).collect();
        assert_eq!((statuses[9], statuses[11]), (401, last));
    }
}

#[test]
fn only_the_owner_of_an_embedded_hall_claims_accounts_and_each_profile_only_its_own() {
    let standalone = Hall::new();
    assert_eq!(standalone.post("profile-tokens", json!({"name": "An", "profile": "one"})).0, 401);

    let config = hoilang_server::Config::new("127.0.0.1:0".parse().unwrap(), standalone.folder.path().join("own.db"));
    let hall = hoilang_server::start(config.embedded("key")).unwrap();
    let http = client().build().unwrap();
    let claim = |key: &str, profile: &str| {
        let request = http.post(format!("http://{}/api/v1/profile-tokens", hall.address())).bearer_auth(key);
        request.json(&json!({"name": "An", "profile": profile})).send().unwrap().status().as_u16()
    };
    assert_eq!(
        [claim("guess", "one"), claim("key", "one"), claim("key", "two"), claim("key", "one")],
        [401, 201, 409, 201]
    );

    let own = format!("http://{}", hall.address());
    for (header, value, status) in
        [("Origin", own.as_str(), 200), ("Origin", "http://example.org", 403), ("Host", "example.org", 403)]
    {
        let response = http.get(format!("{own}/api/v1/leaderboard")).header(header, value).send().unwrap();
        assert_eq!(response.status(), status, "{header}: {value}");
    }
}

#[test]
fn registration_can_be_by_invite_or_closed_and_guests_can_be_turned_off() {
    let register = |hall: &Hall, body: Value| {
        let (status, answer) = hall.post("accounts", body);
        json!([status, answer["code"]])
    };
    let hall = Hall::with_settings("registration = 'invite'\ninvite_code = 'Lớp 5A 2026'\nguests = 'off'");
    assert_eq!((&hall.get("hall")["registration"], &hall.get("hall")["guests"]), (&json!("invite"), &json!("off")));
    for (password, code, wanted) in [
        (Some(PASSWORD), None, json!([403, "bad_invite_code"])),
        (Some(PASSWORD), Some("Lớp 5B 2026"), json!([403, "bad_invite_code"])),
        (None, Some("Lớp 5A 2026"), json!([403, "guests_off"])),
        (Some(PASSWORD), Some(" lo\u{31b}\u{301}p 5a 2026 "), json!([201, null])),
    ] {
        assert_eq!(register(&hall, json!({"name": "An", "password": password, "invite_code": code})), wanted);
    }
    let hall = Hall::with_settings("registration = 'closed'");
    assert_eq!(register(&hall, json!({"name": "An", "password": PASSWORD})), json!([403, "registration_closed"]));
}

#[test]
fn a_player_exports_and_deletes_their_own_account_and_the_others_keep_their_points() {
    let hall = Hall::new();
    let tam = hall.connect(&hall.register("Tấm", Some(PASSWORD)));
    let [cam] = hall.guests(["Cám"]);
    let shared = beat(&cam, &tam)["match"].clone();
    tam.ok("block", json!({"name": "Cám"}));
    tam.ok("create_room", json!({"game": "caro"}));
    for request in ["share_screen", "start"] {
        tam.ok(request, json!({}));
    }
    tam.ok("play", json!({"ply": 0, "move": "3,4"}));
    tam.ok("resign", json!({}));
    tam.event_with("result", "ranked", false);

    let export = hall.call(Method::GET, "account/export", Some(&tam.token), None).1;
    assert_eq!((&export["player"]["losses"], &export["blocked"]), (&json!(1), &json!(["Cám"])));
    assert_eq!((&export["matches"][0]["moves"][0]["move"], &export["matches"][1]["id"]), (&json!("3,4"), &shared));

    let delete = |player: &Player, body| hall.call(Method::DELETE, "account", Some(&player.token), Some(body)).0;
    assert_eq!([delete(&tam, json!({})), delete(&tam, json!({"password": PASSWORD}))], [401, 204]);
    tam.event("signed_out");
    assert_eq!(hall.points(""), json!([["Cám", 5]]));
    assert_eq!(each(&hall.get("players/Cám/matches")["matches"][0]["players"], "name"), json!(["Cám", "(deleted)"]));
    assert!(!hall.database.dump().concat().contains("Tấm"));
    hall.register("Tấm", None);
    assert_eq!(delete(&cam, json!({})), 204);
}
