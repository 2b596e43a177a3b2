<!-- @component The player's results, by game, deck and opponent. -->
<script lang="ts">
  import { call, type RecordTally } from "../api";
  import { query } from "../api/query.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { namesAmong } from "../friends/names";
  import { club } from "../strings/club";
  import { percent } from "../strings/common";

  const COUNTS = ["wins", "losses", "draws"] as const;
  const PARTS = ["games", "decks", "opponents"] as const;

  const t = club.record;
  const record = query(() => call("my_record"), []);
  const names = $derived(
    namesAmong(record.value?.opponents.map(({ key, name }) => ({ key: key ?? "", name })) ?? []),
  );
  const played = ({ wins, losses, draws }: RecordTally) => wins + losses + draws;
  const share = (tally: RecordTally) => percent(tally.wins / Math.max(1, played(tally)));
</script>

<Loaded query={record}>
  {#snippet children(record)}
    {#if played(record.total) === 0}
      <Empty icon="history" {...t.none} />
    {:else}
      <dl class="panel row" data-screen="club-record">
        {#each COUNTS as kind (kind)}
          <div>
            <dt class="eyebrow">{t.tally[kind]}</dt>
            <dd>{record.total[kind]}</dd>
          </div>
        {/each}
        <div>
          <dt class="eyebrow">{t.share}</dt>
          <dd>{share(record.total)}</dd>
        </div>
      </dl>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (long tables must scroll by keyboard) -->
      <div class="parts scroll" tabindex="0">
        {#each PARTS.filter((part) => record[part].length > 0) as part (part)}
          <section class="panel stack">
            <h2>{t.parts[part]}</h2>
            <table class="figures">
              <thead>
                <tr>
                  <th class="name">{t.names[part]}</th>
                  {#each COUNTS as kind (kind)}<th>{t.tally[kind]}</th>{/each}
                  <th>{t.share}</th>
                </tr>
              </thead>
              <tbody>
                {#each record[part] as { name, key, tally }, place (place)}
                  <tr>
                    <th class="name" scope="row">
                      <span class="row">
                        {#if key}<Avatar {name} {key} size={24} />{/if}
                        <bdi class="clip">{(key && names.get(key)) ?? name}</bdi>
                      </span>
                    </th>
                    {#each COUNTS as kind (kind)}<td>{tally[kind]}</td>{/each}
                    <td>{share(tally)}</td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </section>
        {/each}
      </div>
      <p class="muted small">{t.about}</p>
    {/if}
  {/snippet}
</Loaded>

<style>
  dl {
    justify-content: space-evenly;
    text-align: center;
  }
  dd {
    color: var(--accent);
    font: 800 2.2rem var(--font-display);
  }
  .parts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
    align-items: start;
    gap: 14px;
  }
</style>
