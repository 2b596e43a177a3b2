<!-- @component The numbers and text that a move needs. Typing replaces a default, and Enter makes the move. -->
<script lang="ts">
  import { untrack } from "svelte";

  import type { InputValue, InputView } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { table } from "../../strings/table";

  /** The engine's limit. */
  const MOST_BYTES = 120;

  interface Props {
    title: string;
    inputs: InputView[];
    onanswer: (answers: InputValue[]) => void;
  }

  const { title, inputs, onanswer }: Props = $props();
  const { close } = thisDialog();
  const answers = $state(untrack(() => inputs.map((input) => input.default)));
  const selectAll = ({ currentTarget }: { currentTarget: HTMLInputElement }) => currentTarget.select();

  async function answer() {
    const isLong = (answer: InputValue) => new TextEncoder().encode(`${answer}`).length > MOST_BYTES;
    if (answers.some(isLong)) throw table.tooLong;
    onanswer([...answers]);
    close();
  }
</script>

<Dialog screen="inputs" {title} width={340}>
  <Form action={title} onsubmit={answer}>
    {#each inputs as input, index (index)}
      <Field label={input.prompt}>
        {#if input.kind === "number"}
          <input
            type="number"
            required
            min={input.min}
            max={input.max}
            bind:value={answers[index]}
            onfocus={selectAll}
          />
        {:else}
          <input bind:value={answers[index]} onfocus={selectAll} />
        {/if}
      </Field>
    {/each}
  </Form>
</Dialog>
