import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { finish } from '../../src/main/api/contract';
import { serving } from './cli';

/** An engine in a process of its own, for what a test of the window sets up and checks. `call` takes a job to its end. */
export async function servedEngine(home) {
  const { address, stop } = await serving(['serve'], { LABELPICK_HOME: home });
  const [cookie] = (await fetch(address, { redirect: 'manual' })).headers.get('set-cookie').split(';');
  const api = createORPCClient(new RPCLink({ url: new URL('/api', address), headers: { cookie } }));
  return {
    stop,
    on: (project) => ({
      ask: (route, input) => api[route]({ project, ...input }),
      call: (route, input) => finish(api[route]({ project, ...input })),
    }),
  };
}
