import { startBackend } from '../../src/main/compute/backend/start';

await startBackend();
