// Each route of the contract, and the use case behind it.
import { packedAttributes } from '../app/browse/attributes';
import {
  annotationsOf,
  catalogueOf,
  findImages,
  framesAround,
  imagesOf,
  marksOf,
} from '../app/browse/catalogue';
import { predictionColumns } from '../app/browse/prediction-columns';
import { decide, restOfBursts } from '../app/draft/decide';
import { decideByLists } from '../app/draft/decide-by-lists';
import { batchComparison } from '../app/draft/routines';
import { moveBudget, select } from '../app/draft/select';
import { listStrategies, settingsOf } from '../app/draft/settings';
import { draftOf } from '../app/draft/views';
import { writeRanking } from '../app/draft/write-ranking';
import { mapOf, scoresOf, surveyColumns } from '../app/health/columns';
import { duplicateGroups, keepOneOfEach } from '../app/health/duplicates';
import { explainItem, similarItems } from '../app/health/explain';
import { healthOf } from '../app/health/health';
import { mapping } from '../app/health/routines';
import { requireSurvey, setThreshold } from '../app/health/survey';
import { surveyProject } from '../app/health/survey-project';
import { addToProject } from '../app/ingest/add';
import { tablePreviewing, unusedListing } from '../app/ingest/routines';
import { openSample } from '../app/ingest/sample';
import { answerSample } from '../app/ingest/sample-answers';
import { describeClass, listClasses, renameClass } from '../app/labels/classes';
import {
  annotateImages,
  clearLabels,
  labelImages,
  removeLabelSource,
  tagImages,
  withdrawVotes,
} from '../app/labels/edit';
import { historyOf } from '../app/labels/history';
import { orderToLabel } from '../app/labels/labeling-order';
import { undoEdit } from '../app/labels/undo';
import { listFolder } from '../app/machine/list-folder';
import { deviceReport } from '../app/machine/routines';
import {
  modelStatus,
  searchModelStatus,
  setUpGpu,
  setUpModel,
  setUpSearch,
  setUpTensorflow,
} from '../app/machine/setup';
import { checkTypedPath } from '../app/machine/typed-path';
import { createProject, listRecent, rememberOpened } from '../app/project/open';
import { statusOf } from '../app/project/status';
import { ledgerOf } from '../app/receive/ledger';
import { receiveFile, undoDelivery } from '../app/receive/receive';
import { writeRework } from '../app/receive/write-rework';
import { lastRehearsal, runRehearsal } from '../app/rehearse/rehearse';
import { autolabel, withdrawModelLabels } from '../app/results/autolabel';
import { draftAudit } from '../app/results/draft-audit';
import { forecastOrder, learningCurveOf } from '../app/results/forecast';
import { evaluateAndReport, summariseAndReport } from '../app/results/report';
import { searchByWords } from '../app/search/search';
import { cancelBatch } from '../app/send/cancel';
import { previewContents } from '../app/send/contents';
import { exportProject } from '../app/send/export';
import { verdictColumn } from '../app/send/withheld';
import { installFfmpeg } from '../images/clips/install';
import { api, asJob, asProjectJob, ifSurveyed, inProject, inWorker } from './procedures';

