<!-- @component The number of seats and a game's own options. `options` holds only those that were changed. -->
<script lang="ts">
  import type { GameInfo, GameOption } from "../../api";
  import Choice from "../../components/Choice.svelte";
  import Switch from "../../components/Switch.svelte";
  import { play } from "../../strings/play";

  interface Props {
    game: GameInfo;
    seats: number;
    options: Record<string, string>;
  }

  let { game, seats = $bindable(), options = $bindable() }: Props = $props();
  const [fewest, most] = $derived(game.seats);
  const counts = $derived(Array.from({ length: most - fewest + 1 }, (_, more) => fewest + more));

  function set({ name, default: usual }: GameOption, value: string) {
    const others = Object.entries(options).filter(([other]) => other !== name);
    options = Object.fromEntries(value === String(usual) ? others : [...others, [name, value]]);
  }
</script>

{#if most > fewest}
  <div class="row">
    <strong class="grow">{play.setup.seats}</strong>
    <Choice
      label={play.setup.seats}
      options={counts.map((value) => ({ value, label: `${value}` }))}
      bind:value={seats}
    />
  </div>
{/if}
{#each game.options as option (option.name)}
  {const { label, min, max, choices } = $derived(option)}
  {const value = $derived(
    Object.hasOwn(options, option.name) ? options[option.name] : String(option.default),
  )}
  {#if typeof option.default === "boolean"}
    <Switch {label} checked={value === "true"} onchange={(on) => set(option, String(on))} />
  {:else}
    <label class="row">
      <strong class="grow">{label}</strong>
      {#if typeof option.default === "number"}
        <input
          type="number"
          required
          {min}
          {max}
          {value}
          oninput={(event) => set(option, event.currentTarget.value)}
        />
      {:else}
        <select {value} onchange={(event) => set(option, event.currentTarget.value)}>
          {#each choices as choice, index (index)}<option>{choice}</option>{/each}
        </select>
      {/if}
    </label>
  {/if}
{/each}

<style>
  input {
    width: 92px;
  }
  select {
    max-width: 55%;
  }
</style>
