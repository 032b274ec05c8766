import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const inCheckout = join(import.meta.dirname, "../../.venv/bin/planproof");
const COMMAND = process.env.PLANPROOF ?? (existsSync(inCheckout) ? inCheckout : "planproof");

/** The real `planproof serve`, with a home of its own. */
export class Server {
  url = "";
  private readonly home = mkdtempSync(join(tmpdir(), "planproof-e2e-"));
  private child?: ChildProcess;

  constructor(private readonly modelUrl: string) {}

  /** After a stop, it comes back at the same address with the same home. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(COMMAND, ["serve", "--port", port, "--no-browser"], {
      env: this.environment(),
    });
    this.child = child;
    let said = "";
    this.url = await new Promise<string>((resolve, reject) => {
      const hear = (chunk: Buffer) => {
        said += chunk.toString();
        const address = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(said);
        if (address) resolve(address[0]);
      };
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`planproof stopped:\n${said}`)));
    });
  }

  /** Runs `planproof users` beside it, and gives any token that it made. */
  users(...words: string[]): string {
    const options = { env: this.environment(), encoding: "utf8" } as const;
    return JSON.parse(execFileSync(COMMAND, ["users", ...words, "--json"], options)).token;
  }

  /** Nothing else is passed on, so no key or model of the developer's can be used. */
  private environment() {
    return {
      PATH: process.env.PATH,
      HOME: this.home,
      PLANPROOF_HOME: join(this.home, "data"),
      PLANPROOF_CACHE: join(this.home, "cache"),
      PLANPROOF_BOARD: process.env.PLANPROOF_BOARD,
      PLANPROOF_BASE_URL: this.modelUrl,
      PLANPROOF_MODEL_CACHE: "0",
      HF_HUB_OFFLINE: "1",
    };
  }

  /** With no warning, as in a power cut. */
  async kill(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }
}
