/** Fewer than the engine keeps. */
const REMEMBERED = 8;

interface Steps {
  encode(id: number): Promise<unknown>;
  /** Loads an encoded image where its prompts are answered. */
  warm(id: number): Promise<unknown>;
}

/** Has images encoded one at a time, the person's own first. One that is under way is never stopped, since it may be wanted again. */
export class Preparer {
  private wanted: number[] = [];
  private readonly started = new Map<number, Promise<unknown>>();
  private isWorking = false;

  constructor(private readonly steps: Steps) {}

  want(ids: number[]): void {
    const [first] = ids;
    const isNew = ids.length > 0 && first !== this.wanted[0];
    this.wanted = ids;
    if (isNew && this.started.has(first)) void this.warm(first);
    void this.work();
  }

  /** It does not wait for the others. A failure shows when the image is asked for. */
  ready(id: number): Promise<unknown> {
    const encoding = this.started.get(id) ?? this.steps.encode(id).catch(() => {});
    this.started.set(id, encoding);
    for (const old of [...this.started.keys()].slice(0, -REMEMBERED)) this.started.delete(old);
    return encoding;
  }

  private async warm(id: number): Promise<void> {
    await this.ready(id);
    if (id === this.wanted[0]) await this.steps.warm(id).catch(() => {});
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    const next = (): number | undefined => this.wanted.find((id) => !this.started.has(id));
    for (let id = next(); id !== undefined; id = next()) await this.warm(id);
    this.isWorking = false;
  }
}
