import type { Person } from "../api";
import { confirmCall } from "../app/questions";
import { workshop } from "../strings/workshop";

export function askToTrust({ name, key }: Person) {
  return confirmCall(workshop.issuers.sure(name, key), "set_trust", { issuer: key, trusted: true });
}
