//! ECVRF-EDWARDS25519-SHA512-TAI of RFC 9381, with key validation on.
//!
//! With secret `x`, public `Y = xB` and `H` the input hashed to the curve, the output is a hash of `Γ = xH`.
//! The proof `(Γ, c, s)` shows that `Y` and `Γ` share one logarithm: `c` is the hash of `Y`, `H`, `Γ`,
//! `sB − cY` and `sH − cΓ`. So each key and input have one output, which only the key's holder can foresee.

use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use curve25519_dalek::scalar::{Scalar, clamp_integer};
use curve25519_dalek::traits::VartimeMultiscalarMul;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512};
use zeroize::{ZeroizeOnDrop, Zeroizing};

const SUITE: u8 = 0x03;

#[derive(ZeroizeOnDrop)]
pub struct DrawSecret {
    x: Scalar,
    nonce_key: [u8; 32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawKey(#[serde(with = "serde_bytes")] pub [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawProof(#[serde(with = "serde_bytes")] pub [u8; 80]);

/// The function's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawSeed(pub(crate) [u8; 64]);

impl DrawSecret {
    /// `seed` must not also be a signing key.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        let expanded = Zeroizing::<[u8; 64]>::new(Sha512::digest(seed).into());
        let x = Scalar::from_bytes_mod_order(clamp_integer(part(&*expanded, 0)));
        Self { x, nonce_key: part(&*expanded, 32) }
    }

    pub fn key(&self) -> DrawKey {
        DrawKey(EdwardsPoint::mul_base(&self.x).compress().0)
    }

    pub(crate) fn prove(&self, input: &[u8]) -> (DrawProof, DrawSeed) {
        let key = self.key();
        let h = key.hash_to_curve(input).expect("one of 256 tries, each even odds, finds a point");
        let gamma = self.x * h;
        let nonce = Sha512::new().chain_update(self.nonce_key).chain_update(h.compress().0);
        let k = Zeroizing::new(Scalar::from_hash(nonce));
        let c = key.challenge([h, gamma, EdwardsPoint::mul_base(&k), *k * h]);
        let s = *k + widen(c) * self.x;
        (DrawProof(part(&[&gamma.compress().0[..], &c, s.as_bytes()].concat(), 0)), output(&gamma))
    }
}

impl DrawKey {
    pub(crate) fn is_valid(&self) -> bool {
        self.point().is_some()
    }

    pub(crate) fn verify(&self, input: &[u8], DrawProof(proof): &DrawProof) -> Option<DrawSeed> {
        let y = self.point()?;
        let gamma = CompressedEdwardsY(part(proof, 0)).decompress_rfc8032()?;
        let c = widen(part(proof, 32));
        let s = Scalar::from_canonical_bytes(part(proof, 48)).into_option()?;
        let h = self.hash_to_curve(input)?;
        // Negate the points, not `c`: the two differ on points outside the prime-order group.
        let u = EdwardsPoint::vartime_double_scalar_mul_basepoint(&c, &-y, &s);
        let v = EdwardsPoint::vartime_multiscalar_mul([s, c], [h, -gamma]);
        (widen(self.challenge([h, gamma, u, v])) == c).then(|| output(&gamma))
    }

    fn point(&self) -> Option<EdwardsPoint> {
        CompressedEdwardsY(self.0).decompress_rfc8032().filter(|point| !point.is_small_order())
    }

    fn hash_to_curve(&self, input: &[u8]) -> Option<EdwardsPoint> {
        (0..=u8::MAX).find_map(|counter| {
            let candidate = CompressedEdwardsY(part(&hash(0x01, &[&self.0, input, &[counter]]), 0));
            Some(candidate.decompress_rfc8032().filter(|point| !point.is_small_order())?.mul_by_cofactor())
        })
    }

    fn challenge(&self, points: [EdwardsPoint; 4]) -> [u8; 16] {
        let [h, gamma, u, v] = EdwardsPoint::compress_batch(&points);
        part(&hash(0x02, &[&self.0, &h.0, &gamma.0, &u.0, &v.0]), 0)
    }
}

fn output(gamma: &EdwardsPoint) -> DrawSeed {
    DrawSeed(hash(0x03, &[&gamma.mul_by_cofactor().compress().0]))
}

fn hash(purpose: u8, parts: &[&[u8]]) -> [u8; 64] {
    let hasher = parts.iter().fold(Sha512::new_with_prefix([SUITE, purpose]), Digest::chain_update);
    hasher.chain_update([0]).finalize().into()
}

fn widen(challenge: [u8; 16]) -> Scalar {
    u128::from_le_bytes(challenge).into()
}

fn part<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[start + index])
}

