//! Tests of `judge import --listen`. The operating system chooses a free port for each test.

use crate::prelude::*;
use crate::screen::SYSTEM_ERROR;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

const JSON: &str = "Host: localhost:1\r\nContent-Type: application/json; charset=UTF-8\r\n";

/// Starts `judge import --listen`, and also returns the address that it listens on.
fn listening(scratch: &Scratch) -> (Background, String) {
    let judge = Background::start(scratch.judge_process("import --listen --port 0"));
    let line = judge.until("listening on 127.0.0.1:");
    let address = line.split([' ', ';']).nth(2).unwrap().to_owned();
    (judge, address)
}

/// Sends an HTTP request to `address`, and returns the whole response.
fn send(address: &str, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

/// Returns the text of an HTTP POST request with these headers and this body.
fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn refusal_of_port(scratch: &Scratch, port: &str) -> String {
    let screen = scratch.screen(&format!("import --listen --port {port}"), 2);
    screen.replace(port, "[port]")
}

#[test]
fn a_whole_contest_arrives_at_once() {
    let scratch = Scratch::empty();
    let (_judge, address) = listening(&scratch);
    std::thread::scope(|scope| {
        for number in 0..4 {
            let request = post(
                JSON,
                &page("A", &format!("https://x.test/{number}"), "1").to_string(),
            );
            let address = &address;
            scope.spawn(move || assert!(send(address, &request).starts_with("HTTP/1.1 200")));
        }
    });
    assert_eq!(
        scratch.verdicts(""),
        "0: a.sample1 AC, a_2.sample1 AC, a_3.sample1 AC, a_4.sample1 AC"
    );
}

#[test]
fn it_refuses_bad_requests_and_outlives_them() {
    let scratch = Scratch::empty();
    let (judge, address) = listening(&scratch);
    let mut stalled = TcpStream::connect(&address).unwrap();
    write!(
        stalled,
        "POST / HTTP/1.1\r\n{JSON}Content-Length: 100\r\n\r\n{{"
    )
    .unwrap();
    let body = page("A", "https://x.test/a", "1").to_string();
    let announcing =
        |length: u64| format!("POST / HTTP/1.1\r\n{JSON}Content-Length: {length}\r\n\r\n{body}");
    for (request, status) in [
        (
            post("Content-Type: text/plain; application/json\r\n", &body),
            415,
        ),
        (post("", &body), 415),
        (post(&JSON.replace("localhost", "rebound.test"), &body), 403),
        (
            "OPTIONS / HTTP/1.1\r\nOrigin: https://x.test\r\n\r\n".to_owned(),
            405,
        ),
        (announcing((32 << 20) + 1), 413),
        (announcing(u64::MAX), 413),
        (announcing(5000), 400),
        (format!("POST / HTTP/1.1\r\n{JSON}\r\n"), 411),
        (post(JSON, "{"), 422),
        ("nonsense".to_owned(), 400),
    ] {
        let reply = send(&address, &request);
        assert!(
            reply.starts_with(&format!("HTTP/1.1 {status}")),
            "{request}\n{reply}"
        );
        assert!(!reply.to_lowercase().contains("access-control"));
    }
    assert_eq!(scratch.list(""), ["Cargo.toml"]);
    assert!(send(&address, &post(JSON, &body)).starts_with("HTTP/1.1 200"));
    assert!(scratch.has("cases/a.sample1.in"));

    // The stalled client can still finish its request. A server that handles one client at a time
    // would have had to disconnect it before serving the other clients.
    write!(stalled, "{:99}", "").unwrap();
    let mut reply = String::new();
    stalled.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 422"), "{reply}");

    assert_screen!(judge.until("created"));
}

#[test]
fn a_taken_port_is_explained() {
    let scratch = Scratch::empty();
    let (_judge, address) = listening(&scratch);
    let port = address.rsplit(':').next().unwrap();
    assert_screen!(refusal_of_port(&scratch, port), SYSTEM_ERROR);
}

#[test]
fn the_port_is_needed_and_served_on_ipv6_too() {
    // A machine without IPv6 has nothing to test.
    let Ok(holder) = TcpListener::bind("[::1]:0") else {
        return;
    };
    let scratch = Scratch::empty();
    let port = holder.local_addr().unwrap().port();
    assert_screen!(refusal_of_port(&scratch, &port.to_string()), SYSTEM_ERROR);

    let (_judge, address) = listening(&scratch);
    let request = post(JSON, &page("A", "https://x.test/a", "1").to_string());
    let reply = send(&address.replace("127.0.0.1", "[::1]"), &request);
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    assert!(scratch.has("cases/a.sample1.in"));
}
