<!-- @component Asks which game a new one starts as. -->
<script lang="ts">
  import type { GameTemplate } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { bench } from "../../strings/bench";

  const { onchoose }: { onchoose: (template: GameTemplate) => Promise<unknown> } = $props();
  const { close } = thisDialog();
  const t = bench.templates;

  function choose(template: GameTemplate) {
    close();
    return onchoose(template);
  }
</script>

<Dialog screen="templates" title={bench.create} width={560}>
  <p class="muted">{t.hint}</p>
  {#each ["simple", "duel"] as const as template (template)}
    <section class="panel row">
      <div class="grow">
        <h3>{t[template].title}</h3>
        <p class="muted small">{t[template].text}</p>
      </div>
      <Button icon="add" label={t.startFrom(t[template].title)} onclick={() => choose(template)}>
        {t.start}
      </Button>
    </section>
  {/each}
</Dialog>

<style>
  section {
    box-shadow: none;
  }
</style>
