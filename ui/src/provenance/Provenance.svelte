<!-- @component Where a card came from, checked afresh each time that it is opened. -->
<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { saveBundle } from "../app/departures";
  import FairDraw from "../boosters/FairDraw.svelte";
  import Card from "../card/Card.svelte";
  import Button from "../components/Button.svelte";
  import Choice from "../components/Choice.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Notice from "../components/Notice.svelte";
  import TrustMark from "../components/TrustMark.svelte";
  import Warnings from "../components/Warnings.svelte";
  import Who from "../components/Who.svelte";
  import { provenance as t } from "../strings/provenance";
  import Cheat from "./Cheat.svelte";
  import Graph from "./Graph.svelte";
  import Timeline from "./Timeline.svelte";

  const { card }: { card: string } = $props();
  const audit = query(() => call("audit", { card }));
  const views = (["timeline", "graph", "pack"] as const).map((value) => ({ value, label: t.views[value] }));
  let view = $state<(typeof views)[number]["value"]>("timeline");
</script>

<Dialog screen="provenance" title={t.title(audit.value?.card.face.name)} width={1180}>
  <Loaded query={audit}>
    {#snippet children(audit)}
      <div class="provenance">
        <div class="side stack">
          <div class={["card", { burnt: !audit.owner }]}>
            <Card face={audit.card.face} /><TrustMark issuer={audit.card.issuer} />
          </div>
          {#if audit.owner}<div>
              <p class="eyebrow">{t.owner}</p>
              <Who person={audit.owner} />
            </div>{/if}
          <p class="muted small">{t.checked(audit.records_checked)}</p>
          <Button
            size="small"
            icon="save"
            onclick={() =>
              saveBundle(t.file(audit.card.face.name), (path) => call("export_file", { card, path }))}
          >
            {t.save}
          </Button>
        </div>
        <div class="stack grow">
          {#if !audit.owner}<Notice tone="bad">{t.burnt}</Notice>
          {:else if audit.pending}<Notice tone="warn">{audit.pending.explanation}</Notice>
          {:else}<Notice tone="good">{audit.finality}</Notice>{/if}
          <Warnings warnings={audit.warnings} />
          <Choice label={t.views.label} options={views} bind:value={view} />
          {#if view === "timeline"}<Timeline history={audit.history} />
          {:else if view === "graph"}<Graph graph={audit.graph} {card} />
          {:else}<FairDraw proof={audit.pack} />{/if}
          {#if view !== "pack"}{#each audit.proofs as proof, place (place)}<Cheat {proof} />{/each}{/if}
        </div>
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .provenance {
    display: flex;
    align-items: flex-start;
    gap: 22px;
    min-height: min(520px, 100vh - 130px);
  }
  .side {
    --gap: 8px;
    position: sticky;
    top: 0;
    flex: none;
    width: clamp(180px, 29vh, 250px);
  }
  .card {
    position: relative;
  }
  .burnt {
    filter: grayscale(1) brightness(0.8);
  }
</style>
