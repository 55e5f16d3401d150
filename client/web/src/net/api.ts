// Questions to the server over HTTP.
import type { Answers } from "./answers.ts";
import { Failure, OFFLINE, type Refusal } from "./failure.ts";

/** Throws a `Failure` where the server is away or refuses. */
export async function request<Route extends keyof Answers>(
  route: Route,
  query: Record<string, string | number | undefined> = {},
  signal?: AbortSignal,
): Promise<Answers[Route]> {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(given).toString()}` : "";
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`api/${route}${search}`, { signal });
    answer = await response.json();
  } catch {
    throw new Failure(OFFLINE);
  }
  if (!response.ok) throw new Failure((answer as { error?: Refusal }).error ?? OFFLINE);
  return answer as Answers[Route];
}

/** The same, for an answer that is not JSON. */
export async function download(route: string, signal: AbortSignal): Promise<ArrayBuffer> {
  let refusal = OFFLINE;
  try {
    const response = await fetch(`api/${route}`, { signal });
    if (response.ok) return await response.arrayBuffer();
    refusal = ((await response.json()) as { error?: Refusal }).error ?? OFFLINE;
  } catch {
    // It counts as offline.
  }
  throw new Failure(refusal);
}
