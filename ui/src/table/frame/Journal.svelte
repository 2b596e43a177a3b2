<!-- @component The game's log and the table's chat, in the order that they came. -->
<script lang="ts">
  import type { Face, LogLine, TableTalk } from "../../api";
  import { report } from "../../app/feedback.svelte";
  import Button from "../../components/Button.svelte";
  import { table } from "../../strings/table";
  import { colourOf } from "../board/seats";
  import Line from "./Line.svelte";
  import { speakerOf } from "./speaker";

  interface Props {
    log: LogLine[];
    /** By seat. A line that begins with one is marked with that seat's colour. */
    names: string[];
    faces: Face[];
    /** The lines after this one are news, and stand out. Without it, only the last does. */
    movedAfter?: number;
    chat?: TableTalk[];
    onsay?: (text: string) => Promise<unknown>;
  }

  const { log, names, faces, movedAfter, chat = [], onsay }: Props = $props();
  const t = table.journal;
  let text = $state("");
  const named = $derived(
    faces
      .filter(({ look, name }) => look.style !== "playing" && name)
      .toSorted((one, other) => other.name.length - one.name.length),
  );

  /** For each remark, the number of the last log line before it was first seen. */
  const saidAfter: Record<number, number> = {};
  const entries = $derived.by(() => {
    const last = log.at(-1)?.number ?? -1;
    const lines = log.map(({ number, text, showing }) => ({
      key: `log ${number}`,
      at: number,
      name: undefined,
      text,
      showing,
    }));
    const remarks = chat.map(({ number, name, text }) => {
      return { key: `chat ${number}`, at: (saidAfter[number] ??= last) + 0.5, name, text, showing: false };
    });
    return [...lines, ...remarks].toSorted((one, other) => one.at - other.at);
  });
  const newest = $derived(entries.at(-1)?.key);

  function follow(journal: HTMLElement) {
    void newest;
    const observer = new ResizeObserver(() => (journal.scrollTop = journal.scrollHeight));
    observer.observe(journal);
    return () => observer.disconnect();
  }

  /** Left and right go through the cards that the log names, beginning with the latest. */
  function step({ key, target, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const cards = [...currentTarget.querySelectorAll("b")];
    const at = cards.findIndex((card) => card === target);
    if (by) (at < 0 ? cards.at(-1) : cards[at + by])?.focus();
  }

  function say(event: SubmitEvent) {
    event.preventDefault();
    const said = text;
    text = "";
    onsay?.(said).catch((error) => {
      text ||= said;
      report(error);
    });
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (a long log must scroll by keyboard) -->
<div
  class={["journal scroll", { low: names.length > 0 }]}
  role="log"
  aria-label={t.label}
  tabindex="0"
  onkeydown={step}
  {@attach follow}
>
  {#each entries as { key, at, name, text, showing } (key)}
    {#if name === undefined}
      {const colour = $derived(colourOf(speakerOf(text, names)))}
      <p
        class={{ showing, spoken: colour, news: key === newest || at > (movedAfter ?? at) }}
        style:--seat={colour}
      >
        <bdi><Line {text} faces={named} /></bdi>
      </p>
    {:else}
      <p class="remark"><strong class="line"><bdi>{name}</bdi></strong><bdi>{text}</bdi></p>
    {/if}
  {:else}
    <p class="muted">{t.empty}</p>
  {/each}
</div>
{#if onsay}
  <form class="row" onsubmit={say}>
    <input class="grow small" required aria-label={t.message} placeholder={t.message} bind:value={text} />
    <Button type="submit" kind="quiet" size="small" icon="send" label={t.send} />
  </form>
{/if}

<style>
  .journal {
    flex: 1;
    padding: 4px 2px;
    border-top: 1px solid var(--line);
    color: var(--text-muted);
    font-size: 0.84rem;
    line-height: 1.3;
  }
  /* The newest lines stay clear of the card that is shown over the top of the rail. */
  .low {
    display: flex;
    flex-direction: column;
  }
  .low::before {
    content: "";
    flex: 1;
  }
  p {
    flex: none;
    margin-top: 3px;
    padding-bottom: 2px;
    overflow: hidden;
  }
  .news {
    margin-top: 0;
    padding: 3px 0 2px 7px;
    border-left: 3px solid var(--accent);
    color: var(--text);
  }
  .spoken {
    margin-top: 0;
    padding: 3px 0 2px 7px;
    border-left: 3px solid var(--seat);
  }
  .showing {
    padding: 3px 0 2px 7px;
    border-left: 3px solid var(--warn);
    background: linear-gradient(var(--warn-soft) 0 0) var(--surface);
    color: var(--text);
  }
  /* However many lines follow it, it stays in view until the player has moved. */
  .showing.news {
    position: sticky;
    top: -4px;
  }
  .remark {
    color: var(--text);
    padding: 3px 8px;
    border-radius: 8px 8px 8px 2px;
    background: var(--info-soft);
  }
  form {
    gap: 2px;
  }
  form input {
    min-height: 30px;
    padding: 3px 10px;
  }
</style>
