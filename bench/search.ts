// How well search by words finds Caltech-101's classes by their names, beside SigLIP's scores of every image.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { mean, sort } from 'd3-array';
import { finish } from '../src/main/api/contract';
import { unpacked } from './support/archives';
import { withEngine } from './support/engine';
import { cacheFolder } from './support/places';

const FIRST = 10;

await withEngine(async (api) => {
  for (const setUp of [api.setUpModel, api.setUpSearch]) await finish(setUp({}));
  const pool = join(unpacked('photos/caltech101.tar.gz'), 'caltech101');
  const { project, items } = await finish(api.add({ project: join(cacheFolder('search'), 'caltech'), pool }));
  const classes = readdirSync(pool);

  /** The estimates are what the window shows first. */
  async function precisionsOf(
    name: string,
    limit: number,
  ): Promise<{ name: string; estimated: number; final: number }> {
    async function precisionOf(hits: { id: number }[]): Promise<number> {
      const images = await api.images({ project, ids: hits.slice(0, FIRST).map(({ id }) => id) });
      return images.filter(({ path }) => path.startsWith(`${name}/`)).length / FIRST;
    }
    let first: { id: number }[] | undefined;
    const hits = await finish(
      api.search({ project, words: name.replaceAll('_', ' '), limit }),
      (progress) => (first ??= progress.hits),
    );
    return { name, estimated: await precisionOf(first ?? []), final: await precisionOf(hits) };
  }

  const [usual, exact] = [[], []] as Awaited<ReturnType<typeof precisionsOf>>[][];
  for (const name of classes) usual.push(await precisionsOf(name, FIRST));
  // A shortlist of all has SigLIP look at every image.
  for (const name of classes) exact.push(await precisionsOf(name, items));

  console.log(`Mean precision in the first ${FIRST}, of ${classes.length} class names in ${items} images`);
  console.log(`  the estimates alone    ${mean(usual, ({ estimated }) => estimated)?.toFixed(3)}`);
  console.log(`  labelpick search       ${mean(usual, ({ final }) => final)?.toFixed(3)}`);
  console.log(`  SigLIP on every image  ${mean(exact, ({ final }) => final)?.toFixed(3)}`);
  const worst = sort(usual.keys(), (place) => usual[place].final).slice(0, 8);
  console.log(
    `The worst: ${worst.map((place) => `${classes[place]} ${usual[place].final} (${exact[place].final})`).join(', ')}`,
  );
});
