<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Network from "../settings/Network.svelte";
  import { friends as t } from "../strings/friends";
</script>

<Dialog screen="finding" title={t.finding} width={540}><Network /></Dialog>
