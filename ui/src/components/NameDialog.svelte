<script lang="ts">
  import { thisDialog } from "../app/dialogs.svelte";
  import { common } from "../strings/common";
  import Dialog from "./Dialog.svelte";
  import Field from "./Field.svelte";
  import Form from "./Form.svelte";

  interface Props {
    title: string;
    label: string;
    name: string;
    onsave: (name: string) => Promise<unknown>;
  }

  const { title, label, name, onsave }: Props = $props();
  const { close } = thisDialog();
  let typed = $derived(name);
</script>

<Dialog screen="rename" {title}>
  <Form action={common.save} onsubmit={() => onsave(typed).then(close)}>
    <Field {label}><input required bind:value={typed} /></Field>
  </Form>
</Dialog>
