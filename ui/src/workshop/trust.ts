import { call, type Person } from "../api";
import { confirm } from "../app/feedback.svelte";
import { workshop } from "../strings/workshop";

export async function askToTrust({ name, key }: Person) {
  if (await confirm(workshop.issuers.sure(name, key)))
    await call("set_trust", { issuer: key, trusted: true });
}
