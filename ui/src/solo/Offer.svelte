<!-- @component Before a first practice game: would the player rather learn? -->
<script lang="ts">
  import { call, type SoloHall } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { solo } from "../strings/solo";
  import Portrait from "./Portrait.svelte";

  const { hall, onplay }: { hall: SoloHall; onplay: () => Promise<unknown> } = $props();
  const t = solo.door;
  const game = $derived(hall.game.id);
  const { close } = thisDialog();

  async function decline() {
    await call("decline_lessons", { game });
    await onplay();
    close();
  }
</script>

<Dialog screen="lessons-offer" title={t.newTo(hall.game.name)}>
  <div class="row">
    <Portrait face={hall.lessons[0]?.portrait} size={72} />
    <p>{t.offer(hall.lessons.length)}</p>
  </div>
  {#snippet actions()}
    <Button onclick={decline}>{t.decline}</Button>
    <Button
      kind="primary"
      onclick={() => go({ screen: "play", intent: { kind: "solo", game, learning: true } })}
    >
      {t.learn}
    </Button>
  {/snippet}
</Dialog>
