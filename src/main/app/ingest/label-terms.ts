import type { AnswerChoices } from '../../domain/labels/reading';
import type { FeatureRequest } from '../../sources/features/feature-request';
import type { AddRequest } from './contract';

/** How a source of labels is to be added. */
export interface LabelTerms extends Pick<AddRequest, 'dryRun' | 'accepted'>, AnswerChoices {
  /** For a project that has no pool to decide them. */
  features?: FeatureRequest;
  poolIsFresh: boolean;
  isRescan?: boolean;
}
