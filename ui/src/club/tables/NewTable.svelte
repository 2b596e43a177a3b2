<!-- @component Picks the game of a table for the lobby, and goes on to its set-up. -->
<script lang="ts">
  import type { GameInfo } from "../../api";
  import { query } from "../../api/query.svelte";
  import { openDialog, thisDialog } from "../../app/dialogs.svelte";
  import { goToClubTable } from "../../app/route.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Thumb from "../../components/Thumb.svelte";
  import { club } from "../../strings/club";
  import { play } from "../../strings/play";
  import Setup from "../../table/lobby/Setup.svelte";
  import { openTable, type Plans, richestGames } from "../../table/plans";

  const { close } = thisDialog();
  const games = query(richestGames);
  const onopen = async (plans: Plans) => goToClubTable((await openTable(plans)).id);

  function setUp(game: GameInfo) {
    close();
    openDialog(Setup, { game, atClub: true, onopen });
  }
</script>

<Dialog screen="new-table" title={club.tables.choose} width={640}>
  <Loaded query={games}>
    {#snippet children(games)}
      <div class="games">
        {#each games as game (game.id)}
          <button class="tile" onclick={() => setUp(game)}>
            <Thumb face={game.cover[0]} />
            <span class="grow">
              <strong class="line">{game.name}</strong>
              <span class="line muted small">
                {play.players(...game.seats)} · {game.deck ? play.bringDeck : play.noDeck}
              </span>
            </span>
          </button>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .games {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
</style>
