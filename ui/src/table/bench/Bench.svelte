<!-- @component Where a designer starts a game or opens one. -->
<script lang="ts">
  import { call, type GameTemplate } from "../../api";
  import { chooseFolder } from "../../api/files";
  import { openDialog } from "../../app/dialogs.svelte";
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Empty from "../../components/Empty.svelte";
  import Page from "../../components/Page.svelte";
  import { bench as t } from "../../strings/bench";
  import Folder from "./Folder.svelte";
  import Templates from "./Templates.svelte";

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

  const create = (template: GameTemplate) => open((folder) => call("new_game", { folder, template }));
</script>

{#snippet tools()}
  <Button icon="add" onclick={() => openDialog(Templates, { onchoose: create })}>{t.create}</Button>
  <Button icon="open" onclick={() => open()}>{t.open}</Button>
{/snippet}

{#if folder}
  {#key folder}<Folder {folder} {tools} />{/key}
{:else}
  <Page screen="empty-bench" title={t.title}>
    <Empty icon="workshop" {...t.start}>{@render tools()}</Empty>
  </Page>
{/if}
