/** Drops case, accents and apostrophes, so that "eowyn" finds "Éowyn", and "brewer’s" finds "Brewer's". */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}'‘’ʼ`]/gu, "")
    .replace(/[“”]/g, '"')
    .toLowerCase();
}

/** Tells whether a text has every word of `search`, whatever its case and accents. */
export function finder(search: string): (text: string) => boolean {
  const words = fold(search).split(/\s+/);
  return (text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}
