<!-- @component Saves all that this home knows: who the player is, their cards, and the seals that their press has given. -->
<script lang="ts">
  import { shareHome } from "../app/departures";
  import Button from "../components/Button.svelte";
  import { collection as t } from "../strings/collection";
</script>

<Button icon="send" title={t.shareHint} onclick={shareHome}>{t.share}</Button>
