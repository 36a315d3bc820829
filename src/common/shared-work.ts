// Work that one thread does for all. The main thread only keeps the results, and says whose turn it is.
import { BroadcastChannel, getEnvironmentData, isMainThread, setEnvironmentData, threadId } from "node:worker_threads";
import { once } from "./once.ts";

const CHANNEL = "pilas-grade/shared-work";
// A thread that was given the work may die. The others then do it themselves.
const PATIENCE_MILLISECONDS = 20_000;

type Message =
  | { readonly kind: "wanted" | "yours"; readonly key: string; readonly thread: number }
  | { readonly kind: "done"; readonly key: string; readonly result: unknown }
  | { readonly kind: "failed"; readonly key: string };

/** Called in the main thread, before its workers start. */
export const keepSharedWork = once(() => {
  const channel = new BroadcastChannel(CHANNEL);
  const known = new Map<string, Message | "begun">();
  channel.onmessage = (event) => {
    const message = (event as { data: Message }).data;
    const state = known.get(message.key);
    if (message.kind !== "wanted") known.set(message.key, message);
    else if (state === undefined) {
      known.set(message.key, "begun");
      channel.postMessage({ ...message, kind: "yours" });
    } else if (state !== "begun") channel.postMessage(state);
  };
  channel.unref();
  setEnvironmentData(CHANNEL, true);
});

/** What `work` gives, which must be plain data. Of the workers that ask with one key, only the first does it. */
export async function sharedWork<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  if (isMainThread || !getEnvironmentData(CHANNEL)) return work();
  const channel = new BroadcastChannel(CHANNEL);
  const send = (message: Message): void => channel.postMessage(message);
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const answer = await new Promise<Message | undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), PATIENCE_MILLISECONDS);
      channel.onmessage = (event) => {
        const message = (event as { data: Message }).data;
        const isAnothers = message.kind === "wanted" || (message.kind === "yours" && message.thread !== threadId);
        if (message.key === key && !isAnothers) resolve(message);
      };
      send({ kind: "wanted", key, thread: threadId });
    });
    if (answer?.kind === "done") return answer.result as Result;
    const result = await work();
    send({ kind: "done", key, result });
    return result;
  } catch (error) {
    send({ kind: "failed", key });
    throw error;
  } finally {
    clearTimeout(timer);
    channel.close();
  }
}
