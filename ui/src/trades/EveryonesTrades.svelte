<!-- @component The trades that this home has heard of, between any players. -->
<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { common, when } from "../strings/common";
  import { trades } from "../strings/trades";
  import { names } from "./sides";
  import Status from "./Status.svelte";

  const PAGE = 50;

  const t = trades.everyone;
  let count = $state(PAGE);
  const latest = query(() => call("latest_trades", { count }));
</script>

<Dialog screen="everyones-trades" title={t.title} width={680}>
  <Loaded query={latest}>
    {#snippet children(latest)}
      <p class="muted">{latest.length > 0 ? t.about : t.none}</p>
      <ul class="stack">
        {#each latest as { id, proposer, partner, status, time } (id)}
          <li class="row">
            <span class="grow">
              {#each [proposer, partner] as { person, gives } (person.key)}
                <span class="line">
                  {t.gives(person.name, names(gives))}
                </span>
              {/each}
            </span>
            <span class="muted small">{when(time)}</span>
            <Status {status} />
          </li>
        {/each}
      </ul>
      {#if latest.length === count}<Button onclick={() => (count += PAGE)}>{common.more}</Button>{/if}
    {/snippet}
  </Loaded>
</Dialog>

<style>
  li {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
</style>
