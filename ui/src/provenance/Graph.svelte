<!-- @component The trades around a card. The lines are a picture; the boxes are a list that says the same in words. -->
<script lang="ts">
  import type { TradeGraph } from "../api";
  import Badge from "../components/Badge.svelte";
  import Icon from "../components/Icon.svelte";
  import { provenance } from "../strings/provenance";
  import { trades } from "../strings/trades";
  import { MARKS } from "../trades/Status.svelte";
  import { BOX, layOut } from "./layout";

  const { graph, card }: { graph: TradeGraph; card: string } = $props();
  const t = provenance.graph;
  const { boxes, links, forks, width, height } = $derived(layOut(graph, card));
  const undone = $derived(new Set(graph.forks.flatMap(({ undid }) => undid)));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a wide graph must scroll by keyboard) -->
<div class="frame" data-screen="trade-graph" role="group" aria-label={t.label} tabindex="0">
  <div class="canvas" style:width="{width}px" style:height="{height}px">
    <svg {width} {height} aria-hidden="true">
      {#each links as { key, path, followed, status } (key)}<path
          d={path}
          class={[status, { followed }]}
        />{/each}
      {#each forks as { path }, place (place)}<path d={path} class="bolt" />{/each}
    </svg>
    {#each links as { key, edge, others, label } (key)}
      <span class="cargo clip centred" aria-hidden="true" style:left="{label.x}px" style:top="{label.y}px">
        {t.cargo(edge.card_name, others, edge.retry)}
      </span>
    {/each}
    <ol>
      {#each boxes as { node, x, y } (node.id)}
        {const { tone, icon } = $derived(MARKS[node.status])}
        {const taken = $derived(
          graph.edges.filter(({ to }) => to === node.id).map(({ card_name }) => card_name),
        )}
        <li
          class={[node.status, { aside: !node.on_path }]}
          style:left="{x}px"
          style:top="{y}px"
          style:width="{BOX.width}px"
          style:height="{BOX.height}px"
          style:--tone="var(--{tone})"
          style:--soft="var(--{tone}-soft)"
        >
          <strong class="line">
            {node.kind === "pack"
              ? provenance.opened(node.to.name)
              : provenance.between(node.from.name, node.to.name)}
          </strong>
          <span class="verdict row">
            <Icon name={node.kind === "pack" ? "booster" : icon} size={15} />
            {node.kind === "pack"
              ? provenance.pack
              : undone.has(node.id)
                ? t.undone
                : trades.status[node.status]}
          </span>
          {#if taken.length > 0}<span class="visually-hidden">{t.from(taken)}</span>{/if}
        </li>
      {/each}
    </ol>
    {#each forks as { x, y, cheater }, place (place)}
      <span class="centred" style:left="{x}px" style:top="{y}px">
        <Badge tone="bad" icon="fork">{t.fork(cheater.name)}</Badge>
      </span>
    {/each}
  </div>
</div>
<p class="muted small">
  {t.legend}
  {#if graph.omitted > 0}{t.omitted(graph.omitted)}{/if}
</p>

<style>
  .frame {
    display: flex;
    min-height: 40vh;
    max-height: 56vh;
    overflow: auto;
    border: 1px solid var(--line);
    background: radial-gradient(var(--line) 1px, #0000 1px) 0 0 / 20px 20px var(--surface-sunken);
  }
  .canvas {
    position: relative;
    flex: none;
    margin: auto;
    font-size: 15px;
  }
  svg {
    display: block;
  }
  path {
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.5;
  }
  path.followed {
    stroke: var(--accent);
    stroke-width: 4;
  }
  path:is(.rolled-back, .declined, .withdrawn, .open) {
    stroke-dasharray: 6 5;
  }
  path.rolled-back,
  .bolt {
    stroke: var(--bad);
  }
  .bolt {
    stroke-width: 3;
  }
  li {
    position: absolute;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: 2px;
    padding: 0 12px;
    border: 2px solid var(--tone);
    border-radius: var(--radius);
    background: var(--soft);
  }
  li.final {
    border: 4px double var(--tone);
  }
  li:is(.rolled-back, .declined, .withdrawn, .open) {
    border-style: dashed;
  }
  li.rolled-back strong {
    text-decoration: line-through;
  }
  li.aside {
    background: var(--surface);
  }
  .verdict {
    gap: 5px;
    font-size: 13px;
    color: var(--tone);
    font-weight: 700;
    white-space: nowrap;
  }
  .centred {
    position: absolute;
    translate: -50% -50%;
  }
  .cargo {
    max-width: 130px;
    padding: 0 5px;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: var(--surface);
    font-size: 12px;
  }
</style>
