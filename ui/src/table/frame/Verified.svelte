<!-- @component The quiet sign that every shuffle and move so far has been checked. -->
<script lang="ts">
  import type { DealerInfo, TableView } from "../../api";
  import Dialog from "../../components/Dialog.svelte";
  import Icon from "../../components/Icon.svelte";
  import Notice from "../../components/Notice.svelte";
  import { table } from "../../strings/table";

  const { view, dealer }: { view: TableView; dealer: DealerInfo } = $props();
  const t = table.verified;
  const { shuffles, proofs } = $derived(view.verified);
  const { tone, label } = $derived.by(() => {
    if (view.outcome?.kind === "cheated") return { tone: "bad", label: t.failed } as const;
    return dealer.warning
      ? ({ tone: "warn", label: t.weak } as const)
      : ({ tone: "good", label: t.label } as const);
  });
  let explaining = $state(false);
</script>

<button class="row" style:color="var(--{tone})" onclick={() => (explaining = true)}>
  <Icon name={tone === "good" ? "shield" : tone} size={15} />
  <strong>{label}</strong>
  {#if tone === "good"}<span class="muted clip">{t.short(shuffles, proofs)}</span>{/if}
</button>

{#if explaining}
  <Dialog title={tone === "good" ? t.title : label} onclose={() => (explaining = false)}>
    {#if dealer.warning}<Notice tone="warn">{dealer.warning}</Notice>{:else}<p>{t.text}</p>{/if}
    <p>{t.sofar(shuffles, proofs)}</p>
    <p class="muted">{t.dealer(dealer.name)} {dealer.summary}</p>
  </Dialog>
{/if}

<style>
  button {
    flex: none;
    gap: 4px;
    min-height: 24px;
    font-size: 0.75rem;
    white-space: nowrap;
  }
</style>
