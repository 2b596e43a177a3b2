//! Linked nodes on loopback.

use freehold_net::Endpoint;
use serde_bytes::ByteBuf;
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::Node;
use crate::decks::DeckDraft;
use crate::online::Reachability;
use crate::tests::wait_until;
use crate::wallet::{OfferDraft, TradeStatus};

const PASSPHRASE: &str = "a passphrase for a test";

struct Computer {
    node: Node,
    ticket: String,
    _folder: TempDir,
}

impl Computer {
    fn new(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        Self::listening(Node::create(folder.path(), name, PASSPHRASE).unwrap(), folder)
    }

    fn listening(node: Node, folder: TempDir) -> Self {
        let ticket = node.peers().presence().listen(([127, 0, 0, 1], 0).into()).unwrap().to_string();
        Self { node, ticket, _folder: folder }
    }

    fn code(&self) -> String {
        self.node.devices().linking().show_link_code(PASSPHRASE).unwrap()
    }

    fn link_another(&self) -> Self {
        let folder = TempDir::new().unwrap();
        let other = Self::listening(Node::join(folder.path(), &self.code(), PASSPHRASE).unwrap().0, folder);
        other.node.devices().sync_device(&self.ticket, false).unwrap();
        other
    }

    fn standing(&self) -> PenStanding {
        self.node.devices().devices().unwrap().standing
    }

    fn open_pack(&self) -> Result<String> {
        let pack = self.node.call("open_pack", json!({ "set": "Five Elements", "starter": null }))?;
        Ok(pack["cards"][0]["card"]["id"].as_str().unwrap().to_owned())
    }

    fn deck_names(&self) -> Vec<String> {
        self.node.decks().decks().unwrap().into_iter().map(|deck| deck.name).collect()
    }
}

#[test]
fn a_code_works_once_and_only_with_the_passphrase() {
    let (desk, folder) = (Computer::new("Ann"), TempDir::new().unwrap());
    let linking = desk.node.devices().linking();
    assert!(linking.show_link_code("a guess").is_err());
    let code = desk.code();
    let join = |code: &str, passphrase| Node::join(folder.path(), code, passphrase).map(|(node, _)| node);
    let refusal = |code: &str, passphrase| join(code, passphrase).err().unwrap().to_string();
    let guessed = format!("link-{}-{}", "a".repeat(26), desk.ticket);
    assert!(refusal(&guessed, PASSPHRASE).contains("mistyped, used or too old"));
    assert!(refusal(&code, "a guess").contains("not the passphrase"));
    assert!(!crate::home::exists(folder.path()));

    assert_eq!(join(&code, PASSPHRASE).unwrap().home().whoami().unwrap().name, "Ann");
    wait_until(|| linking.link_progress().unwrap() == LinkProgress::Linked);
    let again = Node::join(TempDir::new().unwrap().path(), &code, PASSPHRASE);
    assert!(again.err().unwrap().to_string().contains("mistyped, used or too old"));

    let stranger = RUNTIME.block_on(async {
        let endpoint = Endpoint::new(&ed25519_dalek::SigningKey::from_bytes(&[9; 32]), drop);
        let mut stream = endpoint.connect(&desk.ticket.parse()?).await?.open(Service::Devices).await?;
        stream.ask::<_, ByteBuf>(&ByteBuf::from([1])).await
    });
    assert_eq!(stranger, Err(freehold_net::Error::NotOffered));
}

#[test]
fn the_pen_comes_by_itself_and_the_other_computer_does_all_else() {
    let (desk, ben) = (Computer::new("Ann"), Computer::new("Ben"));
    let first = desk.open_pack().unwrap();
    ben.open_pack().unwrap();
    let laptop = desk.link_another();

    // Without the pen: sets, decks, chat, and a pack from somebody else.
    assert!(!laptop.node.issuer().sets().unwrap().is_empty());
    laptop.node.decks().save_deck(&DeckDraft { name: "Oxen".into(), ..DeckDraft::default() }, None).unwrap();
    laptop.node.peers().boosters().open_packs_from(&ben.ticket, "Five Elements", None, 1, None).unwrap();
    desk.node.peers().talk().say(Some(ben.ticket.clone()), "from the desk").unwrap();
    laptop.node.peers().talk().say(Some(ben.ticket.clone()), "from the sofa").unwrap();
    let ann = desk.node.home().key().to_string();
    ben.node.peers().talk().say(Some(ann.clone()), "hello, sofa").unwrap();
    let heard = laptop.node.peers().talk().chat(Some(ben.ticket.clone())).unwrap();
    assert_eq!(heard.last().unwrap().text, "hello, sofa");
    wait_until(|| desk.deck_names() == ["Oxen"]);
    assert_eq!([desk.standing(), laptop.standing()], [PenStanding::Holds, PenStanding::Lacks]);

    // An offer made at the desk is accepted while only the laptop hears of it, and still gets confirmed and sealed.
    let draft = OfferDraft { to: ben.node.home().key().to_string(), give: vec![first], want: Vec::new() };
    desk.node.peers().syncs().connect(&ben.ticket).unwrap();
    let consent = desk.node.wallet().offer_risks(&draft).unwrap().consent;
    let offer = desk.node.wallet().offer(&draft, &consent).unwrap().id;
    desk.node.peers().syncs().connect(&ben.ticket).unwrap();
    desk.node.peers().directory().disconnect(&ben.ticket).unwrap();
    ben.node.wallet().accept(&offer, &ben.node.wallet().trade(&offer).unwrap().risks.consent).unwrap();
    laptop.node.peers().syncs().connect(&ben.ticket).unwrap();
    wait_until(|| ben.node.wallet().trade(&offer).unwrap().status == TradeStatus::Final);

    laptop.open_pack().unwrap();
    assert_eq!([desk.standing(), laptop.standing()], [PenStanding::Lacks, PenStanding::Holds]);
    let event = laptop.node.home().keep_pen();
    assert!(desk.open_pack().unwrap_err().to_string().contains("running an event"));
    drop(event);
    desk.open_pack().unwrap();
    desk.node.peers().go_offline().unwrap();
    let refusal = laptop.open_pack().unwrap_err();
    assert!(refusal.to_string().contains("that is Computer 1"), "{refusal}");
    assert_eq!(desk.node.home().store().read(|view| view.cheats()).unwrap(), []);
}

