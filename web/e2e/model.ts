import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** From the last message, and the whole request with its schema, to the model's answer. */
type Script = (prompt: string, request: string) => unknown;

/** A stand-in for a language model, on loopback, which speaks OpenAI's chat API. */
export class ScriptedModel {
  static readonly NAME = "openai-compatible:scripted";
  script: Script = () => ({});

  private readonly server = createServer(async (request, response) => {
    const body = await text(request);
    const { messages } = JSON.parse(body) as { messages: { content: string }[] };
    const content = JSON.stringify(await this.script(messages.at(-1)?.content ?? "", body));
    const choice = { index: 0, finish_reason: "stop", message: { role: "assistant", content } };
    const reply = { id: "1", object: "chat.completion", created: 1, model: "scripted" };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ ...reply, choices: [choice] }));
  });

  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }
}
