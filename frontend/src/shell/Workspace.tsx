import { useMemo, useRef, useState, type JSX, type ReactNode } from 'react'
import type { ReviewTarget } from '../card/api'
import { CardDialog } from '../card/CardDialog'
import { CardPane } from '../card/CardPane'
import { showBranch, type CommitFilter } from '../commits/api'
import { BranchDialog } from '../commits/BranchDialog'
import { CommitsPane, type CommitsHandle } from '../commits/CommitsPane'
import { ExportDialog, LIST_FORMATS } from '../export/Export'
import { ImportDialog } from '../export/ImportDialog'
import { useModelChoice, useRunModelBatch } from '../model/api'
import { BatchDialog } from '../model/BatchDialog'
import { Boundary } from '../shared/Boundary'
import type { Actions } from '../shared/commands'
import { linkTo, type Screen } from '../shared/links'
import { useEntry, useNavigation, useScreenParams } from '../shared/navigation'
import { BackgroundWork, refreshLive, useTask } from '../shared/queries'
import { Remedies } from '../shared/Remedies'
import { Notice, Problem } from '../shared/States'
import { focusedField, useShortcuts, withRegistered } from '../shared/useCommands'
import {
  pickDiffFile,
  relinkRepository,
  setEvaluationPaused,
  useFetch,
  useRepositoryStatus,
  type RepositoryStatus,
} from './api'
import { Help } from './Help'
import { Palette } from './Palette'
import { Screens } from './Screens'
import { Sidebar } from './Sidebar'

const NO_TARGET: ReviewTarget = { origin: 'commit', name: '' }

interface WorkspaceProps {
  initial: RepositoryStatus
  /** Opens a folder, or asks for one. */
  open: (folder: string | undefined) => void
  notices: ReactNode
  onRemoved: () => void
}

