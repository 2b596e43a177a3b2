//! Writing and reading one message.
//!
//! A message holds no lengths or tags: the reader knows from the statement how many values of which
//! kind must come, so a proof cannot be short. Every byte goes into the transcript before the next
//! challenge is drawn, so a challenge cannot leave one out.

use rand_chacha::ChaCha20Rng;

use crate::transcript::{Digest, Transcript};
use crate::{Fault, Offence, Seat};

/// No honest message is longer. Only a `gm` shuffle of hundreds of cards comes near it.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

/// A transcript that follows a message as it grows.
#[derive(Clone)]
struct Follower {
    transcript: Transcript,
    absorbed: usize,
}

impl Follower {
    fn new(transcript: &Transcript, sender: Seat) -> Self {
        Self { transcript: transcript.with("sender", &sender), absorbed: 0 }
    }

    fn catch_up(&mut self, message: &[u8]) -> &Transcript {
        self.transcript.append_bytes("sent", &message[self.absorbed..]);
        self.absorbed = message.len();
        &self.transcript
    }
}

pub(crate) struct Writer {
    follower: Follower,
    message: Vec<u8>,
}

impl Writer {
    pub(crate) fn new(transcript: &Transcript, sender: Seat) -> Self {
        Self { follower: Follower::new(transcript, sender), message: Vec::new() }
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.message.extend_from_slice(bytes);
    }

    /// A number below 65,536.
    pub(crate) fn index(&mut self, index: usize) {
        self.bytes(&(index as u16).to_le_bytes());
    }

    /// The match, the step, the sender, and all of this message so far.
    pub(crate) fn transcript(&mut self) -> &Transcript {
        self.follower.catch_up(&self.message)
    }

    pub(crate) fn challenge(&mut self, label: &'static str) -> ChaCha20Rng {
        self.transcript().stream(label)
    }

    /// Binds the sender to a secret seed, which it will send in a later step.
    pub(crate) fn commit(&mut self, seed: &Digest) {
        let commitment = self.transcript().with("committed seed", seed).digest();
        self.bytes(&commitment);
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.message
    }
}

pub(crate) struct Reader<'a> {
    follower: Follower,
    message: &'a [u8],
    position: usize,
    pub(crate) sender: Seat,
    is_own: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(transcript: &Transcript, sender: Seat, message: &'a [u8], is_own: bool) -> Self {
        Self { follower: Follower::new(transcript, sender), message, position: 0, sender, is_own }
    }

    pub(crate) fn bytes(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let bytes = self.message[self.position..].get(..count).ok_or(self.malformed())?;
        self.position += count;
        Ok(bytes)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.bytes(N)?.try_into().map_err(|_| self.malformed())
    }

    pub(crate) fn index(&mut self, bound: usize) -> Result<usize, Fault> {
        let index = usize::from(u16::from_le_bytes(self.array()?));
        self.require(index < bound, Offence::Malformed).map(|()| index)
    }

    /// One byte, zero or one.
    pub(crate) fn flag(&mut self) -> Result<bool, Fault> {
        let [byte] = self.array()?;
        self.require(byte < 2, Offence::Malformed).map(|()| byte == 1)
    }

    pub(crate) fn list<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        (0..count).map(|_| read(self)).collect()
    }

    pub(crate) fn transcript(&mut self) -> &Transcript {
        self.follower.catch_up(&self.message[..self.position])
    }

    pub(crate) fn challenge(&mut self, label: &'static str) -> ChaCha20Rng {
        self.transcript().stream(label)
    }

    /// Randomness for the verifier alone, which the sender cannot know until it has fixed all that was read.
    pub(crate) fn weights(&self) -> ChaCha20Rng {
        self.follower.clone().catch_up(&self.message[..self.position]).stream("weights")
    }

    pub(crate) fn commitment(&mut self) -> Result<Commitment, Fault> {
        Ok(Commitment { transcript: self.transcript().clone(), digest: self.array()? })
    }

    /// Passes over the rest if this very party has just written it, since it need not check its own proof.
    pub(crate) fn skip_own_proof(&mut self) -> bool {
        if self.is_own {
            self.position = self.message.len();
        }
        self.is_own
    }

    pub(crate) fn require(&self, condition: bool, otherwise: Offence) -> Result<(), Fault> {
        if condition { Ok(()) } else { Err(otherwise.by(self.sender)) }
    }

    pub(crate) fn malformed(&self) -> Fault {
        Offence::Malformed.by(self.sender)
    }

    pub(crate) fn finish(&self) -> Result<(), Fault> {
        self.require(self.position == self.message.len(), Offence::Malformed)
    }
}

/// A hash of a 256-bit seed, its owner and its moment, so that nobody can copy another's.
#[derive(Clone)]
pub(crate) struct Commitment {
    transcript: Transcript,
    digest: Digest,
}

impl Commitment {
    pub(crate) fn open(&self, message: &mut Reader) -> Result<Digest, Fault> {
        let seed = message.array()?;
        let holds = self.transcript.with("committed seed", &seed).digest() == self.digest;
        message.require(holds, Offence::BrokenCommitment).map(|()| seed)
    }
}
