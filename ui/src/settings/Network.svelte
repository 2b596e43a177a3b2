<script lang="ts">
  import { call, type OnlineSettings } from "../api";
  import { query } from "../api/query.svelte";
  import { toast } from "../app/feedback.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Switch from "../components/Switch.svelte";
  import { settings } from "../strings/settings";

  const t = settings.network;
  const saved = query(() => call("online_settings"), []);
  let typed = $state<{ hub?: string; listen?: string }>({});

  async function save(settings: OnlineSettings) {
    await call("set_online_settings", { settings });
    saved.refresh();
  }

  async function apply(current: OnlineSettings) {
    const hub = (typed.hub ?? current.hub)?.trim() || null;
    await save({ ...current, hub, listen: (typed.listen ?? current.listen).trim() });
    toast(t.applied);
  }
</script>

<p class="muted">{t.hint}</p>
<Loaded query={saved}>
  {#snippet children(current)}
    <Switch
      label={t.local}
      hint={t.localHint}
      checked={current.local_discovery}
      onchange={(local_discovery) => save({ ...current, local_discovery })}
    />
    <Switch
      label={t.mapping}
      hint={t.mappingHint}
      checked={current.port_mapping}
      onchange={(port_mapping) => save({ ...current, port_mapping })}
    />
    <Form action={t.apply} onsubmit={() => apply(current)}>
      <Field label={t.hub} hint={t.hubHint}>
        <input
          spellcheck="false"
          bind:value={() => typed.hub ?? current.hub ?? "", (hub) => (typed.hub = hub)}
        />
      </Field>
      <details>
        <summary>{t.advanced}</summary>
        <Field label={t.listen} hint={t.listenHint}>
          <input
            spellcheck="false"
            bind:value={() => typed.listen ?? current.listen, (listen) => (typed.listen = listen)}
          />
        </Field>
      </details>
    </Form>
  {/snippet}
</Loaded>
