<script lang="ts">
  const { label, value, max }: { label: string; value: number; max: number } = $props();
</script>

<div class="meter" role="progressbar" aria-label={label} aria-valuenow={value} aria-valuemax={max}>
  <div style:width="{Math.min(100, (100 * value) / Math.max(max, 1))}%"></div>
</div>

<style>
  .meter {
    flex: none;
    height: 9px;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: 9px;
    background: var(--surface-sunken);
  }
  .meter div {
    height: 100%;
    background: var(--brass);
    transition: width var(--quick);
  }
</style>
