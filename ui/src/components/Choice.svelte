<!-- @component A few exclusive options side by side. -->
<script lang="ts" generics="Value extends string | number">
  let {
    label,
    options,
    value = $bindable(),
  }: { label: string; options: { value: Value; label: string }[]; value: Value } = $props();
  const name = $props.id();
</script>

<div class="choice" role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label><input type="radio" {name} value={option.value} bind:group={value} />{option.label}</label>
  {/each}
</div>

<style>
  .choice {
    display: inline-flex;
    flex: none;
    width: fit-content;
    padding: 3px;
    border: 1px solid var(--line-strong);
    border-radius: 9px;
    background: var(--surface-sunken);
  }
  label {
    position: relative;
    padding: 4px 14px;
    border-radius: 6px;
    font-weight: 700;
    white-space: nowrap;
  }
  label:has(:checked) {
    background: var(--brass);
    color: var(--on-brass);
  }
  label:has(:focus-visible) {
    outline: 3px solid var(--focus);
  }
  .choice input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
