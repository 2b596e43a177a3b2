//! Greetings, chat and invitations. Each is one message on a stream of its own, and none is stored on disk.

use std::collections::{BTreeMap, VecDeque};

use freehold_ledger::Key;
use freehold_net::{
    Connection, MAX_CHAT_CHARS, MAX_NAME_CHARS, PeerKey, Reservation, Service, Stream, Ticket,
};
use serde::{Deserialize, Serialize};

use super::{ChatLine, Invitation, OnlineEvent, Peer, PlayInvitation, clipped};
use crate::{Error, Node, RUNTIME, Result, refuse};

const LINES_IN_A_CONVERSATION: usize = 200;
const MAX_CONVERSATIONS: usize = 64;
const MAX_WARNING_CHARS: usize = 1000;

/// A greeting is answered with a greeting, and the rest with an empty message.
#[derive(Serialize, Deserialize)]
enum Talk {
    Greet(Greeting),
    Say(String),
    InviteToPlay(PlayInvitation),
    DeclineToPlay,
}

#[derive(Serialize, Deserialize)]
struct Greeting {
    name: String,
    /// Present if the sender takes calls.
    ticket: Option<Ticket>,
    /// The key under which the sender issues the built-in sets.
    local_issuer: Key,
}

/// The connected peers, and what they have said.
#[derive(Default)]
pub(super) struct Company {
    greetings: BTreeMap<PeerKey, (Connection, Greeting)>,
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

impl Node {
    /// The latest lines with one peer, or in the lobby.
    pub fn chat(&self, with: Option<String>) -> Result<Vec<ChatLine>> {
        let with = with.map(|peer| self.find_peer(&peer)).transpose()?.as_ref().map(Ticket::key);
        Ok(self.online.company.lock().conversations.get(&with).into_iter().flatten().cloned().collect())
    }

    /// Says a line to one peer, or in the lobby.
    pub fn say(&self, to: Option<String>, text: &str) -> Result<()> {
        let text = text.trim();
        if text.is_empty() || text.chars().count() > MAX_CHAT_CHARS {
            refuse!("A line of chat has 1 to {MAX_CHAT_CHARS} characters; change yours to fit.");
        }
        let Some(to) = to else { return Ok(self.endpoint().say_in_lobby(text)?) };
        let peer = self.send_talk(&to, &Talk::Say(text.to_owned()))?;
        self.note_chat(Some(peer), self.own_key(), self.whoami()?.name, text.to_owned());
        Ok(())
    }

    pub(crate) fn invite_to_play(&self, peer: &str, invitation: &PlayInvitation) -> Result<()> {
        self.send_talk(peer, &Talk::InviteToPlay(invitation.clone())).map(drop)
    }

    /// Accepting an invitation to trade sits down at the table. One to play is joined by its ticket.
    pub fn answer_invitation(&self, id: u32, accept: bool) -> Result<()> {
        let found = self.online.company.lock().invitations.extract_if(.., |_, (it, _)| it.id == id).next();
        let Some(((peer, to_play), _)) = found else { refuse!("That invitation is no longer open.") };
        self.tell(OnlineEvent::StatusChanged);
        match (to_play, accept) {
            (false, true) => self.sit_at_table(peer),
            (false, false) => self.leave_table(&peer.to_string()),
            (true, true) => Ok(()),
            (true, false) => self.send_talk(&peer.to_string(), &Talk::DeclineToPlay).map(drop),
        }
    }

    fn send_talk(&self, peer: &str, talk: &Talk) -> Result<PeerKey> {
        let connection = self.meet(peer)?;
        let () = RUNTIME.block_on(async { connection.open(Service::Talk).await?.ask(talk).await })?;
        Ok(connection.peer())
    }

    /// Exchanges names and tickets, unless that has been done on this connection.
    pub(super) fn greet(&self, connection: &Connection) -> Result<()> {
        if self.online.company.lock().greetings.get(&connection.peer()).is_none_or(|(on, _)| on != connection)
        {
            let mine = Talk::Greet(self.own_greeting()?);
            let theirs =
                RUNTIME.block_on(async { connection.open(Service::Talk).await?.ask(&mine).await })?;
            self.welcome(connection, theirs)?;
        }
        Ok(())
    }

    pub(super) async fn serve_talk(&self, mut stream: Stream) -> Result<()> {
        let (connection, on) = (stream.connection().clone(), stream.connection().clone());
        match stream.receive().await? {
            Talk::Greet(theirs) => {
                let greet = move |node: &Node| node.welcome(&on, theirs).and_then(|()| node.own_greeting());
                return Ok(stream.send(&self.work_for(&connection, greet).await?).await?);
            }
            talk => self.work_for(&connection, move |node| node.take_talk(&on, talk)).await?,
        }
        Ok(stream.send(&()).await?)
    }

