// A real Label Studio, on loopback.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { scratchFolder } from '../support/places';
import { pythonWith } from '../support/python';

export const LABEL_STUDIO = 'label-studio==1.23.2';

export type Ask = (path: string, body?: unknown) => Promise<Response>;

/** What is read of its replies: of a new project, of an import, of a list of tasks, and of one task. */
export interface Reply {
  id: number;
  parsed_label_config: { label: { labels: string[] } };
  prediction_count: number;
  tasks: { id: number; data: { image: string } }[];
  predictions: { result: { value: { rle: number[] } }[] }[];
}

/** Starts it as the package's instructions say, with its local files in `root`. */
export async function withLabelStudio(root: string, use: (ask: Ask) => Promise<void>): Promise<void> {
  const program = join(dirname(pythonWith('label-studio', [LABEL_STUDIO])), 'label-studio');
  const [port, token] = [await freePort(), randomBytes(20).toString('hex')];
  const account = ['--username', 'check@example.org', '--password', token, '--user-token', token];
  const server = spawn(
    program,
    [
      'start',
      '--no-browser',
      '--internal-host',
      '127.0.0.1',
      '--port',
      String(port),
      '--data-dir',
      scratchFolder(),
      '--enable-legacy-api-token',
      ...account,
    ],
    {
      env: {
        ...process.env,
        LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED: 'true',
        LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT: root,
        // It would otherwise report to its makers.
        COLLECT_ANALYTICS: 'false',
        LATEST_VERSION_CHECK: 'false',
        SENTRY_DSN: '',
        FRONTEND_SENTRY_DSN: '',
      },
      stdio: 'ignore',
    },
  );
  const ended = once(server, 'exit');

  const ask: Ask = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { Authorization: `Token ${token}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok)
      throw new Error(`${path} gave ${response.status}: ${(await response.text()).slice(0, 500)}`);
    return response;
  };
  try {
    while (!(await ask('/health').catch(() => undefined))) {
      if (server.exitCode !== null) throw new Error('Label Studio did not start.');
      await setTimeout(1000);
    }
    await use(ask);
  } finally {
    server.kill();
    await ended;
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
