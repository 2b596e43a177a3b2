/** Drops case, accents and apostrophes, so that "eowyn" finds "Éowyn", and "brewer’s" finds "Brewer's". */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}'‘’ʼ`]/gu, "")
    .replace(/[“”]/g, '"')
    .toLowerCase();
}
