<script lang="ts">
  import type { PlayIntent } from "../app/route.svelte";
  import Page from "../components/Page.svelte";
  import { app } from "../strings/app";

  const { intent }: { intent?: PlayIntent } = $props();
</script>

<Page title={app.screens.play}>{intent?.kind}</Page>