/** The three panes of an open repository, and what the commands do in them. */
export function Workspace({ initial, open, notices, onRemoved }: WorkspaceProps): JSX.Element {
  const status = useRepositoryStatus(initial)
  const navigation = useNavigation()
  const { screen, evaluationId, canGoBack, canGoForward } = useEntry()
  const { params: target } = useScreenParams('commits', NO_TARGET)
  const selected = target.origin === 'commit' && target.name === '' ? undefined : target
  const place = target.origin === 'change' ? 'commit' : target.origin
  const [exportFilter, setExportFilter] = useState<CommitFilter>()
  const [dialog, setDialog] = useState<'palette' | 'help' | 'branch' | 'import'>()
  const [batchFilter, setBatchFilter] = useState<CommitFilter>()
  const { data: model } = useModelChoice()
  const commits = useRef<CommitsHandle>(null)

  const task = useTask(refreshLive)
  const fetching = useFetch()
  const batching = useRunModelBatch()

  const showScreen = (to: Screen): void => navigation.open({ screen: to })
  const review = (origin: string, name = ''): void => navigation.open(linkTo.review(origin, name))
  // A field saves when it is left, which WebKit does not report for one that is taken off the page.
  const afterLeavingField = (move: () => void) => (): void => {
    focusedField()?.blur()
    move()
  }
  const reviewFile = async (): Promise<void> => {
    const file = await pickDiffFile()
    if (file) review('file', file)
  }
  const inList = (action: (list: CommitsHandle) => void): (() => void) | undefined =>
    screen === 'commits'
      ? () => {
          if (commits.current) action(commits.current)
        }
      : undefined

  const actions: Actions = {
    open: () => open(undefined),
    back: canGoBack ? afterLeavingField(navigation.back) : undefined,
    forward: canGoForward ? afterLeavingField(navigation.forward) : undefined,
    overview: () => showScreen('overview'),
    commits: () => (place === 'commit' ? showScreen('commits') : navigation.open(linkTo.commit(''))),
    codeMap: () => showScreen('codeMap'),
    people: () => showScreen('people'),
    trends: () => showScreen('trends'),
    trackRecord: () => showScreen('trackRecord'),
    agents: () => showScreen('agents'),
    documents: () => showScreen('documents'),
    exportList: inList((list) => setExportFilter(list.filter)),
    import: () => setDialog('import'),
    next: inList((list) => list.move(1)),
    previous: inList((list) => list.move(-1)),
    search: inList((list) => list.focusSearch()),
    filters: inList((list) => list.toggleFilters()),
    reviewBranch: status.commits > 0 ? () => setDialog('branch') : undefined,
    reviewStaged: status.bare ? undefined : () => review('staged'),
    reviewUncommitted: status.bare ? undefined : () => review('current'),
    reviewFile: () => task.mutate(reviewFile),
    modelBatch: model?.engine && !status.model.running ? () => setBatchFilter(commits.current?.filter) : undefined,
    fetch: status.hasRemote && !fetching.isPending ? () => fetching.mutate() : undefined,
    toggleEvaluation: () => task.mutate(() => setEvaluationPaused(status.progress.running)),
    settings: () => showScreen('settings'),
    escape: () => {
      const field = focusedField()
      if (field) field.blur()
      else showScreen('commits')
    },
    palette: () => setDialog('palette'),
    help: () => setDialog('help'),
  }
  useShortcuts(actions)

  const closeDialog = (): void => setDialog(undefined)

  const busy = status.loading || status.progress.running || status.model.running
  const version = [busy, status.commits, status.progress.total, status.lastFetch].join()
  const activity = useMemo(() => ({ busy, version }), [busy, version])

  return (
    <BackgroundWork value={activity}>
      <Remedies settings={() => showScreen('settings')} commits={() => showScreen('commits')}>
        <div className="workspace">
          <Sidebar
            status={status}
            current={screen === 'commits' ? place : screen}
            actions={actions}
            fetching={fetching.isPending}
            open={open}
          />
          <main>
            <div className="banners">
              {notices}
              <Problem error={task.error} dismiss={task.reset} />
              <Problem error={fetching.error} dismiss={fetching.reset} />
              <Problem error={batching.error} dismiss={batching.reset} />
              <Problem error={status.problem} />
              {status.warning && <Notice tone="fair">{status.warning}</Notice>}
              {status.movedFrom && (
                <Notice
                  action={<LinkButton onClick={() => task.mutate(relinkRepository)}>Bring them along</LinkButton>}
                >
                  This repository seems to have been moved from <code>{status.movedFrom}</code>, which has cards and
                  settings stored.
                </Notice>
              )}
            </div>
            <div className="panes" hidden={screen !== 'commits'}>
              <Boundary what="The list" resetKey={screen}>
                <CommitsPane
                  ref={commits}
                  status={status}
                  selected={selected}
                  visible={screen === 'commits'}
                  exportList={actions.exportList}
                  showBranch={(branch) => task.mutate(() => showBranch(branch))}
                />
              </Boundary>
              {screen === 'commits' && <CardPane target={selected} run={status.model} />}
            </div>
            <Screens status={status} onRemoved={onRemoved} />
          </main>
          {dialog === 'palette' && <Palette actions={withRegistered(actions)} onClose={closeDialog} />}
          {batchFilter && (
            <BatchDialog filter={batchFilter} run={batching.mutate} onClose={() => setBatchFilter(undefined)} />
          )}
          {dialog === 'help' && <Help onClose={closeDialog} />}
          {dialog === 'branch' && (
            <BranchDialog status={status} review={(range) => review('range', range)} onClose={closeDialog} />
          )}
          {dialog === 'import' && <ImportDialog folder={status.path} onClose={closeDialog} />}
          {exportFilter && (
            <ExportDialog
              title="the listed commits"
              formats={LIST_FORMATS}
              what={{ subject: 'list', filter: exportFilter }}
              onClose={() => setExportFilter(undefined)}
            />
          )}
          {evaluationId !== undefined && <CardDialog key={evaluationId} evaluationId={evaluationId} />}
        </div>
      </Remedies>
    </BackgroundWork>
  )
}

function LinkButton({ onClick, children }: { onClick: () => void; children: string }): JSX.Element {
  return (
    <button className="link" onClick={onClick}>
      {children}
    </button>
  )
}
