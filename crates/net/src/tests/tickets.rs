use data_encoding::BASE32_NOPAD;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};

use super::*;

const FROZEN: &str = "freehold1aeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqeagaaabapia7aeqacdn\
    yaaaaaaaaaaaaaaaaaad2ahybaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibacagggnsadrr5v6iefiia";

fn sample() -> Ticket {
    let address = |text: &str| text.parse().unwrap();
    let hub = Ticket::new(PeerKey([2; 32]), [address("198.51.100.1:7878")]);
    Ticket::new(PeerKey([1; 32]), [address("192.0.2.7:4000"), address("[2001:db8::7]:4000")]).via(&hub)
}

#[test]
fn the_format_is_frozen() {
    assert_eq!(sample().to_string(), FROZEN);
    assert_eq!(FROZEN.parse(), Ok(sample()));
    assert!(manual::PAGE.contains(FROZEN));
}

#[test]
fn a_ticket_survives_being_pasted() {
    let (head, tail) = FROZEN.split_at(50);
    for pasted in [
        format!("  {FROZEN}\r\n"),
        format!("\u{feff}“{FROZEN}”."),
        format!(r#"{{"ticket":"{FROZEN}"}}"#),
        format!("My Freehold ticket is {FROZEN} see you at 7"),
        format!("> {head}\n> {tail}"),
        format!("{head}\u{200b}-\n{tail}"),
        format!("<https://example.org/freehold2/#{FROZEN}>"),
        FROZEN.to_uppercase(),
    ] {
        assert_eq!(pasted.parse(), Ok(sample()), "{pasted}");
    }
}

#[test]
fn a_damaged_ticket_never_names_another_place() {
    assert_eq!("".parse::<Ticket>(), Err(Error::NotATicket));
    assert_eq!("192.0.2.7:4000".parse::<Ticket>(), Err(Error::NotATicket));
    assert_eq!(FROZEN.replace("freehold1", "freehold2").parse::<Ticket>(), Err(Error::NewerTicket));
    for end in 9..FROZEN.len() {
        assert_eq!(FROZEN[..end].parse::<Ticket>(), Err(Error::DamagedTicket));
    }
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    for _ in 0..5000 {
        let mut symbols: Vec<char> = FROZEN.chars().collect();
        symbols[random.random_range(9..FROZEN.len())] = random.random_range('\0'..'ÿ');
        let outcome = symbols.into_iter().collect::<String>().parse();
        assert!(outcome == Ok(sample()) || outcome == Err(Error::DamagedTicket));
    }
}

#[test]
fn a_ticket_names_only_single_hosts() {
    let addresses = ["0.0.0.0:1", "224.0.0.1:1", "255.255.255.255:1", "[ff02::1]:1", "192.0.2.7:0"];
    assert_eq!(Ticket::new(key(1), addresses.map(|text| text.parse().unwrap())).addresses(), []);
    let many = (1..100).map(|port| SocketAddr::from(([192, 0, 2, 7], port)));
    assert_eq!(Ticket::new(key(1), many).addresses().len(), 8);
}

const WITH_TAIL: &str = "freehold1aeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaycaaayaaaeb5ad4aksdk\
    egubaceadambqgaydambqgaydambqgaydaiigk6dbnvygyzjon5zgoorugaydaycz34uaaaaa";

fn sample_with_tail() -> Ticket {
    let home = Ticket::new(PeerKey([1; 32]), ["192.0.2.7:4000".parse().unwrap()]);
    home.named("example.org:4000".parse().ok()).for_table([3; 16])
}

#[test]
fn the_tail_is_frozen() {
    assert_eq!(sample_with_tail().to_string(), WITH_TAIL);
    assert_eq!(format!("Join {WITH_TAIL} at seven").parse(), Ok(sample_with_tail()));
    assert!(manual::PAGE.contains(WITH_TAIL));
    assert_eq!(sample().for_table([3; 16]).without_table().to_string(), FROZEN);
}

fn bytes_of(ticket: &str) -> Vec<u8> {
    BASE32_NOPAD.decode(ticket["freehold1".len()..].to_uppercase().as_bytes()).unwrap()
}

#[test]
fn the_first_release_reads_a_ticket_with_a_tail() {
    type Place = (PeerKey, Vec<SocketAddr>);
    let bytes = bytes_of(WITH_TAIL);
    let (fields, rest): ((Place, Option<Place>), _) = postcard::take_from_bytes(&bytes).unwrap();
    assert!(rest.starts_with(&Sha256::digest(&bytes[..bytes.len() - rest.len()])[..4]));
    assert_eq!(fields, ((PeerKey([1; 32]), sample_with_tail().addresses().to_vec()), None));
}

#[test]
fn a_ticket_cut_or_mistyped_in_its_tail_never_leads_to_another_table() {
    // With these counts, the first checksum ends at every place in a group of five bytes.
    for count in 0..5 {
        let addresses = (0..count).map(|host| SocketAddr::from(([192, 0, 2, host], 4000)));
        let ticket = Ticket::new(key(1), addresses).for_table([3; 16]);
        let text = ticket.to_string();
        for end in 9..text.len() {
            let (head, rest) = (&text[..end], &text[end + 1..]);
            assert_eq!(head.parse::<Ticket>(), Err(Error::DamagedTicket));
            for mangled in
                [format!("{head} see you there at seven, and bring a deck"), format!("{head}q{rest}")]
            {
                let outcome = mangled.parse();
                assert!(outcome.as_ref() == Ok(&ticket) || outcome == Err(Error::DamagedTicket));
            }
        }
    }
}

/// The fields of [`WITH_TAIL`], followed by `entries` under a true checksum.
fn with_entries(entries: &[(u8, &[u8])]) -> Result<Ticket, Error> {
    let mut bytes = postcard::to_extend(entries, bytes_of(WITH_TAIL)[..46].to_vec()).unwrap();
    bytes.extend(&Sha256::digest(&bytes)[..4]);
    format!("freehold1{}aaaaaaaa", BASE32_NOPAD.encode(&bytes)).parse()
}

#[test]
fn a_tail_may_hold_unknown_kinds_but_no_nonsense() {
    let later_release = with_entries(&[(1, &[3; 16]), (2, b"example.org:4000"), (99, b"later")]);
    assert_eq!(later_release, Ok(sample_with_tail()));
    for entries in [
        &[(1, &[3; 15][..])][..],
        &[(1, &[3; 16]), (1, &[4; 16])],
        &[(2, b"example.org")],
        &[(2, b"example.org:0")],
        &[(2, b"two words:1")],
        &[(2, b"\x1b[2J:1")],
        &[(3, b"example.org:4000")],
    ] {
        assert_eq!(with_entries(entries), Err(Error::DamagedTicket), "{entries:?}");
    }
}

#[test]
fn the_longest_ticket_is_read_back() {
    let name = format!("{}:65535", &vec!["a".repeat(63); 4].join(".")[..253]);
    let addresses = (1..9).map(|host| format!("[2001:db8::{host}]:65535").parse().unwrap());
    let place = Ticket::new(key(1), addresses).named(Some(name.parse().unwrap()));
    let ticket = place.clone().via(&place).for_table([3; 16]);
    assert_eq!(ticket.to_string().parse().as_ref(), Ok(&ticket));
    assert_eq!(ticket.hub(), Some(place));
}

#[tokio::test]
async fn a_name_is_looked_up_and_one_connection_serves_every_table() {
    let (caller, called) = (Endpoint::new(&secret(2), drop), Home::new(1));
    let name = format!("localhost:{}", called.ticket().addresses()[0].port());
    let ticket = Ticket::new(key(1), []).named(name.parse().ok());
    let first = caller.connect(&ticket.clone().for_table([1; 16])).await.unwrap();
    assert!(caller.connect(&ticket.for_table([2; 16])).await.unwrap() == first);
}