#[test]
fn a_handover_loses_no_code_and_linked_computers_can_back_up_to_one_folder() {
    let (desk, folder) = (Computer::new("Ann"), TempDir::new().unwrap());
    let laptop = desk.link_another();
    let (store, spaces) = (laptop.node.home().store(), ["codes/set", "gifts-collected", "gifts-open"]);
    store.write(|tx| spaces.iter().try_for_each(|space| tx.put(space, b"key", b"1"))).unwrap();
    laptop.open_pack().unwrap();
    assert_eq!(
        spaces.map(|space| store.read(|view| view.get(space, b"key")).unwrap().is_some()),
        [true, true, false]
    );

    let kept = [&desk, &laptop].map(|computer| {
        let backups = computer.node.recovery().backups();
        backups.set_backup_folder(Some(folder.path().into())).unwrap();
        backups.status().unwrap().unwrap().files
    });
    assert!(kept[0].len() == 1 && kept[1].len() == 1 && kept[0] != kept[1], "{kept:?}");
}

#[test]
fn a_backup_from_before_linking_is_told_of_the_other_computers() {
    let (desk, elsewhere) = (Computer::new("Ann"), TempDir::new().unwrap());
    let backup = elsewhere.path().join("backup");
    desk.node.home().backup(&backup, PASSPHRASE).unwrap();
    let _laptop = desk.link_another();
    let Computer { node, _folder: folder, .. } = desk;
    node.bid_farewell().unwrap();
    drop(node);
    let rescue = crate::home::Rescue::Backup { file: &backup, passphrase: PASSPHRASE };
    let restored = Node::rescue(folder.path(), rescue, crate::home::Occupant::SetAside).unwrap();
    assert!(restored.recovery().holds().hold().unwrap().unwrap().computers.contains(&"Computer 2".into()));
}

#[test]
fn a_deck_changed_on_both_computers_is_kept_twice() {
    let desk = Computer::new("Ann");
    let pack = desk.node.issuer().open_pack("Five Elements", None).unwrap();
    let folder = TempDir::new().unwrap();
    let (laptop, _) = Node::join(folder.path(), &desk.code(), PASSPHRASE).unwrap();
    laptop.peers().go_offline().unwrap();
    for (node, count) in [(&desk.node, 1), (&laptop, 2)] {
        let main = vec![crate::decks::DesignCount { design: pack.cards[0].card.design.clone(), count }];
        node.decks()
            .save_deck(&DeckDraft { name: "Oxen".into(), main, ..DeckDraft::default() }, None)
            .unwrap();
    }
    laptop.devices().sync_device(&desk.ticket, false).unwrap();
    assert_eq!(desk.deck_names(), ["Oxen", "Oxen (other computer)"]);
    assert_eq!(laptop.decks().decks().unwrap().len(), 2);
}

#[test]
fn a_hub_puts_one_computer_through_to_the_other_whichever_came_last() {
    let (desk, hub) = (Computer::new("Ann"), Computer::new("Hub"));
    let laptop = desk.link_another();
    hub.node.peers().presence().open_hub();
    for computer in [&desk, &laptop] {
        computer.node.peers().go_offline().unwrap();
        let listen = Reachability::at(([127, 0, 0, 1], 0).into());
        let presence = computer.node.peers().presence();
        presence.become_reachable(&Reachability { hub: hub.ticket.parse().ok(), ..listen }).unwrap();
        wait_until(|| !presence.is_entering_lobby());
    }
    let by_hub =
        Ticket::new(freehold_net::PeerKey(desk.node.home().key().0), []).via(&hub.ticket.parse().unwrap());
    let view = laptop.node.devices().sync_device(&by_hub.to_string(), true).unwrap();
    assert_eq!([view.standing, desk.standing()], [PenStanding::Holds, PenStanding::Lacks]);
}
