//! Tables with real files and sockets, on loopback. What a table does is tested in its own crate.

mod cards;
mod drafts;
mod frozen;
mod hidden;
mod proxies;
mod rematches;
mod tables;

use super::{BotStyle, Lists, MatchStage, MatchView, SeatPlan, TablePlan, Tables};
use crate::Node;
use crate::tests::{TestHome, wait_for};

const BOT: SeatPlan = SeatPlan {
    deck: None,
    cards: None,
    sections: None,
    bot: Some(BotStyle { think_ms: 0, pace_ms: 0, strength: None, habit: None }),
    accepts_rules: false,
};
const PERSON: SeatPlan =
    SeatPlan { deck: None, cards: None, sections: None, bot: None, accepts_rules: false };

/// Waits for a table to show something.
#[track_caller]
fn until(node: &Node, table: &str, holds: impl Fn(&MatchView) -> bool) -> MatchView {
    wait_for(|| {
        let view = node.tables().match_view(table).expect("the table is open");
        if holds(&view) { Ok(view) } else { Err(format!("{:?}", view.stage)) }
    })
}

struct Party {
    node: TestHome,
    table: String,
}

impl Party {
    fn new(name: &str) -> Self {
        Self { node: TestHome::new(name), table: String::new() }
    }

    fn tables(&self) -> &Tables {
        self.node.tables()
    }

    fn listen(&self) -> String {
        let presence = self.node.peers().presence();
        presence
            .current_ticket()
            .unwrap_or_else(|| presence.listen(([127, 0, 0, 1], 0).into()).unwrap())
            .to_string()
    }

    fn hosting(self, game: &str, seat: SeatPlan) -> Self {
        self.opening(TablePlan { game: game.into(), ..TablePlan::default() }, seat)
    }

    fn opening(self, plan: TablePlan, seat: SeatPlan) -> Self {
        self.listen();
        let plan = TablePlan { dealer: Some("elgamal".into()), bots: Some(0), ..plan };
        Self { table: self.tables().open_table(&plan, seat).unwrap().id, ..self }
    }

    fn ticket(&self) -> String {
        self.until(|_| true).ticket.unwrap()
    }

    fn visiting(self, host: &Self) -> Self {
        Self { table: self.tables().join_table(&host.ticket(), false).unwrap().id, ..self }
    }

    fn seated(self, host: &Self, seat: SeatPlan) -> Self {
        let guest = self.visiting(host);
        guest.tables().sit_down(&guest.table, seat).unwrap();
        guest
    }

    #[track_caller]
    fn until(&self, holds: impl Fn(&MatchView) -> bool) -> MatchView {
        until(&self.node, &self.table, holds)
    }
}

fn at_the_open_table(set: &str) -> TablePlan {
    TablePlan { game: "open-table".into(), set: Some(set.into()), ..TablePlan::default() }
}

/// Two people in a match, neither of whom has moved.
fn at_the_first_move() -> (Party, Party) {
    let host = Party::new("Host").hosting("veiled-duel", PERSON);
    let guest = Party::new("Guest").seated(&host, PERSON);
    for party in [&host, &guest] {
        party.until(|view| view.play.as_ref().is_some_and(|play| play.table.seats[0].choosing));
    }
    (host, guest)
}

fn is_over(view: &MatchView) -> bool {
    matches!(view.stage, MatchStage::Over { .. })
}
