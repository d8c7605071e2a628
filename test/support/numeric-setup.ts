import { startBackend } from '../../src/main/compute/backend';

await startBackend();
