import type { SurveyGuesses } from '../../analysis/survey/guesses';
import { groupsAt } from '../../analysis/survey/linkage';
import type { Structure } from '../../analysis/survey/structure';
import { UserError } from '../../common/messages/errors';
import type { Matrix } from '../../compute/matrix';
import {
  FINDING_KINDS,
  FINDINGS,
  isFlagged,
  type FindingKind,
  type FindingName,
  type Scores,
} from '../../domain/items/findings';
import type { ObjectFault } from '../../domain/labels/object-faults';
import type { Project } from '../../store/project';
import { savedThresholds } from '../../store/settings';
import { currentFaults, faultScores } from './object-checks';

/** The part of a survey that the labels do not change. Identical files share a row. */
export interface Inspection extends Structure {
  /** By item id, or −1. */
  rowOfId: Int32Array;
  /** The thresholds that follow from the pool. */
  usual: Structure['usual'] & Partial<Record<FindingName, number>>;
  scores: Scores;
}

/** The part that they do. There are no guesses with too few labels. */
export interface Guesswork {
  /** The key of the inspection whose rows these are. */
  inspection: string;
  classes: string[];
  guesses?: SurveyGuesses;
}

export interface PoolMap {
  inspection: string;
  points: Matrix;
}

/** What the last survey found, under the user's thresholds. Items added since have no row. */
export class Survey {
  readonly classes: string[];
  readonly scores: Scores;
  private readonly guesses: SurveyGuesses | undefined;

  private constructor(
    readonly key: string,
    readonly inspection: Inspection,
    guesswork: Guesswork | undefined,
    private readonly thresholds: Partial<Record<string, number>>,
    /** By item, if the labels' objects have been checked. */
    readonly faults: Map<number, ObjectFault[]> | undefined,
  ) {
    this.guesses = guesswork?.guesses;
    this.classes = guesswork?.guesses ? guesswork.classes : [];
    this.scores = {
      ...inspection.scores,
      nearDuplicates: inspection.spacing,
      outliers: inspection.isolation,
      suspectLabels: this.guesses?.suspicions,
      unfamiliar: this.guesses?.novelty,
      ...(faults && faultScores(faults, inspection.rowOfId, inspection.spacing.length)),
    };
  }

  static of(project: Project): Survey | undefined {
    const { db, cache } = project;
    const [inspection, guesswork] = [
      cache.latest<Inspection>('inspection'),
      cache.latest<Guesswork>('guesses')?.value,
    ];
    return (
      inspection &&
      new Survey(
        inspection.key,
        inspection.value,
        guesswork?.inspection === inspection.key ? guesswork : undefined,
        savedThresholds(db),
        currentFaults(project),
      )
    );
  }

  rowOf(id: number): number {
    return this.inspection.rowOfId.at(id) ?? -1;
  }

  /** The distinct rows of those items that have one. */
  rowsOf(ids: number[]): number[] {
    return [...new Set(ids.map((id) => this.rowOf(id)))].filter((row) => row >= 0);
  }

  /** The findings that have scores. Others need pixels, or more labels. */
  judged(): FindingName[] {
    return FINDINGS.filter((name) => this.scores[name]);
  }

  usualThreshold(name: FindingName): number {
    const kind: FindingKind = FINDING_KINDS[name];
    return this.inspection.usual[name] ?? kind.usual ?? NaN;
  }

  threshold(name: FindingName): number {
    return this.thresholds[name] ?? this.usualThreshold(name);
  }

  /** A test of rows. */
  flagger(name: FindingName): (row: number) => boolean {
    const [scores, threshold] = [this.scores[name], this.threshold(name)];
    return (row) => isFlagged(name, scores?.[row] ?? NaN, threshold);
  }

  /** A test of rows, for any of these findings. */
  anyOf(names: readonly FindingName[]): (row: number) => boolean {
    const flaggers = names.map((name) => this.flagger(name));
    return (row) => flaggers.some((flags) => flags(row));
  }

  /** For each row, the first of its duplicates. */
  groups(): Int32Array {
    return groupsAt(this.inspection.linkage, this.threshold('nearDuplicates'));
  }

  /** A row's likeliest class, as a place among `classes`, or the next likeliest. */
  guess(row: number, rank = 0): { place: number; chance: number } | undefined {
    const [classes, chances] = [this.guesses?.classes[rank], this.guesses?.chances[rank]];
    return classes && chances && row >= 0 ? { place: classes[row], chance: chances[row] } : undefined;
  }

  /** The classes that a row is taken to have. */
  likelyClasses(row: number): string[] {
    const ranks = this.guesses?.classes.slice(0, this.guesses.sizes[row] ?? 0) ?? [];
    return ranks.map((classes) => this.classes[classes[row]]);
  }
}

export function requireSurvey(project: Project): Survey {
  const survey = Survey.of(project);
  if (!survey)
    throw new UserError('The pool has not been surveyed yet. Wait for the survey, or start it again.');
  return survey;
}
