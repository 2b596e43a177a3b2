//! Building actions and claims.

use rhai::{Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use super::count;
use super::faces::matching;
use crate::action::{Action, Claim, Handler, Pick};
use crate::limits;
use crate::manifest::Need;
use crate::script::run::with;
use crate::script::{Fallible, fail, meter, value};
use crate::tableau::ZoneId;

type Text = ImmutableString;
type Any = Dynamic;

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Action>("action")
        .register_fn("action", labelled)
        .register_fn("play", |cards: Any| pick(labelled("Play".into()), cards, true))
        .register_fn("pick", |cards: Any| pick(labelled("Pick".into()), cards, false))
        .register_fn("play", |action: Action, cards: Any| pick(action, cards, true))
        .register_fn("pick", |action: Action, cards: Any| pick(action, cards, false))
        .register_fn("count", |action: Action, n: i64| set_count(action, n, n))
        .register_fn("count", set_count)
        .register_fn("only", only)
        .register_fn("asking", |action: Action, text: Text| {
            change_pick(action, |pick| pick.prompt = label(text))
        })
        .register_fn("claiming", claiming)
        .register_fn("label", |action: Action, text: Text| Action { label: label(text), ..action })
        .register_fn("group", |action: Action, text: Text| Action { group: Some(label(text)), ..action })
        .register_fn("value", |action: Action, value: Any| {
            plain(value).map(|value| Action { value, ..action })
        })
        .register_fn("hint", |action: Action, weight: i64| Action { hint: Some(weight), ..action })
        .register_fn("automatic", |action: Action| Action { automatic: true, ..action })
        .register_fn("then", |action: Action, f: FnPtr| then(action, &f, []))
        .register_fn("then", |action: Action, f: FnPtr, a: Any| then(action, &f, [a]))
        .register_fn("then", |action: Action, f: FnPtr, a: Any, b: Any| then(action, &f, [a, b]));
    engine
        .register_type_with_name::<Claim>("claim")
        .register_fn("holds_none", |context: NativeCallContext, cards: Any, filter: Any| {
            let claim = claim(&context, Need::HoldsNone, cards, filter);
            claim.map(|claim| Claim { faces: claim.faces.complement(), ..claim })
        })
        .register_fn("holds_only", |context: NativeCallContext, cards: Any, filter: Any| {
            claim(&context, Need::HoldsOnly, cards, filter)
        })
        .register_fn("holds_at_least", |context: NativeCallContext, cards: Any, n: i64, filter: Any| {
            let claim = claim(&context, Need::HoldsAtLeast, cards, filter)?;
            count(n).map(|n| Claim { at_least: Some(n), ..claim })
        });
}

fn label(text: Text) -> Text {
    value::line(text, limits::LABEL)
}

pub(super) fn labelled(text: Text) -> Action {
    Action { label: label(text), ..Action::default() }
}

/// A copy of plain data, which a later run of the handler will find unchanged.
pub(super) fn plain(value: Any) -> Fallible<Any> {
    let value = value.flatten();
    value::measure(&value).map(|items| meter::charge(items / 4)).map(|()| value)
}

fn pick(mut action: Action, cards: Any, reveals: bool) -> Fallible<Action> {
    if action.picks.len() == limits::ACTION_PARTS {
        return fail(format!("an action has at most {} picks", limits::ACTION_PARTS));
    }
    with(|run| {
        let zone = cards.read_lock::<ZoneId>().map(|zone| *zone);
        let hand = zone.filter(|&zone| !reveals && run.setting.zone(zone).is_hand());
        let cards = run.cards(cards)?;
        action.picks.push(Pick {
            prompt: Text::new(),
            cards,
            hand,
            only: None,
            count: None,
            reveals,
            deferred: false,
        });
        Ok(action)
    })
}

fn change_pick(mut action: Action, change: impl FnOnce(&mut Pick)) -> Fallible<Action> {
    let Some(pick) = action.picks.last_mut() else { return fail("this action has no play or pick yet") };
    change(pick);
    Ok(action)
}

fn set_count(action: Action, min: i64, max: i64) -> Fallible<Action> {
    let (min, max) = (count(min)?, count(max)?);
    if min > max {
        return fail(format!("a pick cannot take from {min} to {max} cards"));
    }
    change_pick(action, |pick| pick.count = Some((min, max)))
}

fn only(context: NativeCallContext, action: Action, filter: Any) -> Fallible<Action> {
    let faces = matching(&context, filter)?;
    with(|run| {
        change_pick(action, |pick| {
            pick.only = Some(pick.only.map_or(faces, |before| before.intersection(&faces)));
            pick.cards.retain(|&id| {
                run.table.card(id).and_then(|card| card.face).is_none_or(|face| faces.contains(face))
            });
        })
    })
}

fn claiming(mut action: Action, claim: Claim) -> Fallible<Action> {
    if action.claims.len() == limits::ACTION_PARTS {
        return fail(format!("an action has at most {} claims", limits::ACTION_PARTS));
    }
    // Two limits on the same cards take one proof.
    let alike =
        |other: &&mut Claim| other.at_least.or(claim.at_least).is_none() && other.cards == claim.cards;
    match action.claims.iter_mut().find(alike) {
        Some(other) => other.faces = other.faces.intersection(&claim.faces),
        None => action.claims.push(claim),
    }
    Ok(action)
}

fn then<const N: usize>(action: Action, function: &FnPtr, values: [Any; N]) -> Fallible<Action> {
    let capture =
        |value: &Any| if value.is_fnptr() { captured_function(value) } else { plain(value.clone()) };
    let handler = Handler {
        script: with(|run| Ok(run.card_script))?,
        function: function.fn_name().into(),
        captured: function.iter_curry().map(capture).collect::<Fallible<_>>()?,
        values: values.into_iter().map(plain).collect::<Fallible<_>>()?,
    };
    Ok(Action { handler: Some(handler), ..action })
}

fn captured_function(value: &Any) -> Fallible<Any> {
    match value.flatten_clone().try_cast::<FnPtr>() {
        Some(function) if !function.is_curried() => Ok(function.into()),
        _ => fail("a handler cannot capture another closure"),
    }
}

fn claim(context: &NativeCallContext, need: Need, cards: Any, filter: Any) -> Fallible<Claim> {
    let faces = matching(context, filter)?;
    with(|run| run.require(need).and_then(|()| Ok(Claim { cards: run.cards(cards)?, faces, at_least: None })))
}
