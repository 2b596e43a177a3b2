// Attackers are the active seat's turned creatures. A blocker has its attacker as its target.

fn attackers() { board(game.active).cards.filter(|creature| creature.turned) }

fn is_ready(creature) { creature.counter("_new") == 0 || has_keyword(creature, "Swift") }

fn blocker_of(attacker) {
    for creature in board(rival(game.active)) {
        if creature.target == attacker { return creature; }
    }
}

fn unblocked() {
    let blocked = board(rival(game.active)).cards.map(|creature| creature.target);
    board(game.active).cards.filter(|creature| creature.turned && creature !in blocked)
}

fn attack_actions(seat) {
    let ready = board(seat).cards.filter(|creature| is_ready(creature) && power(creature) > 0);
    if ready.is_empty { return []; }
    [pick(ready).count(1, ready.len).label("Attack").asking("Pick your attackers. This ends your turn.").then(attack)]
}

fn attack(seat, creatures) {
    log(`${name(seat)} attacks with ${listed(creatures)}.`);
    game.phase = "defence";
    for creature in creatures { creature.turned = true; }
    for creature in creatures { invoke(creature, "on_attack", seat); }
    give_turn(rival(seat));
}

fn defence_actions(seat) {
    let attackers = attackers();
    if attackers.is_empty { return [action("Fight").then(fight).automatic()]; }
    let open = unblocked();
    let done = action(if open.len == attackers.len { "Take the hit" } else { "Fight" }).then(fight);
    // Whoever has a secret is always asked, or a quick answer would show that it is no trap.
    if secrets(seat).is_empty { done = done.automatic(); }
    block_actions(seat, open) + trap_actions(seat, attackers) + doubt_actions(attackers) + [done]
}

fn free_blockers(seat) { friends(seat).filter(|creature| !creature.turned && creature.target == ()) }

fn block_actions(seat, open) {
    let free = free_blockers(seat);
    let flying = |creature| has_keyword(creature, "Flying");
    let walking = |creature| !has_keyword(creature, "Flying");
    [block_action(free.filter(flying), open), block_action(free.filter(walking), open.filter(walking))]
}

fn block_action(blockers, attackers) {
    action("Block")
        .pick(blockers).asking("Pick a blocker.")
        .pick(attackers).asking("Pick the attacker to block.")
        .then(block)
}

fn block(seat, blocker, attacker) {
    blocker.target = attacker;
    log(`${blocker.name} blocks ${attacker.name}.`);
}

fn trap_actions(seat, attackers) {
    let trap = play(secrets(seat)).only(#{ kind: "trap" }).label("Spring");
    [
        trap.only(!matching(#{ aim: "attacker" })).then(spring),
        trap.only(#{ aim: "attacker" }).pick(attackers).asking("Pick an attacker.").then(spring),
    ]
}

fn spring(seat, trap) { spring(seat, trap, ()); }

fn spring(seat, trap, target) {
    log(`${name(seat)} springs ${trap.name}${aimed_at(target)}!`);
    if trap.target != () {
        log(`${trap.target.name} was a lie, and vanishes.`);
        dispel(trap.target);
    }
    resolve(seat, trap, "effect", target);
    trigger(seat, "on_spring");
}

fn fight(defender) {
    if !attackers().is_empty { pause(); }
    let through = unblocked_power();
    for attacker in attackers() {
        let blocker = blocker_of(attacker);
        if blocker == () { continue; }
        blocker.target = ();
        strike(attacker, blocker);
        strike(blocker, attacker);
    }
    lose_life(defender, through);
    bury_the_dead();
    pass_turn(game.active);
}

fn unblocked_power() { unblocked().reduce(|sum, attacker| sum + power(attacker), 0) }

fn strike(creature, other) {
    if power(creature) == 0 { return; }
    other.add_counter("_wounds", power(creature));
    log(`${creature.name} deals ${power(creature)} damage to ${other.name}.`);
    if has_keyword(creature, "Deadly") { slay(other); }
}
