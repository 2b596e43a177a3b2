<!-- @component A player's shield. Its colours come from their key, so two players of one name look different. -->
<script lang="ts">
  const { name, key, size = 36 }: { name: string; key: string; size?: number } = $props();
  const hue = (offset: number) => (parseInt(key.slice(offset, offset + 4), 16) || 0) % 360;
</script>

<span class="avatar" aria-hidden="true" style:--size="{size}px" style:--left={hue(0)} style:--right={hue(4)}>
  {[...name][0] ?? "?"}
</span>

<style>
  .avatar {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: calc(var(--size) * 0.9);
    height: var(--size);
    overflow: hidden;
    border: 2px solid #dcab4a;
    border-radius: 14% 14% 50% 50% / 12% 12% 60% 60%;
    background: linear-gradient(125deg, hsl(var(--left) 55% 28%) 50%, hsl(var(--right) 50% 20%) 50%);
    color: #fff;
    font: 800 calc(var(--size) * 0.46) / 1 var(--font-display);
    text-transform: uppercase;
  }
</style>
