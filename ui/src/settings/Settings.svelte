<script lang="ts">
  import { preferences } from "../app/preferences.svelte";
  import Choice from "../components/Choice.svelte";
  import Columns from "../components/Columns.svelte";
  import Page from "../components/Page.svelte";
  import Switch from "../components/Switch.svelte";
  import Computers from "../devices/Computers.svelte";
  import Space from "../recovery/Space.svelte";
  import { settings as t } from "../strings/settings";
  import Network from "./Network.svelte";
  import Profile from "./Profile.svelte";
  import Safety from "./Safety.svelte";

  const themes = (["dark", "light", "system"] as const).map((value) => ({
    value,
    label: t.look.themes[value],
  }));
</script>

<Page screen="settings" title={t.title}>
  <Columns>
    {#snippet left()}
      <Profile />
      <Computers />
      <Safety />
    {/snippet}
    {#snippet right()}
      <section class="panel stack">
        <h2>{t.look.title}</h2>
        <Choice label={t.look.theme} options={themes} bind:value={preferences.theme} />
        <Switch
          label={t.look.calm}
          hint={t.look.calmHint}
          checked={preferences.calm}
          onchange={(calm) => (preferences.calm = calm)}
        />
        <Switch
          label={t.look.asText}
          hint={t.look.asTextHint}
          checked={preferences.cardsAsText}
          onchange={(on) => (preferences.cardsAsText = on)}
        />
        <Switch
          label={t.look.sound}
          checked={preferences.sound}
          onchange={(on) => (preferences.sound = on)}
        />
      </section>
      <section class="panel stack">
        <h2>{t.network.title}</h2>
        <Network />
      </section>
      <Space />
    {/snippet}
  </Columns>
</Page>
