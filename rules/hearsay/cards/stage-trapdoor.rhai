fn effect(card, seat, target) {
    weaken(target, 3);
    summon(seat, "Whisper");
}
