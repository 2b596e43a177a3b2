<script lang="ts">
  import { chooseFile, chooseFolder } from "../api/files";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Columns from "../components/Columns.svelte";
  import Page from "../components/Page.svelte";
  import { common } from "../strings/common";
  import { workshop } from "../strings/workshop";
  import { importSet } from "./importing";
  import IssuedSets from "./IssuedSets.svelte";
  import Issuers from "./Issuers.svelte";
  import { askToPublish } from "./publish";

  const t = workshop.design;

  async function bring(chosen: Promise<string | null>) {
    const source = await chosen;
    if (source) await importSet(source);
  }

  async function publish() {
    const folder = await chooseFolder();
    if (folder) await askToPublish(folder);
  }
</script>

<Page screen="workshop" title={workshop.title}>
  <Columns>
    {#snippet left()}
      <section class="panel stack">
        <h2>{workshop.bring.title}</h2>
        <p class="muted">{workshop.bring.hint}</p>
        <div class="row wrap">
          <Button icon="open" onclick={() => bring(chooseFolder())}>{workshop.bring.folder}</Button>
          <Button icon="paste" onclick={() => bring(chooseFile(workshop.bring.kinds, common.anyFile))}>
            {workshop.bring.file}
          </Button>
        </div>
      </section>
      <section class="panel stack">
        <h2>{t.title}</h2>
        <p class="muted">{t.hint}</p>
        <div class="row wrap">
          <Button icon="play" onclick={() => go({ screen: "play", intent: { kind: "design" } })}>
            {t.tryOut}
          </Button>
          <Button kind="primary" icon="seal" onclick={publish}>{t.publish}</Button>
        </div>
      </section>
      <IssuedSets />
    {/snippet}
    {#snippet right()}<Issuers />{/snippet}
  </Columns>
</Page>
