import { report } from "../app/feedback.svelte";

/** The later clicks of a double click, which may land on a control that the first one brought there. */
export function isEcho(click: Pick<MouseEvent, "detail">): boolean {
  return click.detail > 1;
}

/** Runs one piece of work at a time, for one control or for several that do the same. A refusal is shown. */
export class Flight {
  busy = $state(false);

  async run(work: () => unknown) {
    if (this.busy) return;
    const running = work();
    if (!(running instanceof Promise)) return;
    this.busy = true;
    await running.catch(report);
    this.busy = false;
  }

  /** A click handler that runs `work` once, however fast the clicks come and however soon it ends. */
  onclick(work: () => unknown) {
    return (click: Pick<MouseEvent, "detail" | "preventDefault">) =>
      isEcho(click) ? click.preventDefault() : this.run(work);
  }
}