#[cfg(test)]
mod tests {
    use curve25519_dalek::constants::EIGHT_TORSION;

    use super::*;

    /// Examples 16 to 18 of RFC 9381: secret, input, proof, and the first half of the output.
    const EXAMPLES: [[&str; 4]; 3] = [
        [
            "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
            "",
            "8657106690b5526245a92b003bb079ccd1a92130477671f6fc01ad16f26f723f26f8a57ccaed74ee\
             1b190bed1f479d9727d2d0f9b005a6e456a35d4fb0daab1268a1b0db10836d9826a528ca76567805",
            "90cf1df3b703cce59e2a35b925d411164068269d7b2d29f3301c03dd757876ff",
        ],
        [
            "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
            "72",
            "f3141cd382dc42909d19ec5110469e4feae18300e94f304590abdced48aed5933bf0864a62558b3e\
             d7f2fea45c92a465301b3bbf5e3e54ddf2d935be3b67926da3ef39226bbc355bdc9850112c8f4b02",
            "eb4440665d3891d668e7e0fcaf587f1b4bd7fbfe99d0eb2211ccec90496310eb",
        ],
        [
            "c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
            "af82",
            "9bc0f79119cc5604bf02d23b4caede71393cedfbb191434dd016d30177ccbf8096bb474e53895c36\
             2d8628ee9f9ea3c0e52c7a5c691b6c18c9979866568add7a2d41b00b05081ed0f58ee5e31b3a970e",
            "645427e5d00c62a23fb703732fa5d89",
        ],
    ];

    #[test]
    fn the_examples_of_the_rfc_come_out() {
        for [seed, input, expected_proof, expected_output] in EXAMPLES {
            let secret = DrawSecret::from_seed(&hex::FromHex::from_hex(seed).unwrap());
            let input = hex::decode(input).unwrap();
            let (proof, output) = secret.prove(&input);
            assert_eq!(hex::encode(proof.0), expected_proof);
            assert!(hex::encode(output.0).starts_with(expected_output));
            assert_eq!(secret.key().verify(&input, &proof), Some(output));
        }
    }

    #[test]
    fn a_proof_fits_no_other_input_or_key_and_survives_no_change() {
        let secret = DrawSecret::from_seed(&[1; 32]);
        let (proof, _) = secret.prove(b"one");
        assert_eq!(secret.key().verify(b"two", &proof), None);
        assert_eq!(DrawSecret::from_seed(&[2; 32]).key().verify(b"one", &proof), None);
        for index in 0..80 {
            let mut changed = proof;
            changed.0[index] ^= 0x10;
            assert_eq!(secret.key().verify(b"one", &changed), None);
        }
    }

    #[test]
    fn keys_of_small_order_are_refused() {
        assert!(EIGHT_TORSION.iter().all(|point| !DrawKey(point.compress().0).is_valid()));
        // Under the secret 0 every input would have the same output.
        let zero = DrawSecret { x: Scalar::ZERO, nonce_key: [0; 32] };
        assert_eq!(zero.key().verify(b"any", &zero.prove(b"any").0), None);
    }
}
