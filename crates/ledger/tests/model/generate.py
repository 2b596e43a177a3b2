"""Prints random histories, full of lies, with the model's verdict on each.

    python3 -B generate.py SEED COUNT > histories.json

The tests read ../data/random.json (seed 1, 150 histories), or the file that FREEHOLD_HISTORIES names.
"""

import json
import random
import sys
from dataclasses import asdict

from model import Mint, Offer, Records, Transfer, Verdict

PLAYERS = "ABC"


def any_transfer(rng, records, card, parties):
    """An honest next spend, or else any that admission lets through."""
    honest = Verdict(records).next_transfer(card)
    if rng.random() < 0.85:
        return honest if honest.sender in parties and records.links(honest) else None
    names = [*records.mints, *records.offers]
    candidates = [Transfer(card, sender, name) for sender in parties for name in names]
    return rng.choice([t for t in candidates if records.links(t)] or [None])


def propose(rng, records, cards):
    parties = rng.sample(PLAYERS, 2)
    transfers = [any_transfer(rng, records, card, parties) for card in rng.sample(cards, rng.randint(1, 3))]
    offer = Offer(*parties, tuple(t for t in transfers if t))
    if records.admits(offer):
        name = f"t{len(records.offers)}"
        records.offers[name] = offer
        for answers, odds in ((records.accepts, 0.7), (records.withdraws, 0.2), (records.confirms, 0.1)):
            if rng.random() < odds:
                answers.add(name)


def endorse(rng, records, dishonesty):
    name, verdict = rng.choice(list(records.offers)), Verdict(records)
    if rng.random() < 0.25:
        rng.choice([records.accepts, records.accepts, records.declines, records.withdraws]).add(name)
        return
    for issuer in sorted({verdict.issuer(t.card) for t in records.offers[name].transfers}):
        if verdict.may_seal(issuer, name) or rng.random() < dishonesty:
            records.seals.add((issuer, name))


def history(rng, number):
    records = Records()
    for player, cards in zip(PLAYERS, ("ab", "cd", "e")):
        records.mints[f"m{player}"] = Mint(rng.choice("SST"), player, tuple(cards))
    cards, dishonesty = list("abcde"), rng.choice([0, 0.3, 1])
    for _ in range(rng.randint(10, 40)):
        if records.offers and rng.random() < 0.5:
            endorse(rng, records, dishonesty)
        else:
            propose(rng, records, cards)
    verdict = Verdict(records)
    facts = {key: sorted(value) if isinstance(value, set) else value for key, value in asdict(records).items()}
    unsealed = [(issuer, name) for issuer in "ST" for name in records.offers if (issuer, name) not in records.seals]
    expect = {
        "owners": {card: verdict.owner(card) for card in cards},
        "status": {name: verdict.status(name) for name in records.offers},
        "cheaters": sorted(verdict.cheaters()),
        "next": {card: verdict.next_transfer(card).follows for card in cards if verdict.owner(card)},
        "sealable": [seal for seal in unsealed if verdict.may_seal(*seal)],
    }
    return {"name": f"random {number}", **facts, "expect": expect}


if __name__ == "__main__":
    rng = random.Random(int(sys.argv[1]))
    lines = (json.dumps(history(rng, number), separators=(",", ":")) for number in range(int(sys.argv[2])))
    print("[\n" + ",\n".join(lines) + "\n]")
