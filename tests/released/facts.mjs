// What a script can rely on in an answer, and whether a later answer still gives it.
// Facts are { exact, keys, names, settings }, each optional: values that must be equal, the types at each JSON path,
// names that must still be there, and the rules of settings.

const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : value instanceof Uint8Array ? "bytes" : typeof value);

/** The types seen at each path of some values, such as { "$.species[].id": "number", "$.next": "null|number" }. */
export function keysOf(...values) {
  const seen = new Map();
  const visit = (value, path) => {
    const type = typeOf(value);
    seen.set(path, (seen.get(path) ?? new Set()).add(type));
    if (type === "array") for (const item of value) visit(item, `${path}[]`);
    if (type === "object") for (const [key, item] of Object.entries(value)) visit(item, `${path}.${key}`);
  };
  for (const value of values) visit(value, "$");
  return Object.fromEntries([...seen].map(([path, types]) => [path, [...types].sort().join("|")]));
}

// Whether a value is null depends on the world, so only a key that is now always null counts as changed.
function* keyBreaks(released, today) {
  const besidesNull = (types) => types.split("|").filter((type) => type !== "null").join("|");
  for (const [path, types] of Object.entries(released)) {
    if (!today[path]) yield `${path} is gone`;
    else if (besidesNull(types) && besidesNull(types) !== besidesNull(today[path])) yield `${path} was ${types} and is ${today[path]}`;
  }
}

function* settingBreaks(released, today) {
  for (const [key, was] of Object.entries(released)) {
    const now = today[key];
    if (!now) {
      yield `${key} is gone`;
      continue;
    }
    for (const field of ["type", "default"]) if (now[field] !== was[field]) yield `the ${field} of ${key} was ${was[field]} and is ${now[field]}`;
    if (now.least > was.least || now.most < was.most) yield `${key} took ${was.least} to ${was.most} and takes ${now.least} to ${now.most}`;
    for (const choice of was.choices ?? []) if (!now.choices?.includes(choice)) yield `${key} no longer takes ${choice}`;
    if (was.live && !now.live) yield `${key} can no longer change while the server runs`;
  }
}

/** A sentence for each released fact that no longer holds. Whatever today adds is no break. */
export function breaks(released, today) {
  const changed = Object.entries(released.exact ?? {}).filter(([name, value]) => today.exact?.[name] !== value);
  return [
    ...changed.map(([name, value]) => `${name} was ${value} and is ${today.exact?.[name]}`),
    ...(released.names ?? []).filter((name) => !today.names?.includes(name)).map((name) => `${name} is gone`),
    ...keyBreaks(released.keys ?? {}, today.keys ?? {}),
    ...settingBreaks(released.settings ?? {}, today.settings ?? {}),
  ];
}
