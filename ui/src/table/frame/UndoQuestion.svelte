<!-- @component A request to undo, over the far edge of the table. It takes no focus, so no stray key can answer it. -->
<script lang="ts">
  import type { TableView } from "../../api";
  import Button from "../../components/Button.svelte";
  import Icon from "../../components/Icon.svelte";
  import { table } from "../../strings/table";

  interface Props {
    view: TableView;
    onanswer?: (question: number, agree: boolean) => Promise<unknown>;
  }

  const { view, onanswer }: Props = $props();
  const t = table.undo;
  const nameOf = (seat: number) => view.seats[seat]?.name ?? "";
</script>

<div class="place" role="alert">
  {#if view.undo.kind === "asked" && !view.outcome}
    {const { by, id, moves, awaited } = $derived(view.undo)}
    <div class="question panel row" data-screen="undo-question">
      <Icon name="undo" size={22} />
      <p class="grow">
        <strong><bdi>{by === view.me ? t.asking(moves) : t.asks(nameOf(by), moves)}</bdi></strong>
        {#if awaited.length > 0 && !awaited.includes(view.me ?? -1)}
          <span class="line muted small">{t.waiting(awaited.map(nameOf))}</span>
        {/if}
      </p>
      {#if onanswer && awaited.includes(view.me ?? -1)}
        <Button kind="primary" onclick={() => onanswer(id, true)}>{t.agree}</Button>
        <Button onclick={() => onanswer(id, false)}>{t.refuse}</Button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .place {
    position: absolute;
    inset: 22px var(--rail-width) auto 0;
    z-index: 2;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .question {
    max-width: 90%;
    padding: 10px 14px;
    border-color: var(--accent);
    box-shadow:
      0 0 18px #ecc56f88,
      var(--shadow);
    pointer-events: auto;
  }
</style>