export const router = api.router({
  device: api.device.handler(asJob((_, job) => job.run(deviceReport, undefined))),
  setUpTensorflow: api.setUpTensorflow.handler(
    asJob(({ prefix }, job, engine) => setUpTensorflow(engine, prefix, job)),
  ),
  setUpGpu: api.setUpGpu.handler(asJob(({ prefix }, job, engine) => setUpGpu(engine, prefix, job))),
  model: api.model.handler(modelStatus),
  setUpModel: api.setUpModel.handler(asJob(({ from }, job) => setUpModel(from, job))),
  setUpFfmpeg: api.setUpFfmpeg.handler(asJob(async (_, job) => ({ program: await installFfmpeg(job) }))),
  listFolder: api.listFolder.handler(({ input }) => listFolder(input.folder)),

  checkPath: api.checkPath.handler(({ input }) => checkTypedPath(input)),
  recentProjects: api.recentProjects.handler(listRecent),
  create: api.create.handler(({ context, input }) => createProject(context.engine, input.project)),
  noteOpened: api.noteOpened.handler(inProject(rememberOpened)),
  status: api.status.handler(inProject(statusOf)),

  openSample: api.openSample.handler(asJob((_, job, engine) => openSample(engine, job))),
  answerSample: api.answerSample.handler(asProjectJob(answerSample)),
  add: api.add.handler(asJob((request, job, engine) => addToProject(engine, request, job))),
  previewTable: api.previewTable.handler(inWorker(tablePreviewing)),
  unusedEntries: api.unusedEntries.handler(inWorker(unusedListing)),

  catalogue: api.catalogue.handler(inProject(catalogueOf)),
  marks: api.marks.handler(inProject(marksOf)),
  images: api.images.handler(inProject(imagesOf)),
  frames: api.frames.handler(inProject(framesAround)),
  attributes: api.attributes.handler(inProject(packedAttributes)),
  annotations: api.annotations.handler(inProject(annotationsOf)),
  predictions: api.predictions.handler(inProject(predictionColumns)),
  findImages: api.findImages.handler(inProject(findImages)),

  search: api.search.handler(asProjectJob(searchByWords)),
  searchModel: api.searchModel.handler(searchModelStatus),
  setUpSearch: api.setUpSearch.handler(asJob(({ from }, job) => setUpSearch(from, job))),

  label: api.label.handler(asProjectJob(labelImages)),
  annotate: api.annotate.handler(asProjectJob(annotateImages)),
  tag: api.tag.handler(asProjectJob(tagImages)),
  clearLabels: api.clearLabels.handler(asProjectJob(clearLabels)),
  withdrawVotes: api.withdrawVotes.handler(asProjectJob(withdrawVotes)),
  removeLabels: api.removeLabels.handler(
    asProjectJob((project, request) => ({
      outcome: removeLabelSource(project, request),
      ...statusOf(project),
    })),
  ),
  renameClass: api.renameClass.handler(asProjectJob(renameClass)),
  describeClass: api.describeClass.handler(asProjectJob(describeClass)),
  undo: api.undo.handler(asProjectJob(undoEdit)),
  classes: api.classes.handler(inProject(listClasses)),
  history: api.history.handler(inProject((project, { id }) => historyOf(project, id))),
  labelingOrder: api.labelingOrder.handler(asProjectJob((project, _, job) => orderToLabel(project, job))),

  makeSurvey: api.makeSurvey.handler(asProjectJob((project, _, job) => surveyProject(project, job))),
  survey: api.survey.handler(ifSurveyed((_, survey) => surveyColumns(survey))),
  health: api.health.handler(ifSurveyed(healthOf)),
  scores: api.scores.handler(inProject((project, { finding }) => scoresOf(requireSurvey(project), finding))),
  similar: api.similar.handler(inProject((project, { ids }) => similarItems(requireSurvey(project), ids))),
  explain: api.explain.handler(ifSurveyed((project, survey, { id }) => explainItem(project, survey, id))),
  setThreshold: api.setThreshold.handler(inProject(setThreshold)),
  duplicates: api.duplicates.handler(
    inProject((project, { finding }) => duplicateGroups(project.db, requireSurvey(project), finding)),
  ),
  keepOneOfEach: api.keepOneOfEach.handler(asProjectJob(keepOneOfEach)),
  makeMap: api.makeMap.handler(inWorker(mapping)),
  map: api.map.handler(ifSurveyed(mapOf)),

  strategies: api.strategies.handler(listStrategies),
  checkSelection: api.checkSelection.handler(({ input }) => void settingsOf(input)),
  select: api.select.handler(asProjectJob(select)),
  draft: api.draft.handler(inProject(draftOf)),
  moveBudget: api.moveBudget.handler(inProject(moveBudget)),
  compareBatch: api.compareBatch.handler(inWorker(batchComparison)),
  decideByLists: api.decideByLists.handler(asProjectJob(decideByLists)),
  decide: api.decide.handler(asProjectJob(decide)),
  restOfBursts: api.restOfBursts.handler(inProject(({ db }, { ids }) => restOfBursts(db, ids))),
  saveRanking: api.saveRanking.handler(
    asProjectJob((project, { out }, job) => writeRanking(project, out, job)),
  ),
  lastRehearsal: api.lastRehearsal.handler(inProject(lastRehearsal)),
  rehearse: api.rehearse.handler(asProjectJob(runRehearsal)),

  verdicts: api.verdicts.handler(inProject(verdictColumn)),
  packageContents: api.packageContents.handler(inProject(previewContents)),
  export: api.export.handler(asProjectJob(exportProject)),
  cancelBatch: api.cancelBatch.handler(asProjectJob(cancelBatch)),

  receive: api.receive.handler(asProjectJob(receiveFile)),
  undoDelivery: api.undoDelivery.handler(asProjectJob(undoDelivery)),
  ledger: api.ledger.handler(inProject(ledgerOf)),
  saveRework: api.saveRework.handler(asProjectJob(writeRework)),

  evaluate: api.evaluate.handler(asProjectJob((project, _, job) => evaluateAndReport(project, job))),
  summarise: api.summarise.handler(asProjectJob((project, _, job) => summariseAndReport(project, job))),
  learningCurve: api.learningCurve.handler(asProjectJob((project, _, job) => learningCurveOf(project, job))),
  forecast: api.forecast.handler(asProjectJob(forecastOrder)),
  draftAudit: api.draftAudit.handler(asProjectJob(draftAudit)),
  autolabel: api.autolabel.handler(asProjectJob(autolabel)),
  withdrawModelLabels: api.withdrawModelLabels.handler(asProjectJob(withdrawModelLabels)),
});
