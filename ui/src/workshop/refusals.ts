import type { Findings } from "../api";

/** What the window will not publish, from the bench or from a folder. */
export function refusals({ faults, unsignable, illegal_starters }: Findings) {
  return [...faults, ...unsignable, ...illegal_starters];
}
