<!-- @component The end of a match. Its children are the buttons that lead on. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { MatchOutcome, TableView } from "../../api";
  import Toasts from "../../app/Toasts.svelte";
  import Button from "../../components/Button.svelte";
  import Icon from "../../components/Icon.svelte";
  import { table } from "../../strings/table";
  import Games from "../series/Games.svelte";
  import { account, verdict, winnersOf } from "./outcome";

  interface Props {
    view: TableView;
    outcome: MatchOutcome;
    /** Stands in place of the verdict on a whole match. */
    title?: string;
    onclose: () => void;
    children?: Snippet;
  }

  const { view, outcome, title, onclose, children }: Props = $props();
  const t = table.result;
  const id = $props.id();
  const { title: usualTitle, tone, icon } = $derived(verdict(outcome, view.me));
  const names = $derived(view.seats.map(({ name }) => name));
  /** The list of a series' games says all, unless the series was cut short. */
  const isTold = $derived(!!view.series && (view.series.between || outcome.kind === "finished"));
</script>

<dialog
  data-screen="result"
  class={["night", tone, { crowded: view.series }]}
  aria-labelledby="{id}-title"
  aria-describedby="{id}-account"
  {onclose}
  {@attach (dialog) => dialog.showModal()}
>
  <span class="seal"><Icon name={icon} size={46} /></span>
  <!-- Focus starts here, since a key pressed for the last move must not press a button. -->
  <h2 id="{id}-title" tabindex="-1" autofocus>{title ?? usualTitle}</h2>
  <div id="{id}-account" class="account">
    {#each isTold ? [] : account(outcome, names) as sentence, index (index)}<p>{sentence}</p>{/each}
    {#if view.series}<Games {view} series={view.series} />{/if}
  </div>
  {#if !view.series}
    <ul class="row wrap">
      {#each view.seats as { name, stats }, seat (seat)}
        {const won = $derived(winnersOf(outcome).includes(seat))}
        <li class={{ won }}>
          <strong class="row">
            {#if won}<span class="row" role="img" aria-label={t.winner}>
                <Icon name="crown" size={16} />
              </span>{/if}
            <bdi class="clip">{name}</bdi>
          </strong>
          <span class="line muted small">
            {stats.map(({ label, value }) => `${label} ${value}`).join(" · ")}
          </span>
        </li>
      {/each}
    </ul>{/if}
  <div class="ways row wrap">
    {@render children?.()}
    <Button kind="quiet" icon="eye" onclick={onclose}>{t.look}</Button>
  </div>
  <Toasts />
</dialog>

<style>
  dialog {
    --glow: #7f9bb0;
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 16px;
    width: 100vw;
    max-width: none;
    height: 100vh;
    max-height: none;
    padding: 24px max(24px, 50vw - 400px);
    border: 0;
    background: radial-gradient(60% 55% at 50% 34%, color-mix(in srgb, var(--glow) 30%, #070d13), #070d13e8);
    text-align: center;
    animation: dawn 600ms 500ms backwards;
  }
  .crowded {
    gap: clamp(8px, 1.6vh, 16px);
  }
  dialog::backdrop {
    background: none;
  }
  .good {
    --glow: #f0c35c;
  }
  .bad {
    --glow: #ff7a6b;
  }
  .ways {
    margin-bottom: auto;
  }
  .seal {
    margin-top: auto;
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: 104px;
    height: 104px;
    border: 6px double var(--glow);
    border-radius: 50%;
    background: #0b141c;
    color: var(--glow);
    box-shadow: 0 0 40px var(--glow);
  }
  .good .seal::before {
    content: "";
    position: absolute;
    inset: -190px;
    z-index: -1;
    background: repeating-conic-gradient(#f0c35c55 0 5deg, transparent 5deg 15deg);
    mask: radial-gradient(closest-side, #000 15%, transparent);
    animation: burst 1.6s 500ms var(--ease) backwards;
  }
  h2 {
    color: color-mix(in srgb, var(--glow) 65%, #fff);
    font-size: clamp(2.8rem, 9vh, 4.6rem);
    font-weight: 900;
    letter-spacing: 0.06em;
    text-shadow: 0 3px 12px #000;
    animation: land 600ms 500ms var(--ease) backwards;
  }
  .account {
    max-width: 100%;
    font-size: 1.15rem;
  }
  .row {
    justify-content: center;
  }
  ul {
    max-width: 620px;
  }
  li {
    min-width: 210px;
    max-width: 300px;
    padding: 8px 16px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-small);
    background: var(--surface);
  }
  li .row {
    gap: 6px;
  }
  .won {
    border-color: var(--accent);
    color: var(--accent);
  }
  @keyframes dawn {
    from {
      opacity: 0;
    }
  }
  @keyframes land {
    from {
      scale: 1.7;
    }
  }
  @keyframes burst {
    from {
      rotate: -40deg;
      scale: 0.3;
    }
  }
</style>
