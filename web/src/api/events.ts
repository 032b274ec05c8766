import type { Schemas } from "./client";

const RETRY_MS = 1000;

/** Follows a stream of events until the returned function is called, across restarts of the server. */
export function listen(
  url: string,
  onEvent: (event: Schemas["Event"]) => void,
  onConnected?: (connected: boolean) => void,
): () => void {
  let source: EventSource;
  let retry: number | undefined;
  const connect = () => {
    source = new EventSource(url);
    source.onopen = () => onConnected?.(true);
    source.onmessage = ({ data }: MessageEvent<string>) => onEvent(JSON.parse(data));
    // The browser's own retry gives up for good at the first reply that is not a stream.
    source.onerror = () => {
      source.close();
      onConnected?.(false);
      retry = window.setTimeout(connect, RETRY_MS);
    };
  };
  connect();
  return () => {
    window.clearTimeout(retry);
    source.close();
  };
}
