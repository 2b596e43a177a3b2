import { SvelteMap } from "svelte/reactivity";

/** What the player has written and not sent, by the key of whom it is for; `null` is the lobby. */
export const drafts = new SvelteMap<string | null, string>();
