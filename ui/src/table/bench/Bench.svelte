<!-- @component Where a designer starts a game or opens one. -->
<script lang="ts">
  import { call } from "../../api";
  import { chooseFolder } from "../../api/files";
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Empty from "../../components/Empty.svelte";
  import Page from "../../components/Page.svelte";
  import { bench as t } from "../../strings/bench";
  import Folder from "./Folder.svelte";

  const REMEMBERED = "bench-folder";

  const { folder: asked }: { folder?: string } = $props();
  const folder = $derived(asked ?? localStorage.getItem(REMEMBERED));

  async function open(prepare?: (folder: string) => Promise<unknown>) {
    const folder = await chooseFolder();
    if (!folder) return;
    await prepare?.(folder);
    localStorage.setItem(REMEMBERED, folder);
    go({ screen: "play", intent: { kind: "design", folder } });
  }
</script>

{#snippet tools()}
  <Button icon="add" onclick={() => open((folder) => call("new_game", { folder }))}>{t.create}</Button>
  <Button icon="open" onclick={() => open()}>{t.open}</Button>
{/snippet}

{#if folder}
  {#key folder}<Folder {folder} {tools} />{/key}
{:else}
  <Page title={t.title}><Empty icon="workshop" {...t.start}>{@render tools()}</Empty></Page>
{/if}
