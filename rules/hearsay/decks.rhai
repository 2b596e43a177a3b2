// What a deck may hold, and the tokens that no deck holds.

const NEUTRAL = "Town";
const MOST_FACTIONS = 2;

fn deck_problems(faces) {
    let problems = faces.filter(|face| !is_playable(face)).map(|face| `${face.name} is not a Hearsay card.`);
    let factions = [];
    for face in faces {
        if face.faction != NEUTRAL && face.faction !in factions { factions.push(face.faction); }
    }
    if factions.len > MOST_FACTIONS && !sealed() {
        let rule = `A deck may have ${MOST_FACTIONS} factions besides ${NEUTRAL}`;
        problems.push(`${rule}, and this one has ${factions.len}.`);
    }
    problems
}

fn is_playable(face) {
    let numbers = if face.kind == "creature" { [face.cost, face.power, face.health] } else { [face.cost] };
    face.kind in ["creature", "spell", "trap"] && numbers.all(|number| type_of(number) == "i64" && number in 0..100)
}

fn faces() {
    [
        token("Whisper", "Masque", "wraith", 1, 1),
        token("Constable", "Lantern", "knight", 1, 2),
        token("Hedgeling", "Briar", "flower", 1, 1),
        token("Wolf", "Briar", "beast", 3, 2),
    ]
}

fn token(name, faction, art, power, health) {
    let face = #{ name: name, faction: faction, art: art, power: power, health: health };
    face + #{ rarity: "token", kind: "creature", cost: 0 }
}
