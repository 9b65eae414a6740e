/** A seeded choice among items, by the generator of Park and Miller. */
export function picker(seed) {
  let state = seed * 7919;
  return (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
}
