<script lang="ts">
  import { gate } from "../api";
  import { inbox } from "../app/files.svelte";
  import emblem from "../assets/emblem.svg";
  import Button from "../components/Button.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { app } from "../strings/app";
  import { common } from "../strings/common";
  import { welcome as t } from "../strings/welcome";
  import { chosenDoor, type Door } from "./doors";
  import Join from "./Join.svelte";
  import Landscape from "./Landscape.svelte";
  import Restore from "./Restore.svelte";
  import UseSheet from "./UseSheet.svelte";

  const { exists, onenter }: { exists: boolean; onenter: (returning: boolean) => void } = $props();
  const otherDoors = $derived(
    exists ? (["restore", "sheet"] as const) : (["join", "restore", "sheet"] as const),
  );
  let chosen = $state<Door | undefined>(chosenDoor());
  let [name, passphrase, again] = $state(["", "", ""]);
  let backup = $state<string | null>(null);
  const door = $derived(chosen ?? (exists ? "unlock" : "create"));
  const welcomeBack = () => onenter(true);

  // While the home is locked, there is no node to say what a file is.
  $effect(() => {
    const place = inbox.findIndex((path) => /[.-]backup$/.test(path));
    if (place >= 0)
      [backup = null, chosen] = [inbox.splice(place, 1)[0], chosen === "sheet" ? chosen : "restore"];
  });

  async function create() {
    if (passphrase !== again) throw common.passphrasesDiffer;
    await gate.create(name, passphrase);
    onenter(false);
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
  {#key door}
    <section
      class={["panel stack scroll", door]}
      {@attach (panel) => panel.querySelector<HTMLElement>("input, textarea")?.focus()}
    >
      <h2>{t[door].title}</h2>
      {#if door === "restore"}<Restore {exists} bind:backup ondone={welcomeBack} />
      {:else if door === "sheet"}<UseSheet {exists} bind:backup ondone={welcomeBack} />
      {:else if door === "join"}<Join ondone={welcomeBack} />
      {:else if door === "unlock"}
        <Form
          screen="unlock"
          action={t.unlock.action}
          onsubmit={() => gate.unlock(passphrase).then(welcomeBack)}
        >
          <Field label={t.passphrase}><input type="password" required bind:value={passphrase} /></Field>
        </Form>
      {:else}
        <Form screen="welcome" action={t.create.action} onsubmit={create}>
          <Field label={t.name} hint={t.nameHint}><input required bind:value={name} /></Field>
          <Field label={t.passphrase} hint={t.passphraseHint}>
            <input type="password" required bind:value={passphrase} />
          </Field>
          <Field label={t.again}><input type="password" required bind:value={again} /></Field>
        </Form>
      {/if}
      <div class="doors row wrap">
        {#if chosen}
          <Button kind="quiet" size="small" onclick={() => ([chosen, backup] = [undefined, null])}>
            {common.back}
          </Button>
        {:else}
          {#if exists}<p class="muted small">{t.lockedOut}</p>{/if}
          {#each otherDoors as other (other)}
            <Button kind="quiet" size="small" onclick={() => (chosen = other)}>{t[other].link}</Button>
          {/each}
        {/if}
      </div>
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
    max-height: calc(100% - 24px);
    padding: 24px 28px;
    border-color: var(--brass-edge);
  }
  .sheet {
    width: 29rem;
  }
  .doors {
    justify-content: center;
    gap: 2px;
    p {
      width: 100%;
      text-align: center;
    }
  }
  h2 {
    color: var(--accent);
    font-size: 1.5rem;
    text-align: center;
  }
</style>
