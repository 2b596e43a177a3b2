//! What a former opponent says at a meeting, to a home that has seen seat 0 concede.

use freehold_engine::Replay;
use freehold_ledger::Key;
use freehold_table::{Archive, Confused, Ending, Epitaph, Meeting, Report, Summary, TableId, Word};

use crate::games::OPENINGS;
use crate::input::{decode_all, encode, join, parts};
use crate::tables::key_of;

const TABLE: TableId = TableId([7; 16]);

struct Home(Ending);

impl Archive for Home {
    type Error = Confused;

    fn summaries(&mut self) -> Result<Vec<Summary>, Confused> {
        Ok(vec![self.0.summary.clone()])
    }

    fn ending(&mut self, _: TableId) -> Result<Option<Ending>, Confused> {
        Ok(Some(self.0.clone()))
    }

    fn epitaph(&mut self, _: TableId) -> Result<Option<Epitaph>, Confused> {
        Ok(None)
    }

    fn steps_so_far(&mut self, _: TableId) -> Result<Option<u32>, Confused> {
        Ok(None)
    }

    fn learn(&mut self, _: TableId, peer: Key, report: Report) -> Result<(), Confused> {
        self.0.hear(peer, &report);
        Ok(())
    }
}

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let seed = |packets: &[Vec<u8>]| {
        let packets = packets.iter().map(|packet| Word::Packet(std::sync::Arc::new(packet.clone().into())));
        let telling = [Word::Over([0; 32])].into_iter().chain(packets).chain([Word::ThatIsAll]);
        let asking = [Word::Ask(TABLE, None), Word::Since(3), Word::YourTurn { again: false }];
        join(telling.chain(asking).map(|word| encode(&word)))
    };
    let all = &OPENINGS[1].packets;
    vec![seed(all), seed(&all[all.len() - 1..])]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let words = decode_all(&parts(input))?;
    let outcome = r#"{"kind":"conceded","seat":0,"winners":[1]}"#;
    let summary =
        Summary::from_text(&format!(r#"{{"game":"","players":[],"hosting":true,"outcome":{outcome}}}"#));
    let summary = Summary { table: Some(TABLE), company: vec![key_of(0)], ..summary.unwrap() };
    let mut home =
        Home(Ending { summary: summary.clone(), replay: OPENINGS[1].replay.clone(), keepsake: None });
    let (mut meeting, _) = Meeting::begin(key_of(0), true, &mut home).unwrap();
    let heard = words.into_iter().try_for_each(|word| meeting.hear(word, &mut home).ok().map(drop));

    if home.0.summary.outcome != summary.outcome {
        assert_eq!(Replay::from_bytes(&home.0.replay).unwrap().verify().ok(), home.0.summary.outcome);
    }
    heard.filter(|()| meeting.is_over())
}
