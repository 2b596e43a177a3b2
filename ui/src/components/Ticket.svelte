<!-- @component A ticket to hand to a friend: as text to copy, and as a QR code. -->
<script lang="ts">
  import { encode } from "uqr";

  import { copy } from "../app/departures";
  import { common } from "../strings/common";
  import Button from "./Button.svelte";

  const { ticket }: { ticket: string } = $props();
  const code = $derived(encode(ticket, { border: 3 }));
  const squares = $derived(
    code.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
  );
</script>

<div class="stack">
  <svg viewBox="0 0 {code.size} {code.size}" role="img" aria-label={common.ticketCode}>
    <path d={squares} />
  </svg>
  <div class="row">
    <input
      class="grow"
      readonly
      value={ticket}
      aria-label={common.ticket}
      onfocus={(event) => event.currentTarget.select()}
    />
    <Button icon="copy" onclick={() => copy(ticket)}>{common.copy}</Button>
  </div>
</div>

<style>
  svg {
    align-self: center;
    width: 210px;
    border-radius: var(--radius-small);
    background: #fff;
    shape-rendering: crispEdges;
  }
  input {
    font-family: var(--font-code);
    text-overflow: ellipsis;
  }
</style>
