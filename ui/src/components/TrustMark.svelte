<!-- @component A ribbon on the picture of a card whose issuer the player has not chosen to trust. Its parent must be positioned. -->
<script lang="ts">
  import type { Person } from "../api";
  import { common } from "../strings/common";
  import Icon from "./Icon.svelte";

  const { issuer }: { issuer?: Person } = $props();
</script>

{#if issuer && !issuer.trusted}
  <span class="mark"><Icon name="untrusted" size={13} />{common.untrusted}</span>
{/if}

<style>
  .mark {
    position: absolute;
    inset: 19% -3px auto auto;
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 2px 6px;
    border: 1px solid #241703;
    border-radius: 99px 0 0 99px;
    background: #f5bd6b;
    color: #241703;
    font-size: 0.66rem;
    font-weight: 800;
    line-height: 1.1;
  }
</style>
