//! Greetings, chat and invitations. Each is one message on a stream of its own, and none is stored on disk.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use freehold_net::{
    Connection, MAX_CHAT_CHARS, MAX_NAME_CHARS, PeerKey, Reservation, Service, Stream, Ticket,
};
use parking_lot::Mutex;

use super::switchboard::work_for;
use super::wire::Remark;
use super::{Book, ChatLine, Directory, Invitation, OnlineEvent, Peer, PlayInvitation, Switchboard};
use crate::Result;
use crate::error::PeerError;
use crate::home::{self, Home};
use crate::listeners::Listeners;
use crate::runtime::RUNTIME;
use crate::words::clipped;

const LINES_IN_A_CONVERSATION: usize = 200;
const MAX_CONVERSATIONS: usize = 64;
const MAX_WARNING_CHARS: usize = 1000;

/// What the peers have said.
#[derive(Default)]
struct Company {
    /// By the other party, or `None` for the lobby.
    conversations: BTreeMap<Option<PeerKey>, VecDeque<ChatLine>>,
    /// By sender, and whether it is to play. Only a contact's needs no reservation.
    invitations: BTreeMap<(PeerKey, bool), (Invitation, Option<Reservation>)>,
    last_id: u32,
}

impl Company {
    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    fn keep(&mut self, with: Option<PeerKey>, line: ChatLine) {
        let lines = self.conversations.entry(with).or_default();
        lines.push_back(line);
        if lines.len() > LINES_IN_A_CONVERSATION {
            lines.pop_front();
        }
        if self.conversations.len() > MAX_CONVERSATIONS {
            // Strangers whom the player never answered go first.
            let worth =
                |lines: &VecDeque<ChatLine>| (lines.iter().any(|it| it.mine), lines.back().map(|it| it.id));
            let least = self.conversations.iter().min_by_key(|(with, lines)| (with.is_none(), worth(lines)));
            let least = least.and_then(|(with, _)| *with);
            self.conversations.remove(&least);
        }
    }
}

/// Chat and invitations.
pub struct Talk {
    home: Home,
    book: Book,
    switchboard: Arc<Switchboard>,
    directory: Arc<Directory>,
    events: Listeners<OnlineEvent>,
    company: Mutex<Company>,
}

impl Talk {
    pub(super) fn new(
        home: &Home,
        book: &Book,
        switchboard: &Arc<Switchboard>,
        directory: &Arc<Directory>,
        events: &Listeners<OnlineEvent>,
    ) -> Arc<Self> {
        Arc::new(Self {
            home: home.clone(),
            book: book.clone(),
            switchboard: switchboard.clone(),
            directory: directory.clone(),
            events: events.clone(),
            company: Default::default(),
        })
    }

    /// The latest lines with one peer, or in the lobby.
    pub fn chat(&self, with: Option<String>) -> Result<Vec<ChatLine>> {
        let with = with.map(|peer| self.directory.find_peer(&peer)).transpose()?.as_ref().map(Ticket::key);
        Ok(self.company.lock().conversations.get(&with).into_iter().flatten().cloned().collect())
    }

    /// Everyone with whom there is a conversation and who is not `listed`, under the name that they last wrote under.
    pub(super) fn correspondents_but(&self, listed: &[Peer]) -> Result<Vec<Peer>> {
        let last_name =
            |lines: &VecDeque<ChatLine>| Some(lines.iter().rfind(|line| !line.mine)?.name.clone());
        let mut all: Vec<_> = self
            .company
            .lock()
            .conversations
            .iter()
            .filter_map(|(with, lines)| Some(((*with)?, last_name(lines))))
            .collect();
        all.retain(|(key, _)| {
            let key = key.to_string();
            listed.iter().all(|peer| peer.key != key)
        });
        let describe = |(key, name): (PeerKey, Option<String>)| {
            self.directory.peer(key).map(|peer| Peer { name: name.unwrap_or(peer.name.clone()), ..peer })
        };
        all.into_iter().map(describe).collect()
    }

    /// Says a line to one peer, or in the lobby.
    pub fn say(&self, to: Option<String>, text: &str) -> Result<()> {
        let text = text.trim();
        if text.is_empty() || text.chars().count() > MAX_CHAT_CHARS {
            return Err(PeerError::ChatLength { most: MAX_CHAT_CHARS }.into());
        }
        let Some(to) = to else { return Ok(self.switchboard.endpoint().say_in_lobby(text)?) };
        let peer = self.send_remark(&to, &Remark::Say(text.to_owned()))?;
        self.note_chat(Some(peer), self.book.own_key(), self.home.whoami()?.name, text.to_owned());
        Ok(())
    }

    pub(crate) fn invite_to_play(&self, peer: &str, invitation: &PlayInvitation) -> Result<()> {
        self.send_remark(peer, &Remark::InviteToPlay(invitation.clone())).map(drop)
    }

