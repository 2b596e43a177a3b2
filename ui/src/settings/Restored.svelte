<!-- @component Stays up until the player confirms that a restored home has caught up. -->
<script lang="ts">
  import { confirmCall } from "../app/questions";
  import { go } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Button from "../components/Button.svelte";
  import Notice from "../components/Notice.svelte";
  import { settings } from "../strings/settings";

  const t = settings.restored;
  const { me } = session();

  async function confirmRestore() {
    if (await confirmCall(t.sure, "confirm_restore", {})) me.refresh();
  }
</script>

<div>
  <Notice tone="warn">
    {t.banner}
    {#snippet actions()}
      <Button size="small" onclick={() => go({ screen: "friends" })}>{t.sync}</Button>
      <Button size="small" onclick={confirmRestore}>{t.confirm}</Button>
    {/snippet}
  </Notice>
</div>

<style>
  div {
    padding: 10px var(--gutter) 0;
  }
</style>
