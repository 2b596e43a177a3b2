<!-- @component What secret lists are, and how many cards each deck hides among. -->
<script lang="ts">
  import type { TableView } from "../../api";
  import Dialog from "../../components/Dialog.svelte";
  import { lists as t } from "../../strings/lists";

  const { seats, me }: Pick<TableView, "seats" | "me"> = $props();
</script>

<Dialog screen="secrecy" title={t.badge.secret}>
  <p>{t.explained}</p>
  <ul>
    {#each seats as { name, hides_among: cards }, seat (seat)}
      {#if cards !== null}<li>
          <strong>{seat === me ? t.mineHides(cards) : t.theirsHides(name, cards)}</strong>
        </li>{/if}
    {/each}
  </ul>
</Dialog>
