import {
  ArrowLeft,
  ArrowRight,
  Bot,
  ChartLine,
  FileDiff,
  FileText,
  FolderOpen,
  GitCommitHorizontal,
  GitPullRequest,
  Import,
  Keyboard,
  LayoutDashboard,
  ListChecks,
  Pencil,
  RefreshCw,
  Settings,
  Sparkles,
  Sunrise,
  Target,
  Users,
  type LucideIcon,
} from 'lucide-react'
import type { JSX } from 'react'
import { cancelModel, type ModelRun } from '../model/api'
import { COMMANDS, keyLabels, type Actions } from '../shared/commands'
import { ago, number } from '../shared/format'
import { useNow } from '../shared/useNow'
import { cancelFetch, useRecentRepositories, type RepositoryStatus } from './api'

interface SidebarProps {
  status: RepositoryStatus
  /** The origin of the work on show, or the name of another screen. */
  current: string
  actions: Actions
  fetching: boolean
  open: (folder: string) => void
}

export function Sidebar({ status, current, actions, fetching, open }: SidebarProps): JSX.Element {
  const { data: recent = [] } = useRecentRepositories()
  const others = recent.filter((repository) => repository.id !== status.id && !repository.missing)
  const item = (id: string, Icon: LucideIcon, label: string, action: (() => void) | undefined): JSX.Element => (
    <button className="quiet" aria-current={id === current} disabled={!action} onClick={action}>
      <Icon />
      {label}
    </button>
  )
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="history-buttons">
        <HistoryButton command="back" action={actions.back} />
        <HistoryButton command="forward" action={actions.forward} />
      </div>
      <div className="switcher">
        <select aria-label="Repository" title={status.path} value="" onChange={(event) => open(event.target.value)}>
          <option value="">{status.name}</option>
          {others.map((repository) => (
            <option key={repository.id} value={repository.path}>
              {repository.name} ({repository.path})
            </option>
          ))}
        </select>
        <button aria-label="Open a repository" title="Open a repository" onClick={actions.open}>
          <FolderOpen />
        </button>
      </div>
      {item('overview', Sunrise, 'Overview', actions.overview)}
      {item('commit', GitCommitHorizontal, 'Commits', actions.commits)}
      {item('codeMap', LayoutDashboard, 'Code map', actions.codeMap)}
      {item('people', Users, 'People', actions.people)}
      {item('trends', ChartLine, 'Trends', actions.trends)}
      {item('trackRecord', Target, 'Track record', actions.trackRecord)}
      {item('agents', Bot, 'Agents', actions.agents)}
      {item('documents', FileText, 'Documents', actions.documents)}
      {actions.modelBatch && item('model', Sparkles, 'Ask the model…', actions.modelBatch)}
      <h2>Review before it lands</h2>
      {item('range', GitPullRequest, 'Branch…', actions.reviewBranch)}
      {item('staged', ListChecks, 'Staged work', actions.reviewStaged)}
      {item('current', Pencil, 'Uncommitted work', actions.reviewUncommitted)}
      {item('file', FileDiff, 'Diff file…', actions.reviewFile)}
      <div className="spacer" />
      {status.model.running && <ModelProgress run={status.model} />}
      <Progress status={status} toggle={actions.toggleEvaluation} />
      {status.hasRemote && <Remote lastFetch={status.lastFetch} fetching={fetching} fetch={actions.fetch} />}
      {item('import', Import, 'Import…', actions.import)}
      {item('settings', Settings, 'Settings', actions.settings)}
      {item('help', Keyboard, 'Shortcuts', actions.help)}
    </nav>
  )
}

function HistoryButton({ command, action }: { command: 'back' | 'forward'; action: Actions['back'] }): JSX.Element {
  const { title } = COMMANDS[command]
  const [key = ''] = keyLabels(command)
  return (
    <button
      className="quiet"
      data-repeats
      aria-label={title}
      title={`${title} (${key})`}
      disabled={!action}
      onClick={action}
    >
      {command === 'back' ? <ArrowLeft /> : <ArrowRight />}
    </button>
  )
}

function Progress({
  status,
  toggle,
}: {
  status: RepositoryStatus
  toggle: Actions['toggleEvaluation']
}): JSX.Element | null {
  const { done, total, running, isUpgrade } = status.progress
  if (total === 0) return null
  return (
    <section className="activity" aria-label="Evaluation of history">
      <div>
        <span>{done === total ? `All ${number(total)} evaluated` : `${number(done)} of ${number(total)}`}</span>
        {done < total && (
          <button className="link" onClick={toggle}>
            {running ? 'Cancel' : 'Resume'}
          </button>
        )}
      </div>
      {done < total && <progress aria-label="Commits evaluated" value={done} max={total} />}
      {isUpgrade && <p>Cards are being made again by this release’s rules. Figures leave out those that wait.</p>}
    </section>
  )
}

function ModelProgress({ run }: { run: ModelRun }): JSX.Element {
  const secondsLeft = Math.ceil((Date.parse(run.waitsUntil) - useNow(1000)) / 1000)
  return (
    <section className="activity" aria-label="The model’s work">
      <div>
        <span>{run.total > 0 ? `Model: ${number(run.done)} of ${number(run.total)}` : 'Model at work'}</span>
        <button className="link" onClick={() => void cancelModel()}>
          Stop
        </button>
      </div>
      {run.total > 0 && <progress aria-label="Commits reviewed by the model" value={run.done} max={run.total} />}
      {secondsLeft > 0 && <span>Waiting {secondsLeft} s for the provider’s rate limit</span>}
      {run.spent && <span>Cost so far: {run.spent}</span>}
    </section>
  )
}

function Remote(props: { lastFetch: string; fetching: boolean; fetch: Actions['fetch'] }): JSX.Element {
  const now = useNow()
  const age = props.lastFetch ? `Fetched ${ago(props.lastFetch, now)}` : 'No fetch recorded'
  return (
    <section className="activity" aria-label="Remote">
      <span>{props.fetching ? 'Running git fetch…' : age}</span>
      <button onClick={props.fetching ? () => void cancelFetch() : props.fetch}>
        <RefreshCw className={props.fetching ? 'spin' : undefined} />
        {props.fetching ? 'Cancel' : 'Fetch'}
      </button>
    </section>
  )
}
