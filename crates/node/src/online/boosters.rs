//! Packs from an issuer who is online: each request and each answer is the bundle that would go by file.

use freehold_net::{Connection, Service, Stream};
use serde_bytes::ByteBuf;

use super::clipped;
use crate::wallet::OpenedPack;
use crate::{Error, Node, RUNTIME, Result, refuse};

const MAX_PACKS_AT_ONCE: u32 = 1000;
const MAX_REFUSAL_CHARS: usize = 400;

/// A bundle, or the reason for refusing.
type Answer = Result<ByteBuf, String>;

impl Node {
    /// Syncs with an issuer, which also fetches its sets, and then opens `count` packs of `set`.
    pub fn open_packs_from(
        &self,
        from: &str,
        set: &str,
        starter: Option<String>,
        count: u32,
        code: Option<String>,
    ) -> Result<Vec<OpenedPack>> {
        if !(1..=MAX_PACKS_AT_ONCE).contains(&count) {
            refuse!("You can open 1 to {MAX_PACKS_AT_ONCE} packs at a time; choose a count in that range.");
        }
        let issuer = self.meet(from)?;
        RUNTIME.block_on(self.sync_over(&issuer))?;
        let set = self.set_offered_by(&issuer, set)?;
        let mut stream = RUNTIME.block_on(issuer.open(Service::Booster))?;
        let mut packs = Vec::new();
        let outcome = (0..count).try_for_each(|opened| {
            self.report_progress("Opening packs", opened.into(), count.into());
            let request = self.pack_request(&set, starter.as_deref(), code.as_deref())?;
            packs.push(self.fetch_pack(&mut stream, request)?);
            Ok(())
        });
        self.report_progress("Opening packs", count.into(), count.into());
        match outcome {
            Ok(()) => Ok(packs),
            Err(error) if packs.is_empty() => Err(error),
            Err(error) => {
                refuse!("Only {} of {count} packs were opened, and you keep those. {error}", packs.len())
            }
        }
    }

    /// Every home has a set named like the built-in one, so a name means first of all the issuer's own.
    fn set_offered_by(&self, issuer: &Connection, wanted: &str) -> Result<String> {
        let (key, name) = (issuer.peer().to_string(), wanted.trim().to_lowercase());
        let named: Vec<_> = self.sets()?.into_iter().filter(|set| set.name.to_lowercase() == name).collect();
        let theirs = named.iter().find(|set| set.issuer.key == key);
        let mut foreign = named.iter().filter(|set| !set.local);
        let only_foreign = foreign.next().filter(|_| foreign.next().is_none());
        Ok(theirs.or(only_foreign).map_or_else(|| wanted.to_owned(), |set| set.id.clone()))
    }

    fn fetch_pack(&self, stream: &mut Stream, request: Vec<u8>) -> Result<OpenedPack> {
        let answer: Answer = RUNTIME.block_on(stream.ask(&ByteBuf::from(request)))?;
        let bundle = answer
            .map_err(|why| Error::new(format!("The issuer refused: {}", clipped(&why, MAX_REFUSAL_CHARS))))?;
        let pack = self.import_bytes(&bundle)?.packs.pop();
        pack.ok_or_else(|| Error::new("The issuer answered with no pack for you; ask them what went wrong."))
    }

    pub(super) async fn serve_boosters(&self, mut stream: Stream) -> Result<()> {
        if !self.is_listening() {
            return Ok(stream.refuse(freehold_net::Error::NotOffered)?);
        }
        loop {
            let request: ByteBuf = stream.receive().await?;
            let answer = self.work_for(stream.connection(), move |node| node.answer_requests(&request)).await;
            stream.send::<Answer>(&answer.map(ByteBuf::from).map_err(|error| error.message)).await?;
        }
    }
}
