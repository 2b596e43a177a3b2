/** Saves the builder's changes in order, each over the version that the one before it made. */

import type { DeckDraft } from "../api";

type Versioned = { version: string };

export class Saver {
  /** Settles once the last change has been saved or refused. */
  saved: Promise<void> = Promise.resolve();
  #version: string;
  #refusals = 0;
  readonly #write: (draft: DeckDraft, replaces: string) => Promise<Versioned>;
  readonly #recover: (error: unknown) => Promise<Versioned | undefined>;

  /** After a refusal, `recover` shows the deck as it is kept and gives its version. */
  constructor(
    { version }: Versioned,
    write: (draft: DeckDraft, replaces: string) => Promise<Versioned>,
    recover: (error: unknown) => Promise<Versioned | undefined>,
  ) {
    [this.#version, this.#write, this.#recover] = [version, write, recover];
  }

  save(draft: DeckDraft) {
    const refusals = this.#refusals;
    this.saved = this.saved.then(async () => {
      // It was made from a list that has since been refused.
      if (refusals !== this.#refusals) return;
      try {
        this.#version = (await this.#write(draft, this.#version)).version;
      } catch (error) {
        this.#version = (await this.#recover(error))?.version ?? this.#version;
        this.#refusals += 1;
      }
    });
  }
}
