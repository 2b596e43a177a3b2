<!-- @component What has been checked in a match so far, and by which dealer. -->
<script lang="ts">
  import type { DealerInfo, TableView } from "../../api";
  import Dialog from "../../components/Dialog.svelte";
  import Notice from "../../components/Notice.svelte";
  import { table } from "../../strings/table";

  const { title, dealer, verified }: { title: string; dealer: DealerInfo; verified: TableView["verified"] } =
    $props();
  const t = table.verified;
</script>

<Dialog screen="checks" {title}>
  {#if dealer.warning}<Notice tone="warn">{dealer.warning}</Notice>{:else}<p>{t.text}</p>{/if}
  <p>{t.sofar(verified.shuffles, verified.proofs)}</p>
  <p class="muted">{t.dealer(dealer.title)} {dealer.summary}</p>
</Dialog>
