// How well the survey finds known faults in TrashNet, beside CleanVision, and how well it finds swapped labels.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, range, sort } from 'd3-array';
import { FINDINGS, finish, type FindingName } from '../src/main/api/contract';
import { digest } from '../src/main/common/digest';
import { integerBelow, seeded, shuffled } from '../src/main/compute/random';
import { FAULTS, nearCopy } from './health/faults';
import { imagesInArchive, TRASHNET } from './support/archives';
import { withEngine } from './support/engine';
import { scratchFolder } from './support/places';
import { runPeer } from './support/python';

const SHARE_PER_FAULT = 0.04;
const [LABELS, SWAPPED, SWAP_SEEDS] = [600, 0.05, 5];
const CLEANVISION: Partial<Record<FindingName, string[]>> = {
  exactDuplicates: ['exact_duplicates'],
  nearDuplicates: ['near_duplicates'],
  blurry: ['blurry'],
  dark: ['dark'],
  bright: ['light'],
  blank: ['low_information'],
  oddSize: ['odd_size', 'odd_aspect_ratio'],
};

// The usual thresholds were chosen with seed 0.
const seed = Number(process.argv[2] ?? 1);
const folder = scratchFolder();
const [project, pool] = [join(folder, 'project.labelpick'), join(folder, 'pool')];
const random = seeded(seed, 'health');
// TrashNet has three pairs of identical files of its own.
const photos = shuffled(
  new Map(imagesInArchive(...TRASHNET).map((photo) => [digest(readFileSync(photo.file)), photo])).values(),
  random,
);

/** By file name, the fault that was put there. */
const truth = new Map<string, FindingName | 'none'>();
const nameFor = (fault: FindingName | 'none'): string => {
  const name = `${truth.size}.jpg`;
  truth.set(name, fault);
  return name;
};
const copy = (file: string, fault: FindingName | 'none'): string => {
  const name = nameFor(fault);
  copyFileSync(file, join(pool, name));
  return name;
};

mkdirSync(pool, { recursive: true });
const each = Math.round(SHARE_PER_FAULT * photos.length);
for (const [fault, damage] of Object.entries(FAULTS)) {
  for (const { file } of photos.splice(0, each))
    await (
      await damage(file, random)
    )
      .jpeg({ quality: 88 })
      .toFile(join(pool, nameFor(fault as FindingName)));
}
for (const { file } of photos.splice(0, each)) range(2).forEach(() => copy(file, 'exactDuplicates'));
for (const { file } of photos.splice(0, each)) {
  copy(file, 'nearDuplicates');
  await nearCopy(file, random).toFile(join(pool, nameFor('nearDuplicates')));
}
const sound = photos.map(({ file, label }) => ({ name: copy(file, 'none'), label }));

/** A flag on an image with another fault is often true as well: a blank image can be dark. `strict` counts it as false. */
function judged(finding: FindingName, flagged: string[]): string {
  const counted = (fault: string): number => flagged.filter((name) => truth.get(name) === fault).length;
  const [right, wanted] = [counted(finding), [...truth.values()].filter((fault) => fault === finding).length];
  return [right / wanted, right / (right + counted('none')), right / flagged.length]
    .map((share) => (Number.isNaN(share) ? '–' : share.toFixed(2)).padStart(10))
    .join('');
}

const peer = runPeer<Record<string, string[]>>('faults.py', { folder: pool });
await withEngine(async (api) => {
  for (const features of ['builtin', 'dinov2-small']) {
    await finish(api.add({ project, pool, features }));
    await finish(api.makeSurvey({ project }));
    const flags = new Uint16Array(await (await api.survey({ project }))!.flags.arrayBuffer());
    const images = await api.images({ project, ids: [...flags.keys()] });
    console.log(`\n${features.padEnd(16)}    recall precision    strict | CleanVision's`);
    for (const finding of new Set(truth.values())) {
      if (finding === 'none') continue;
      const ours = images
        .filter(({ id }) => flags[id] & (1 << FINDINGS.indexOf(finding)))
        .map(({ path }) => path);
      const theirs = CLEANVISION[finding]?.flatMap((issue) => peer[issue]);
      console.log(
        `${finding.padEnd(16)}${judged(finding, ours)} |${theirs ? judged(finding, [...new Set(theirs)]) : ' has none'}`,
      );
    }
  }

  const found: number[] = [];
  for (const draw of range(SWAP_SEEDS)) {
    const labeled = shuffled(sound, random).slice(0, LABELS);
    const swapped = new Set(labeled.slice(0, SWAPPED * LABELS).map(({ name }) => name));
    const rows = labeled.map(
      ({ name, label }) => `${name},${swapped.has(name) ? (label + 1 + integerBelow(5, random)) % 6 : label}`,
    );
    const table = join(folder, `labels-${draw}.csv`);
    writeFileSync(table, ['path,label', ...rows].join('\n'));
    const { labelSources } = await finish(api.add({ project, labels: table }));
    await finish(api.makeSurvey({ project }));
    const doubt = new Float32Array(
      await (await api.scores({ project, finding: 'suspectLabels' })).arrayBuffer(),
    );
    const suspects = sort(
      [...doubt.keys()].filter((id) => !Number.isNaN(doubt[id])),
      (id) => -doubt[id],
    );
    const top = await api.images({ project, ids: suspects.slice(0, LABELS / 10) });
    found.push(top.filter(({ path }) => swapped.has(path)).length / swapped.size);
    await finish(api.removeLabels({ project, source: labelSources[0].id }));
  }
  console.log(
    `\nSwapped labels in the top tenth of ${LABELS}: ${mean(found)?.toFixed(2)} (${found.map((share) => share.toFixed(2)).join(', ')})`,
  );
});
