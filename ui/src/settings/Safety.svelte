<script lang="ts">
  import { call, type HomeCheck } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import Button from "../components/Button.svelte";
  import Notice from "../components/Notice.svelte";
  import { settings } from "../strings/settings";
  import Backup from "./Backup.svelte";
  import Passphrase from "./Passphrase.svelte";

  const t = settings.safety;
  let checked = $state.raw<HomeCheck>();
</script>

<section class="panel stack">
  <h2>{t.title}</h2>
  <p class="muted">{t.hint}</p>
  <div class="row wrap">
    <Button kind="primary" icon="save" onclick={() => openDialog(Backup, {})}>{t.backup}</Button>
    <Button icon="lock" onclick={() => openDialog(Passphrase, {})}>{t.passphrase}</Button>
    <Button icon="shield" onclick={async () => (checked = await call("check"))}>{t.check}</Button>
  </div>
  {#if checked}
    <div class="stack" role="status">
      {#each checked.problems as problem, place (place)}<Notice tone="bad">{problem}</Notice>
      {:else}<Notice tone={checked.is_empty ? "bad" : "good"}>
          {checked.is_empty ? t.empty : t.sound(checked.records)}
        </Notice>{/each}
    </div>
  {/if}
</section>
