// Our graphs of SAM beside `transformers`, and what a scripted person gets of them on clothing.
import { mean, median, max, min } from 'd3-array';
import { areaOf, combined, edgesOf, finish, type Mask, type Prompt } from '../../src/main/api/contract';
import { withEngine } from '../support/engine';
import { runPeer } from '../support/python';
import { loadSet, withProject } from './sets';

const [PHOTOGRAPHS, COMPARED] = [24, 3];
/** As a share of the image. A smaller one is a few pixels at this set's size. */
const SMALLEST = 0.005;
/** These are several pieces each, or no garment. */
const NO_GARMENTS = ['skin', 'hair', 'background'];
const CORRECTIONS = 2;

function overlapOf(one: Mask, other: Mask): number {
  const [a, b] = [one, other].map(edgesOf);
  return areaOf(combined(a, 'intersection', b)) / areaOf(combined(a, 'union', b));
}

/** In the middle of the largest square that is all missed, or all too much. */
function correctionOf(truth: Mask, given?: Mask): Prompt['clicks'][number] {
  const [[height, width], wanted, got] = [truth.size, edgesOf(truth), given ? edgesOf(given) : []];
  let best = { side: 0, at: [0, 0] as [number, number], isInside: true };
  for (const isInside of [true, false]) {
    const wrong = isInside ? combined(wanted, 'difference', got) : combined(got, 'difference', wanted);
    const sides = new Int32Array(height * width);
    for (let run = 0; run < wrong.length; run += 2)
      for (let at = wrong[run]; at < wrong[run + 1]; at++) {
        const side = (sides[at] =
          at % height ? 1 + (Math.min(sides[at - 1], sides[at - height], sides[at - height - 1]) || 0) : 1);
        if (side > best.side)
          best = {
            side,
            isInside,
            at: [(Math.floor(at / height) + 1 - side / 2) / width, ((at % height) + 1 - side / 2) / height],
          };
      }
  }
  return { at: best.at, isInside: best.isInside };
}

export async function measureSam(): Promise<void> {
  const set = await loadSet('clothing');
  const pictures = set.test.slice(0, PHOTOGRAPHS);
  const [encodings, answers]: number[][] = [[], []];
  const overlaps: Record<string, number[]> = {};
  const asked: { file: string; prompt: Prompt; mask: Mask }[] = [];
  async function timed<Result>(times: number[], work: () => Promise<Result>): Promise<Result> {
    const started = performance.now();
    const result = await work();
    times.push(performance.now() - started);
    return result;
  }

  await withEngine(async (api) => {
    await finish(api.setUpSam({}));
    await withProject(api, { ...set, isCached: false }, pictures, async ({ project }) => {
      for (const [place, { name, file, label }] of pictures.entries()) {
        const [{ id }] = await api.findImages({ project, names: [name] });
        await timed(encodings, () => finish(api.prepareOutlines({ project, id })));
        // As the window does.
        await finish(api.proposeMask({ project, id, prompt: { clicks: [] } }));
        for (const { class: own, box, mask: truth } of label.objects) {
          if (
            !truth ||
            NO_GARMENTS.includes(own) ||
            areaOf(edgesOf(truth)) < SMALLEST * truth.size[0] * truth.size[1]
          )
            continue;
          for (const start of ['box', 'click']) {
            let prompt: Prompt = start === 'box' ? { box, clicks: [] } : { clicks: [correctionOf(truth)] };
            for (let clicks = 0; clicks <= CORRECTIONS; clicks++) {
              const mask = await timed(answers, () => finish(api.proposeMask({ project, id, prompt })));
              (overlaps[`a ${start} and ${clicks} more clicks`] ??= []).push(overlapOf(mask, truth));
              if (place < COMPARED) asked.push({ file, prompt, mask });
              prompt = { ...prompt, clicks: [...prompt.clicks, correctionOf(truth, mask)] };
            }
          }
        }
      }
    });
  });

  const peer = runPeer<{ masks: Mask[]; seconds: number }>('sam.py', {
    asked: asked.map(({ file, prompt }) => ({ file, ...prompt })),
  });
  const same = asked.map(({ mask }, place) => overlapOf(mask, peer.masks[place]));
  console.table(
    Object.entries(overlaps).map(([prompt, own]) => ({
      prompt,
      garments: own.length,
      IoU: mean(own)?.toFixed(3),
    })),
  );
  console.table({
    'IoU with transformers': `${mean(same)?.toFixed(3)} over ${same.length} prompts, and ${min(same)?.toFixed(3)} at the least`,
    'Seconds to encode': `${((median(encodings) ?? 0) / 1000).toFixed(2)}, and ${peer.seconds.toFixed(2)} in transformers`,
    'Milliseconds for a prompt': `${median(answers)?.toFixed(0)}, and ${max(answers)?.toFixed(0)} at the most`,
  });
}
