fn bait(card, seat) {
    let victim = strongest(enemies(seat));
    if victim != () { slay(victim); }
}
