<script lang="ts">
  import { chooseFolder } from "../api/files";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Columns from "../components/Columns.svelte";
  import Page from "../components/Page.svelte";
  import { workshop } from "../strings/workshop";
  import IssuedSets from "./IssuedSets.svelte";
  import Issuers from "./Issuers.svelte";
  import { askToPublish } from "./publish";

  const t = workshop.design;

  async function publish() {
    const folder = await chooseFolder();
    if (folder) await askToPublish(folder);
  }
</script>

<Page title={workshop.title}>
  <Columns>
    {#snippet left()}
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
