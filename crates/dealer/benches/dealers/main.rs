//! Measures the dealers on one thread, in CPU time. Prints tables, and last one line of JSON.

mod games;
mod peers;
mod table;

use std::collections::BTreeMap;

use freehold_dealer::Kind;
use table::{Cost, Table, median};

#[derive(Default)]
struct Report(BTreeMap<String, f64>);

impl Report {
    fn figure(&mut self, key: &str, value: f64) {
        println!("{key:<40} {value:>10.2}");
        self.0.insert(key.to_owned(), value);
    }

    fn cost(&mut self, key: &str, Cost { ms, bytes, steps }: Cost) {
        println!("{key:<40} {ms:>10.2} ms {bytes:>10} bytes {steps:>3} steps");
        let parts = [("ms", ms), ("bytes", bytes as f64), ("steps", steps as f64)];
        self.0.extend(parts.map(|(unit, value)| (format!("{key}_{unit}"), value)));
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool runs yet");
    let mut report = Report::default();
    shuffles(&mut report);
    duels(&mut report);
    tricks(&mut report);
    println!("{}", serde_json::to_string(&report.0).expect("numbers always encode"));
}

fn shuffles(report: &mut Report) {
    let (elgamal, gm) = (Table::ready(Kind::Elgamal, 2), Table::ready(Kind::Gm, 2));

    let (mut ours, mut theirs) = (peers::shuffler(elgamal.clone(), 1), peers::ziffle());
    let (cost, ziffle) = median(9, || (ours(), theirs()), |(cost, ziffle)| ziffle / cost.ms);
    report.cost("elgamal_shuffle", cost);
    report.figure("ziffle_shuffle_ms", ziffle);
    report.figure("elgamal_speedup_over_ziffle", ziffle / cost.ms);
    let tenfold = median(3, peers::shuffler(elgamal, 10), |cost| cost.ms);
    report.figure("elgamal_growth_at_ten_times", tenfold.ms / cost.ms);

    let mut ours = peers::shuffler(gm.clone(), 1);
    let beside_floor = || {
        let cost = ours();
        (cost, peers::gm_floor(cost.bytes))
    };
    let (cost, floor) = median(5, beside_floor, |(cost, floor)| cost.ms / floor);
    report.cost("gm_shuffle", cost);
    report.figure("gm_floor_ms", floor);
    report.figure("gm_time_over_floor", cost.ms / floor);
    report.figure("gm_growth_at_ten_times", peers::shuffler(gm, 10)().ms / cost.ms);
}

fn duels(report: &mut Report) {
    report.figure("gm_key_made_ms", median(5, games::gm_key_making_ms, |&ms| ms));
    report.figure("gm_key_made_proved_checked_ms", median(3, games::gm_key_ms, |&ms| ms));
    for kind in [Kind::Gm, Kind::Elgamal] {
        let seated = Table::seated(kind, 2);
        for (name, deck, hand) in [("decks_of_10", 10, 3), ("decks_of_30", 30, 5)] {
            let (ready, draw) = median(3, || games::duel(seated.clone(), deck, hand), |costs| costs.0.ms);
            report.cost(&format!("{kind}_{name}_ready"), ready);
            report.cost(&format!("{kind}_{name}_draw"), draw);
        }
    }
}

fn tricks(report: &mut Report) {
    for kind in Kind::SECURE {
        let table = Table::ready(kind, 4.min(*kind.seats().end()));
        let trick = median(3, || games::trick(table.clone()), |trick| trick.deal.ms);
        report.cost(&format!("{kind}_deal"), trick.deal);
        report.cost(&format!("{kind}_play"), trick.play);
        report.cost(&format!("{kind}_off_suit_play"), trick.off_suit);
        report.cost(&format!("{kind}_audit"), trick.audit);
    }
}
