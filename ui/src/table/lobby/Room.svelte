<!-- @component A table before the cards are dealt: its terms, its seats, and what it waits for. -->
<script lang="ts">
  import { call, type MatchView } from "../../api";
  import { openDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Columns from "../../components/Columns.svelte";
  import Empty from "../../components/Empty.svelte";
  import Icon from "../../components/Icon.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import { drafts } from "../../strings/drafts";
  import { play } from "../../strings/play";
  import { proxies } from "../../strings/proxies";
  import { table } from "../../strings/table";
  import DraftTerms from "../draft/DraftTerms.svelte";
  import Markdown from "../frame/Markdown.svelte";
  import { account, verdict } from "../frame/outcome";
  import Referee from "../frame/Referee.svelte";
  import Rules from "../frame/Rules.svelte";
  import PoolSeat from "../pools/PoolSeat.svelte";
  import Cover from "./Cover.svelte";
  import Invite from "./Invite.svelte";
  import NewTicket from "./NewTicket.svelte";
  import Review from "./Review.svelte";
  import SeatForm from "./SeatForm.svelte";
  import Seats from "./Seats.svelte";
  import Terms from "./Terms.svelte";

  interface Props {
    match: MatchView;
    /** What the way out of a closed table is called. */
    done: string;
    /** Opens a table of this game in place of this one. */
    onhost: (game: string) => Promise<unknown>;
    onleave: () => Promise<unknown>;
  }

  const { match, done, onhost, onleave }: Props = $props();
  const t = play.room;
  const { id, game, stage, ticket } = $derived(match);
  const awaited = $derived(
    match.players
      .filter((_, seat) => stage.kind === "preparing" && stage.awaited.includes(seat))
      .map(({ name }) => name),
  );
  const bringsDeck = $derived(!!game.deck && !match.sealed && !match.draft && match.pool === null);
  /** A referee may give a result to a table that never got as far as a game. */
  const closing = $derived.by(() => {
    const outcome = match.referee?.outcome;
    if (!outcome || outcome.kind === "abandoned") return undefined;
    const mine = match.players.findIndex(({ me }) => me);
    const { title, icon } = verdict(outcome, mine < 0 ? null : mine);
    return {
      title,
      icon,
      text: account(
        outcome,
        match.players.map(({ name }) => name),
      ).join(" "),
    };
  });
</script>

<Page screen="room" title={match.draft ? drafts.title(match.draft) : game.name}>
  {#snippet tools()}
    <Button icon="collection" onclick={() => openDialog(Rules, { game })}>{table.help.open}</Button>
    <Button icon="leave" onclick={onleave}>{t.leave}</Button>
  {/snippet}
  {#if stage.kind === "closed"}
    <Empty {...closing ?? { icon: "info", title: t.closed, text: stage.reason }}>
      <Button kind="primary" onclick={onleave}>{done}</Button>
    </Empty>
  {:else}
    <Columns>
      {#snippet left()}
        <section class="panel stack" aria-label={t.terms}>
          <div class="banner"><Cover faces={game.cover} /></div>
          {#if match.draft}<DraftTerms {match} />{:else}<Terms {match} referee={match.referee?.person} />{/if}
          {#if stage.kind === "invited"}
            <SeatForm
              action={game.needs_consent ? t.accept : t.sit}
              table={{ kind: "open", id }}
              terms={match}
              {bringsDeck}
              onsubmit={(seat) => call("sit_down", { id, seat })}
            >
              {#if match.pool !== null && !match.draft}<PoolSeat pool={match.pool} />{/if}
            </SeatForm>
            {#if game.origin.kind === "superseded"}
              {const { newest } = $derived(game.origin)}
              <Button onclick={() => onhost(newest)}>{t.hostNewest}</Button>
            {/if}
          {:else if stage.kind === "reviewing"}
            <Review {id} {...stage} />
          {:else}
            <p class="row" role="status">
              <Icon name={stage.kind === "seating" || awaited.length > 0 ? "clock" : "busy"} />
              <strong>
                {stage.kind === "seating"
                  ? t.waiting
                  : awaited.length > 0
                    ? t.waitingFor(awaited)
                    : t.preparing}
              </strong>
            </p>
          {/if}
          {#if match.pictures_awaited > 0}<p class="muted small">
              {proxies.pictures(match.pictures_awaited)}
            </p>{/if}
          {#if !match.connected}
            <Notice tone="warn">
              <p>{t.reconnecting}</p>
              <Button size="small" onclick={() => openDialog(NewTicket, { id })}>
                {table.company.newTicket}
              </Button>
            </Notice>
          {/if}
          {#if match.referee?.seating_clock}<Referee {match} />{/if}
          <Seats {match} />
        </section>
      {/snippet}
      {#snippet right()}
        {#if ticket && stage.kind === "seating" && !match.referee?.fixture}
          <section class="panel stack">
            <Invite {id} {ticket} seated={match.players.map(({ key }) => key)} />
          </section>
        {:else}
          <section class="panel stack" aria-label={table.help.title(game.name)}>
            <h2>{table.help.title(game.name)}</h2>
            <Markdown source={game.rules || table.help.none} />
          </section>
        {/if}
      {/snippet}
    </Columns>
  {/if}
</Page>

<style>
  .banner {
    --cover-height: clamp(72px, 60vh - 340px, 230px);
    margin: -18px -18px 0;
    overflow: hidden;
    border-radius: var(--radius) var(--radius) 0 0;
  }
</style>
