<!-- @component A keep on its hill, in the colours of the theme. -->
<script lang="ts">
  const stars = Array.from({ length: 70 }, (_, star) => ({
    x: (star * star * 37 + star * 211) % 1600,
    y: (star * star * 53 + star * 97) % 520,
    r: 0.8 + (star % 3) * 0.5,
  }));
  const pines = [60, 105, 140, 200, 880, 930, 1010, 1380, 1430, 1490, 1545];
</script>

<svg viewBox="0 0 1600 900" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
  <radialGradient id="dawn" cx="0.33" cy="0.82" r="0.6">
    <stop stop-color="#f0a848" stop-opacity="0.6" /><stop offset="1" stop-color="#f0a848" stop-opacity="0" />
  </radialGradient>
  <rect width="1600" height="900" fill="url(#dawn)" />
  {#each stars as { x, y, r }, star (star)}<circle cx={x} cy={y} {r} fill="#fff3cf" opacity="0.6" />{/each}
  <path
    opacity="0.3"
    d="M0 690l130-90 90 60 120-100 150 130 170-50 130-90 140 110 170-170 150 140 130-70 220 130v210H0z"
  />
  <path opacity="0.5" d="M0 760q170-90 360-30t420-20 430 10 390-40v220H0z" />
  <path
    d="M0 850q200-10 330-62 70-28 110-30v-70h10v8h9v-8h10v30h22v-92h-7v-24h12v10h10v-10h12v10h10v-10h12v24h-7v76h24v-36l19-40 19 40v92q70 6 140 44 150 70 420 40t445 8v50H0z"
  />
  <path d="M511 604v-46l34 10-31 9v27z" />
  <path
    fill="#ffd47e"
    d="M508 668v-14a4 4 0 0 1 8 0v14zm64 32v-10a3 3 0 0 1 6 0v10zm-70 62v-22a10 10 0 0 1 20 0v22z"
  />
  {#each pines as x, pine (x)}<path d="M{x} {770 + (pine % 3) * 14}l16 40h-8l18 50h-52l18-50h-8z" />{/each}
</svg>

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: #060b10;
  }
  :global([data-theme="light"]) svg {
    fill: #6b5333;
  }
</style>
