use std::fs;

use reqwest::Method;
use rustix::process::Signal;

use crate::support::*;

fn sign_in(hall: &Hall, name: &str, password: &str) -> (u16, Value) {
    hall.post("tokens", json!({"name": name, "password": password}))
}

fn change_password(hall: &Hall, token: &str, body: Value) -> u16 {
    hall.call(Method::PUT, "account/password", Some(token), Some(body)).0
}

fn hello(hall: &Hall, token: &str) -> Value {
    Player::unknown(&hall.address, token).refusal("hello", json!({"protocol": 1, "token": token}))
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
    let (status, signed_in) = sign_in(&hall, "tấm", "ma\u{323}\u{302}t kha\u{302}\u{309}u da\u{300}i");
    assert_eq!(
        (status, &signed_in["player"]["name"], &signed_in["player"]["guest"]),
        (201, &json!("Tấm"), &json!(false))
    );
    assert_eq!(sign_in(&hall, "Tấm", "mat khau dai").1["code"], "bad_credentials");
    assert_eq!(sign_in(&hall, "Nobody", PASSWORD).0, 401);
}

#[test]
fn neither_a_token_nor_a_password_is_kept_or_logged() {
    let mut hall = Hall::new();
    let token = hall.register("Tấm", Some(PASSWORD));
    hall.connect(&token);
    hall.stop(Signal::TERM);
    let kept = String::from_utf8_lossy(&fs::read(hall.database()).unwrap()).into_owned() + &hall.log();
    assert!(kept.contains("$argon2id$") && !kept.contains(&token) && !kept.contains(PASSWORD));
}

#[test]
fn a_guest_can_sign_in_only_after_setting_a_password() {
    let hall = Hall::new();
    let token = hall.register("Cám", None);
    assert_eq!(sign_in(&hall, "Cám", "").0, 401);
    assert_eq!(change_password(&hall, &token, json!({"password": "short"})), 422);
    assert_eq!(change_password(&hall, &token, json!({"password": PASSWORD})), 204);
    assert_eq!(sign_in(&hall, "Cám", PASSWORD).0, 201);
    assert!(hello(&hall, &token).is_null());
}

#[test]
fn changing_a_password_needs_the_old_one_and_signs_out_everyone_else() {
    let hall = Hall::new();
    let elsewhere = hall.connect(&hall.register("Tấm", Some(PASSWORD)));
    let here = sign_in(&hall, "Tấm", PASSWORD).1["token"].as_str().unwrap().to_owned();
    assert_eq!(change_password(&hall, &here, json!({"password": "a new password"})), 401);
    assert_eq!(change_password(&hall, &here, json!({"password": "a new password", "current_password": PASSWORD})), 204);
    elsewhere.event("signed_out");
    assert_eq!((hello(&hall, &elsewhere.token), hello(&hall, &here)), (json!("bad_token"), Value::Null));
    assert_eq!((sign_in(&hall, "Tấm", PASSWORD).0, sign_in(&hall, "Tấm", "a new password").0), (401, 201));
}

#[test]
fn signing_out_ends_the_token_and_its_socket() {
    let hall = Hall::new();
    let [an] = hall.guests(["An"]);
    let sign_out = || hall.call(Method::DELETE, "tokens/current", Some(&an.token), None).0;
    assert_eq!((sign_out(), sign_out()), (204, 401));
    an.event("signed_out");
    assert_eq!((an.closed(), hello(&hall, &an.token)), (Some(1000), json!("bad_token")));
}

#[test]
fn guessing_a_password_is_slowed_unless_limits_are_off() {
    for (settings, last) in [("", 429), ("rate_limits = 'off'", 401)] {
        let hall = Hall::with_settings(settings);
        hall.register("Tấm", Some(PASSWORD));
        let statuses: Vec<u16> = (0..12).map(|_| sign_in(&hall, "Tấm", "a wrong guess").0).collect();
        assert_eq!((statuses[9], statuses[11]), (401, last));
    }
}

#[test]
fn only_the_owner_of_an_embedded_hall_claims_accounts_and_each_profile_only_its_own() {
    let standalone = Hall::new();
    assert_eq!(standalone.post("profile-tokens", json!({"name": "An", "profile": "one"})).0, 401);

    let config = hoilang_server::Config::new("127.0.0.1:0".parse().unwrap(), standalone.folder.path().join("own.db"));
    let hall = hoilang_server::start(config.embedded("key")).unwrap();
    let http =
        reqwest::blocking::Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0).build().unwrap();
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
