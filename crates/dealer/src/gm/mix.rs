//! A mix: an order for each stack, and a mask for each bit. Two mixes in a row make one mix.

use rand::Rng;
use rand_chacha::ChaCha20Rng;

use super::ring::Ring;
use super::{Bit, Cipher};
use crate::homomorphic::Stack;
use crate::order::Order;
use crate::wire::{Reader, Writer};
use crate::{Fault, Offence};

/// The shape of some stacks whose bits are laid end to end. Within a stack all piles have the same
/// shape, so that no card can be told by its width.
#[derive(Clone)]
pub(super) struct Layout(Vec<Shape>);

#[derive(Clone)]
struct Shape {
    piles: usize,
    /// The bits in each card of a pile.
    widths: Vec<usize>,
}

impl Layout {
    pub(super) fn flatten(stacks: &[Stack<Cipher>], zero: &Bit) -> (Self, Vec<Bit>) {
        let mut bits = Vec::new();
        let mut lay = |stack: &Stack<Cipher>| {
            let width = |level: usize| stack.iter().map(|pile| pile[level].len()).max().unwrap_or(0);
            let widths: Vec<_> = (0..stack[0].len()).map(width).collect();
            for (cipher, &width) in stack.iter().flat_map(|pile| pile.iter().zip(&widths)) {
                bits.extend(cipher.iter().chain(std::iter::repeat(zero)).take(width));
            }
            Shape { piles: stack.len(), widths }
        };
        (Self(stacks.iter().map(&mut lay).collect()), bits)
    }

    pub(super) fn stacks(&self, bits: &[Bit]) -> Vec<Stack<Cipher>> {
        let mut bits = bits.iter().copied();
        let mut pile =
            |shape: &Shape| shape.widths.iter().map(|&width| bits.by_ref().take(width).collect()).collect();
        self.0.iter().map(|shape| (0..shape.piles).map(|_| pile(shape)).collect()).collect()
    }

    /// For each bit, the bit from which these orders fill it.
    fn sources(&self, orders: &[Order]) -> Vec<usize> {
        let mut sources = Vec::new();
        for (shape, order) in self.0.iter().zip(orders) {
            let (start, size) = (sources.len(), shape.widths.iter().sum::<usize>());
            sources.extend(
                order.sources().iter().flat_map(|pile| start + pile * size..start + (pile + 1) * size),
            );
        }
        sources
    }
}

/// Multiplies a bit by `(±r_0², ±r_1²)`, with the same sign on both sides.
#[derive(Clone, Copy)]
struct Mask {
    roots: Bit,
    negate: bool,
}

#[derive(Clone)]
pub(super) struct Mix {
    orders: Vec<Order>,
    sources: Vec<usize>,
    masks: Vec<Mask>,
}

impl Mix {
    pub(super) fn random(rings: &[Ring; 2], layout: &Layout, rng: &mut ChaCha20Rng) -> Self {
        let orders = layout.0.iter().map(|shape| Order::random(shape.piles, rng)).collect();
        Self::masking(orders, rings, layout, rng)
    }

    /// These orders, with fresh masks.
    pub(super) fn masking(
        orders: Vec<Order>,
        rings: &[Ring; 2],
        layout: &Layout,
        rng: &mut ChaCha20Rng,
    ) -> Self {
        let sources = layout.sources(&orders);
        let mask = |_| Mask {
            roots: rings.each_ref().map(|ring| ring.random(rng)),
            negate: rng.next_u32() & 1 == 1,
        };
        Self { masks: sources.iter().map(mask).collect(), orders, sources }
    }

    pub(super) fn apply<'a>(
        &'a self,
        rings: &'a [Ring; 2],
        bits: &'a [Bit],
    ) -> impl Iterator<Item = Bit> + 'a {
        self.sources.iter().zip(&self.masks).map(|(&source, mask)| {
            [0, 1].map(|seat| {
                let ring = &rings[seat];
                ring.negate_if(&ring.mul(&bits[source][seat], &ring.square(&mask.roots[seat])), mask.negate)
            })
        })
    }

    /// This mix, followed by `next`.
    pub(super) fn then(&self, next: &Self, rings: &[Ring; 2]) -> Self {
        let join = |(&source, second): (&usize, &Mask)| {
            let first = &self.masks[source];
            let roots = [0, 1].map(|seat| rings[seat].mul(&first.roots[seat], &second.roots[seat]));
            Mask { roots, negate: first.negate ^ second.negate }
        };
        Self {
            orders: self.orders.iter().zip(&next.orders).map(|(first, second)| first.then(second)).collect(),
            sources: next.sources.iter().map(|&source| self.sources[source]).collect(),
            masks: next.sources.iter().zip(&next.masks).map(join).collect(),
        }
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = &Bit> {
        self.masks.iter().map(|mask| &mask.roots)
    }

    pub(super) fn write(&self, out: &mut Writer) {
        self.orders.iter().flat_map(Order::sources).for_each(|&source| out.index(source));
        for mask in &self.masks {
            write_bit(&mask.roots, out);
            out.bytes(&[mask.negate.into()]);
        }
    }

    pub(super) fn read(rings: &[Ring; 2], layout: &Layout, message: &mut Reader) -> Result<Self, Fault> {
        let mut orders = Vec::new();
        for shape in &layout.0 {
            let sources = message.list(shape.piles, |message| message.index(shape.piles))?;
            orders.push(Order::from_sources(sources).ok_or(Offence::BadShuffle.by(message.sender))?);
        }
        let sources = layout.sources(&orders);
        let masks = message.list(sources.len(), |message| {
            Ok(Mask { roots: read_bit(rings, message)?, negate: message.flag()? })
        })?;
        Ok(Self { orders, sources, masks })
    }
}

pub(super) fn write_bit(bit: &Bit, out: &mut Writer) {
    bit.iter().for_each(|number| number.write(out));
}

pub(super) fn read_bit(rings: &[Ring; 2], message: &mut Reader) -> Result<Bit, Fault> {
    Ok([rings[0].read(message)?, rings[1].read(message)?])
}
