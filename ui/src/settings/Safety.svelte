<script lang="ts">
  import { call, type HomeCheck } from "../api";
  import { saveFile } from "../app/departures";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { settings } from "../strings/settings";
  import Passphrase from "./Passphrase.svelte";

  const t = settings.safety;
  let checked = $state.raw<HomeCheck>();
  let changing = $state(false);
  let backingUp = $state(false);
  let passphrase = $state("");

  function closeBackup() {
    [backingUp, passphrase] = [false, ""];
  }

  async function backUp() {
    if (await saveFile(t.file, common.backup, (path) => call("backup", { path, passphrase }))) closeBackup();
  }
</script>

<section class="panel stack">
  <h2>{t.title}</h2>
  <p class="muted">{t.hint}</p>
  <div class="row wrap">
    <Button kind="primary" icon="save" onclick={() => (backingUp = true)}>{t.backup}</Button>
    <Button icon="lock" onclick={() => (changing = true)}>{t.passphrase}</Button>
    <Button icon="shield" onclick={async () => (checked = await call("check"))}>{t.check}</Button>
  </div>
  {#if checked}
    <div class="stack" role="status">
      {#each checked.problems as problem, place (place)}<Notice tone="bad">{problem}</Notice>
      {:else}<Notice tone="good">{t.sound(checked.records)}</Notice>{/each}
    </div>
  {/if}
</section>

{#if backingUp}<Dialog title={t.backup} onclose={closeBackup}>
    <Form action={t.chooseWhere} onsubmit={backUp}>
      <Field label={t.old} hint={t.backupHint}>
        <input type="password" required bind:value={passphrase} />
      </Field>
    </Form>
  </Dialog>{/if}
{#if changing}<Passphrase onclose={() => (changing = false)} />{/if}
