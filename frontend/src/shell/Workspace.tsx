import { useCallback, useMemo, useRef, useState, type JSX } from 'react'
import { AgentsScreen, FIRST_AGENTS_PLACE } from '../agents/AgentsScreen'
import { CardPane, type Selection } from '../card/CardPane'
import { PeekDialog } from '../card/PeekDialog'
import { showBranch, type CommitFilter } from '../commits/api'
import { BranchDialog } from '../commits/BranchDialog'
import { CommitsPane, type CommitsHandle } from '../commits/CommitsPane'
import { DocumentsScreen } from '../documents/DocumentsScreen'
import { ExportDialog, LIST_FORMATS } from '../export/Export'
import { ImportDialog } from '../export/ImportDialog'
import { useModelChoice, useRunModelBatch } from '../model/api'
import { BatchDialog } from '../model/BatchDialog'
import { FIRST_PEOPLE_PLACE, PeopleScreen } from '../people/PeopleScreen'
import { SettingsScreen } from '../settings/SettingsScreen'
import { useKeys, withOffers, type Actions } from '../shared/commands'
import { errorMessage } from '../shared/format'
import { Peek, ShowRun } from '../shared/navigation'
import { BackgroundWork, refreshLive, useTask } from '../shared/queries'
import { Notice, Problem } from '../shared/States'
import { TrackRecordScreen } from '../trackrecord/TrackRecordScreen'
import { FIRST_SCOPE, TrendsScreen } from '../trends/TrendsScreen'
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
import { Sidebar } from './Sidebar'

type Screen = 'commits' | 'people' | 'trends' | 'record' | 'agents' | 'documents' | 'settings'

interface WorkspaceProps {
  initial: RepositoryStatus
  /** Opens a folder, or asks for one. */
  open: (folder: string | undefined) => void
  openProblem: string | undefined
  dismissProblem: () => void
  onRemoved: () => void
}

/** The three panes of an open repository, and what the commands do in them. */
export function Workspace({ initial, open, openProblem, dismissProblem, onRemoved }: WorkspaceProps): JSX.Element {
  const status = useRepositoryStatus(initial)
  const [screen, setScreen] = useState<Screen>('commits')
  const [scope, setScope] = useState(FIRST_SCOPE)
  const [peoplePlace, setPeoplePlace] = useState(FIRST_PEOPLE_PLACE)
  const [agentsPlace, setAgentsPlace] = useState(FIRST_AGENTS_PLACE)
  const [peeked, setPeeked] = useState<number>()
  const [exportFilter, setExportFilter] = useState<CommitFilter>()
  const [dialog, setDialog] = useState<'palette' | 'help' | 'branch' | 'import'>()
  const [selection, setSelection] = useState<Selection>()
  const [batchFilter, setBatchFilter] = useState<CommitFilter>()
  const { data: model } = useModelChoice()
  const commits = useRef<CommitsHandle>(null)

  const task = useTask(refreshLive)
  const fetching = useFetch()
  const batching = useRunModelBatch()

  // It keeps its identity, so that choosing a commit draws only two rows again.
  const select = useCallback(
    (name: string): void => setSelection({ target: { origin: 'commit', name }, askedAt: 0 }),
    [],
  )
  const review = (origin: string, name = ''): void => {
    setScreen('commits')
    setPeeked(undefined)
    setSelection({ target: { origin, name }, askedAt: Date.now() })
  }
  const showRun = (runId: string, snippetId?: string): void => {
    setScreen('agents')
    setPeeked(undefined)
    setAgentsPlace({ ...agentsPlace, tab: 'runs', search: '', runId, snippetId })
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
    people: () => setScreen('people'),
    trends: () => setScreen('trends'),
    record: () => setScreen('record'),
    agents: () => setScreen('agents'),
    documents: () => setScreen('documents'),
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
    settings: () => setScreen('settings'),
    back: () => {
      const field = document.activeElement?.closest<HTMLElement>('input:not([type=checkbox]), textarea, select')
      if (field) field.blur()
      else setScreen('commits')
    },
    palette: () => setDialog('palette'),
    help: () => setDialog('help'),
  }
  useKeys(actions)

  const failure: unknown = task.error ?? fetching.error ?? batching.error
  const problem = openProblem ?? (failure ? errorMessage(failure) : undefined)
  const dismiss = (): void => {
    dismissProblem()
    task.reset()
    if (fetching.isError) fetching.reset()
    if (batching.isError) batching.reset()
  }
  const closeDialog = (): void => setDialog(undefined)

  const busy = status.loading || status.progress.running || status.model.running
  const version = [busy, status.commits, status.progress.total, status.lastFetch].join()
  const activity = useMemo(() => ({ busy, version }), [busy, version])

  const content = (
    <div className="workspace">
      <Sidebar
        status={status}
        current={screen === 'commits' ? (selection?.target.origin ?? 'commit') : screen}
        actions={actions}
        fetching={fetching.isPending}
        open={open}
        showCommits={() => {
          setScreen('commits')
          if (selection?.target.origin !== 'commit') setSelection(undefined)
        }}
      />
      <main>
        <div className="banners">
          {problem && (
            <Notice tone="poor" action={<LinkButton onClick={dismiss}>Dismiss</LinkButton>}>
              {problem}
            </Notice>
          )}
          <Problem error={status.problem} />
          {status.movedFrom && (
            <Notice action={<LinkButton onClick={() => task.mutate(relinkRepository)}>Bring them along</LinkButton>}>
              This repository seems to have been moved from <code>{status.movedFrom}</code>, which has cards and
              settings stored.
            </Notice>
          )}
        </div>
        <div className="panes" hidden={screen !== 'commits'}>
          <CommitsPane
            ref={commits}
            status={status}
            selected={selection?.target}
            select={select}
            exportList={actions.exportList}
            showBranch={(branch) => task.mutate(() => showBranch(branch))}
          />
          {screen === 'commits' && <CardPane selection={selection} run={status.model} select={setSelection} />}
        </div>
        {screen === 'people' && <PeopleScreen place={peoplePlace} setPlace={setPeoplePlace} />}
        {screen === 'trends' && <TrendsScreen scope={scope} setScope={setScope} />}
        {screen === 'record' && <TrackRecordScreen />}
        {screen === 'agents' && <AgentsScreen place={agentsPlace} setPlace={setAgentsPlace} />}
        {screen === 'documents' && <DocumentsScreen />}
        {screen === 'settings' && <SettingsScreen status={status} onRemoved={onRemoved} />}
      </main>
      {dialog === 'palette' && <Palette actions={withOffers(actions)} onClose={closeDialog} />}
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
      {peeked !== undefined && (
        <PeekDialog
          evaluationId={peeked}
          openCommit={(hash) => review('commit', hash)}
          onClose={() => setPeeked(undefined)}
        />
      )}
    </div>
  )
  return (
    <BackgroundWork value={activity}>
      <Peek value={setPeeked}>
        <ShowRun value={showRun}>{content}</ShowRun>
      </Peek>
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
