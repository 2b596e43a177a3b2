<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Chat from "./Chat.svelte";

  const { peer, name }: { peer: string; name: string } = $props();
</script>

<Dialog screen="chat" title={name}><div class="talk stack"><Chat {peer} /></div></Dialog>

<style>
  .talk {
    height: 50vh;
  }
</style>
