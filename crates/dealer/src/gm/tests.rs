use std::sync::LazyLock;

use super::*;
use crate::testing::{Clock, GM_KEYS};

static SCHEMES: LazyLock<Vec<Gm>> = LazyLock::new(|| exchange_keys([0, 1]).unwrap());

impl Gm {
    /// Each party's scheme after an honest exchange of keys.
    pub(crate) fn for_all() -> Vec<Self> {
        SCHEMES.clone()
    }
}

fn exchange_keys(owners: [usize; 2]) -> Result<Vec<Gm>, Fault> {
    let mut clock = Clock::new(vec![0, 1]);
    clock.step(
        clock.everyone(),
        |me, out| Gm::write_key(&GM_KEYS[owners[me.seat]], out),
        |party, _, inbox| Gm::read_keys(GM_KEYS.get(party), inbox),
    )
}

#[test]
fn two_seats_cannot_share_a_modulus() {
    assert_eq!(exchange_keys([0, 0]).err(), Some(Offence::BadKey.by(1)));
}

#[test]
fn every_modulus_has_2048_bits_and_minus_one_is_a_non_residue_of_symbol_one() {
    for key in GM_KEYS.iter() {
        let ring = key.ring();
        let minus_one = ring.negate_if(&ring.one(), true);
        assert_eq!(ring.modulus().bit_width_vartime(), 2048);
        assert!(ring.has_jacobi_symbol_one(&minus_one) && key.is_negative(&minus_one));
    }
}
