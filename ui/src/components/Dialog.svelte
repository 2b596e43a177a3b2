<!-- @component The frame of a component that `openDialog` opens. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { thisDialog } from "../app/dialogs.svelte";
  import Toasts from "../app/Toasts.svelte";
  import { common } from "../strings/common";
  import Button from "./Button.svelte";
  import { modal } from "./modal";

  interface Props {
    /** Its name for the tests, one of which must review it. */
    screen: string;
    title: string;
    width?: number;
    onkeydown?: (event: KeyboardEvent) => void;
    children: Snippet;
    /** Stands beside the title. */
    tools?: Snippet;
    actions?: Snippet;
  }

  const { screen, title, width = 480, onkeydown, children, tools, actions }: Props = $props();
  const { close } = thisDialog();
  const id = $props.id();

  function focusFirst(dialog: HTMLDialogElement) {
    const field = dialog.querySelector<HTMLElement>(".body :is(input, textarea):not([readonly])");
    (field ?? dialog.querySelector("h2"))?.focus();
  }
</script>

<dialog
  {@attach modal}
  {@attach focusFirst}
  data-screen={screen}
  aria-labelledby={id}
  style:width="{width / 16}rem"
  onclose={close}
  {onkeydown}
>
  <div class="row">
    <h2 {id} class="grow" tabindex="-1">{title}</h2>
    {@render tools?.()}
    <Button kind="quiet" icon="close" label={common.close} onclick={close} />
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long text must scroll by keyboard) -->
  <div class="body stack scroll" tabindex="0">{@render children()}</div>
  {#if actions}<div class="actions row wrap">{@render actions()}</div>{/if}
  <Toasts />
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    gap: 8px;
    max-width: calc(100vw - 40px);
    max-height: calc(100vh - 32px);
    padding: 14px 22px 20px;
    overflow: visible;
    border: 1px solid var(--brass-edge);
    border-radius: var(--radius);
    background: var(--surface);
    color: var(--text);
    box-shadow: 0 0 0 4px #0006;
    animation: appear var(--quick);
  }
  dialog::backdrop {
    background: #04080cc4;
  }
  h2 {
    color: var(--accent);
    font-size: 1.3rem;
  }
  .body {
    margin: 0 -8px;
    padding: 6px 8px;
  }
  .actions {
    justify-content: flex-end;
    margin-top: 6px;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
