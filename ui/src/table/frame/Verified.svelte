<!-- @component The quiet sign that every shuffle and move so far has been checked. -->
<script lang="ts">
  import type { DealerInfo, TableView } from "../../api";
  import { openDialog } from "../../app/dialogs.svelte";
  import Icon from "../../components/Icon.svelte";
  import { table } from "../../strings/table";
  import Checks from "./Checks.svelte";

  const { view, dealer }: { view: TableView; dealer: DealerInfo } = $props();
  const t = table.verified;
  const { shuffles, proofs } = $derived(view.verified);
  const { tone, label } = $derived.by(() => {
    if (view.outcome?.kind === "cheated") return { tone: "bad", label: t.failed } as const;
    return dealer.warning
      ? ({ tone: "warn", label: t.weak } as const)
      : ({ tone: "good", label: t.label } as const);
  });

  function explain() {
    openDialog(Checks, { title: tone === "good" ? t.title : label, dealer, verified: view.verified });
  }
</script>

<button class="row" style:color="var(--{tone})" onclick={explain}>
  <Icon name={tone === "good" ? "shield" : tone} size={15} />
  <strong>{label}</strong>
  {#if tone === "good"}<span class="muted clip">{t.short(shuffles, proofs)}</span>{/if}
</button>

<style>
  button {
    flex: none;
    gap: 4px;
    min-height: 24px;
    font-size: 0.75rem;
    white-space: nowrap;
  }
</style>