    fn take_talk(&self, on: &Connection, talk: Talk) -> Result<()> {
        let from = on.peer();
        let peer = self.peer(from)?;
        match talk {
            Talk::Greet(_) => {}
            Talk::Say(text) => self.note_chat(Some(from), from, peer.name, clipped(&text, MAX_CHAT_CHARS)),
            Talk::InviteToPlay(play) => self.note_invitation(on, Some(checked(from, &play)?))?,
            Talk::DeclineToPlay => self.tell(OnlineEvent::InvitationDeclined { peer }),
        }
        Ok(())
    }

    fn own_greeting(&self) -> Result<Greeting> {
        let local_issuer = self.home.issuer_key();
        Ok(Greeting { name: self.whoami()?.name, ticket: self.current_ticket(), local_issuer })
    }

    fn welcome(&self, on: &Connection, Greeting { name, ticket, local_issuer }: Greeting) -> Result<()> {
        let peer = on.peer();
        let ticket = ticket.filter(|ticket| ticket.key() == peer);
        // A contact that has moved is called at its new address from now on.
        let known = self.contacts()?.remove(&peer).filter(|contact| contact.name.is_some());
        if known.is_some_and(|contact| ticket.is_some() && contact.ticket != ticket) {
            self.change_contact(peer, |contact| contact.ticket.clone_from(&ticket))?;
        }
        let greeting = Greeting { name: clipped(&name, MAX_NAME_CHARS), ticket, local_issuer };
        self.online.company.lock().greetings.insert(peer, (on.clone(), greeting));
        // The connection may have ended meanwhile.
        self.see_off(peer);
        Ok(())
    }

    /// Forgets the greeting and invitations of a peer, unless it is still connected.
    pub(super) fn see_off(&self, peer: PeerKey) {
        if self.running_endpoint().and_then(|endpoint| endpoint.connection(peer)).is_none() {
            let mut company = self.online.company.lock();
            company.greetings.remove(&peer);
            company.invitations.retain(|(from, _), _| *from != peer);
        }
        self.tell(OnlineEvent::StatusChanged);
    }

    pub(super) fn ticket_given_by(&self, peer: PeerKey) -> Option<Ticket> {
        self.online.company.lock().greetings.get(&peer)?.1.ticket.clone()
    }

    pub(super) fn local_issuer_of(&self, peer: PeerKey) -> Option<Key> {
        Some(self.online.company.lock().greetings.get(&peer)?.1.local_issuer)
    }

    pub(super) fn greeted_names(&self) -> BTreeMap<PeerKey, String> {
        self.online.company.lock().greetings.iter().map(|(key, (_, it))| (*key, it.name.clone())).collect()
    }

    pub(super) fn note_chat(&self, with: Option<PeerKey>, from: PeerKey, name: String, text: String) {
        let mut company = self.online.company.lock();
        let line = ChatLine {
            id: company.next_id(),
            with: with.as_ref().map(PeerKey::to_string),
            from: from.to_string(),
            name,
            mine: from == self.own_key(),
            text,
            time: crate::home::now(),
        };
        company.keep(with, line.clone());
        drop(company);
        self.tell(OnlineEvent::Chat { line });
    }

    pub(super) fn note_invitation(&self, on: &Connection, play: Option<PlayInvitation>) -> Result<()> {
        let from = on.peer();
        let Peer { name, contact, .. } = self.peer(from)?;
        let mut company = self.online.company.lock();
        let slot = (from, play.is_some());
        company.invitations.remove(&slot);
        let place = (!contact).then(|| on.reserve_invitation()).transpose()?;
        let invitation = Invitation { id: company.next_id(), from: from.to_string(), name, play };
        company.invitations.insert(slot, (invitation.clone(), place));
        drop(company);
        self.tell(OnlineEvent::Invited { invitation });
        // The connection may have ended while this waited its turn.
        self.see_off(from);
        Ok(())
    }

    pub(super) fn forget_invitation_to_trade(&self, from: PeerKey) {
        if self.online.company.lock().invitations.remove(&(from, false)).is_some() {
            self.tell(OnlineEvent::StatusChanged);
        }
    }

    pub(super) fn invitations(&self) -> Vec<Invitation> {
        let mut invitations: Vec<_> =
            self.online.company.lock().invitations.values().map(|(it, _)| it.clone()).collect();
        invitations.sort_by_key(|invitation| invitation.id);
        invitations
    }
}

/// A peer may invite us only to its own table.
fn checked(from: PeerKey, play: &PlayInvitation) -> Result<PlayInvitation> {
    let ticket: Ticket = play.ticket.parse()?;
    if ticket.key() != from {
        return Err(Error::new("The invitation leads to somebody else."));
    }
    Ok(PlayInvitation {
        ticket: ticket.to_string(),
        game: clipped(&play.game, MAX_NAME_CHARS),
        dealer: clipped(&play.dealer, MAX_NAME_CHARS),
        warning: play.warning.as_ref().map(|warning| clipped(warning, MAX_WARNING_CHARS)),
    })
}
