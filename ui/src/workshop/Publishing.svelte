<!-- @component Shows what publishing a folder would change, and publishes just that. -->
<script lang="ts">
  import { call, type PublishingPreview } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { workshop } from "../strings/workshop";
  import Findings from "./Findings.svelte";
  import { refusals } from "./refusals";

  const { folder, preview }: { folder: string; preview: PublishingPreview } = $props();
  const { name, replaces, changes, findings, seen } = $derived(preview);
  const { close } = thisDialog();
  const t = workshop.publishing;
  const isRefused = $derived(refusals(findings).length > 0);

  async function publish() {
    const { set } = await call("publish_as_seen", { folder, seen }).finally(close);
    toast(t.published(set.name, set.revision));
  }
</script>

<Dialog screen="publishing" title={isRefused ? t.refused(name) : t.title(name)} width={560}>
  <Findings {findings} />
  {#if !isRefused && changes}
    {#if replaces === null}<p>{t.fresh}</p>{:else}<Notice tone="warn">{t.replaces(replaces)}</Notice>{/if}
    {#each ["removed", "changed", "added"] as const as kind (kind)}
      {#if changes[kind].length > 0}<p>
          <strong>{t[kind](changes[kind].length)}</strong>
          <span class="muted">{changes[kind].join(", ")}</span>
        </p>{/if}
    {/each}
    {#each ["rules", "packs", "looks"] as const as part (part)}
      {#if changes[part]}<p><strong>{t[part]}</strong></p>{/if}
    {/each}
  {:else if !isRefused}
    <p>{t.unchanged}</p>
  {/if}
  {#snippet actions()}
    {#if !isRefused && changes}
      <Button onclick={close}>{common.cancel}</Button>
      <Button kind={changes.removed.length > 0 ? "danger" : "primary"} icon="seal" onclick={publish}>
        {replaces === null ? t.publishNew : t.replace(replaces)}
      </Button>
    {:else}
      <Button onclick={close}>{common.back}</Button>
    {/if}
  {/snippet}
</Dialog>
