<script lang="ts" module>
  import type { TradeStatus } from "../api";
  import type { Tone } from "../app/feedback.svelte";
  import type { IconName } from "../components/Icon.svelte";

  /** Each status has a shape as well as a colour. */
  export const MARKS: Record<TradeStatus, { tone: Tone; icon: IconName }> = {
    open: { tone: "info", icon: "send" },
    declined: { tone: "info", icon: "close" },
    withdrawn: { tone: "info", icon: "back" },
    standing: { tone: "warn", icon: "clock" },
    final: { tone: "good", icon: "seal" },
    "rolled-back": { tone: "bad", icon: "undo" },
  };
</script>

<script lang="ts">
  import Badge from "../components/Badge.svelte";
  import { trades as t } from "../strings/trades";

  const { status }: { status: TradeStatus } = $props();
</script>

<Badge {...MARKS[status]}>{t.status[status]}</Badge>
