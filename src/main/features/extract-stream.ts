import { pMapIterable } from 'p-map';
import { chunksOfStream } from '../common/collections/chunks';
import { zeros } from '../compute/matrix';
import { CONCURRENCY } from '../images/decode';
import type { Pixels } from '../images/pixels';
import type { Extracted, Extractor, Pace } from './extractor';

const IN_THIS_PROCESS: Pace = { batchSize: 16, inFlight: 1 };

/**
 * Prepares the inputs on every core while the extractor works on those before them, and gives the batches in order.
 * `features` has a row for each of a batch that was `prepared`.
 */
export async function* extractStream<Input, Ready extends { prepared?: Pixels }>(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  prepare: (input: Input) => Promise<Ready>,
  extractor: Extractor | undefined,
): AsyncGenerator<{ batch: Ready[]; features: Extracted }> {
  const { batchSize, inFlight } = (await extractor?.pace?.()) ?? IN_THIS_PROCESS;
  const ready = pMapIterable(inputs, prepare, {
    concurrency: CONCURRENCY,
    backpressure: CONCURRENCY + 2 * batchSize,
  });
  const extract = async (batch: Ready[]) => {
    const images = batch.flatMap(({ prepared }) => prepared ?? []);
    return {
      batch,
      features: extractor && images.length > 0 ? await extractor.extract(images) : zeros(0, 0),
    };
  };
  yield* pMapIterable(chunksOfStream(ready, batchSize), extract, {
    concurrency: inFlight,
    backpressure: 2 * inFlight,
  });
}
