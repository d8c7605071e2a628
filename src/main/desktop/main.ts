// The entry of Electron's main process.
import { app } from 'electron';
import { superviseEngine } from './engine-child';
import { failurePage } from './failure-page';
import { openLog } from './log';
import { installMenu } from './menu';
import { grantNativePowers } from './native-powers';
import { keepChromiumOffline } from './offline';
import { createWindow } from './window';

function start(): void {
  const log = openLog();
  const window = createWindow();
  installMenu(window, log.file);
  grantNativePowers(window);

  window.webContents.on('render-process-gone', (_, { reason }) => {
    log.write(`The page ended: ${reason}.`);
    // At the start screen, since it may have been the project that took all its memory.
    const shown = URL.parse(window.webContents.getURL());
    if (shown?.hash) window.loadURL(shown.origin).catch(() => {});
  });

  const stopEngine = superviseEngine(
    {
      onReady(address) {
        const shown = window.webContents.getURL();
        const place = shown.startsWith('http') ? new URL(shown).hash : (process.env.LABELPICK_PLACE ?? '');
        // A load fails only when the engine has died again, and the next start loads anew.
        window.loadURL(address + place).catch(() => {});
      },
      onFailed: (reason) => void window.loadURL(failurePage(reason, log)).catch(() => {}),
    },
    log,
  );
  window.once('closed', stopEngine);
}

keepChromiumOffline();
// Not awaited: Electron becomes ready only after this module has finished loading.
void app.whenReady().then(start);
app.on('window-all-closed', () => app.quit());
