/** Seconds that the node last told, which run down by themselves until it tells again. */
export function countdown(told: () => number | undefined) {
  let left = $derived(told());
  $effect(() => {
    if (!left) return;
    const timer = setTimeout((next: number) => (left = next), 1000, left - 1);
    return () => clearTimeout(timer);
  });
  return {
    get seconds() {
      return left;
    },
  };
}
