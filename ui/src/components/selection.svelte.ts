/**
 * The chosen row of a list that changes by itself. It starts on the first row that the list ever has, and from
 * then on only the player moves it: a row that leaves the list stays chosen, as it was last seen.
 */
export class Selection<Row> {
  #wanted = $state<string>();
  #last: Row | undefined;

  constructor(
    private readonly rows: () => Row[] | undefined,
    private readonly idOf: (row: Row) => string,
    id?: string,
  ) {
    this.#wanted = id;
  }

  get row(): Row | undefined {
    const rows = this.rows() ?? [];
    const lastId = this.#last && this.idOf(this.#last);
    const id = this.#wanted ?? lastId;
    const listed = id === undefined ? rows[0] : rows.find((row) => this.idOf(row) === id);
    return (this.#last = listed ?? (id === lastId ? this.#last : undefined));
  }

  get id(): string | undefined {
    const { row } = this;
    return row ? this.idOf(row) : this.#wanted;
  }

  choose(id: string) {
    this.#wanted = id;
  }
}
