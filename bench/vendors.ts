// The round trip through real tools. It fails at the first wrong label. Name parts to run only those.
import { runParts } from './support/parts';
import { checkBoxes, checkTags } from './vendors/boxes-and-tags';
import { checkClasses } from './vendors/classes';
import { checkSchemas } from './vendors/schemas';

await runParts({ classes: checkClasses, boxes: checkBoxes, tags: checkTags, schemas: checkSchemas });
