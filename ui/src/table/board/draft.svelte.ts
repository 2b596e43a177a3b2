/** A move in the making: from the first click to the choice that is sent. */

import type { ActionView, Choice, PickView } from "../../api";
import { report } from "../../app/feedback.svelte";
import { preferences } from "../../app/preferences.svelte";

export class Draft {
  action = $state.raw<ActionView>();
  /** The cards picked so far. The last list is the one that is open. */
  picks = $state.raw<number[][]>([]);
  /** A card that starts several moves, while the player says which. */
  fork = $state<number>();
  sent = $state(false);

  /** The only move there is, if it takes cards: the player need not ask for it. */
  readonly sole: ActionView | undefined;

  constructor(
    readonly actions: ActionView[],
    private readonly send: (choice: Choice) => Promise<unknown>,
  ) {
    const [first] = actions;
    this.sole = actions.length === 1 && first?.source === null && first.picks.length > 0 ? first : undefined;
    this.cancel();
  }

  get pick(): PickView | undefined {
    return this.sent ? undefined : this.action?.picks[this.picks.length - 1];
  }

  get open(): number[] {
    return this.picks.at(-1) ?? [];
  }

  /** The move's own card and its picks, in the order that they were chosen. */
  get chosen(): number[] {
    return [this.fork, this.action?.source, ...this.picks.flat()].filter((id) => typeof id === "number");
  }

  /** Whether the open pick has cards enough. */
  get satisfied(): boolean {
    return this.action !== undefined && this.open.length >= (this.pick?.min ?? 0);
  }

  get onLastPick(): boolean {
    return this.picks.length === this.action?.picks.length;
  }

  /** Whether there is anything to take back. */
  get begun(): boolean {
    return this.chosen.length > 0 || this.picks.length > 1 || this.action !== this.sole;
  }

  /** A card has been chosen, and the move waits for the one that it is aimed at. */
  get aiming(): boolean {
    return this.pick?.max === 1 && this.open.length === 0 && this.chosen.length > 0;
  }

  /** Whether clicking the card leads on. */
  isLit(id: number): boolean {
    if (this.sent) return false;
    return this.isCandidate(id) || (this.mayRestart && this.startedBy(id).length > 0);
  }

  /** The moves that begin with this card, one for each label. */
  startedBy(id: number): ActionView[] {
    const starts = ({ source, picks }: ActionView) =>
      source === null ? picks[0]?.cards.includes(id) : source === id;
    return distinct(this.actions.filter(starts));
  }

  /** The moves that need a button, since no single card stands for them. */
  get buttons(): ActionView[] {
    const isBare = ({ source, picks: [first] }: ActionView) =>
      source === null && (!first || first.min === 0 || first.max > 1);
    return this.actions.filter(isBare);
  }

  touch(id: number) {
    if (this.sent) return;
    const settled = this.onLastPick && this.satisfied && (this.pick?.max ?? 1) === 1;
    if (settled && id === this.chosen.at(-1)) this.proceed();
    else if (this.isCandidate(id)) this.toggle(id);
    else if (this.chosen.includes(id)) this.cancel();
    else this.lift(id);
    this.sendUnasked();
  }

  /** A move's button was pressed. Pressing it again confirms it. */
  press(action: ActionView) {
    const again = action === this.action && action.picks.length === 0;
    if (!again) this.begin(action);
    if (again || (action.picks.length === 0 && this.actions.length === 1)) this.proceed();
    else this.sendUnasked();
  }

  /** The player has said which of a card's moves is meant, which is confirmation enough. */
  branch(action: ActionView) {
    this.begin(action, this.fork);
    if (this.isComplete) this.proceed();
  }

  /** A drag has begun. Of a card's several moves, it means the one that plays the card face up. */
  drag(id: number) {
    const [open, another] = this.startedBy(id).filter(({ picks }) => picks[0]?.reveals);
    if (open && !another) this.begin(open, id);
    else this.lift(id);
  }

  /** Starts whatever this card starts, without ever sending it. */
  private lift(id: number) {
    const [first, second] = this.startedBy(id);
    if (second) [this.action, this.picks, this.fork] = [undefined, [], id];
    else if (first) this.begin(first, id);
  }

  /** A dragged card was let go, perhaps on another. That is deliberate, so it needs no confirming. */
  drop(onto?: number) {
    if (onto !== undefined && this.aiming && this.isCandidate(onto)) this.toggle(onto);
    if (this.isComplete) this.proceed();
  }

  /** Closes the open pick: on to the next, or off to the table. */
  proceed() {
    if (!this.action || !this.satisfied || this.sent) return;
    if (!this.onLastPick) return void (this.picks = [...this.picks, []]);
    this.sent = true;
    this.send({ action: this.action.index, picks: this.picks }).catch((error) => {
      this.sent = false;
      this.cancel();
      report(error);
    });
  }

  cancel() {
    if (!this.sent) [this.action, this.picks, this.fork] = [this.sole, this.sole ? [[]] : [], undefined];
  }

  /** Nothing more could be added to the move. */
  private get isComplete(): boolean {
    return this.onLastPick && this.open.length === (this.pick?.max ?? 0);
  }

  /** Another card may take the place of the one chosen, unless the player is picking targets or several cards. */
  get mayRestart(): boolean {
    return !this.pick || (this.picks.length === 1 && this.pick.max === 1 && this.action?.source === null);
  }

  private isCandidate(id: number): boolean {
    return (this.pick?.cards.includes(id) ?? false) && !this.picks.slice(0, -1).flat().includes(id);
  }

  private begin(action: ActionView, card?: number) {
    const [first] = action.picks;
    [this.action, this.picks, this.fork] = [action, first ? [[]] : [], undefined];
    // An ability's own card is its first pick only if there is no other: it may be a possible target too.
    const isPicked = action.source === null || first?.cards.length === 1;
    if (card !== undefined && isPicked && first?.cards.includes(card)) this.toggle(card);
  }

  private toggle(id: number) {
    const most = this.pick?.max ?? 0;
    const others = this.open.filter((picked) => picked !== id);
    const open = others.length < this.open.length ? others : [...others, id].slice(-most);
    this.picks = [...this.picks.slice(0, -1), open];
    if (open.length === most && !this.onLastPick) this.proceed();
  }

  private sendUnasked() {
    if (!preferences.confirmMoves && this.isComplete) this.proceed();
  }
}

function distinct(actions: ActionView[]): ActionView[] {
  return actions.filter(({ label }, index) => actions.findIndex((other) => other.label === label) === index);
}
