/** Sections share slow results. The arguments must be strings. */
export function memoised<Keys extends string[], Value>(
  make: (...keys: Keys) => Value,
): (...keys: Keys) => Value {
  const made = new Map<string, Value>();
  return (...keys) => {
    const value = made.get(keys.join()) ?? make(...keys);
    made.set(keys.join(), value);
    return value;
  };
}
