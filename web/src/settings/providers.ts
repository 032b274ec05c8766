import type { Schemas } from "../api/client";

type Option = Schemas["ModelOption"];

export interface Provider extends Option {
  title: string;
  /** Few people want it, so it is shown only on request. */
  rare: boolean;
}

const NONE = { name: "none", prefix: "none", about: "", ready: true, state: "", capable: false };
const hosted = (who: string) => `Your requests, rules and plans are sent to ${who}. Needs a key.`;

// Title, description, and whether it is rare. One that is not here is shown in the server's words.
const WORDS: Record<string, [string, string, boolean?]> = {
  none: [
    "No model",
    "Checks and fixes any plan, and builds plans from a list of things to fit in.",
  ],
  local: ["On this computer", "Private and free, but small and slow. One download of 4.4 GB."],
  relay: ["My own chat assistant", "You copy a message into any chat window, and paste the reply."],
  "ollama:": ["Ollama", "A model that you already run in Ollama."],
  "openai:": ["OpenAI", hosted("OpenAI")],
  "anthropic:": ["Claude", hosted("Anthropic")],
  "gemini:": ["Gemini", hosted("Google")],
  "openai-compatible:": ["Another server", "Any server that speaks OpenAI’s chat API.", true],
  "local:": ["A model file of my own", "A GGUF file, run on this computer.", true],
};

export function providersOf(models: Schemas["Models"]): Provider[] {
  const order = Object.keys(WORDS);
  const place = ({ prefix }: Provider) =>
    order.includes(prefix) ? order.indexOf(prefix) : order.length;
  return [NONE, ...models.options]
    .map((option) => {
      const [title, about, rare = false] = WORDS[option.prefix] ?? [
        option.name,
        option.about,
        true,
      ];
      return { ...option, title, about, rare };
    })
    .sort((a, b) => place(a) - place(b));
}

/** "ollama:phi" is the prefix "ollama:" and the rest, "phi". */
export function split(name: string): { prefix: string; rest: string } {
  const after = name.indexOf(":") + 1 || name.length;
  return { prefix: name.slice(0, after), rest: name.slice(after) };
}
