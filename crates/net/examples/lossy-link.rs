//! `lossy-link LISTEN TARGET [KBIT_PER_SECOND [LOSS_PERCENT [SEED]]]`: a bad link between two programs.
//!
//! `TARGET` is an address or a ticket. The one line printed is what to call in its place. The link runs until the
//! input ends, by default at 5 Mbit/s, with 100 ms each way and 2% loss.

use std::error::Error;

use freehold_lossy_link::{Conditions, Link};
use freehold_net::Ticket;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [listen, target, numbers @ ..] = &arguments[..] else {
        return Err("Usage: lossy-link LISTEN TARGET [KBIT_PER_SECOND [LOSS_PERCENT [SEED]]]".into());
    };
    let numbers = numbers.iter().map(|number| number.parse()).collect::<Result<Vec<u16>, _>>()?;
    let far = Conditions::FAR;
    let conditions = Conditions {
        bits_per_second: numbers.first().map_or(far.bits_per_second, |rate| u32::from(*rate).max(1) * 1000),
        loss: numbers.get(1).map_or(far.loss, |percent| f64::from(*percent).min(100.0) / 100.0),
        seed: numbers.get(2).map_or(far.seed, |seed| u64::from(*seed)),
        ..far
    };

    let ticket = target.parse::<Ticket>().ok();
    let address = match &ticket {
        Some(ticket) => *ticket.addresses().first().ok_or("That ticket has no address.")?,
        None => target.parse()?,
    };
    let link = Link::start(listen.parse()?, address, conditions)?;
    match ticket {
        Some(ticket) => println!("{}", ticket.only_at(link.address())),
        None => println!("{}", link.address()),
    }
    std::io::copy(&mut std::io::stdin(), &mut std::io::sink())?;
    Ok(())
}
