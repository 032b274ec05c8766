import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];
type Problem = Schemas["Problem"];

export const api = createClient<paths>();

export class ApiError extends Error {
  readonly kind: Problem["kind"] | "unreachable";
  /** 0 if no request was refused: the server is away, or a job failed. */
  readonly status: number;
  /** The part of the request at fault, where that is known. */
  readonly field?: string | null;

  constructor(
    problem: { kind: ApiError["kind"]; message: string; field?: string | null },
    status = 0,
  ) {
    super(problem.message);
    this.kind = problem.kind;
    this.status = status;
    this.field = problem.field;
  }
}

const UNREACHABLE = {
  kind: "unreachable",
  message: "planproof is not answering. Check that it is still running, then try again.",
} as const;

function explain(problem: Partial<Problem> | undefined, status: number): ApiError {
  if (!problem?.kind || !problem.message) return new ApiError(UNREACHABLE, status);
  if (problem.kind !== "stale") return new ApiError(problem as Problem, status);
  const what = problem.meanwhile?.length ? ` (${problem.meanwhile.join("; ")})` : "";
  const message = `Not saved: this was just changed somewhere else${what}. You now see the latest, so look it over and try again.`;
  return new ApiError({ kind: "stale", message }, status);
}

/** The data of a reply, or else an ApiError with words for the user. */
export async function unwrap<T>(
  request: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw cause instanceof TypeError ? new ApiError(UNREACHABLE) : cause;
  });
  if (!response.ok) throw explain(error as Partial<Problem> | undefined, response.status);
  return data as T;
}

export function isKind(error: unknown, kind: ApiError["kind"]): boolean {
  return error instanceof ApiError && error.kind === kind;
}

export function fieldOf(error: unknown): string | null {
  return (error instanceof ApiError && error.field) || null;
}

export function needsToken(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}
