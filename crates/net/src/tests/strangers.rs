use super::*;

/// Opens a stream and writes `bytes` after its first byte.
async fn write(connection: &quinn::Connection, service: u8, bytes: &[u8]) -> quinn::SendStream {
    let (mut send, _) = connection.open_bi().await.unwrap();
    send.write_all(&[&[service], bytes].concat()).await.unwrap();
    send
}

#[tokio::test]
async fn an_oversized_or_malformed_message_ends_only_its_own_connection() {
    let (mut home, friend) = (Home::new(1), Home::new(2));
    let friendly = friend.connect(&home).await;
    for (frame, breach) in [
        (&[0xff, 0xff, 0xff, 0xff][..], Error::TooLarge),
        (&[0, 0, 0x20, 1], Error::TooLarge),
        (&[0, 0, 0, 0], Error::Malformed),
        (&[0, 0, 0, 2, 1, 0xff], Error::Malformed),
        (&[0, 0, 0, 3, 1, b'a', 0], Error::Malformed),
        (&[0, 0, 0, 5, 0xff, 0xff, 0xff, 0xff, 0x0f], Error::Malformed),
    ] {
        let stranger = raw_connection(3, &home.ticket()).await.unwrap();
        let _stream = write(&stranger, Service::Talk as u8, frame).await;
        assert_eq!(home.stream().await.receive::<String>().await, Err(breach.clone()));
        assert_eq!(Error::from(soon(stranger.closed()).await), breach);
    }
    home.hears(&friendly, 1).await;
}

#[tokio::test]
async fn endless_messages_and_endless_streams_are_cut_off() {
    let mut home = Home::new(1);
    let stranger = raw_connection(2, &home.ticket()).await.unwrap();
    let _stream = write(&stranger, Service::Talk as u8, &[0; 4000]).await;
    let mut stream = home.stream().await;
    while stream.receive::<()>().await.is_ok() {}
    assert_eq!(Error::from(soon(stranger.closed()).await), Error::TooFast);

    drop(home.events);
    let stranger = raw_connection(2, &home.endpoint.ticket()).await.unwrap();
    for _ in 0..5000 {
        let Ok((mut send, _)) = stranger.open_bi().await else { break };
        let _ = send.write_all(&[Service::Talk as u8]).await;
    }
    assert_eq!(Error::from(soon(stranger.closed()).await), Error::TooFast);
}

#[tokio::test]
async fn a_dripping_message_runs_out_of_time_and_holds_up_nobody() {
    let (mut home, friend) = (Home::new(1), Home::new(2));
    let stranger = raw_connection(3, &home.ticket()).await.unwrap();
    let mut drip = write(&stranger, Service::Talk as u8, &[0, 0, 16, 0]).await;
    tokio::spawn(async move {
        while drip.write_all(&[0]).await.is_ok() {
            tokio::time::sleep(Duration::from_millis(300)).await;
        }
    });
    let mut stream = home.stream().await;
    let dripping = tokio::spawn(async move { stream.listen::<String>().await });
    let friendly = friend.connect(&home).await;
    home.hears(&friendly, 1).await;
    assert_eq!(soon(dripping).await.unwrap(), Err(Error::Slow));
}

#[tokio::test]
async fn a_stream_that_has_yet_to_name_its_service_holds_up_no_other() {
    let mut home = Home::new(1);
    let peer = raw_connection(2, &home.ticket()).await.unwrap();
    let (mut late, _) = peer.open_bi().await.unwrap();
    let _behind_it = write(&peer, Service::Talk as u8, &[]).await;
    assert_eq!(home.stream().await.service(), Service::Talk);
    late.write_all(&[Service::Pictures as u8]).await.unwrap();
    assert_eq!(home.stream().await.service(), Service::Pictures);
}

