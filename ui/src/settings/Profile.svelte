<script lang="ts">
  import { call, type ProfileChange } from "../api";
  import { chooseFile } from "../api/files";
  import { openDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import { session } from "../app/session.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Button from "../components/Button.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import NameDialog from "../components/NameDialog.svelte";
  import { common } from "../strings/common";
  import { settings } from "../strings/settings";

  const t = settings.profile;
  const { me } = session();
  let address = $derived(me.value?.address ?? "");

  async function save(change: ProfileChange) {
    await call("change_profile", { change });
    me.refresh();
    toast(t.saved);
  }

  function rename(name: string) {
    openDialog(NameDialog, { title: t.rename, label: t.name, name, onsave: (name) => save({ name }) });
  }

  async function chooseIcon() {
    const icon = await chooseFile(t.image);
    if (icon) await save({ icon });
  }
</script>

{#if me.value}
  {const { name, key, icon } = $derived(me.value)}
  <section class="panel stack" aria-label={t.title}>
    <div class="row">
      <Avatar {name} {key} {icon} size={60} />
      <h2 class="clip">{name}</h2>
    </div>
    <div class="row wrap">
      <Button icon="edit" onclick={() => rename(name)}>{t.rename}</Button>
      <Button onclick={chooseIcon}>{t.icon}</Button>
      {#if icon}<Button icon="delete" label={t.removeIcon} onclick={() => save({ icon: "" })} />{/if}
    </div>
    <details>
      <summary>{t.advanced}</summary>
      <div class="stack">
        <p class="muted small">{t.key}</p>
        <code>{key}</code>
        <Form action={common.save} onsubmit={() => save({ address })}>
          <Field label={t.address} hint={t.addressHint}><input bind:value={address} /></Field>
        </Form>
      </div>
    </details>
  </section>
{/if}
