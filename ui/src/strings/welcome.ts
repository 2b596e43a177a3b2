export const welcome = {
  tagline: "Cards that are yours to keep, trade and play.",
  promises: ["No account", "No server", "No shop"],
  create: { title: "Claim your hold", action: "Begin" },
  unlock: { title: "Welcome back", action: "Unlock" },
  restore: {
    title: "Restore a backup",
    action: "Restore",
    link: "I have a backup",
    choose: "Choose the backup",
    missing: "Choose the backup file first.",
  },
  name: "Your name",
  nameHint: "Other players will see it.",
  passphrase: "Passphrase",
  passphraseHint: "It locks your cards. Nobody can reset it for you.",
  again: "Passphrase again",
};
