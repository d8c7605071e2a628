import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { max, median } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { serving } from '../../test/support/cli';
import { writeMadeProject } from '../support/made-features';
import { scratchFolder } from '../support/places';
import { report, timed } from './report';

const ROWS = 1_000_000;
const ASK_EVERY_MS = 20;

/** Another process asks a serving engine for the project's status, all through an import. */
export async function timeImport(): Promise<void> {
  const folder = scratchFolder();
  const [, features] = await writeMadeProject(folder, { labeled: 0, pool: ROWS, classCount: 10 });
  const server = await serving(['serve'], { LABELPICK_HOME: folder });
  try {
    const cookie = (await fetch(server.address, { redirect: 'manual' })).headers
      .getSetCookie()[0]
      .split(';')[0];
    const { origin } = new URL(server.address);
    const api: Api = createORPCClient(new RPCLink({ url: `${origin}/api`, headers: { cookie, origin } }));
    const { project } = await api.create({ project: join(folder, 'rows') });
    const ask = async (): Promise<number> => (await timed(() => api.status({ project })))[0];

    const waits: number[] = [];
    const importing = timed(() => finish(api.add({ project, features })));
    while (!(await Promise.race([importing, setTimeout(ASK_EVERY_MS)]))) waits.push(await ask());
    report('Importing a million rows', (await importing)[0]);
    report(
      `The slowest of ${waits.length} answers meanwhile`,
      max(waits) ?? NaN,
      `median ${(1000 * (median(waits) ?? NaN)).toFixed(0)} ms`,
    );
    report('Peer: the same answer from the idle engine', await ask());
  } finally {
    await server.stop();
  }
}
