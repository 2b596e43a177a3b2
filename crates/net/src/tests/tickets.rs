use rand::{RngExt, SeedableRng};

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
