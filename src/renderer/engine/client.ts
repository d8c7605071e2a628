import { createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { ContractRouterClient } from '@orpc/contract';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { focusManager, QueryClient } from '@tanstack/react-query';
import {
  Message,
  remedyOf,
  type Contract,
  type Desktop,
  type Item,
  type Status,
} from '../../main/api/contract';
import { inWindowWords } from './window-words';

export const api: ContractRouterClient<Contract> = createORPCClient(
  new RPCLink({ url: `${location.origin}/api` }),
);
export const queries = createTanstackQueryUtils(api);

export const queryClient = new QueryClient({
  // The engine is on this machine: it answers with no network, and asking again gets the same answer.
  defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
});

// The command line may have changed the project from a terminal that never hid this window.
window.addEventListener('focus', () => focusManager.onFocus());

/** Undefined in a browser. */
export const desktop = (window as { desktop?: Desktop }).desktop;

export type PictureSize = 'thumbnail' | 'preview' | 'original';

export function pictureUrl({ key }: Status, { hash }: Item, size: PictureSize): string {
  return `/${size}/${key}/${hash}`;
}

export function describeFailure(error: unknown): string {
  return error instanceof ORPCError && error.code === 'FAILED'
    ? inWindowWords(error.message)
    : 'The engine does not answer. If it was stopped, start labelpick again; nothing is lost.';
}

export function lacksDinov2(error: unknown): boolean {
  return error instanceof ORPCError && remedyOf(Message.catch('').parse(error.data)) === 'setUpDinov2';
}

/** Has the window ask these again. */
export async function refresh(...names: (keyof typeof queries & keyof Contract)[]): Promise<void> {
  await Promise.all(names.map((name) => queryClient.invalidateQueries({ queryKey: queries[name].key() })));
}
