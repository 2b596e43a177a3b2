<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { openDialog } from "../app/dialogs.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { decks as t } from "../strings/decks";
  import DeckBox from "./DeckBox.svelte";
  import Editor from "./Editor.svelte";
  import ImportDeck from "./ImportDeck.svelte";
  import { unusedName } from "./rows";

  const { deck: editing }: { deck?: string } = $props();
  const decks = query(() => call("decks"));
  const games = query(async () => (await call("games")).filter((game) => game.deck && !game.takes_a_set), []);
  const edited = $derived(decks.value?.find(({ name }) => name === editing));

  async function create() {
    const name = unusedName(t.defaultName, await call("decks"));
    await call("save_deck", { draft: { name, main: [], side: [], game: null }, replaces: null });
    go({ screen: "decks", deck: name });
  }
</script>

{#if edited}
  <Editor deck={edited} games={games.value} onstale={decks.refresh} />
{:else}
  <Page screen="decks" title={t.title}>
    {#snippet tools()}
      <Button icon="paste" onclick={() => openDialog(ImportDeck, {})}>{t.import.title}</Button>
      <Button kind="primary" icon="add" onclick={create}>{t.create}</Button>
    {/snippet}
    <Loaded query={decks}>
      {#snippet children(decks)}
        {#if decks.length > 0}
          <ul class="scroll">
            {#each decks as deck (deck.name)}<DeckBox {deck} games={games.value} />{/each}
          </ul>
        {:else}
          <Empty icon="deck" {...t.none}>
            <Button kind="primary" onclick={() => go({ screen: "boosters" })}>{t.toStarters}</Button>
          </Empty>
        {/if}
      {/snippet}
    </Loaded>
  </Page>
{/if}

<style>
  ul {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    align-content: start;
    gap: 18px;
    margin: 0 -10px;
    padding: 10px;
  }
</style>
