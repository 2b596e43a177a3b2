<script lang="ts">
  import { common } from "../strings/common";
  import Dialog from "./Dialog.svelte";
  import Field from "./Field.svelte";
  import Form from "./Form.svelte";

  interface Props {
    title: string;
    label: string;
    name: string;
    onsave: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  const { title, label, name, onsave, onclose }: Props = $props();
  let typed = $derived(name);
</script>

<Dialog {title} {onclose}>
  <Form action={common.save} onsubmit={() => onsave(typed).then(onclose)}>
    <Field {label}><input required bind:value={typed} /></Field>
  </Form>
</Dialog>
