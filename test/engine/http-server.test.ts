import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../src/main/server/http-server';
import { imagesIn, startEngine } from '../support/engine';
import { newFolder, writeDataset } from '../support/files';

const { labelpick, api, run } = startEngine();
const server = await startServer(labelpick);
afterAll(() => server.close());
const { port, search } = new URL(server.address);

async function ask(path, headers = {}, method = 'GET') {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, headers, method }).end(),
    'response',
  );
  return response.resume();
}

const entry = await ask(`/${search}`);
const cookie = entry.headers['set-cookie'][0].split(';')[0];

test('the token is swapped for a cookie that scripts and other sites cannot use', async () => {
  expect(entry.headers).toMatchObject({
    location: '/',
    'set-cookie': [expect.stringMatching(/HttpOnly; SameSite=Strict/)],
  });
  expect((await ask('/', { cookie })).headers['content-security-policy']).toContain("default-src 'self'");
  expect((await ask('/api/strategies', { cookie }, 'POST')).statusCode).toBe(200);
});

test.each([
  ['no token', '/', {}, 401],
  ['a wrong token', '/?token=guess', {}, 401],
  ['a wrong cookie', '/api/strategies', { cookie: `${cookie}x` }, 401],
  ['a foreign Host', '/api/strategies', { cookie, host: 'localhost.example' }, 403],
  ['a foreign Origin', '/api/strategies', { cookie, origin: 'http://127.0.0.1:1' }, 403],
  ['a path out of the page', '/%2e%2e/%2e%2e/package.json', { cookie }, 404],
])('%s is refused', async (_name, path, headers, status) => {
  expect((await ask(path, headers, path.startsWith('/api') ? 'POST' : 'GET')).statusCode).toBe(status);
});

test('a request that is too large is refused by what it announces', async () => {
  const headers = { cookie, 'content-type': 'application/json', 'content-length': 65e6 };
  const asking = request({ host: '127.0.0.1', port, path: '/api/images', headers, method: 'POST' });
  asking.write('{');
  expect((await once(asking, 'response'))[0].statusCode).toBe(413);
  asking.on('error', () => {}).destroy();
});

test('images are served by project and hash', async () => {
  const { project, pool } = await writeDataset(newFolder(), { pool: 1, labeled: 0 });
  const { key } = await run(api.add({ project, pool }));
  const [{ hash }] = await imagesIn(api, project);
  for (const size of ['thumbnail', 'preview', 'original']) {
    expect((await ask(`/${size}/${key}/${hash}`, { cookie })).headers['content-type']).toBe('image/png');
    expect((await ask(`/${size}/${key}/0`, { cookie })).statusCode).toBe(404);
    expect((await ask(`/${size}/${key}/${hash}`)).statusCode).toBe(401);
  }
});

test('a port that is taken gets a clear error', async () => {
  await expect(startServer(labelpick, Number(port))).rejects.toThrow(`Port ${port} is taken`);
});
