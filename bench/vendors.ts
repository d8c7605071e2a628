// The round trip through real tools. It fails at the first wrong label. Name parts to run only those.
import { runParts } from './support/parts';
import { checkBoxes, checkTags } from './vendors/boxes-and-tags';
import { checkClasses } from './vendors/classes';
import { checkMasks } from './vendors/masks';
import { checkSchemas } from './vendors/schemas';

await runParts({
  classes: checkClasses,
  boxes: checkBoxes,
  masks: checkMasks,
  tags: checkTags,
  schemas: checkSchemas,
});
