/** Shows positions in order, lingering on those that the game wants seen. */

import type { TableView } from "../../api";
import { clamp } from "../board/geometry";

/** A position is shown for long enough to read the line of the log that led to it. */
const LINGER_MS = { least: 1300, perLetter: 32, most: 2600 };

export class Playback {
  /** The position that is being lingered on. Without one, the table shows the present. */
  moment = $state.raw<TableView>();
  private queue: TableView[] = [];

  linger(...moments: TableView[]) {
    this.queue.push(...moments);
    if (!this.moment) this.advance();
  }

  private advance() {
    this.moment = this.queue.shift();
    if (!this.moment) return;
    const letters = this.moment.log.at(-1)?.text.length ?? 0;
    const reading = clamp(letters * LINGER_MS.perLetter, LINGER_MS.least, LINGER_MS.most);
    // The further behind the table is, the more it hurries.
    setTimeout(() => this.advance(), reading / (1 + this.queue.length / 2));
  }
}
