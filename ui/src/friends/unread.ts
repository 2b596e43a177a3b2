import { SvelteSet } from "svelte/reactivity";

/** The keys of those whose last message the player has not seen. */
export const unread = new SvelteSet<string>();
