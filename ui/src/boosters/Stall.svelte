<!-- @component One set's packs, on show. -->
<script lang="ts">
  import { call, type PackKind, type SetView } from "../api";
  import { query } from "../api/query.svelte";
  import { openDialog } from "../app/dialogs.svelte";
  import { presentPacks } from "../app/overlays.svelte";
  import Card from "../card/Card.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import { Flight } from "../components/flight.svelte";
  import Thumb from "../components/Thumb.svelte";
  import Warnings from "../components/Warnings.svelte";
  import { boosters as t } from "../strings/boosters";
  import { common } from "../strings/common";
  import TrustNotice from "../workshop/TrustNotice.svelte";
  import FetchPack from "./FetchPack.svelte";
  import OddsDialog from "./OddsDialog.svelte";
  import Pack from "./Pack.svelte";
  import SetList from "./SetList.svelte";

  const { set }: { set: SetView } = $props();
  const booster = $derived(set.packs.find((pack) => pack.starter === null));
  const starters = $derived(set.packs.filter((pack) => pack.starter !== null));
  const warnings = query(() => call("set_warnings", { set: set.id }));
  /** The picture, the button and the starters share it, so only one pack is opened at a time. */
  const opening = new Flight();

  async function open(from: SetView, { starter }: PackKind): Promise<void> {
    if (!from.local) return openDialog(FetchPack, { set: from, starter });
    const another = async () => {
      const pack = await call("open_pack", { set: from.id, starter });
      presentPacks([pack], starter === null ? another : undefined);
    };
    await another();
  }
</script>

<section class="stall">
  <div class="display" aria-hidden="true">
    {#each set.cover.slice(1, 3) as face, side (side)}
      <div class="sample" style:--side={side * 2 - 1}><Card {face} /></div>
    {/each}
    <button class="pack" tabindex="-1" onclick={opening.onclick(() => booster && open(set, booster))}>
      <Pack name={set.name} caption={booster ? t.booster(booster.cards) : t.starters} cover={set.cover[0]} />
    </button>
  </div>
  <div class="offer stack scroll">
    <div>
      <h2>{set.name}</h2>
      <p class="muted">{t.about(set.designs, set.issuer.name)}</p>
    </div>
    <TrustNotice issuer={set.issuer} />
    <Warnings warnings={warnings.value} />
    {#if set.needs_code || set.daily_allowance || set.print_run}
      <div class="row wrap">
        {#if set.needs_code}<Badge icon="lock">{t.needsCode}</Badge>{/if}
        {#if set.daily_allowance}<Badge icon="clock">{t.allowance(set.daily_allowance)}</Badge>{/if}
        {#if set.print_run}<Badge icon="star">{t.printRun(set.print_run)}</Badge>{/if}
      </div>
    {:else}
      <p>{t.free}</p>
    {/if}
    {#if booster}
      <Button
        kind="primary"
        size="large"
        icon="booster"
        onclick={() => opening.run(() => open(set, booster))}
      >
        {t.open}
      </Button>
    {/if}
    <div class="links row">
      {#if booster}<Button
          kind="quiet"
          size="small"
          icon="dice"
          onclick={() => openDialog(OddsDialog, { slots: booster.odds, warnings: warnings.value ?? [] })}
        >
          {t.odds.link}
        </Button>{/if}<Button
        kind="quiet"
        size="small"
        icon="eye"
        onclick={() => openDialog(SetList, { set })}
      >
        {t.allCards}
      </Button>
    </div>
    {#if starters.length > 0}
      <div>
        <h3>{t.starters}</h3>
        <p class="muted small">{t.startersHint}</p>
      </div>
      <div class="starters">
        {#each starters as kind (kind.starter)}
          <button
            class="tile"
            title={t.starter(kind.starter ?? "")}
            onclick={opening.onclick(() => open(set, kind))}
          >
            <Thumb face={kind.cover ?? undefined} size={36} />
            <span class="grow">
              <strong>{kind.starter}</strong><span class="line muted small">
                {common.cards(kind.cards)}
              </span>
            </span>
          </button>
        {/each}
      </div>
    {/if}
  </div>
</section>

<style>
  .stall {
    display: flex;
    flex: 1;
    min-width: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  .display {
    /* The rays are costly to paint, so they get a layer that dialogs above do not disturb. */
    will-change: transform;
    container-type: size;
    display: grid;
    flex: 1;
    place-items: center;
    border-radius: var(--radius) 0 0 var(--radius);
    background:
      radial-gradient(closest-side, #ecc56f55, #0000),
      repeating-conic-gradient(#ffffff0a 0 5deg, #0000 5deg 12deg), radial-gradient(#1f4a55, #0a141b 85%);
  }
  .display > * {
    grid-area: 1 / 1;
  }
  .pack {
    position: relative;
    width: min(48cqw, 46cqh);
    transition: scale var(--slow) var(--ease);
  }
  .pack:hover {
    scale: 1.04;
  }
  .sample {
    width: min(36cqw, 36cqh);
    rotate: calc(var(--side) * 12deg);
    translate: calc(var(--side) * 68%) 5%;
    animation: fan 700ms var(--ease);
  }
  .offer {
    --gap: clamp(6px, 3vh - 13px, 14px);
    flex: none;
    width: clamp(340px, 30vw, 440px);
    padding: 12px 20px;
  }
  .offer > :first-child {
    margin-top: auto;
  }
  .offer > :last-child {
    margin-bottom: auto;
  }
  h2 {
    font-size: 1.8rem;
  }
  .links {
    justify-content: center;
  }
  .starters {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
  .tile {
    line-height: 1.15;
    gap: 8px;
    padding: 6px;
  }
  @keyframes fan {
    from {
      rotate: 0deg;
      translate: 0;
    }
  }
</style>
