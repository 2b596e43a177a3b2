<!-- @component What the decks at a table hold that the player has to agree to. -->
<script lang="ts">
  import { call, type Person, type ScriptedCard } from "../../api";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import { play } from "../../strings/play";

  interface Props {
    id: string;
    question: string;
    issuers: Person[];
    scripts: ScriptedCard[];
  }

  const { id, question, issuers, scripts }: Props = $props();
  const t = play.room;
  const authors = $derived([...new Set(scripts.map(({ issuer }) => issuer.name))]);
</script>

{#if issuers.length > 0}<Notice tone="warn">{t.untrusted(issuers.map(({ name }) => name))}</Notice>{/if}
{#if scripts.length > 0}
  <Notice tone="warn">
    <p>{t.scripts.text(authors)}</p>
    <details>
      <summary>{t.scripts.cards(scripts.length)}</summary>
      <p><bdi>{scripts.map(({ name }) => name).join(", ")}</bdi></p>
    </details>
  </Notice>
{/if}
<Button kind="primary" onclick={() => call("consent", { id, question })}>
  {scripts.length > 0 ? t.scripts.accept : t.allow}
</Button>
