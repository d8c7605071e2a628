// Holds a sitting, and brings its host's record in line with it. Nothing that the person does waits for that.
import type { GivenAnswer, Guess } from '../../main/api/contract';
import { Observable } from '../observable';
import type { Commit, Setting } from './planning';
import { reduce, startSitting, type Action, type Sitting } from './reducer';

/** Where a host keeps the answers. */
export interface Keeper {
  /** Gives the number by which they can be taken back. */
  save(answers: GivenAnswer[]): Promise<number>;
  takeBack(saved: number): Promise<unknown>;
  /** For what it has not got yet, and the screen that is half done. */
  scratch: { storage: Pick<Storage, 'getItem' | 'setItem'>; key: string };
}

export class SittingStore {
  readonly sitting: Observable<Sitting>;
  /** What the keeper has failed with, until it succeeds. */
  readonly failure = new Observable<{ cause: unknown } | null>(null);
  private readonly kept: { commit: Commit; saved?: number }[] = [];
  private guesses: Guess[] | undefined;
  private keeping: Promise<void> = Promise.resolve();

  constructor(
    public setting: Setting,
    private readonly keeper: Keeper,
  ) {
    const { storage, key } = keeper.scratch;
    this.sitting = new Observable(startSitting(setting, JSON.parse(storage.getItem(key) ?? '{}') as object));
    void this.keep();
  }

  readonly dispatch = (action: Action): void => {
    const before = this.commits;
    const next = reduce(this.setting, this.sitting.value, action);
    if (this.guesses && next.history.now.commits !== before)
      this.setting = { ...this.setting, guesses: this.guesses };
    this.sitting.set(next);
    if (this.commits !== before) void this.keep();
    this.writeScratch();
  };

  /** They count from the screen after the next, whose pictures have been loaded already. */
  setGuesses(guesses: Guess[]): void {
    this.guesses = guesses;
  }

  /** Resolves once the keeper has everything, or has failed. */
  keep(): Promise<void> {
    return (this.keeping = this.keeping
      .then(() => this.catchUp())
      .then(
        () => this.failure.set(null),
        (cause: unknown) => this.failure.set({ cause }),
      ));
  }

  /** Those that the keeper has not got. */
  unkept(): Commit[] {
    return this.commits.slice(this.agreed());
  }

  private get commits(): Commit[] {
    return this.sitting.value.history.now.commits;
  }

  /** How many of the kept commits still stand. */
  private agreed(): number {
    return this.kept.findLastIndex(({ commit }, place) => commit === this.commits[place]) + 1;
  }

  private async catchUp(): Promise<void> {
    for (;;) {
      const [last, commit] = [this.kept.at(-1), this.commits.at(this.kept.length)];
      if (last && this.agreed() < this.kept.length) {
        if (last.saved !== undefined) await this.keeper.takeBack(last.saved);
        this.kept.pop();
      } else if (commit) {
        const saved = commit.answers.length > 0 ? await this.keeper.save(commit.answers) : undefined;
        this.kept.push({ commit, saved });
      } else return;
      this.writeScratch();
    }
  }

  private writeScratch(): void {
    const [{ history, ...rest }, { storage, key }] = [this.sitting.value, this.keeper.scratch];
    storage.setItem(key, JSON.stringify({ ...rest, ...history.now, commits: this.unkept() }));
  }
}
