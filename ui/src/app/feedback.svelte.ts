/** How any screen speaks to the player: toasts, announcements and questions. `Feedback.svelte` draws them. */

import { asApiError } from "../api";
import { common } from "../strings/common";

export type Tone = "info" | "good" | "warn" | "bad";

interface Toast {
  tone: Tone;
  text: string;
}

interface Question {
  title: string;
  text: string;
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
}

const TOAST_MS = 5000;
const MOST_TOASTS = 3;

class Feedback {
  toasts = $state.raw<Toast[]>([]);
  announcement = $state("");
  question = $state.raw<Question & { answer: (yes: boolean) => void }>();
}

export const feedback = new Feedback();

/** Shows a passing message. A bad one stays until the player moves on. */
export function toast(text: string, tone: Tone = "good") {
  const added = { tone, text };
  feedback.toasts = [...feedback.toasts.filter((shown) => shown.text !== text), added].slice(-MOST_TOASTS);
  if (!isError(added)) setTimeout(() => dismiss(added), TOAST_MS);
}

export function dismiss(gone: Toast) {
  feedback.toasts = feedback.toasts.filter((shown) => shown !== gone);
}

/** Lets the errors that are showing pass like any other message. */
export function moveOn() {
  for (const error of feedback.toasts.filter(isError)) setTimeout(() => dismiss(error), TOAST_MS);
}

export function dismissErrors() {
  feedback.toasts = feedback.toasts.filter((shown) => !isError(shown));
}

function isError({ tone }: Toast): boolean {
  return tone === "bad";
}

/** Tells screen readers what sighted players can see for themselves. */
export function announce(text: string) {
  feedback.announcement = text;
}

export function confirm(question: Question): Promise<boolean> {
  feedback.question?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      feedback.question = undefined;
      resolve(yes);
    };
    feedback.question = { ...question, answer };
  });
}

export function report(error: unknown) {
  toast(asApiError(error).message, "bad");
}

/** Runs `work`; if the node wants consent to a risk, asks for it and runs `work` again. `undefined` means no. */
export async function withConsent<T>(work: (consent: boolean) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(false);
  } catch (error) {
    const { kind, message } = asApiError(error);
    if (kind !== "needs-consent") throw error;
    const agreed = await confirm({ title: common.risk, text: message, action: common.goAhead, danger: true });
    return agreed ? work(true) : undefined;
  }
}
