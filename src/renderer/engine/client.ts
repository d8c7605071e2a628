import { createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { ContractRouterClient } from '@orpc/contract';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { focusManager, QueryClient } from '@tanstack/react-query';
import {
  Message,
  textOf,
  type Contract,
  type Desktop,
  type Item,
  type Status,
} from '../../main/api/contract';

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

export function pictureUrl({ key }: Status, { hash }: Pick<Item, 'hash'>, size: PictureSize): string {
  return `/${size}/${key}/${hash}`;
}

export function failureOf(error: unknown): Message {
  return error instanceof ORPCError && error.code === 'FAILED'
    ? Message.parse(error.data)
    : 'The engine does not answer. If it was stopped, start labelpick again; nothing is lost.';
}

/** For a place with no room for a button. */
export function describeFailure(error: unknown): string {
  return textOf(failureOf(error));
}

/** Has the window ask these again. */
export async function refresh(...names: (keyof typeof queries & keyof Contract)[]): Promise<void> {
  await Promise.all(names.map((name) => queryClient.invalidateQueries({ queryKey: queries[name].key() })));
}
