// Finds the tables of a Camera Trap Data Package (camtrap-dp.tdwg.org).
import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../common/messages/errors';
import type { Answers, BundleAnswers, Hints } from '../answers/answers';
import type { Bundle } from '../files/bundle';
import { parsed, readDocument, type Document } from '../files/document';
import { answersOfObservations } from './observations';
import { hasObservations, mediaIn, observationsIn } from './tables';

const DESCRIPTOR = 'datapackage.json';
const Descriptor = z.object({
  resources: z.array(z.object({ name: z.string(), path: z.string().optional().catch(undefined) })),
});

/** The files beside a package's descriptor, by their paths from there. */
interface Neighbours {
  has: (path: string) => boolean;
  read: (path: string) => Promise<Document>;
}

/** For the observations or the descriptor, as a file by itself. Undefined for any other. */
export async function readCamtrapFile(document: Document, hints: Hints): Promise<Answers | undefined> {
  const areObservations = hasObservations(document);
  if (!areObservations && !(document.name.endsWith(DESCRIPTOR) && resourcesOf(document)?.has('observations')))
    return undefined;
  const at = (path: string): string => join(dirname(document.name), path);
  const neighbours: Neighbours = {
    has: (path) => existsSync(at(path)),
    read: (path) => readDocument(at(path), hints.encoding),
  };
  return readPackage(neighbours, hints, areObservations ? document : undefined);
}

/** A folder or an archive may have several packages. */
export async function readCamtrapBundle(
  { paths, read }: Bundle,
  _: string[],
  hints: Hints,
): Promise<BundleAnswers | undefined> {
  const all = new Set(paths);
  const packages: BundleAnswers[] = [];
  for (const folder of new Set(
    paths
      .filter((path) => /(^|\/)(observations\.csv|datapackage\.json)$/.test(path))
      .map((path) => posix.dirname(path)),
  )) {
    const at = (path: string): string => posix.join(folder, path);
    const neighbours: Neighbours = { has: (path) => all.has(at(path)), read: (path) => read(at(path)) };
    const files = await tablesOf(neighbours);
    const observations = neighbours.has(files.observations) && (await neighbours.read(files.observations));
    if (!observations || !hasObservations(observations)) continue;
    const { answers, ...how } = await readPackage(neighbours, hints, observations);
    packages.push({
      ...how,
      answers: answers.map((answer) => {
        const [name] = answer.names;
        return neighbours.has(name) ? { ...answer, names: [at(name)] } : answer;
      }),
      files: [DESCRIPTOR, ...Object.values(files)].filter(neighbours.has).map(at),
    });
  }
  if (packages.length === 0) return undefined;
  return {
    ...packages[0],
    answers: packages.flatMap(({ answers }) => answers),
    files: packages.flatMap(({ files }) => files),
    unused: packages.flatMap(({ unused = [] }) => unused),
    warnings: packages.flatMap(({ warnings = [] }) => warnings),
  };
}

function resourcesOf(descriptor: Document): Map<string, string | undefined> | undefined {
  const resources = Descriptor.safeParse(parsed(descriptor).json?.[0]).data?.resources;
  return resources && new Map(resources.map(({ name, path }) => [name, path]));
}

/** As the descriptor names them. The standard allows no path that leaves the package, and nothing is downloaded. */
async function tablesOf({
  has,
  read,
}: Neighbours): Promise<Record<'observations' | 'media' | 'deployments', string>> {
  const resources = has(DESCRIPTOR) ? resourcesOf(await read(DESCRIPTOR)) : undefined;
  function pathOf(name: string): string {
    const path = resources?.get(name);
    return path && !/^\/|:|\.\./.test(path) ? path : `${name}.csv`;
  }
  return { observations: pathOf('observations'), media: pathOf('media'), deployments: pathOf('deployments') };
}

async function readPackage(neighbours: Neighbours, hints: Hints, given?: Document): Promise<Answers> {
  const files = await tablesOf(neighbours);
  async function table(path: string): Promise<Document> {
    if (neighbours.has(path)) return neighbours.read(path);
    throw new UserError(
      `${given?.name ?? DESCRIPTOR} is part of a Camtrap DP package, whose ${path} is not beside it. Put it there.`,
    );
  }
  const { records, passedOver } = observationsIn(given ?? (await table(files.observations)));
  return {
    ...answersOfObservations(records, mediaIn(await table(files.media)), hints),
    details: ['by scientific name', passedOver ?? []].flat(),
  };
}
