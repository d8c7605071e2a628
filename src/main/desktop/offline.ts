import { app } from 'electron';

/** Chromium may reach the engine, and nothing else. Call this before the app is ready. */
export function keepChromiumOffline(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND, EXCLUDE 127.0.0.1');
  app.commandLine.appendSwitch('no-proxy-server');
  // It asks Google for dictionaries even with spelling checks off (electron/electron#22995).
  app.on('session-created', (session) => session.setSpellCheckerLanguages([]));
}
