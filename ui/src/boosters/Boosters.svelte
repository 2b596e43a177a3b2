<script lang="ts">
  import { untrack } from "svelte";

  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { chooseAndOpen } from "../app/files.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Icon from "../components/Icon.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { Selection } from "../components/selection.svelte";
  import Thumb from "../components/Thumb.svelte";
  import { boosters as t } from "../strings/boosters";
  import { common } from "../strings/common";
  import Stall from "./Stall.svelte";

  const { set: first }: { set?: string } = $props();
  const sets = query(() => call("sets"));
  const chosen = new Selection(
    () => sets.value,
    ({ id }) => id,
    untrack(() => first),
  );
  const set = $derived(chosen.row);
</script>

<Page screen="boosters" title={t.title}>
  {#snippet tools()}<Button icon="open" onclick={chooseAndOpen}>{t.addSet}</Button>{/snippet}
  <Loaded query={sets}>
    {#snippet children(sets)}
      {#if set}
        <div class="market">
          {#if sets.length > 1}
            <ul class="stack scroll" aria-label={t.sets}>
              {#each sets as { id, name, issuer, cover } (id)}
                <li>
                  <button class="tile" aria-current={id === set.id} onclick={() => chosen.choose(id)}>
                    <Thumb face={cover[0]} />
                    <span class="grow">
                      <strong class="line">{name}</strong>
                      <span class="line muted small">{issuer.name}</span>
                    </span>
                    {#if !issuer.trusted}<span
                        role="img"
                        aria-label={common.untrusted}
                        title={common.untrusted}
                      >
                        <Icon name="untrusted" />
                      </span>{/if}
                  </button>
                </li>
              {/each}
            </ul>
          {/if}
          {#key set.id}<Stall {set} />{/key}
        </div>
      {:else}
        <Empty icon="booster" {...t.none}>
          <Button kind="primary" onclick={() => go({ screen: "friends" })}>{t.findIssuer}</Button>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .market {
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
  ul {
    --gap: 8px;
    flex: none;
    width: clamp(200px, 18vw, 260px);
  }
</style>
