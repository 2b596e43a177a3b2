/** Listens to the pointer and the keys at an open floor, and says what they mean in its own terms. */

import { on } from "svelte/events";

import { openDialog } from "../../app/dialogs.svelte";
import { toast } from "../../app/feedback.svelte";
import { isRightClick } from "../../app/system";
import { floor as t } from "../../strings/floor";
import { centreOf, type Point } from "../board/geometry";
import { isTyping, namesOf } from "../board/keys";
import { nextTowards } from "./compass";
import type { Spot } from "./drops";
import type { Handling } from "./handling.svelte";
import KeySheet from "./KeySheet.svelte";
import { Pulling } from "./pulling.svelte";
import { type Scene, spotAt } from "./spots";

const CARD = "[data-card]:not([inert])";
/** Presses on these are their own. */
const CHROME = "button:not([data-card]), input";

export class Controls {
  readonly pulling: Pulling;
  /** Keys act on the focus if it has moved since the pointer did, and else on what the pointer is over. */
  byKeyboard = $state(true);
  private focus = $state.raw<{ card?: number; at: Point }>();
  private cloth?: HTMLElement;
  private client: Point = { x: -1, y: -1 };
  private wasDrag = false;

  constructor(
    private readonly handling: Handling,
    private readonly scene: () => Scene,
  ) {
    this.pulling = new Pulling(handling, () => [...scene().places.values()]);
  }

  /** The card that last had the focus. */
  get focused(): number | undefined {
    return this.focus?.card;
  }

  /** The card that the player is looking at. */
  get attended(): number | undefined {
    return this.byKeyboard ? this.focused : this.pulling.spot.card;
  }

  /** Where on the cloth the player is looking. */
  get gaze(): Point | undefined {
    return this.byKeyboard ? this.focus?.at : this.pulling.pointer;
  }

  /** An attachment for the cloth. */
  readonly listen = (cloth: HTMLElement) => {
    this.cloth = cloth;
    const stops = [
      on(cloth, "pointerdown", (event) => this.press(event)),
      on(cloth, "click", (event) => this.click(event)),
      on(cloth, "contextmenu", (event) => this.askForMenu(event)),
      on(cloth, "transitionend", () => this.lookAgain()),
      on(window, "focusin", ({ target }) => this.noteFocus(target)),
      on(window, "pointermove", (event) => this.point(event)),
      on(window, "pointerup", (event) => this.release(event)),
      on(window, "pointercancel", () => this.pulling.abort()),
      on(window, "keydown", (event) => this.key(event)),
      on(window, "keyup", ({ shiftKey }) => (this.pulling.shifted = shiftKey)),
    ];
    return () => stops.forEach((stop) => stop());
  };

  /** Cards also come and go under a pointer that is at rest. */
  lookAgain() {
    this.pulling.spot = this.spotUnderPointer();
  }

  /** Gives a card the focus, and with it the keys. */
  leadTo(card?: Element | null) {
    this.byKeyboard = true;
    if (card instanceof HTMLElement) card.focus();
  }

  /** When the focused card leaves the table or sinks into a pile, the nearest takes the focus. */
  recoverFocus() {
    const isLost = document.activeElement?.matches("body, [inert]") ?? true;
    if (!this.byKeyboard || !isLost || !this.focus) return;
    const { at } = this.focus;
    const distance = ({ x, y }: Point) => Math.hypot(x - at.x, y - at.y);
    const spread = this.cloth?.querySelector(`[data-spread]:has(${CARD})`);
    const [nearest] = this.cardsIn(spread ?? undefined).toSorted(
      (one, other) => distance(one) - distance(other),
    );
    nearest?.element.focus();
  }

  private press(event: PointerEvent) {
    this.wasDrag = false;
    if (event.button !== 0 || isRightClick(event) || isChrome(event)) return;
    this.byKeyboard = false;
    this.point(event);
    // A press that only closes a menu is no gesture.
    this.wasDrag = this.handling.menu !== undefined;
    const { pointer, spot } = this.pulling;
    if (pointer && !this.wasDrag) this.pulling.press(pointer, spot, isAdding(event));
  }

  private point({ clientX: x, clientY: y, shiftKey }: MouseEvent) {
    if (x !== this.client.x || y !== this.client.y) this.byKeyboard = false;
    this.client = { x, y };
    this.pulling.move(this.onCloth(this.client), this.spotUnderPointer(), shiftKey);
  }

  private release(event: PointerEvent) {
    if (event.button !== 0) return;
    this.point(event);
    this.wasDrag = this.pulling.release() || this.wasDrag;
  }

  private click(event: MouseEvent) {
    if (isRightClick(event) || isChrome(event)) return;
    // Enter and screen readers click with no pointer.
    if (event.detail === 0) return this.activate(event.target as Element);
    if (this.wasDrag) return;
    const spot = this.spotUnderPointer();
    if (event.detail % 2 === 0 && !isAdding(event)) this.handling.doubleClick(spot);
    else this.handling.click(spot, isAdding(event));
  }

