// Writes a set of events as a value of `director.events`.

/** The shorter of the two ways to say it, which always fits the 255 characters of a value. */
export function writeEventSet(allowed: readonly string[], all: readonly string[]): string {
  const barred = all.filter((name) => !allowed.includes(name));
  if (barred.length === 0) return "all";
  const [listing, excepting] = [allowed.join() || "none", `all except ${barred.join()}`];
  return listing.length < excepting.length ? listing : excepting;
}
