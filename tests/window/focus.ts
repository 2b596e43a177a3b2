/** The page's side of the keyboard: where its focus can go, and where it went. */

export type KeyName = "Tab" | "Shift+Tab" | `Arrow${"Left" | "Right" | "Up" | "Down"}`;

declare global {
  interface Window {
    focusGuide: ReturnType<typeof install>;
  }
}

/** It is sent to the page alone, and leaves its functions there. */
export function install() {
  const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex]:not(h1, h2, [role=menu])";
  /** Each of these may be one tab stop, with arrows that move within it. */
  const GROUPS = "ul, [role=toolbar], [role=log], .cards[role=group]";

  const topmost = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const focused = () => document.activeElement as HTMLElement;
  const describe = (element: Element) => element.outerHTML.slice(0, 120) + element.textContent.slice(0, 60);
  const isRadio = (element: Element): element is HTMLInputElement => element.matches("[type=radio]");
  const precedes = (one: Node, other: Node) =>
    !!(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);

  const isUsable = (element: Element) =>
    element.getClientRects().length > 0 &&
    !element.matches(
      ":disabled, details:not([open]) > :not(summary), details:not([open]) > :not(summary) *",
    ) &&
    !element.closest("[inert], [aria-hidden=true]");
  const controlsIn = (root: Element) => [...root.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(isUsable);

  const radiosLike = ({ name }: HTMLInputElement) => [
    ...topmost().querySelectorAll<HTMLInputElement>(`[type=radio][name="${name}"]`),
  ];

  /** What Tab comes to on the way to `control`: the control itself, or the way into its group. */
  function stopFor(control: HTMLElement): HTMLElement | undefined {
    if (isRadio(control)) return radiosLike(control).find(({ checked }) => checked) ?? radiosLike(control)[0];
    if (control.tabIndex >= 0) return control;
    const group = control.closest<HTMLElement>(GROUPS);
    return group ? [group, ...controlsIn(group)].find((stop) => stop.matches("[tabindex='0']")) : undefined;
  }

  const stops = () => controlsIn(topmost()).filter((control) => stopFor(control) === control);

  /** The same for every control of one tab stop, whichever of them has the focus. */
  function placeOf(control: HTMLElement): Element {
    if (isRadio(control)) return radiosLike(control)[0] ?? control;
    return (control.matches("button[tabindex], b") && control.closest(GROUPS)) || control;
  }

  function showsFocus(control: HTMLElement): boolean {
    const isRinged = (element: Element) => {
      const { outlineStyle, outlineWidth, outlineColor, opacity } = getComputedStyle(element);
      const isDrawn = outlineStyle !== "none" && parseFloat(outlineWidth) > 0;
      return isDrawn && opacity !== "0" && !/^rgba\(.*, 0\)$/.test(outlineColor);
    };
    const { top, bottom, left, right } = control.getBoundingClientRect();
    const isInView = bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
    return (
      isInView &&
      [control.closest("label") ?? control, control, ...control.querySelectorAll("*")].some(isRinged)
    );
  }

  /** Controls with no way in, and whatever looks as if it could be clicked but is no control. */
  function forPointerOnly(): Element[] {
    const looksLive = (element: Element) =>
      !element.closest(`${FOCUSABLE}, label`)?.matches("button, input, select, summary, a, label") &&
      getComputedStyle(element).cursor === "pointer";
    return [
      ...controlsIn(topmost()).filter((control) => !stopFor(control) && !control.matches("[role=menuitem]")),
      ...[...topmost().querySelectorAll("*")].filter(looksLive),
    ];
  }

  /** What has passed a tour need not be toured again, such as the bar above every screen. */
  const proven = new WeakSet<Element>();
  let endTour: () => string[] = () => [];

  /** Begins to watch the focus, and gives the keys that should take it to every control. */
  function beginTour(): KeyName[] {
    const items = [...document.querySelectorAll<HTMLElement>("[role=menuitem]")];
    const all = items.length > 0 ? items : stops();
    const isNew = (stop: HTMLElement) => !proven.has(placeOf(stop));
    const tour = all.some(isNew)
      ? all.slice(Math.max(0, all.findIndex(isNew) - 1), all.findLastIndex(isNew) + 2)
      : [];
    const places = tour.map(placeOf);
    const hasMembers = (place: Element) =>
      place.matches(GROUPS) && controlsIn(place).some(({ tabIndex }) => tabIndex < 0);
    const groups = places.filter(hasMembers);

    const [holder, watch] = [focused(), new AbortController()];
    const scrolled = [...document.querySelectorAll(".scroll")].map((box) => [box, box.scrollTop] as const);
    const [reached, entered, faults] = [new Set<Element>(), new Set<Element>(), new Set<string>()];
    tour[0]?.focus();
    let last = focused();
    function note({ code: key }: KeyboardEvent) {
      const now = focused();
      if (key.startsWith("Shift")) return;
      if (now === last && key === "Tab") faults.add(`traps the focus: ${describe(now)}`);
      if (now !== last && key !== "Tab") entered.add(placeOf(now));
      if (!showsFocus(now)) faults.add(`does not show the focus: ${describe(now)}`);
      reached.add(placeOf((last = now)));
    }
    addEventListener("keyup", note, { capture: true, signal: watch.signal });

    endTour = () => {
      watch.abort();
      const missed = (wanted: Element[], found: Set<Element>) =>
        wanted.filter((place) => place.isConnected && !found.has(place)).map(describe);
      const found = [
        ...faults,
        ...missed(places, reached).map((place) => `Tab does not reach: ${place}`),
        ...missed(groups, entered).map((group) => `arrows do not move within: ${group}`),
        ...forPointerOnly().map((element) => `only a pointer can work: ${describe(element)}`),
      ];
      if (found.length === 0) places.forEach((place) => proven.add(place));
      focused().blur();
      holder.focus({ preventScroll: true });
      for (const [box, top] of scrolled) box.scrollTop = top;
      return found;
    };

    if (items.length > 0) return tour.map(() => "ArrowDown");
    const within = (place?: Element): KeyName[] =>
      place && groups.includes(place) ? ["ArrowRight", "ArrowLeft"] : [];
    const onwards = places.slice(1).flatMap((place): KeyName[] => ["Tab", ...within(place)]);
    return onwards.length > 0 ? ["Tab", "Shift+Tab", ...within(places[0]), ...onwards, "Shift+Tab"] : [];
  }

  /** How often the way to the present goal has led on from each control. */
  let way = { goal: undefined as Element | undefined, visits: new Map<Element, number>() };

  /** The next keys on the way to `goal`, or none once it has the focus. */
  function keysTo(goal: HTMLElement): KeyName[] {
    const [here, stop] = [focused(), stopFor(goal) ?? goal];
    if (here === goal) return [];
    if (way.goal !== goal) way = { goal, visits: new Map() };
    const visits = way.visits.get(here) ?? 0;
    way.visits.set(here, visits + 1);

    if (placeOf(here) !== placeOf(goal)) {
      // WebKit's Shift+Tab stays on a button that was clicked, and goes on from nowhere if that button is gone.
      if (visits % 2 === 1 || !topmost().contains(here) || here === topmost()) return ["Tab"];
      const [first, second] = precedes(here, stop) ? [here, stop] : [stop, here];
      const between = stops().filter((other) => precedes(first, other) && precedes(other, second));
      return Array<KeyName>(between.length + 1).fill(first === here ? "Tab" : "Shift+Tab");
    }
    if (isRadio(goal)) return [precedes(here, goal) ? "ArrowDown" : "ArrowUp"];

    const [from, to] = [here.getBoundingClientRect(), goal.getBoundingClientRect()];
    const across: KeyName[] = to.x > from.x ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const down: KeyName[] = to.y > from.y ? ["ArrowDown", "ArrowUp"] : ["ArrowUp", "ArrowDown"];
    const [best, other] = Math.abs(to.y - from.y) > from.height / 2 ? [down, across] : [across, down];
    // An arrow that has led back here gives way to the next best.
    return [best[0], other[0], other[1], best[1]].slice(visits % 4, (visits % 4) + 1) as KeyName[];
  }

  /** The control that a click on `element` would work. */
  const controlOf = (element: HTMLElement) =>
    element.closest("label")?.control ?? element.closest<HTMLElement>(FOCUSABLE) ?? element;

  const guide = { beginTour, endTour: () => endTour(), keysTo, controlOf };
  Object.assign(window, { focusGuide: guide });
  return guide;
}
