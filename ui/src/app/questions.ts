/**
 * Asks before acting. What is to be done is handed over with the question, and no "yes" comes back first, so the
 * caller has no chance to read state that has changed while the player was thinking.
 */

import { type Args, callWith, type Command } from "../api";
import { hold, openDialog } from "./dialogs.svelte";
import Confirmation from "./Confirmation.svelte";

export interface Question {
  title: string;
  text: string;
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
  /** Withdraws the question once it is true. */
  moot?: () => boolean;
}

/** On a yes, runs `act` on `subject` as it was when the question was put. Tells whether it ran. */
export async function confirm<Subject>(
  { moot, ...words }: Question,
  subject: Subject,
  act: (subject: Subject) => unknown,
): Promise<boolean> {
  const held = hold(subject);
  const agreed = await new Promise<boolean>((answer) =>
    openDialog(
      Confirmation,
      { ...words, onyes: () => answer(true) },
      { moot, onclosed: () => answer(false) },
    ),
  );
  if (agreed) await act(held);
  return agreed;
}

/** On a yes, makes this call with these arguments. Tells whether it was made. */
export function confirmCall<Name extends Command>(question: Question, name: Name, args: Args<Name>) {
  return confirm(question, args, (held) => callWith(name, held));
}
