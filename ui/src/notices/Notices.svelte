<!-- @component What happened to the player's cards without their doing. Unread notices open this by themselves. -->
<script lang="ts">
  import type { Result } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Cheat from "../provenance/Cheat.svelte";
  import { when } from "../strings/common";
  import { notices as t } from "../strings/notices";
  import Hand from "../trades/Hand.svelte";

  const { shown }: { shown: Result<"notices"> } = $props();
  const { close } = thisDialog();
</script>

<Dialog screen="notices" title={t.title} width={760}>
  {#each shown as notice, place (place)}
    <article class="stack">
      <div class="row">
        <h3 class="grow">{t.kinds[notice.kind]}</h3>
        <span class="muted small">{when(notice.time)}</span>
      </div>
      <p>{notice.text}</p>
      <div class={["cards", notice.kind]}>
        {#if notice.kind === "erratum"}<Hand title={t.revised} cards={notice.revised} />
        {:else if notice.kind === "burnt"}<Hand title={t.left} cards={notice.left} />
        {:else}<Hand title={t.left} cards={notice.left} /><Hand
            title={t.cameBack}
            cards={notice.came_back}
          />{/if}
      </div>
      {#each notice.proofs as proof, place (place)}<Cheat {proof} />{/each}
      {#each notice.decks as deck (deck)}<Button icon="deck" onclick={() => go({ screen: "decks", deck })}>
          {t.mend(deck)}
        </Button>{/each}
    </article>
  {/each}
  {#snippet actions()}<Button kind="primary" onclick={close}>{t.understood}</Button>{/snippet}
</Dialog>

<style>
  article {
    --gap: 8px;
  }
  article + article {
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
  .cards {
    --card-width: clamp(130px, 20vh, 190px);
    display: flex;
    gap: 12px;
  }
  /* These are here to be read. */
  .erratum {
    --card-width: clamp(180px, 28vh, 240px);
  }
</style>
