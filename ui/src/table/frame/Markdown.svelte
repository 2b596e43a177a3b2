<!-- @component A stranger's Markdown, built from its tokens. Links and images are only their words, and HTML stays text. -->
<script lang="ts">
  import { Lexer, type MarkedToken, type Token } from "marked";

  /** Longer pages are cut short, and deeper nesting is shown as it was typed. */
  const LONGEST = 40_000;
  const DEEPEST = 12;

  const { source }: { source: string } = $props();
  const TAGS: Partial<Record<string, string>> = {
    paragraph: "p",
    blockquote: "blockquote",
    list_item: "li",
    strong: "strong",
    em: "em",
    del: "del",
  };
</script>

{#snippet each(tokens: Token[], depth: number)}
  {#each tokens as MarkedToken[] as token, index (index)}
    {#if depth > DEEPEST}{token.raw}
    {:else if token.type === "heading"}
      <!-- The page's own title repeats the dialog's. -->
      {#if token.depth > 1 || index > 0}<h3>{@render each(token.tokens, depth + 1)}</h3>{/if}
    {:else if token.type === "list"}
      <svelte:element this={token.ordered ? "ol" : "ul"}>
        {@render each(token.items, depth + 1)}
      </svelte:element>
    {:else if token.type === "table"}
      <table>
        <tbody>
          {#each [token.header, ...token.rows] as cells, row (row)}
            <tr>
              {#each cells as { tokens, header }, column (column)}
                <svelte:element this={header ? "th" : "td"}>{@render each(tokens, depth + 1)}</svelte:element>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else if token.type === "code"}<pre><code>{token.text}</code></pre>
    {:else if token.type === "codespan"}<code>{token.text}</code>
    {:else if token.type === "br"}<br />
    {:else if "tokens" in token && token.tokens}
      <svelte:element this={TAGS[token.type] ?? "span"}>
        {@render each(token.tokens, depth + 1)}
      </svelte:element>
    {:else if "text" in token}{token.text}{/if}
  {/each}
{/snippet}

<svelte:boundary>
  <div class="stack">{@render each(Lexer.lex(source.slice(0, LONGEST)), 0)}</div>
  {#snippet failed()}<pre>{source.slice(0, LONGEST)}</pre>{/snippet}
</svelte:boundary>

<style>
  div {
    --gap: 10px;
  }
  h3 {
    margin-top: 8px;
    color: var(--accent);
  }
  div :global(:is(ul, ol)) {
    padding-left: 24px;
    list-style: revert;
  }
  div :global(:is(th, td)) {
    padding: 4px 10px;
    border: 1px solid var(--line);
    text-align: left;
  }
  table {
    border-collapse: collapse;
  }
  pre {
    margin: 0;
    white-space: pre-wrap;
  }
</style>
