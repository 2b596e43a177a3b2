/** An attachment for a panel that opens over the table: its first button holds the focus until it closes. */
export function borrowFocus(panel: HTMLElement) {
  const opener = document.activeElement;
  panel.querySelector("button")?.focus();
  return () => opener instanceof HTMLElement && opener.focus();
}
