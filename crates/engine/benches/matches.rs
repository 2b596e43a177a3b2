//! For each game with decks: how soon a match is ready, what a draw costs, and how well the bot plays.
//!
//! Times are CPU times of the whole process, so both seats' work is added up. An argument picks one game.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use cpu_time::ProcessTime;
use ed25519_dalek::SigningKey;
use freehold_dealer::Secret;
use freehold_engine::{Bot, Choice, Design, Hotseat, Lineup, Match, Ruleset, Signer, Terms};
use freehold_formats::SetFolder;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

type Fallible<T> = Result<T, Box<dyn Error>>;
type Figures = BTreeMap<String, f64>;

const SET_UPS: usize = 3;
const DRAWS: usize = 6;
const BOT_GAMES: u64 = 40;
/// Far below the second that a bot has at the table, to keep the benchmark short.
const THINKING_MS: f64 = 150.0;

/// A game in which a move does nothing but draw a card.
const DRAWING: [(&str, &str); 2] = [
    (
        "rules.toml",
        r#"name = "Drawing"
        seats = [2, 2]
        needs = ["shuffle", "show"]
        zones = [
            { name = "deck", each_seat = true, sees = "nobody", shape = "stack" },
            { name = "hand", each_seat = true, sees = "owner", shape = "fan" },
        ]
        deck = { min = 1, max = 250 }"#,
    ),
    (
        "game.rhai",
        r#"fn setup() {
            for seat in seats() { create(zone("deck", seat), deck(seat)); shuffle(zone("deck", seat)); }
            give_turn(0);
        }
        fn actions(seat) { [action("Draw").then(|seat| draw(zone("deck", seat), zone("hand", seat), 1))] }"#,
    ),
];

fn main() -> Fallible<()> {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let mut figures = Figures::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../rules"))? {
        let (folder, name) =
            entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        if folder.join("set.toml").exists() && only.as_ref().is_none_or(|only| *only == name) {
            let name = name.replace('-', "_");
            figures.extend(
                measure(&folder)?.into_iter().map(|(figure, value)| (format!("{name}_{figure}"), value)),
            );
        }
    }
    for (figure, value) in &figures {
        println!("{figure:<44}{value:>10.2}");
    }
    println!("{}", serde_json::to_string(&figures)?);
    Ok(())
}

fn measure(folder: &Path) -> Fallible<Figures> {
    let (rules, set) = read(folder)?;
    let drawing = Ruleset::from_files(DRAWING.map(|(path, text)| (path.into(), text.into())).into())?;
    let lineup = rules.random_lineup(&set, 2, 0)?;
    let mut rng = ChaCha20Rng::seed_from_u64(0);
    let mut figures = bot_against_random(&rules, &set)?;
    for dealer in rules.dealers(2) {
        let secrets = [(); 2].map(|()| Secret::generate(dealer, &mut rng));
        let (mut times, mut traffic) = (Vec::new(), Traffic::default());
        for _ in 0..SET_UPS {
            let start = ProcessTime::now();
            traffic = deliver(&mut sit_down(&rules, &lineup, &secrets, &mut rng)?)?;
            times.push(milliseconds(start));
        }
        figures.insert(format!("{dealer}_ready_ms"), median(times));
        figures.insert(format!("{dealer}_ready_mb"), traffic.bytes as f64 / 1e6);
        figures.insert(format!("{dealer}_ready_round_trips"), traffic.flights as f64 / 2.0);

        let (mut seats, mut times) = (sit_down(&drawing, &lineup, &secrets, &mut rng)?, Vec::new());
        deliver(&mut seats)?;
        for _ in 0..DRAWS {
            let start = ProcessTime::now();
            seats[0].act(&Choice::default())?;
            traffic = deliver(&mut seats)?;
            times.push(milliseconds(start));
        }
        figures.insert(format!("{dealer}_draw_ms"), median(times));
        figures.insert(format!("{dealer}_draw_round_trips"), traffic.flights as f64 / 2.0);
    }
    Ok(figures)
}

/// The bot takes each seat in turn, and both seats have the same deck.
fn bot_against_random(rules: &Ruleset, set: &[Design]) -> Fallible<Figures> {
    let (mut wins, mut slowest) = (0, 0.0_f64);
    for seed in 0..BOT_GAMES {
        let (bot, mut rng) = ((seed % 2) as u8, ChaCha20Rng::seed_from_u64(seed));
        let deck = rules.random_lineup(set, 1, seed)?.players.remove(0).deck;
        let mut table = Hotseat::new(rules, &Lineup::with_decks(vec![deck; 2]), seed)?;
        while let Some(&seat) = table.awaited().first() {
            let start = ProcessTime::now();
            let choice = table.position(seat).and_then(|position| match seat == bot {
                true => position.search(&mut rng, |_| milliseconds(start) > THINKING_MS),
                false => position.choose(Bot::Random, &mut rng),
            });
            slowest = slowest.max(milliseconds(start));
            table.act(seat, &choice.ok_or("a seat has no move")?)?;
        }
        wins += u32::from(table.outcome().is_some_and(|outcome| outcome.winners() == [bot]));
    }
    let rate = 100.0 * f64::from(wins) / BOT_GAMES as f64;
    Ok([("bot_wins_percent".into(), rate), ("bot_slowest_move_ms".into(), slowest)].into())
}

fn read(folder: &Path) -> Fallible<(Ruleset, Vec<Design>)> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if Ruleset::wants(&name) {
            files.insert(name.clone(), fs::read_to_string(folder.join(name))?);
        }
    }
    let set = SetFolder::read(folder)?.cards.into_iter().map(|card| Design {
        id: card.id,
        name: card.name,
        rarity: card.rarity,
        text: card.text,
        values: card.values,
        script: card.script,
    });
    Ok((Ruleset::from_files(files)?, set.collect()))
}

fn sit_down(
    rules: &Ruleset,
    lineup: &Lineup,
    secrets: &[Secret; 2],
    rng: &mut ChaCha20Rng,
) -> Fallible<Vec<Match>> {
    let keys = [(); 2].map(|()| SigningKey::from_bytes(&rng.random()));
    let signers =
        keys.iter().map(|key| Signer { key: key.verifying_key().to_bytes(), nonce: rng.random() }).collect();
    let terms = Terms {
        ruleset: rules.hash(),
        dealer: secrets[0].kind(),
        edition: freehold_engine::Edition::NEWEST,
        lineup: lineup.clone(),
        signers,
        evidence: [0; 32],
    };
    keys.into_iter()
        .zip(secrets)
        .map(|(key, secret)| Ok(Match::seated(rules, terms.clone(), key, secret, &[])?))
        .collect()
}

#[derive(Default)]
struct Traffic {
    bytes: usize,
    /// One-way trips, one after another.
    flights: usize,
}

fn deliver(seats: &mut [Match]) -> Fallible<Traffic> {
    let mut traffic = Traffic::default();
    loop {
        let sent: Vec<_> = seats.iter_mut().map(|seat| seat.drain().send).collect();
        if sent.iter().all(Vec::is_empty) {
            return Ok(traffic);
        }
        traffic.flights += 1;
        for (receiver, packets) in seats.iter_mut().rev().zip(&sent) {
            traffic.bytes += packets.iter().map(Vec::len).sum::<usize>();
            packets.iter().try_for_each(|packet| receiver.receive(packet).map(drop))?;
        }
    }
}

fn milliseconds(start: ProcessTime) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
