<!-- @component The keys that the game declares, and the gestures of every open floor. -->
<script lang="ts">
  import type { ActionView } from "../../api";
  import Dialog from "../../components/Dialog.svelte";
  import { floor } from "../../strings/floor";
  import Key from "./Key.svelte";
  import { distinct, fullLabel } from "./menus";

  const { actions }: { actions: ActionView[] } = $props();
  const t = floor.keys;
  const keyed = (takesCards: boolean) =>
    distinct(actions.filter(({ picks }) => picks.length > 0 === takesCards)).flatMap((action) =>
      action.key === null ? [] : [[action.key, fullLabel(action)]],
    );
  const columns = $derived([
    [{ heading: t.onCards, lines: keyed(true) }],
    [{ heading: t.atOnce, lines: keyed(false) }],
    [
      { heading: t.pointer, lines: t.gestures },
      { heading: t.keyboard, lines: t.navigation },
    ],
  ]);
</script>

<Dialog screen="key-sheet" title={t.title} width={940}>
  <div class="columns">
    {#each columns as sections, column (column)}
      <div class="stack">
        {#each sections.filter(({ lines }) => lines.length > 0) as { heading, lines } (heading)}
          <h3 class="eyebrow">{heading}</h3>
          <dl>
            {#each lines as [name = "", meaning], index (index)}
              <dt><Key {name} /></dt>
              <dd>{meaning}</dd>
            {/each}
          </dl>
        {/each}
      </div>
    {/each}
  </div>
</Dialog>

<style>
  .columns {
    --gap: 8px;
    display: grid;
    grid-template-columns: 1fr 1fr 1.5fr;
    gap: 24px;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 10px;
    align-items: baseline;
    margin-bottom: 8px;
    font-size: 0.88rem;
    line-height: 1.3;
  }
  dt {
    display: flex;
    justify-content: flex-end;
  }
</style>
