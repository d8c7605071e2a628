/* The API as the command line and the library have it. A job gives its result, and every message is a string. */

import { ORPCError } from '@orpc/server';
import { finish, type Progress, type Running } from '../domain/jobs';
import { Message } from '../domain/values/message';
import { router, type Api } from './router';
import { spell, spellAll, type Spelled } from './spelling';

type ResultOf<Answer> = Answer extends Running<infer Result, unknown> ? Result : Answer;

export type PlainApi = {
  [Name in keyof Api]: (
    input: Parameters<Api[Name]>[0],
  ) => Promise<Spelled<ResultOf<Awaited<ReturnType<Api[Name]>>>>>;
};

export interface Watcher {
  /** An aborted call rejects with its reason. */
  signal: AbortSignal;
  onProgress?: (progress: Spelled<Progress>) => void;
  /** Each call has ended, well or not. */
  onEnd?: () => void;
}

export class LabelpickError extends Error {
  override name = 'LabelpickError';
}

export function plainApi(api: Api, { signal, onProgress, onEnd }: Watcher): PlainApi {
  async function call(name: keyof Api, input: never): Promise<unknown> {
    try {
      const answer: unknown = await api[name](input, { signal });
      if (!isRunning(answer)) return spellAll(answer);
      return spellAll(await finish(Promise.resolve(answer), (progress) => onProgress?.(spellAll(progress))));
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ORPCError)) throw error;
      throw new LabelpickError(spell(Message.catch(error.message).parse(error.data)), { cause: error.cause });
    } finally {
      onEnd?.();
    }
  }
  const names = Object.keys(router) as (keyof Api)[];
  return Object.fromEntries(names.map((name) => [name, (input: never) => call(name, input)])) as PlainApi;
}

function isRunning(answer: unknown): answer is Running<unknown> {
  return answer instanceof Object && Symbol.asyncIterator in answer;
}
