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

  const { folder }: { folder?: string } = $props();

  async function open(prepare?: (folder: string) => Promise<unknown>) {
    const folder = await chooseFolder();
    if (!folder) return;
    await prepare?.(folder);
    go({ screen: "play", intent: { kind: "design", folder } });
  }
</script>

{#snippet tools()}
  <Button icon="add" onclick={() => open((folder) => call("new_game", { folder }))}>{t.create}</Button>
  <Button icon="open" onclick={() => open()}>{t.open}</Button>
{/snippet}

{#if folder}
  <Folder {folder} {tools} />
{:else}
  <Page title={t.title}><Empty icon="workshop" {...t.start}>{@render tools()}</Empty></Page>
{/if}