    /// Closes an invitation. Gives its sender, and whether it was to play.
    pub(super) fn take_invitation(&self, id: u32) -> Result<(PeerKey, bool)> {
        let found = self.company.lock().invitations.extract_if(.., |_, (it, _)| it.id == id).next();
        let (slot, _) = found.ok_or(PeerError::InvitationClosed)?;
        self.events.tell(OnlineEvent::StatusChanged);
        Ok(slot)
    }

    pub(super) fn decline_to_play(&self, peer: PeerKey) -> Result<()> {
        self.send_remark(&peer.to_string(), &Remark::DeclineToPlay).map(drop)
    }

    fn send_remark(&self, peer: &str, remark: &Remark) -> Result<PeerKey> {
        let connection = self.directory.meet(peer)?;
        let () = RUNTIME.block_on(async { connection.open(Service::Talk).await?.ask(remark).await })?;
        Ok(connection.peer())
    }

    pub(super) async fn serve(self: &Arc<Self>, mut stream: Stream) -> Result<()> {
        let (connection, on) = (stream.connection().clone(), stream.connection().clone());
        match stream.receive().await? {
            Remark::Greet(theirs) => {
                let greet = move |it: &Directory| it.welcome(&on, theirs).and_then(|()| it.own_greeting());
                return Ok(stream.send(&work_for(&self.directory, &connection, greet).await?).await?);
            }
            remark => work_for(self, &connection, move |talk| talk.take_remark(&on, remark)).await?,
        }
        Ok(stream.send(&()).await?)
    }

    fn take_remark(&self, on: &Connection, remark: Remark) -> Result<()> {
        let from = on.peer();
        let peer = self.directory.peer(from)?;
        match remark {
            Remark::Greet(_) => {}
            Remark::Say(text) => self.note_chat(Some(from), from, peer.name, clipped(&text, MAX_CHAT_CHARS)),
            Remark::InviteToPlay(play) => self.note_invitation(on, Some(checked(from, &play)?))?,
            Remark::DeclineToPlay => self.events.tell(OnlineEvent::InvitationDeclined { peer }),
        }
        Ok(())
    }

    /// Forgets the invitations and the greeting of a peer, unless it is still connected.
    pub(super) fn see_off(&self, peer: PeerKey) {
        if self.switchboard.connection(peer).is_none() {
            self.company.lock().invitations.retain(|(from, _), _| *from != peer);
        }
        self.directory.see_off(peer);
    }

    pub(super) fn note_chat(&self, with: Option<PeerKey>, from: PeerKey, name: String, text: String) {
        let mut company = self.company.lock();
        let line = ChatLine {
            id: company.next_id(),
            with: with.as_ref().map(PeerKey::to_string),
            from: from.to_string(),
            name,
            mine: from == self.book.own_key(),
            text,
            time: home::now(),
        };
        company.keep(with, line.clone());
        drop(company);
        self.events.tell(OnlineEvent::Chat { line });
    }

    pub(super) fn note_invitation(&self, on: &Connection, play: Option<PlayInvitation>) -> Result<()> {
        let from = on.peer();
        let Peer { name, contact, .. } = self.directory.peer(from)?;
        let mut company = self.company.lock();
        let slot = (from, play.is_some());
        company.invitations.remove(&slot);
        let place = (!contact).then(|| on.reserve_invitation()).transpose()?;
        let invitation = Invitation { id: company.next_id(), from: from.to_string(), name, play };
        company.invitations.insert(slot, (invitation.clone(), place));
        drop(company);
        self.events.tell(OnlineEvent::Invited { invitation });
        // The connection may have ended while this waited its turn.
        self.see_off(from);
        Ok(())
    }

    pub(super) fn forget_invitation_to_trade(&self, from: PeerKey) {
        if self.company.lock().invitations.remove(&(from, false)).is_some() {
            self.events.tell(OnlineEvent::StatusChanged);
        }
    }

    pub(super) fn invitations(&self) -> Vec<Invitation> {
        let mut invitations: Vec<_> =
            self.company.lock().invitations.values().map(|(it, _)| it.clone()).collect();
        invitations.sort_by_key(|invitation| invitation.id);
        invitations
    }
}

/// A peer may invite us only to its own table.
fn checked(from: PeerKey, play: &PlayInvitation) -> Result<PlayInvitation> {
    let ticket: Ticket = play.ticket.parse()?;
    if ticket.key() != from {
        return Err(PeerError::ForeignInvitation.into());
    }
    Ok(PlayInvitation {
        ticket: ticket.to_string(),
        game: clipped(&play.game, MAX_NAME_CHARS),
        dealer: clipped(&play.dealer, MAX_NAME_CHARS),
        warning: play.warning.as_ref().map(|warning| clipped(warning, MAX_WARNING_CHARS)),
    })
}
