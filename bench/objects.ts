// The detector, the segmenter and SAM. Name parts to run only those.
import { measureFaults } from './objects/faults';
import { measureHeads } from './objects/heads';
import { measureOrders } from './objects/orders';
import { measureSam } from './objects/sam';
import { measureScale } from './objects/scale';
import { runParts } from './support/parts';

await runParts({
  heads: measureHeads,
  orders: measureOrders,
  faults: measureFaults,
  sam: measureSam,
  scale: measureScale,
});
