/** Shows positions in order, lingering on those that the game wants seen. */

import type { TableView } from "../../api";

const LINGER_MS = 1300;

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
    // The further behind the table is, the more it hurries.
    if (this.moment) setTimeout(() => this.advance(), LINGER_MS / (1 + this.queue.length / 2));
  }
}
