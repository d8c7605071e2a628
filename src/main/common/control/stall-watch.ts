/** Gives up on something that shows no progress while it is waited for, however long its work takes in all. */
export class StallWatch {
  private quietSeconds = 0;

  constructor(
    private readonly patienceSeconds: number,
    private readonly failure: () => Error,
  ) {}

  noteProgress(): void {
    this.quietSeconds = 0;
  }

  async waitFor<Result>(step: Promise<Result>): Promise<Result> {
    let ticks: NodeJS.Timeout | undefined;
    // Ticks are counted and no clock is read, so a sleep of the machine or a busy spell here counts as one.
    const stall = new Promise<never>((_, reject) => {
      ticks = setInterval(() => ++this.quietSeconds >= this.patienceSeconds && reject(this.failure()), 1000);
    });
    this.noteProgress();
    try {
      return await Promise.race([step, stall]);
    } finally {
      clearInterval(ticks);
    }
  }
}
