use std::collections::BTreeMap;

use freehold_formats::{Corner, Face, FaceStyle, Look, Motif, Subject};

use crate::support::*;

/// A look as version 1 stores it. Published sets carry these for ever.
const FROZEN: &str = r##"{"version":1,"look":{"theme_column":"faction","motif_column":null,"subject_column":"art","flavour_column":null,"type_line":["kind","faction"],"rarities":["plain","fine"],"themes":{"tide":{"motif":"waves","colour":"#102030","accent":null}},"badges":[{"column":"cost","corner":"top-right","shape":"gem","colour":null}]}}"##;

fn values(pairs: &[(&str, &str)]) -> BTreeMap<String, String> {
    pairs.iter().map(|&(column, value)| (column.into(), value.into())).collect()
}

#[test]
fn a_stored_look_resolves_a_face() {
    let look = Look::from_stored(FROZEN);
    assert_eq!(look.to_stored(), FROZEN);
    let values = values(&[("faction", "Tide"), ("kind", "Creature"), ("art", "Fish"), ("cost", "3")]);
    let face = look.face("a", "fine", "", &values, None).look;
    assert_eq!((face.motif, face.subject, face.tier), (Motif::Waves, Some(Subject::Fish), 1));
    assert_eq!((face.palette.main.as_str(), face.type_line.as_str()), ("#102030", "Creature · Tide"));
    assert_eq!((face.badges[0].value.as_str(), face.badges[0].corner), ("3", Corner::TopRight));
    assert_eq!(face.seed, 0xe40c_292c);
}

#[test]
fn a_strangers_bad_look_gives_the_default() {
    let second_badge = r#""badges":[{"column":"x","corner":"top-right"},"#;
    for stored in [
        String::new(),
        "[".repeat(4000),
        FROZEN.replace("#102030", "url(x)"),
        FROZEN.replace("\"version\":1", "\"version\":2"),
        FROZEN.replace("\"badges\":[", second_badge),
        FROZEN.replace("plain", &"p".repeat(5000)),
    ] {
        assert_eq!(Look::from_stored(&stored), Look::default());
    }
}

#[test]
fn the_default_look_follows_the_values() {
    let set = odd_names();
    let ash = &set.cards[9];
    let face = set.look.face(&ash.name, &ash.rarity, &ash.text, &ash.values, None).look;
    assert_eq!((face.motif, face.tier, face.badges[0].value.as_str()), (Motif::Flame, 2, "9"));
}

#[test]
fn a_declared_face_is_a_playing_card_in_a_safe_colour() {
    let look = |colour| Face::declared("Ace", &values(&[("corner", "A"), ("colour", colour)])).look;
    assert_eq!((look("#C0272D").style, look("#C0272D").palette.main), (FaceStyle::Playing, "#c0272d".into()));
    assert_eq!(look("url(x)").palette.main, "#1d2230");
    assert_eq!(Face::declared("Wolf", &values(&[("attack", "2")])).look.style, FaceStyle::Framed);
}
