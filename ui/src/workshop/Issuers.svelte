<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { workshop } from "../strings/workshop";
  import { askToTrust } from "./trust";

  const t = workshop.issuers;
  const issuers = query(() => call("issuers"));
</script>

<section class="panel stack">
  <h2>{t.title}</h2>
  <p class="muted">{t.hint}</p>
  <Loaded query={issuers}>
    {#snippet children(issuers)}
      {#each issuers as { person, icon, local, sets, my_cards, faults } (person.key)}
        <div class="tile">
          <Avatar name={person.name} key={person.key} {icon} />
          <div class="grow">
            <strong class="line">{person.name}</strong>
            <p class="muted small">{t.holds(sets, my_cards)}</p>
            {#if !person.trusted}<Badge tone="warn" icon="untrusted">{common.untrusted}</Badge>{/if}
          </div>
          {#if local}<Badge tone="good" icon="shield">{t.yours}</Badge>
          {:else if person.trusted}<Button
              size="small"
              onclick={() => call("set_trust", { issuer: person.key, trusted: false })}
            >
              {t.distrust}
            </Button>
          {:else}<Button size="small" icon="shield" onclick={() => askToTrust(person)}>{t.trust}</Button>{/if}
        </div>
        {#each faults as fault, place (place)}<Notice tone="bad">{fault}</Notice>{/each}
      {/each}
    {/snippet}
  </Loaded>
</section>
