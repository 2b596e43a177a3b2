<!-- @component What a home on hold should have collected, before the player lets it sign again. -->
<script lang="ts">
  import { call, type HoldView } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { recovery } from "../strings/recovery";

  const { hold }: { hold: HoldView } = $props();
  const { close } = thisDialog();
  const t = recovery.catchUp;
</script>

<Dialog screen="catch-up" title={t.title} width={540}>
  {#if hold.computers.length > 0}<Notice tone="warn">{t.computers(hold.computers)}</Notice>{/if}
  {#if hold.missing > 0}<Notice tone="warn">{t.missing(hold.missing)}</Notice>{/if}
  {#each hold.issued as { set, boosters_issued, unused_codes } (set.id)}
    <Notice tone="warn">
      {t.issued(set.name, boosters_issued)}
      {#if unused_codes > 0}{t.codes(unused_codes)}{/if}
    </Notice>
  {/each}
  <p>{t.risk}</p>
  {#if hold.contacts.length > 0}<p>{t.contacts(hold.contacts.map(({ name }) => name))}</p>{/if}
  <p class="muted">{t.press}</p>
  {#snippet actions()}
    <Button onclick={close}>{common.cancel}</Button>
    <Button kind="danger" onclick={() => call("confirm_restore").then(close)}>{t.action}</Button>
  {/snippet}
</Dialog>
