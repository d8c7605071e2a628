/** Runs the parts that the command line names, or else all. */
export async function runParts(parts: Record<string, () => Promise<void>>): Promise<void> {
  const asked = process.argv.slice(2);
  for (const name of asked.length > 0 ? asked : Object.keys(parts)) {
    if (!(name in parts)) throw new Error(`The parts are: ${Object.keys(parts).join(', ')}.`);
    await parts[name]();
  }
}
