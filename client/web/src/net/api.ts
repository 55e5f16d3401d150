// Questions to the server over HTTP.
import type { Answers } from "./answers.ts";
import { Failure, OFFLINE, type Refusal } from "./failure.ts";

async function answerTo(route: string, init: RequestInit): Promise<unknown> {
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`api/${route}`, init);
    answer = await response.json();
  } catch {
    throw new Failure(OFFLINE);
  }
  if (!response.ok) throw new Failure((answer as { error?: Refusal }).error ?? OFFLINE);
  return answer;
}

/** Throws a `Failure` where the server is away or refuses. */
export async function request<Route extends keyof Answers>(
  route: Route,
  query: Record<string, string | number | undefined> = {},
  signal?: AbortSignal,
): Promise<Answers[Route]> {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(given).toString()}` : "";
  return (await answerTo(route + search, { signal })) as Answers[Route];
}

/** The same, for the data of a command from a page that has no socket. */
export async function post<Data>(name: string, args: object, signal: AbortSignal): Promise<Data> {
  const result = await answerTo("commands", { method: "POST", body: JSON.stringify({ name, args }), signal });
  return (result as { data: Data }).data;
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
