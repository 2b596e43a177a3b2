<!-- @component A screen: its heading and tools, above a column that fills the rest of the window. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    /** Its name for the tests, one of which must review it. */
    screen: string;
    title: string;
    tools?: Snippet;
    children: Snippet;
  }

  const { screen, title, tools, children }: Props = $props();
</script>

<div class="page stack" data-screen={screen}>
  <div class="heading row">
    <h1 class="clip" tabindex="-1" {@attach (heading) => heading.focus()}>{title}</h1>
    <span class="rule"></span>
    {@render tools?.()}
  </div>
  {@render children()}
</div>

<style>
  .page {
    height: 100%;
    max-width: 1720px;
    margin: 0 auto;
    padding: 14px var(--gutter) 16px;
  }
  .heading {
    flex: none;
    min-height: 40px;
  }
  .rule {
    flex: 1;
    height: 1px;
    margin: 0 8px;
    background: linear-gradient(90deg, var(--brass-edge), transparent);
  }
</style>
