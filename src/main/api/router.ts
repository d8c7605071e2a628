import { analysis } from './handlers/analysis';
import { batches } from './handlers/batches';
import { items } from './handlers/items';
import { machine } from './handlers/machine';
import { api } from './handlers/procedures';
import { project } from './handlers/project';
import { vendors } from './handlers/vendors';

export const router = api.router({ ...machine, ...project, ...items, ...batches, ...analysis, ...vendors });
