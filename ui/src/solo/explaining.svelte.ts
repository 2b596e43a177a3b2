/** Lets cards explain themselves, from the glossary of their game. */

import { getContext, setContext } from "svelte";

import { call, type Face, type Glossary, type TableCard, type TableView } from "../api";
import { query } from "../api/query.svelte";
import { type Meaning, whyUnplayable, wordsOn } from "./glossary";

interface Explainer {
  words(face: Face, card?: TableCard): Meaning[];
  reason(card: TableCard): string | undefined;
}

const KEY = Symbol("explainer");
const NONE: Glossary = { words: {}, reason: [] };
const SILENT: Explainer = { words: () => [], reason: () => undefined };

/** For the cards in this component, which are played in one game. At a table, they also say why they cannot be played. */
export function explainCards(source: () => { game?: string; view?: TableView }) {
  const game = $derived(source().game);
  const glossary = query(async () => (game ? call("glossary", { game }) : NONE), []);
  setContext<Explainer>(KEY, {
    words: (face, card) => wordsOn(glossary.value ?? NONE, face, card),
    reason(card) {
      const { view } = source();
      return view && whyUnplayable(glossary.value ?? NONE, view, card);
    },
  });
}

/** For the cards in this component, which are of the set of this name. */
export function explainSet(set: () => string | undefined) {
  const wordsOf = wordsBySet();
  setContext<Explainer>(KEY, { ...SILENT, words: (face) => wordsOf(set(), face) });
}

/** For cards of many sets. Each is explained by the game that its set was made for. */
export function wordsBySet(): (set: string | undefined, face: Face) => Meaning[] {
  const glossaries = query(async () => {
    const games = (await call("games")).filter(({ set_name }) => set_name !== null);
    return Promise.all(
      games.map(async ({ id, set_name }) => ({ set_name, ...(await call("glossary", { game: id })) })),
    );
  }, []);
  return (set, face) => wordsOn(glossaries.value?.find(({ set_name }) => set_name === set) ?? NONE, face);
}

export function explainer(): Explainer {
  return getContext<Explainer | undefined>(KEY) ?? SILENT;
}
