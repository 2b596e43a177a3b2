//! Just enough of a UPnP router to forward a port. It runs inside a router's namespace.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::process::Command;

use super::lab::Host;
use crate::harness::success;
use crate::online_harness::Running;

const NUMBER: &str = "FREEHOLD_TEST_ROUTER";
const LEASES: &str = "FREEHOLD_TEST_LEASES";
const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

#[derive(Debug)]
pub(super) enum Leases {
    Any,
    OnlyPermanent,
}

/// Starts this test program again on `router`, to run [`play_the_router`] alone.
pub(super) fn start(router: &Host, number: u8, leases: Leases) -> Running {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["network::router::play_the_router", "--exact", "--ignored", "--nocapture", "--quiet"]);
    command.env(NUMBER, number.to_string()).env(LEASES, format!("{leases:?}"));
    let running = Running::start(router.inside(command));
    running.line(|line| line == "ready");
    running
}

#[test]
#[ignore = "not a test, but the router that another test starts"]
fn play_the_router() {
    let Ok(number) = std::env::var(NUMBER) else { return };
    let own: Ipv4Addr = format!("192.168.{number}.1").parse().unwrap();
    let (web, searches) = (TcpListener::bind((own, 5000)).unwrap(), UdpSocket::bind("0.0.0.0:1900").unwrap());
    searches.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &own).unwrap();
    std::thread::spawn(move || {
        while let Ok((_, asker)) = searches.recv_from(&mut [0; 1500]) {
            let reply = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{own}:5000/root\r\n\r\n");
            searches.send_to(reply.as_bytes(), asker).unwrap();
        }
    });
    println!("\n\"ready\"");
    for mut client in web.incoming().map(Result::unwrap) {
        let body = answer(&read_request(&client));
        write!(
            client,
            "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    }
}

fn read_request(client: &TcpStream) -> String {
    let (mut reader, mut request) = (BufReader::new(client), String::new());
    while !request.ends_with("\r\n\r\n") && reader.read_line(&mut request).unwrap() > 0 {}
    let length =
        request.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
    request
}

fn answer(request: &str) -> String {
    let field = |name: &str| request.split(&format!("<{name}>")).nth(1).unwrap().split('<').next().unwrap();
    let nft = |rule: String| success(Command::new("nft").arg(rule).output().unwrap());
    if request.starts_with("GET /root") {
        return format!(
            "<root><device><serviceList><service><serviceType>{SERVICE}</serviceType>\
             <SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL></service></serviceList></device></root>"
        );
    }
    if request.starts_with("GET /actions") {
        let arguments =
            ["NewExternalPort", "NewProtocol", "NewInternalPort", "NewInternalClient", "NewLeaseDuration"]
                .map(|name| format!("<argument><name>{name}</name><direction>in</direction></argument>"));
        let action = |name, count| {
            format!(
                "<action><name>{name}</name><argumentList>{}</argumentList></action>",
                arguments[..count].concat()
            )
        };
        return format!(
            "<scpd><actionList>{}{}</actionList></scpd>",
            action("AddPortMapping", 5),
            action("DeletePortMapping", 2)
        );
    }
    let action = ["AddPortMapping", "DeletePortMapping", "GetExternalIPAddress"]
        .into_iter()
        .find(|it| request.contains(it));
    let only_permanent = std::env::var(LEASES).unwrap() == format!("{:?}", Leases::OnlyPermanent);
    let action = action.unwrap();
    match action {
        "AddPortMapping" if only_permanent && field("NewLeaseDuration") != "0" => {
            return envelope(
                "<s:Fault><detail><UPnPError><errorCode>725</errorCode>\
                 <errorDescription>OnlyPermanentLeasesSupported</errorDescription></UPnPError></detail></s:Fault>",
            );
        }
        "AddPortMapping" => nft(format!(
            "add rule ip router inward iifname wan udp dport {} dnat to {}:{}",
            field("NewExternalPort"),
            field("NewInternalClient"),
            field("NewInternalPort")
        )),
        "DeletePortMapping" => nft("flush chain ip router inward".to_owned()),
        _ => String::new(),
    };
    envelope(&format!(
        "<u:{action}Response xmlns:u=\"{SERVICE}\"><NewExternalIPAddress>{}</NewExternalIPAddress></u:{action}Response>",
        outside_address()
    ))
}

fn envelope(body: &str) -> String {
    format!(
        "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>{body}</s:Body></s:Envelope>"
    )
}

fn outside_address() -> String {
    let listing =
        success(Command::new("ip").args(["-4", "-brief", "address", "show", "wan"]).output().unwrap());
    listing.split([' ', '/']).find(|word| word.contains('.')).unwrap_or("0.0.0.0").to_owned()
}
