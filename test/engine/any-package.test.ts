// Random rules, edits and exports, held to what the owner has on disk. A package is judged by its pixels.
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VENDOR_FORMATS } from '../../src/main/api/contract';
import { startEngine } from '../support/engine';
import { numbersIn, writeNumbered, writePrivatePool } from '../support/private-pool';

const { api, run } = startEngine();
const { SEQUENCES = 4, SEED = 3 } = process.env;

const RULES = ['Share=no', 'Share!=yes', 'Folder1=private'];
const share = fc.constantFrom('yes', 'no', 'No', '', undefined);
const place = fc.constantFrom('pool/open', 'pool/private', 'labeled/dog');
const step = (name, fields = {}) => fc.record({ name: fc.constant(name), pick: fc.nat(), ...fields });
const edit = fc.oneof(
  step('toggleRule', { rule: fc.constantFrom(...RULES) }),
  step('editRow', { share, scans: fc.boolean() }),
  step('addFile', { share, place, isCopy: fc.boolean() }),
  step('decide', { decision: fc.constantFrom('keep', 'exclude', 'exclude') }),
  step('label'),
  step('loseTable', { isOnDisk: fc.boolean() }),
  step('restoreTable'),
);
const edits = (maxLength) => fc.array(edit, { maxLength, size: 'max' });
const order = fc.record({
  before: edits(4),
  where: fc.constantFrom(undefined, undefined, ['Share=yes']),
  isAudit: fc.constantFrom(false, false, false, true),
  checks: fc.nat(1),
  testSample: fc.nat(2),
  between: edits(1),
  jobs: fc.integer({ min: 1, max: 2 }),
  after: edits(4),
});

/** What the owner has said, in plain sets. */
async function ownerWith(rule) {
  const { folder, project, pool, labels, table, files, rows, saveTable } = await writePrivatePool();
  const call = (route, request) => run(api[route]({ project, ...request }));
  const [rules, excluded] = [new Set([rule]), new Set()];
  let isJoined = true;
  await call('add', { pool, labels, metadata: [table], features: 'builtin', neverSend: [rule] });
  const pathAt = (pick) => [...files.keys()][pick % files.size];
  const idsAt = async (pick) =>
    (await api.findImages({ project, names: [join(folder, pathAt(pick))] })).map(({ id }) => id);
  const setRow = (path, value) => {
    if (value === undefined) rows.delete(path);
    else rows.set(path, value);
    if (existsSync(table)) saveTable();
  };

  const steps = {
    async toggleRule({ rule }) {
      await call('add', rules.has(rule) ? { maySend: [rule] } : { neverSend: [rule] });
      if (!rules.delete(rule)) rules.add(rule);
    },
    async editRow({ pick, share, scans }) {
      if (!existsSync(table)) return;
      setRow(pathAt(pick), share);
      if (scans) await call('add');
    },
    async addFile({ pick, share, place, isCopy }) {
      const [original, fresh] = [pathAt(pick), 200 + files.size];
      const path = `${place}/new ${fresh}${extname(original)}`;
      if (isCopy) copyFileSync(join(folder, original), join(folder, path));
      else await writeNumbered(join(folder, path), fresh);
      files.set(path, isCopy ? files.get(original) : fresh);
      if (existsSync(table)) setRow(path, share);
      await call('add');
    },
    async decide({ pick, decision }) {
      const number = files.get(pathAt(pick));
      if (excluded.has(number)) return;
      await call('decide', { ids: await idsAt(pick), decision });
      if (decision === 'exclude') excluded.add(number);
    },
    label: async ({ pick }) => call('label', { ids: await idsAt(pick), class: 'cat' }),
    async loseTable({ isOnDisk }) {
      if (!isOnDisk) return rmSync(table, { force: true });
      await call('add', { removeMetadata: [table] });
      isJoined = false;
    },
    async restoreTable() {
      await call('add', { metadata: [saveTable()] });
      isJoined = true;
    },
  };

  function mayLeave(number, where) {
    const paths = [...files].flatMap(([path, own]) => (own === number ? path : []));
    const values = paths.map((path) => rows.get(path)?.toLowerCase());
    const isShared = isJoined && values.includes('yes') && !values.includes('no');
    const isCleared =
      isShared && existsSync(table) && paths.every((path) => rows.get(path) || !path.startsWith('pool/'));
    const passes = (rule) =>
      rule === 'Folder1=private' ? !paths.some((path) => path.startsWith('pool/private')) : isCleared;
    return paths.length > 0 && !excluded.has(number) && [...rules].every(passes) && (!where || isShared);
  }
  return {
    folder,
    call,
    mayLeave,
    take: async (list) => {
      for (const { name, ...fields } of list) await unlessRefused(steps[name](fields));
    },
  };
}

/** A refusal is safe. Any other failure is not a refusal. */
function unlessRefused(promise) {
  return promise.catch((error) => {
    if (
      !/Select again|may be sent|may hold only|cannot be judged|no column|meet|cannot be kept|room for|not a table|labels of your own|nothing to audit|can have from/.test(
        error.message,
      )
    )
      throw error;
  });
}

test('no package holds a picture that must not leave', { timeout: 0 }, async () => {
  const packed = [];
  let exports = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...RULES), fc.tuple(order, order), async (rule, orders) => {
      const { folder, call, take, mayLeave } = await ownerWith(rule);
      const earlier = [];
      async function send(batch, where, jobs) {
        const [out, format] = [
          join(folder, `order ${++exports}`),
          VENDOR_FORMATS[packed.length % VENDOR_FORMATS.length],
        ];
        const sent = await unlessRefused(call('export', { batch, format, out, jobs, examples: 20 }));
        expect(existsSync(out)).toBe(sent !== undefined);
        if (!sent) return undefined;
        const { all, images } = await numbersIn(out);
        expect(all.filter((number) => !mayLeave(number, where))).toEqual([]);
        expect(images).toHaveLength(sent.images);
        packed.push({ format, repeats: sent.repeats });
        return sent;
      }
      for (const { before, between, after, isAudit, jobs, ...request } of orders) {
        await take(before);
        const drafted = await unlessRefused(
          call(isAudit ? 'draftAudit' : 'select', { ...request, strategy: 'random', budget: 4 }),
        );
        if (drafted) {
          await take(between);
          const sent = await send(undefined, request.where, jobs);
          if (sent) earlier.push([sent.batch, request.where]);
          // What could be selected can be sent.
          if (between.length === 0) expect(sent?.images).toBe(4);
        }
        await take(after);
        for (const [batch, where] of earlier) await send(batch, where, jobs);
      }
    }),
    { numRuns: Number(SEQUENCES), seed: Number(SEED), endOnFailure: true },
  );
  expect(new Set(packed.map(({ format }) => format))).toEqual(new Set(VENDOR_FORMATS));
  expect(packed.some(({ repeats }) => repeats)).toBe(true);
});
