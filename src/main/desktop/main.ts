// The entry of Electron's main process.
import { app, dialog, Menu } from 'electron';
import { superviseEngine } from './engine-child';
import { grantNativePowers } from './native-powers';
import { createWindow } from './window';

function start(): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
      { role: 'editMenu' },
      { role: 'viewMenu' },
      { role: 'windowMenu' },
    ]),
  );
  const window = createWindow();
  grantNativePowers(window);

  const stopEngine = superviseEngine({
    onReady(address) {
      const shown = window.webContents.getURL();
      const place = shown ? new URL(shown).hash : (process.env.LABELPICK_PLACE ?? '');
      // A load fails only when the engine has died again, and the next start loads anew.
      window.loadURL(address + place).catch(() => {});
    },
    onGivenUp(reason) {
      dialog.showErrorBox('labelpick cannot start its engine', `${reason} Your projects are untouched.`);
      app.exit(1);
    },
  });
  window.once('closed', stopEngine);
}

// Not awaited: Electron becomes ready only after this module has finished loading.
void app.whenReady().then(start);
app.on('window-all-closed', () => app.quit());
