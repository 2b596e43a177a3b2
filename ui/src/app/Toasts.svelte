<!-- @component A modal dialog makes the rest of the page inert, so each has its own copy, and only the newest speaks. -->
<script lang="ts" module>
  let copies = $state.raw<string[]>([]);
</script>

<script lang="ts">
  import { onMount } from "svelte";

  import Button from "../components/Button.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { dismiss, feedback } from "./feedback.svelte";
  import Progress from "./Progress.svelte";
  import { router } from "./route.svelte";

  const id = $props.id();
  onMount(() => {
    copies = [...copies, id];
    return () => void queueMicrotask(() => (copies = copies.filter((copy) => copy !== id)));
  });
</script>

<div class={["toasts stack", { aside: router.immersive }]} aria-live="polite">
  {#if copies.at(-1) === id}
    <p class="visually-hidden">{feedback.announcement}</p>
    {#each feedback.toasts as toast (toast)}
      <div class="toast">
        <Notice tone={toast.tone}>
          {toast.text}
          {#snippet actions()}
            <Button
              kind="quiet"
              size="small"
              icon="close"
              label={common.dismiss}
              onclick={() => dismiss(toast)}
            />
          {/snippet}
        </Notice>
      </div>
    {/each}
    <Progress />
  {/if}
</div>

<style>
  .toasts {
    --gap: 6px;
    position: fixed;
    inset: auto auto 14px 14px;
    z-index: 50;
    width: clamp(306px, 25vw, 380px);
    text-align: start;
    pointer-events: none;
  }
  /* At the table they lie over the log, and leave the seats, the hands and the chat box free. */
  .aside {
    inset: 24% 8px auto auto;
    width: calc(var(--rail-width) - 16px);
    font-size: 0.85rem;
  }
  .toast :global(button) {
    pointer-events: auto;
  }
  .toast {
    border-radius: var(--radius-small);
    box-shadow: var(--shadow);
    animation: rise var(--slow) var(--ease);
  }
  @keyframes rise {
    from {
      opacity: 0;
      translate: 0 16px;
    }
  }
</style>
