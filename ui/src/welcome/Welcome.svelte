<script lang="ts">
  import { gate } from "../api";
  import { chooseFile } from "../api/files";
  import { inbox } from "../app/files.svelte";
  import emblem from "../assets/emblem.svg";
  import Button from "../components/Button.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { app } from "../strings/app";
  import { common } from "../strings/common";
  import { welcome as t } from "../strings/welcome";
  import Landscape from "./Landscape.svelte";

  const { exists, onenter }: { exists: boolean; onenter: (returning: boolean) => void } = $props();
  let restoring = $state(false);
  let [name, passphrase, again] = $state(["", "", ""]);
  let backup = $state<string | null>(null);
  const mode = $derived(exists ? "unlock" : restoring ? "restore" : "create");

  const steps = {
    unlock: () => gate.unlock(passphrase),
    create: () =>
      passphrase === again ? gate.create(name, passphrase) : Promise.reject(common.passphrasesDiffer),
    restore: () => (backup ? gate.restore(backup, passphrase) : Promise.reject(t.restore.missing)),
  };

  // With no home, there is no node to say what a file is.
  $effect(() => {
    const place = exists ? -1 : inbox.findIndex((path) => /[.-]backup$/.test(path));
    if (place >= 0) [backup = null, restoring] = [inbox.splice(place, 1)[0], true];
  });

  async function submit() {
    await steps[mode]();
    onenter(mode !== "create");
  }
</script>

<main>
  <Landscape />
  <div class="title stack">
    <img src={emblem} alt="" />
    <h1>{app.name}</h1>
    <p>{t.tagline}</p>
    <p class="eyebrow">{t.promises.join(" · ")}</p>
  </div>
  {#key mode}
    <section class="panel stack" {@attach (panel) => panel.querySelector("input")?.focus()}>
      <h2>{t[mode].title}</h2>
      <Form action={t[mode].action} onsubmit={submit}>
        {#if mode === "create"}
          <Field label={t.name} hint={t.nameHint}><input required bind:value={name} /></Field>
        {:else if mode === "restore"}
          <Button
            icon="open"
            onclick={async () => (backup = await chooseFile(common.backup, common.anyFile))}
          >
            {t.restore.choose}
          </Button>
          {#if backup}<code>{backup}</code>{/if}
        {/if}
        <Field label={t.passphrase} hint={mode === "create" ? t.passphraseHint : undefined}>
          <input type="password" required bind:value={passphrase} />
        </Field>
        {#if mode === "create"}
          <Field label={t.again}><input type="password" required bind:value={again} /></Field>
        {/if}
      </Form>
      {#if !exists}
        <Button kind="quiet" size="small" onclick={() => (restoring = !restoring)}>
          {restoring ? common.back : t.restore.link}
        </Button>
      {/if}
    </section>
  {/key}
</main>

<style>
  main {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 8vw;
    height: 100%;
  }
  .title {
    --gap: 6px;
    position: relative;
    align-items: center;
    margin-bottom: 32vh;
    font-size: 1.15rem;
  }
  img {
    width: clamp(100px, 17vh, 170px);
  }
  h1 {
    font-size: clamp(3.4rem, 5.6vw, 5.4rem);
    letter-spacing: 0.06em;
  }
  .panel {
    position: relative;
    width: 25rem;
    padding: 24px 28px;
    border-color: var(--brass-edge);
  }
  h2 {
    color: var(--accent);
    font-size: 1.5rem;
    text-align: center;
  }
</style>
