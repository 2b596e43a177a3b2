//! The node's views as text for people. Every function here returns text that is safe to print.

use freehold_node::wallet::{
    CardView, CheatProof, ImportReport, Notice, OpenedPack, Person, SetView, TradeAction, TradeSide,
    TradeStatus, TradeView,
};

use crate::output::{one_line, short, table};

pub(crate) fn person(person: &Person) -> String {
    let mark = match (person.cheater, person.me) {
        (true, _) => " (cheater)",
        (_, true) => " (you)",
        _ if person.blocked => " (blocked)",
        _ => "",
    };
    format!("{}{mark}", one_line(&person.name))
}

pub(crate) fn person_with_key(who: &Person) -> String {
    format!("{}, key {}", person(who), who.key)
}

pub(crate) fn issuer(issuer: &Person) -> String {
    format!("{}{}", person(issuer), if issuer.trusted { "" } else { " (not trusted)" })
}

pub(crate) fn status(status: TradeStatus) -> &'static str {
    match status {
        TradeStatus::Open => "open",
        TradeStatus::Declined => "declined",
        TradeStatus::Withdrawn => "withdrawn",
        TradeStatus::Standing => "standing",
        TradeStatus::Final => "final",
        TradeStatus::RolledBack => "rolled-back",
    }
}

/// What it takes to get a pack of this set.
pub(crate) fn terms(set: &SetView) -> String {
    let limits = [
        set.needs_code.then(|| "needs a code".to_owned()),
        set.daily_allowance.map(|packs| format!("{packs} a day")),
        set.print_run.map(|boosters| format!("print run of {boosters}")),
    ];
    let limits: Vec<_> = limits.into_iter().flatten().collect();
    if limits.is_empty() { "free".to_owned() } else { limits.join(", ") }
}

pub(crate) fn warnings(warnings: &[String]) -> impl Iterator<Item = String> {
    warnings.iter().map(|warning| one_line(&format!("Warning: {warning}")))
}

pub(crate) fn packs(packs: &[OpenedPack]) -> String {
    let rows = packs.iter().flat_map(|pack| &pack.cards).map(|drawn| {
        let (card, note) = (&drawn.card, if drawn.first_copy { "new" } else { "" });
        let name = format!("{} #{}", card.face.name, card.serial);
        [short(&card.id), name, card.face.rarity.clone(), issuer(&card.issuer), note.to_owned()]
    });
    let mut lines = vec![table(["card", "name", "rarity", "issuer", ""], rows)];
    let decks = packs.iter().filter_map(|pack| pack.deck.as_deref());
    lines.extend(decks.map(|deck| one_line(&format!("Saved as the deck \"{deck}\"."))));
    let mut doubts: Vec<_> = packs.iter().flat_map(|pack| warnings(&pack.proof.warnings)).collect();
    doubts.dedup();
    lines.extend(doubts);
    lines.join("\n")
}

pub(crate) fn trade(trade: &TradeView) -> String {
    let mut lines = vec![format!("Trade {} ({})", trade.id, status(trade.status))];
    lines.extend(side(&trade.proposer).into_iter().chain(side(&trade.partner)));
    lines.push(trade.summary.clone());
    lines.extend(trade.pending.iter().map(|pending| pending.explanation.clone()));
    lines.extend(trade.risks.obstacle.clone());
    lines.extend(warnings(&trade.risks.warnings));
    lines.extend(trade.risks.notes.iter().cloned());
    if trade.actions.contains(&TradeAction::Accept) {
        let id = short(&trade.id);
        lines.push(format!("Answer with `freehold trade accept {id} -o FILE`, or `trade decline`."));
    }
    safe_lines(&lines)
}

/// How the other party gets to hear of what the player has just signed.
pub(crate) fn errand(trade: &TradeView) -> String {
    let other = if trade.proposer.person.me { &trade.partner } else { &trade.proposer };
    let (name, id) = (one_line(&other.person.name), short(&trade.id));
    format!(
        "{name} has yet to hear of this: sync with them, or send the file that `freehold trade export {id} -o FILE` writes."
    )
}

/// What an import leaves to be sent back.
pub(crate) fn errands(report: &ImportReport) -> Vec<String> {
    let is_confirmed = |trade: &&TradeView| {
        report.confirmed > 0
            && trade.proposer.person.me
            && matches!(trade.status, TradeStatus::Standing | TradeStatus::Final)
    };
    let mut errands: Vec<_> = report.trades.iter().filter(is_confirmed).map(errand).collect();
    if report.sealed > 0 && errands.is_empty() {
        errands.push("The players have yet to hear of your seal: let them sync with you, or send the file that `freehold export -o FILE` writes.".to_owned());
    }
    errands
}

fn side(side: &TradeSide) -> Vec<String> {
    let nothing = if side.gives.is_empty() { " nothing" } else { "" };
    let heading = format!("  {} [{}] gives{nothing}", person(&side.person), short(&side.person.key));
    std::iter::once(heading).chain(side.gives.iter().map(card)).collect()
}

fn card(card: &CardView) -> String {
    let (name, issuer) = (&card.face.name, issuer(&card.issuer));
    format!("    {}  {name} #{}, {} by {issuer}", short(&card.id), card.serial, card.set_name)
}

pub(crate) fn proof(proof: &CheatProof) -> String {
    let mut lines = vec![format!("Proof against {}: {}", person_with_key(&proof.cheater), proof.text)];
    lines.extend(proof.trades.iter().map(|trade| format!("  signed in {trade}")));
    safe_lines(&lines)
}

pub(crate) fn notice(notice: &Notice) -> String {
    let heading = notice.trade.as_ref().map(|trade| format!("Trade {}: ", short(trade))).unwrap_or_default();
    let story = one_line(&(heading + notice.text.as_str()));
    std::iter::once(story).chain(notice.proofs.iter().map(proof)).collect::<Vec<_>>().join("\n")
}

/// What an import or a sync brought, and what the home did about it.
pub(crate) fn import(report: &ImportReport) -> String {
    let mut summary = match report.added {
        0 => "Nothing new.".to_owned(),
        added => format!("New records: {added}."),
    };
    if report.confirmed > 0 {
        summary += &format!(" Offers confirmed: {}.", report.confirmed);
    }
    if report.sealed > 0 {
        summary += &format!(" Trades sealed: {}.", report.sealed);
    }
    if report.requests > 0 {
        summary += " The file asks you for a pack; `freehold issuer answer FILE -o ANSWER` issues it.";
    }
    let mut paragraphs = vec![summary];
    paragraphs.extend(report.sets.iter().map(|set| {
        let (name, id) = (one_line(&set.name), short(&set.id));
        format!("Set {id}: {name}, revision {}, by {}.", set.revision, issuer(&set.issuer))
    }));
    paragraphs.extend((!report.packs.is_empty()).then(|| packs(&report.packs)));
    let without_notice = |trade: &&TradeView| report.notices.iter().all(|notice| notice.id != trade.id);
    paragraphs.extend(report.trades.iter().filter(without_notice).map(trade));
    paragraphs.extend(report.notices.iter().map(notice));
    paragraphs.join("\n\n")
}

fn safe_lines(lines: &[String]) -> String {
    lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n")
}
