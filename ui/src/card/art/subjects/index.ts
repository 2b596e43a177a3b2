import type { Subject } from "../../../api";
import * as animals from "./animals";
import type { Drawing } from "./drawing";
import * as people from "./people";
import * as places from "./places";
import * as things from "./things";

export { paintSubject } from "./drawing";

export const subjects: Record<Subject, Drawing> = { ...animals, ...people, ...places, ...things };

export function anySubject(seed: number): Subject | null {
  const names = Object.keys(subjects) as Subject[];
  return names[seed % names.length] ?? null;
}
