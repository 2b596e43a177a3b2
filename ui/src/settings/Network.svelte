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
  let typed = $state<Partial<Record<"hub" | "listen" | "public_address", string>>>({});

  async function save(settings: OnlineSettings) {
    await call("set_online_settings", { settings });
    saved.refresh();
  }

  async function apply(current: OnlineSettings) {
    const hub = (typed.hub ?? current.hub)?.trim() || null;
    const public_address = (typed.public_address ?? current.public_address)?.trim() || null;
    await save({ ...current, hub, public_address, listen: (typed.listen ?? current.listen).trim() });
    toast(t.applied);
  }
</script>

{#snippet field(name: keyof typeof typed, current: OnlineSettings)}
  <Field {...t.fields[name]}>
    <input
      spellcheck="false"
      bind:value={() => typed[name] ?? current[name] ?? "", (text) => (typed[name] = text)}
    />
  </Field>
{/snippet}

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
      {@render field("hub", current)}
      <details>
        <summary>{t.advanced}</summary>
        <div class="stack">{@render field("listen", current)}{@render field("public_address", current)}</div>
      </details>
    </Form>
    <Switch
      label={t.runHub}
      hint={t.runHubHint}
      checked={current.run_hub}
      onchange={(run_hub) => save({ ...current, run_hub })}
    />
  {/snippet}
</Loaded>
