use super::*;

#[tokio::test]
async fn two_homes_use_the_highest_version_that_they_share() {
    for (calling, called, shared) in
        [(1..=2, 1..=2, 2), (1..=2, 1..=1, 1), (1..=1, 1..=2, 1), (2..=3, 1..=2, 2)]
    {
        let (caller, mut called) = (Home::speaking(1, calling), Home::speaking(2, called));
        let near = caller.connect(&called).await;
        called.hears(&near, 1).await;
        for end in [near, called.endpoint.connection(key(1)).unwrap()] {
            assert_eq!((end.version(), end.offers(Service::Pictures)), (shared, shared == 2));
        }
    }
}

#[tokio::test]
async fn homes_that_share_no_version_are_told_who_should_update() {
    let (old, new) = (Home::new(1), Home::speaking(2, 3..=4));
    let told_to_old = old.endpoint.connect(&new.ticket()).await.err().unwrap();
    assert_eq!(told_to_old, Error::OtherVersion(4));
    assert!(told_to_old.to_string().contains("update your Freehold"));
    assert_eq!(new.endpoint.connect(&old.ticket()).await.err(), Some(Error::OtherVersion(2)));
}

#[tokio::test]
async fn a_service_that_the_peer_lacks_fails_here_and_keeps_the_connection() {
    let (new, mut old) = (Home::new(1), Home::speaking(2, 1..=1));
    let connection = new.connect(&old).await;
    assert_eq!(connection.open(Service::Pictures).await.err(), Some(Error::NotOffered));
    old.hears(&connection, 1).await;
}

async fn ask_for(connection: &Connection, service: u8) -> Option<Error> {
    let (mut send, mut receive) = connection.quic().open_bi().await.ok()?;
    send.write_all(&[service]).await.ok()?;
    soon(receive.read(&mut [0])).await.err().map(Error::from)
}

#[tokio::test]
async fn an_unknown_service_costs_a_stream_on_version_2_and_the_connection_on_version_1() {
    let mut home = Home::new(1);
    let connection = Home::new(2).connect(&home).await;
    assert_eq!(ask_for(&connection, 200).await, Some(Error::NotOffered));
    home.hears(&connection, 1).await;
    while ask_for(&connection, 200).await == Some(Error::NotOffered) {}
    assert_eq!(soon(connection.closed()).await, Error::TooFast);

    let connection = Home::speaking(3, 1..=1).connect(&home).await;
    ask_for(&connection, Service::Pictures as u8).await;
    assert_eq!(soon(connection.closed()).await, Error::Malformed);
}

async fn offering(offer: &[u8], home: &Home) -> quinn::Connection {
    let config = Identity::new(&secret(2), VERSIONS).client_config(key(1));
    let socket = quinn::Endpoint::client(loopback(2)).unwrap();
    let quic = socket.connect_with(config, home.ticket().addresses()[0], "freehold").unwrap().await.unwrap();
    quic.open_uni().await.unwrap().write_all(offer).await.unwrap();
    quic
}

#[tokio::test]
async fn an_offer_may_lack_services_and_name_unknown_ones_but_has_a_limit() {
    let home = Home::new(1);
    let _later_release = offering(&[200, Service::Sync as u8, 77], &home).await;
    until(|| home.endpoint.connection(key(2)).is_some()).await;
    let connection = home.endpoint.connection(key(2)).unwrap();
    assert!(connection.open(Service::Sync).await.is_ok());
    assert_eq!(connection.open(Service::Trade).await.err(), Some(Error::NotOffered));

    let endless = offering(&[1; 257], &home).await;
    assert_eq!(Error::from(soon(endless.closed()).await), Error::TooLarge);
}
