<!-- @component A ribbon across the table, where the player is looking. The log tells screen readers the same. -->
<script lang="ts">
  import type { Point } from "./geometry";

  interface Props {
    at: Point;
    text: string;
    /** It shows for a moment only. */
    passing?: boolean;
  }

  const { at, text, passing = false }: Props = $props();
</script>

<p class={{ passing }} aria-hidden="true" style:left="{at.x}px" style:top="{at.y}px">{text}</p>

<style>
  p {
    position: absolute;
    z-index: 2800;
    width: max-content;
    max-width: 86%;
    padding: 4px 64px;
    border-block: 1px solid;
    border-image: linear-gradient(90deg, transparent, #dcab4a 56px calc(100% - 56px), transparent) 1;
    background: linear-gradient(90deg, transparent, #0b141cf2 56px calc(100% - 56px), transparent);
    color: #fbe9b8;
    font-size: 1.05rem;
    font-weight: 800;
    line-height: 1.25;
    text-align: center;
    translate: -50% -50%;
    pointer-events: none;
    animation: unfurl var(--quick);
  }
  .passing {
    padding-inline: 110px;
    font: 900 1.7rem / 1.25 var(--font-display);
    visibility: hidden;
    animation: pass 1.1s;
  }
  @keyframes unfurl {
    from {
      scale: 0.6 1;
    }
  }
  @keyframes pass {
    from {
      visibility: visible;
      scale: 0.6 1;
    }
    15%,
    75% {
      opacity: 1;
      scale: 1;
    }
    to {
      opacity: 0;
    }
  }
</style>
