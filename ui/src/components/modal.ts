/** An attachment that keeps a dialog open while it is mounted, and then gives the focus back to what opened it. */
export function modal(dialog: HTMLDialogElement) {
  const opener = document.activeElement;
  dialog.showModal();
  return () => opener instanceof HTMLElement && opener.focus();
}
