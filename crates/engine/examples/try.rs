//! try DIR [GAMES [SEATS [DEALER [random|OPTION=VALUE]...]]]
#![allow(clippy::unwrap_used)]
use freehold_engine::*;
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let dir = std::path::Path::new(&args[1]);
    let list = |dir: &std::path::Path| -> std::collections::BTreeMap<String, String> {
        std::fs::read_dir(dir)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|e| {
                Some((e.file_name().into_string().ok()?, std::fs::read_to_string(e.path()).ok()?))
            })
            .collect()
    };
    let rules = Ruleset::from_files(list(dir)).unwrap_or_else(|p| {
        println!("{p}");
        std::process::exit(1)
    });
    let set: Vec<Design> = if dir.join("set.toml").exists() {
        freehold_formats::SetFolder::read(dir)
            .unwrap()
            .cards
            .into_iter()
            .map(|c| Design {
                id: c.id,
                name: c.name,
                rarity: c.rarity,
                text: c.text,
                values: c.values,
                script: c.script,
            })
            .collect()
    } else {
        vec![]
    };
    if args.len() == 2 {
        rules.check(&set).iter().for_each(|p| println!("check: {p}"));
        for (file, text) in list(&dir.join("tests")) {
            match rules.run_scenarios(&file, &text, &set) {
                Err(p) => println!("{p}"),
                Ok(results) => {
                    println!("{file}: {} scenarios", results.len());
                    results
                        .iter()
                        .filter_map(|r| Some((r, r.failure.as_ref()?)))
                        .for_each(|(r, p)| println!("  FAIL {}: {p}", r.name))
                }
            }
        }
        return;
    }
    let seats = args.get(3).map_or(rules.manifest().seats[0], |s| s.parse().unwrap());
    let start = cpu_time::ProcessTime::now();
    let (mut moves, mut bytes, mut wins) = (0, 0, std::collections::BTreeMap::<String, u32>::new());
    for seed in 0..args[2].parse().unwrap() {
        let mut lineup = rules.random_lineup(&set, seats, seed).unwrap();
        lineup.options =
            args.iter().filter_map(|a| a.split_once('=')).map(|(k, v)| (k.into(), v.into())).collect();
        let sim = match args.get(4).filter(|d| *d != "plain") {
            Some(d) => Simulation::signed(&rules, &lineup, d.parse().unwrap(), seed),
            None => Simulation::unsigned(&rules, &lineup, seed),
        };
        let bots = if args.iter().any(|a| a == "random") {
            vec![Bot::Random; 8]
        } else if args.iter().any(|a| a == "look") {
            vec![Bot::LookAhead(2000), Bot::Random]
        } else {
            vec![]
        };
        let key = match sim.and_then(|s| s.with_bots(&bots).play()) {
            Ok(r) => {
                moves += r.moves;
                bytes += r.bytes;
                match r.outcome {
                    Outcome::Finished { winners, .. } => format!("{winners:?}"),
                    o => format!("{o:?}"),
                }
            }
            Err(e) => e.to_string(),
        };
        *wins.entry(key).or_default() += 1;
    }
    println!("{wins:#?}\n{moves} moves, {bytes} bytes, {:?} CPU", start.elapsed());
}