#[tokio::test]
async fn unfinished_long_messages_from_one_address_are_bounded() {
    const ALMOST_ALL: usize = 15 << 20;
    let (mut home, friend) = (Home::new(1), Home::new(2));
    let frame = [&(16_u32 << 20).to_be_bytes()[..], &vec![0; ALMOST_ALL]].concat();
    let (mut held, mut refusal) = (Vec::new(), None);
    while refusal.is_none() {
        let stranger = raw_connection(3, &home.ticket()).await.unwrap();
        let mut send = write(&stranger, Service::Sync as u8, &[]).await;
        let mut stream = home.stream().await;
        tokio::spawn(async move { stream.receive::<()>().await });
        refusal = send.write_all(&frame).await.err();
        held.push(send);
        assert!(held.len() <= 4, "more than 48 MiB was buffered");
    }
    assert_eq!(refusal.map(Error::from), Some(Error::Busy));
    let friendly = friend.connect(&home).await;
    home.hears(&friendly, 1 << 20).await;
}

#[tokio::test]
async fn long_answers_that_nobody_reads_are_bounded() {
    let (mut home, stranger) = (Home::new(1), Home::new(3));
    let connection = stranger.connect(&home).await;
    let (mut unread, mut answers) = (Vec::new(), tokio::task::JoinSet::new());
    for _ in 0..4 {
        unread.push(connection.open(Service::Sync).await.unwrap());
        let mut stream = home.stream().await;
        answers.spawn(async move { stream.send(&serde_bytes::ByteBuf::from(vec![0; 15 << 20])).await });
    }
    assert_eq!(soon(answers.join_next()).await.unwrap().unwrap(), Err(Error::Busy));
}

#[tokio::test]
async fn strangers_who_use_up_all_memory_do_not_disturb_a_call_that_we_made() {
    let (mut home, friend) = (Home::new(1), Home::new(2));
    let mut held = Vec::new();
    for number in 3..7 {
        Home::new(number).connect(&home).await.open(Service::Sync).await.unwrap();
        let mut memory = home.stream().await.connection().reserve();
        memory.raise_to(48 << 20).unwrap();
        held.push(memory);
    }
    home.connect(&friend).await;
    until(|| friend.endpoint.connection(key(1)).is_some()).await;
    home.hears(&friend.endpoint.connection(key(1)).unwrap(), 1 << 20).await;
}

#[tokio::test]
async fn one_address_cannot_take_every_connection() {
    let (mut home, friend) = (Home::new(1), Home::new(2));
    let mut held = Vec::new();
    for _ in 0..64 {
        held.push(raw_connection(3, &home.ticket()).await.unwrap());
    }
    assert_eq!(raw_connection(3, &home.ticket()).await.err(), Some(Error::Busy));
    let friendly = friend.connect(&home).await;
    home.hears(&friendly, 1).await;

    held.pop();
    home.next(|event| matches!(event, Event::Disconnected(_)).then_some(())).await;
    assert!(raw_connection(3, &home.ticket()).await.is_ok());
}

#[tokio::test]
async fn a_cancelled_receive_loses_nothing() {
    let mut home = Home::new(1);
    let peer = raw_connection(2, &home.ticket()).await.unwrap();
    let mut send = write(&peer, Service::Talk as u8, &[0, 0, 0, 3, 2, b'h']).await;
    let mut stream = home.stream().await;
    assert!(tokio::time::timeout(Duration::from_millis(50), stream.listen::<String>()).await.is_err());
    send.write_all(b"i").await.unwrap();
    assert_eq!(stream.listen().await, Ok("hi".to_owned()));
}

#[test]
fn an_address_that_spends_its_burst_leaves_others_theirs() {
    let (mut buckets, rate) =
        (crate::rate::ByAddress::default(), crate::rate::Rate { burst: 3, per_second: 1 });
    let mut take = |address: &str| buckets.take(address.parse().unwrap(), rate);
    assert_eq!(
        ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8::4"].map(&mut take),
        [true, true, true, false]
    );
    assert_eq!(["2001:db8:0:1::1", "192.0.2.1", "2001:db8::5"].map(&mut take), [true, true, false]);
}
