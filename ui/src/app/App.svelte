<script lang="ts">
  import Feedback from "./Feedback.svelte";
  import { preferences } from "./preferences.svelte";

  $effect(() => preferences.apply());
</script>

<Feedback />
