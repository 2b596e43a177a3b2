<!-- @component A person's name. Names can be copied, so the start of the key is there on hover. -->
<script lang="ts">
  import type { Person } from "../api";
  import { session } from "../app/session.svelte";
  import { common } from "../strings/common";
  import Avatar from "./Avatar.svelte";
  import Badge from "./Badge.svelte";

  const { person }: { person: Person } = $props();
  const { nameOf } = session();
</script>

<span class="row" title={person.key.slice(0, 16)}>
  <Avatar name={person.name} key={person.key} size={30} />
  <strong class="clip"><bdi>{person.me ? common.you : nameOf(person)}</bdi></strong>
  {#if person.cheater}<Badge tone="bad" icon="bad">{common.cheater}</Badge>{/if}
  {#if person.blocked}<Badge tone="bad" icon="block">{common.blocked}</Badge>{/if}
</span>