  private activate(element: Element) {
    const spot = spotAt(this.scene(), element);
    this.byKeyboard = true;
    if (this.handling.mover.pick) this.handling.click(spot, false);
    else this.handling.openMenu(spot, centreOf(element.getBoundingClientRect()));
  }

  private askForMenu(event: MouseEvent) {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (this.pulling.abort()) return;
    if (!isRightClick(event)) return this.activate(event.target as Element);
    this.point(event);
    if (this.handling.mover.pick) this.handling.mover.cancel();
    else this.handling.openMenu(this.pulling.spot, this.client);
  }

  private key(event: KeyboardEvent) {
    this.pulling.shifted = event.shiftKey;
    if (event.code === "Tab" || event.key.startsWith("Arrow")) this.byKeyboard = true;
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return this.backOut(event);
    if (!isTyping(event) && this.obey(event)) event.preventDefault();
  }

  private backOut(event: KeyboardEvent) {
    const field = isTyping(event) ? (event.target as HTMLElement) : undefined;
    if (field && !field.closest("[data-spread]")) field.blur();
    else if (!this.pulling.abort()) this.handling.backOut();
  }

  /** Tells whether the key was the table's. */
  private obey(event: KeyboardEvent): boolean {
    const { handling } = this;
    const { view } = this.scene();
    const focused = document.activeElement ?? document.body;
    const names = namesOf(event);
    const spot = this.byKeyboard ? spotAt(this.scene(), focused) : this.spotUnderPointer();
    if (event.key.startsWith("Arrow")) return this.step(event.key, focused);
    if (event.ctrlKey || event.metaKey) return names[0] === "a" && this.selectAll(spot);
    if (event.altKey || (event.key === " " && this.byKeyboard && focused.matches(CHROME))) return false;
    if (event.key === "?") openDialog(KeySheet, { actions: view.actions });
    else if (event.key === "Enter" && event.shiftKey && spot.card !== undefined)
      handling.selected.toggle(spot.card);
    else {
      const action = view.actions.find(({ key }) => key !== null && names.includes(key));
      if (!action) return false;
      if (!event.repeat && !handling.press(names, spot)) toast(t.aimFirst(action.label), "info");
    }
    return true;
  }

  private selectAll({ zone }: Spot): boolean {
    const spread = this.cloth?.querySelector(`[data-spread="${zone}"]`);
    const listed = spread && this.cardsIn(spread).map(({ element }) => Number(element.dataset.card));
    const { cards = [], shape } = this.scene().view.zones[zone ?? -1] ?? {};
    this.handling.selected.set(listed ?? (shape === "stack" ? [] : cards.map(({ id }) => id)));
    return true;
  }

  private step(key: string, from: Element): boolean {
    if (!from.matches(`body, h1, ${CARD}`)) return false;
    const cards = this.cardsIn(from.closest("[data-spread]") ?? undefined);
    const here = cards.find(({ element }) => element === from);
    const to = here ? nextTowards(key, here, cards) : cards.find(({ element }) => element.tabIndex === 0);
    to?.element.focus();
    return true;
  }

  /** The cards that can take the focus, in the browser or else on the table, where they will come to rest. */
  private cardsIn(spread?: Element): (Point & { element: HTMLElement })[] {
    const { places } = this.scene();
    const elements = (spread ?? this.cloth?.querySelector(".cards"))?.querySelectorAll<HTMLElement>(CARD);
    return [...(elements ?? [])].flatMap((element) => {
      const at = spread ? this.centreOn(element) : places.get(Number(element.dataset.card));
      return at ? { x: at.x, y: at.y, element } : [];
    });
  }

  private noteFocus(target: EventTarget | null) {
    if (!(target instanceof Element) || target.closest("[role=menu], dialog")) return;
    this.focus = { card: spotAt(this.scene(), target).card, at: this.centreOn(target) };
  }

  private spotUnderPointer(): Spot {
    const element = document.elementFromPoint(this.client.x, this.client.y);
    return this.cloth?.contains(element) ? spotAt(this.scene(), element, this.onCloth(this.client)) : {};
  }

  private centreOn(element: Element): Point {
    return this.onCloth(centreOf(element.getBoundingClientRect()));
  }

  private onCloth({ x, y }: Point): Point {
    const { left = 0, top = 0 } = this.cloth?.getBoundingClientRect() ?? {};
    return { x: x - left, y: y - top };
  }
}

const isChrome = ({ target }: Event) => target instanceof Element && target.closest(CHROME) !== null;
const isAdding = ({ ctrlKey, metaKey, shiftKey }: MouseEvent) => ctrlKey || metaKey || shiftKey;
