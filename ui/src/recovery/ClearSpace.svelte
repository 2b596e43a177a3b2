<script lang="ts">
  import { call, type SpaceView } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import Button from "../components/Button.svelte";
  import Choice from "../components/Choice.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Switch from "../components/Switch.svelte";
  import { common } from "../strings/common";
  import { recovery } from "../strings/recovery";

  const OLD_SECONDS = 30 * 24 * 60 * 60;

  const { space }: { space: SpaceView } = $props();
  const { close } = thisDialog();
  const t = recovery.space;
  const latestStart = { none: -Infinity, old: Date.now() / 1000 - OLD_SECONDS, all: Infinity };
  const ages = (["none", "old", "all"] as const).map((value) => ({ value, label: t.ages[value] }));
  let age = $state<keyof typeof latestStart>("none");
  let cache = $state(false);
  const doomed = $derived(space.finished.filter(({ started }) => started <= latestStart[age]));
  const bytes = $derived(doomed.reduce((sum, match) => sum + match.bytes, 0));

  async function clear() {
    const { freed } = await call("clear_space", { clearing: { matches: doomed.map(({ id }) => id), cache } });
    close();
    toast(t.freed(freed));
  }
</script>

<Dialog screen="clear-space" title={t.open}>
  <h3>{t.which}</h3>
  <Choice label={t.which} options={ages} bind:value={age} />
  <p role="status">{t.matches(doomed.length, bytes)}</p>
  {#if space.cache > 0}
    <Switch label={t.cache(space.cache)} hint={t.cacheHint} checked={cache} onchange={(on) => (cache = on)} />
  {/if}
  {#snippet actions()}
    <Button onclick={close}>{common.cancel}</Button>
    <Button kind="danger" disabled={doomed.length === 0 && !cache && space.unused === 0} onclick={clear}>
      {t.action}
    </Button>
  {/snippet}
</Dialog>
