/** An issuer whose set does not stay as it was, made with the command. */

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { freehold, scratch } from "./homes.ts";
import { newPlayer, write } from "./scenes.ts";

const BOOSTER = "[[booster.slots]]\ncount = 1\nweights = { rare = 1 }\n";

/** Ida gives out three packs of rares, and then revises her set to two packs of mostly commons. */
export function shiftingIssuer() {
  const [ida, ann, folder] = [newPlayer("Ida"), newPlayer("Ann"), scratch("marsh")];
  mkdirSync(folder);
  const publish = (terms: string, text: string) => {
    writeFileSync(join(folder, "set.toml"), `name = "Marsh"\nedition = "T"\n${terms}`);
    writeFileSync(
      join(folder, "cards.csv"),
      `name,rarity,text\nFox,common,Quick.\nMiller's Ox,rare,${text}\n`,
    );
    return write(ida, "issuer", "publish", folder).file;
  };
  const pack = () => write(ida, "issuer", "answer", write(ann, "booster", "request", "Marsh").file).file;
  const offer = (from: typeof ann, to: string, card: string) =>
    write(from, "trade", "offer", "--to", to, "--give", card).file;

  freehold(ann.home, "import", publish(BOOSTER, "Slow."));
  freehold(ann.home, "trust", ida.key);
  freehold(ann.home, "import", pack());
  const [latePack, twin] = [pack(), { ...ann, home: scratch("twin") }];
  cpSync(ann.home, twin.home, { recursive: true });
  freehold(ida.home, "booster", "open", "Marsh");
  return {
    home: ann.home,
    latePack,
    offer: offer(ida, ann.key, "Miller's Ox #3"),
    erratum: publish(
      `${BOOSTER.replace("rare = 1", "common = 9, rare = 1")}[issue]\nprint_run = 2\n`,
      "Steady.",
    ),
    twinsOffer: offer(twin, newPlayer("Ben").key, "Miller's Ox #1"),
    draft: { to: ida.key, give: ["Miller's Ox #1"], want: [] },
  };
}
