<!-- @component Asks to take back a move, by its button or by Ctrl+Z. Where that cannot be, it says why. -->
<script lang="ts">
  import { untrack } from "svelte";

  import type { TableView } from "../../api";
  import { toast } from "../../app/feedback.svelte";
  import { IS_MAC } from "../../app/system";
  import Button from "../../components/Button.svelte";
  import { Flight } from "../../components/flight.svelte";
  import { table } from "../../strings/table";
  import { isTyping, namesOf } from "../board/keys";

  const { view, onask }: { view: TableView; onask: () => Promise<unknown> } = $props();
  const { undo } = $derived(view);
  const t = table.undo;
  const flight = new Flight();
  /** The number of the log's last line while my request was open. An undo adds one, and a refusal does not. */
  let askedAt: number | undefined;

  $effect(() => {
    const line = view.log.at(-1)?.number ?? -1;
    if (undo.kind === "refused" && askedAt === line) untrack(ask);
    askedAt = undo.kind === "asked" && undo.by === view.me ? line : undefined;
  });

  function ask() {
    if (undo.kind === "refused") toast(undo.reason, "info");
    if (undo.kind === "possible") void flight.run(onask);
  }

  function onkeydown(event: KeyboardEvent) {
    const isUndo = (event.ctrlKey || event.metaKey) && namesOf(event)[0] === "z";
    if (!isUndo || event.repeat || isTyping(event)) return;
    event.preventDefault();
    ask();
  }
</script>

<svelte:window {onkeydown} />

<Button
  size="small"
  icon="undo"
  title={undo.kind === "refused" ? undo.reason : t.hint}
  aria-disabled={undo.kind !== "possible"}
  aria-keyshortcuts={IS_MAC ? "Meta+Z" : "Control+Z"}
  onclick={ask}
>
  {t.label}
</Button>
