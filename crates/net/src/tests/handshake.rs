use std::net::UdpSocket;

use super::*;
use crate::Route;

#[tokio::test]
async fn both_sides_learn_the_others_key_and_exchange_long_messages() {
    let (caller, mut called) = (Home::new(1), Home::new(2));
    let connection = caller.connect(&called).await;
    assert_eq!((connection.peer(), connection.route()), (key(2), Route::Direct));
    let answered = called.next(|event| if let Event::Connected(it) = event { Some(it) } else { None }).await;
    assert_eq!((answered.peer(), answered.was_dialled(), connection.was_dialled()), (key(1), false, true));
    called.hears(&connection, 3 << 20).await;
    assert!(called.endpoint.connection(key(1)).is_some());
    assert!(caller.connect(&called).await == connection);
}

#[tokio::test]
async fn a_wrong_key_fails_the_handshake() {
    let (caller, impostor) = (Home::new(1), Home::new(2));
    let ticket = Ticket::new(key(3), impostor.ticket().addresses().to_vec());
    assert_eq!(caller.endpoint.connect(&ticket).await.err(), Some(Error::WrongKey));
    assert!(impostor.endpoint.connection(key(1)).is_none());
}

#[tokio::test]
async fn showing_a_key_without_holding_it_fails_in_both_directions() {
    let honest = Home::new(1);
    let impostor = Endpoint::speaking(Identity::new(&secret(2), VERSIONS).posing_as(&secret(3)), drop);
    let address = impostor.listen(loopback(2)).unwrap();
    assert!(honest.endpoint.connect(&Ticket::new(key(3), [address])).await.is_err());
    // In TLS 1.3 a client finishes first, and hears of its refusal afterwards.
    if let Ok(connection) = impostor.connect(&honest.ticket()).await {
        soon(connection.closed()).await;
    }
    assert!(honest.endpoint.0.state.lock().connections.is_empty());
}

#[tokio::test]
async fn dialling_loopback_binds_only_loopback_and_takes_no_calls() {
    let (caller, called) = (Endpoint::new(&secret(1), drop), Home::new(2));
    assert!(caller.0.state.lock().sockets.is_empty());
    caller.connect(&called.ticket()).await.unwrap();
    let bound: Vec<_> = caller.0.state.lock().sockets.iter().map(|socket| socket.address).collect();
    assert!(matches!(bound[..], [address] if address.ip().is_loopback()));
    assert_eq!(caller.ticket().addresses(), []);
    assert!(raw_connection(3, &Ticket::new(key(1), bound)).await.is_err());
}

#[tokio::test]
async fn two_processes_of_one_home_are_told_apart() {
    let (caller, mut window, mut command) = (Home::new(1), Home::new(2), Home::new(2));
    let connections = [caller.connect(&window).await, caller.connect(&command).await];
    window.hears(&connections[0], 1).await;
    command.hears(&connections[1], 1).await;
}

#[tokio::test]
async fn a_taken_port_is_refused_and_a_closed_one_is_free_again() {
    let (first, second) = (Home::new(1), Endpoint::new(&secret(2), drop));
    let address = first.ticket().addresses()[0];
    assert!(matches!(second.listen(address), Err(Error::CannotBind { .. })));
    second.connect(&first.ticket()).await.unwrap();
    first.endpoint.close().await;
    until(|| second.listen(address).is_ok()).await;
}

#[tokio::test]
async fn a_closed_endpoint_dials_nobody() {
    let (caller, called) = (Home::new(1), Home::new(2));
    caller.endpoint.close().await;
    assert!(caller.endpoint.connect(&called.ticket()).await.is_err());
    assert!(caller.endpoint.0.state.lock().sockets.is_empty());
}

#[tokio::test]
async fn a_blocked_key_is_dropped_and_kept_out() {
    let (pest, home) = (Home::new(1), Home::new(2));
    let connection = pest.connect(&home).await;
    home.endpoint.set_blocked([key(1)].into());
    assert_eq!(soon(connection.closed()).await, Error::Unwelcome);
    assert_eq!(soon(pest.connect(&home).await.closed()).await, Error::Unwelcome);
    assert_eq!(home.endpoint.connect(&pest.ticket()).await.err(), Some(Error::Blocked));
}

#[tokio::test]
async fn silence_is_noticed_but_a_quiet_peer_is_kept() {
    let (home, mut quiet) = (Home::new(1), Home::new(2));
    let kept = home.connect(&quiet).await;

    let elsewhere =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let doomed = elsewhere.spawn(async { Home::new(3) }).await.unwrap();
    let lost = home.connect(&doomed).await;
    elsewhere.shutdown_background();

    let deaf = UdpSocket::bind(loopback(4)).unwrap();
    let nobody = Ticket::new(key(4), [deaf.local_addr().unwrap()]);
    assert_eq!(home.endpoint.connect(&nobody).await.err(), Some(Error::Unreachable(nobody.addresses()[0])));
    assert_eq!(soon(lost.closed()).await, Error::Lost);
    quiet.hears(&kept, 1).await;
}
