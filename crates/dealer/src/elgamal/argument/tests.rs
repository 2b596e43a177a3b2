//! A card made from two others, by cheats that each leave just one of the verifier's equations false.

use super::*;
use crate::testing::{PROVER, exchange, rng};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cheat {
    None,
    /// The product is of other factors than `c_a` and `c_b` give.
    OtherFactors,
    /// The sum uses another `b` than the one in `c_b`.
    OtherMultiples,
    /// The running product starts from whatever makes it end well.
    FalseStart,
    /// The running product jumps to the right end.
    FalseLink,
}

/// Proves a shuffle of three cards with no masks. Unless honest, it takes the second from the first.
fn forge(cheat: Cheat, output: &Column, rng: &mut ChaCha20Rng, out: &mut Writer) {
    let a = Opening::commit((0..3u64).map(Scalar::from).collect(), rng, out);
    let honest = powers(&random_scalar(&mut out.challenge("x")), 3);
    let mut needed = honest.clone();
    if cheat != Cheat::None {
        needed[1] += honest[0];
    }
    let b = Opening::commit(if cheat == Cheat::OtherMultiples { &honest } else { &needed }.clone(), rng, out);
    let [y, z] = two_scalars(out.challenge("y and z"));
    let factors = |b: &[Scalar]| times_plus(&a.values, &y, b).iter().map(|sum| sum - z).collect::<Vec<_>>();
    let target: Scalar = factors(&honest).iter().product();
    let stated = factors(if cheat == Cheat::OtherFactors { &honest } else { &b.values });
    let mut values = stated.clone();
    if cheat == Cheat::FalseStart {
        values[0] = target * (values[1] * values[2]).invert();
    }
    let mut product = Product::commit(Opening { values, blinding: y * a.blinding + b.blinding }, rng, out);
    (product.f.values, product.p[2]) = (stated, target);

    let u = Opening::commit(random_scalars(3, rng), rng, out);
    for half in [0, 1] {
        out.point(&Point::multiscalar_mul(&u.values, output.iter().map(|cipher| cipher.0[half])));
    }
    let e = random_scalar(&mut out.challenge("e"));
    product.answer(&e, out);
    Opening { values: needed, blinding: b.blinding }.times_plus(&e, &u).write(out);
    out.scalar(&Scalar::ZERO);
}

fn verdict(cheat: Cheat) -> Result<(), Fault> {
    let mut points = rng(0);
    let mut point = || Point::mul_base(&random_scalar(&mut points));
    let key = JointKey::new(point());
    let input: Column = (0..3).map(|_| Cipher([point(), point()])).collect();
    let mut output = input.clone();
    if cheat != Cheat::None {
        output[0] = Cipher([0, 1].map(|half| input[0].0[half] - input[1].0[half]));
    }
    let (input, output) = ([input], [output]);
    exchange(
        |out| forge(cheat, &output[0], &mut rng(1), out),
        |message| check(&key, &input, &output, message),
    )
}

#[test]
fn each_equation_stops_a_cheat_that_the_others_would_let_through() {
    assert_eq!(verdict(Cheat::None), Ok(()));
    for cheat in [Cheat::OtherFactors, Cheat::OtherMultiples, Cheat::FalseStart, Cheat::FalseLink] {
        assert_eq!(verdict(cheat), Err(Offence::BadShuffle.by(PROVER)), "{cheat:?}");
    }
}
