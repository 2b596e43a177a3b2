<!-- @component Grants the same gift to several players. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { call } from "../../api";
  import { query } from "../../api/query.svelte";
  import { thisDialog } from "../../app/dialogs.svelte";
  import { toast } from "../../app/feedback.svelte";
  import { session } from "../../app/session.svelte";
  import Avatar from "../../components/Avatar.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { gifts } from "../../strings/gifts";
  import { type Gift, setsToGive } from "./gift";
  import GiftChoice from "./GiftChoice.svelte";
  import Owed from "./Owed.svelte";

  interface Props {
    /** The set to begin with. */
    set?: string;
    /** Whom to choose among, in place of those in sight. */
    among?: { key: string; name: string }[];
  }

  const { set, among }: Props = $props();
  const t = gifts.give;
  const { close } = thisDialog();
  const { online, nameOf } = session();
  const sets = query(setsToGive, []);
  /** Whoever comes or goes while the player chooses does not change who "everyone" is. */
  const people = untrack(() => among ?? online.value?.peers.filter(({ blocked }) => !blocked) ?? []);

  let chosen = $state.raw<Gift>();
  let to = $state<string[]>([]);
  let note = $state("");
  const gift = $derived(chosen ?? { set: set ?? sets.value?.[0]?.id ?? "", count: 1 });

  async function give() {
    if (to.length === 0) return Promise.reject(t.unchosen);
    await call("grant_gifts", { order: { ...gift, to, note: note.trim() } });
    toast(t.given(to.length));
    close();
  }
</script>

<Dialog screen="give" title={t.title} width={600}>
  <Form action={t.action(to.length)} onsubmit={give}>
    {#if sets.value?.length}<GiftChoice
        sets={sets.value}
        bind:gift={() => gift, (other) => (chosen = other)}
      />{/if}
    <fieldset class="stack">
      <legend><strong>{t.to}</strong></legend>
      {#if people.length === 0}
        <p class="muted">{t.nobody}</p>
      {:else}
        <label class="row">
          <input
            type="checkbox"
            bind:checked={
              () => to.length === people.length, (all) => (to = all ? people.map(({ key }) => key) : [])
            }
          />
          {t.all(people.length)}
        </label>
        <div class="people scroll">
          {#each people as person (person.key)}
            <label class="tile">
              <input type="checkbox" value={person.key} bind:group={to} />
              <Avatar name={person.name} key={person.key} size={24} /><bdi class="clip">{nameOf(person)}</bdi>
            </label>
          {/each}
        </div>
      {/if}
    </fieldset>
    <Field label={t.note} hint={t.hint}><input bind:value={note} /></Field>
  </Form>
  <Owed />
</Dialog>

<style>
  fieldset {
    --gap: 6px;
  }
  legend {
    padding: 0 0 4px;
  }
  .people {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 6px;
    max-height: 11rem;
  }
  .tile {
    gap: 8px;
    padding: 6px 10px;
    cursor: pointer;
  }
  .tile:has(:checked) {
    border-color: var(--accent);
  }
  input[type="checkbox"] {
    flex: none;
  }
</style>
