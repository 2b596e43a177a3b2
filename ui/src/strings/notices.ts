import type { NoticeKind } from "../api";

export const notices = {
  title: "Changes to your cards",
  kinds: {
    "rolled-back": "A trade was rolled back",
    revived: "A trade stands again",
    burnt: "A card was burnt",
    erratum: "An issuer changed your cards",
  } satisfies Record<NoticeKind, string>,
  left: "Left your collection",
  revised: "As they read now",
  cameBack: "Came back to you",
  mend: (deck: string) => `Mend the deck “${deck}”`,
  understood: "Understood",
};
