import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { useListCommands } from '../shared/useCommands'
import { ago, count } from '../shared/format'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { keepInView } from '../shared/scrolling'
import { Empty } from '../shared/States'
import { useRuns, type Run, type RunScope } from './api'
import { RunPane } from './RunPane'

const PAGE = 200

interface RunsProps {
  scope: RunScope
  /** With "", the latest run is shown. */
  runId: string
  snippetId: string
}

export function Runs({ scope, runId, snippetId }: RunsProps): JSX.Element {
  const [onlyFailed, setOnlyFailed] = useState(false)
  const [most, setMost] = useState(PAGE)
  const runs = useRuns(scope, onlyFailed, most)
  const current = runId || runs.data?.[0]?.id
  const { replace } = useNavigation()
  const ids = runs.data?.map(({ id }) => id) ?? []
  useListCommands(ids, current, (id) => replace(linkTo.run(id)))
  return (
    <div className="screen">
      <nav className="side first" aria-label="Runs">
        <header>
          <label className="check">
            <input type="checkbox" checked={onlyFailed} onChange={(event) => setOnlyFailed(event.target.checked)} />
            Only those that failed
          </label>
        </header>
        <QueryResult query={runs} what="the runs">
          {(listed) => (
            <RunLinks runs={listed} current={current}>
              {listed.length === most && (
                <li>
                  <button className="link" onClick={() => setMost(most + PAGE)}>
                    Show earlier runs
                  </button>
                </li>
              )}
            </RunLinks>
          )}
        </QueryResult>
      </nav>
      {current && <RunPane key={current} id={current} snippetId={snippetId} />}
      {!current && runs.isSuccess && <Empty title="No run matches" />}
    </div>
  )
}

interface RunLinksProps {
  runs: Run[]
  current?: string | undefined
  children?: JSX.Element | false
}

export function RunLinks({ runs, current, children }: RunLinksProps): JSX.Element {
  const { open } = useNavigation()
  return (
    <ul className="links">
      {runs.map((run) => (
        <li key={run.id}>
          <button
            className="quiet"
            title={run.title}
            aria-current={run.id === current}
            ref={run.id === current ? keepInView : undefined}
            onClick={() => open(linkTo.run(run.id))}
          >
            <span className="clip">{run.title || run.id}</span>
            {!run.success && <span className="tag tone-poor">failed</span>}
            <span className="byline muted">
              <span className="clip">{run.agentType}</span>
              <span>{ago(run.endedAt)}</span>
              {run.errors + run.otherErrors > 0 && <span>· {count(run.errors + run.otherErrors, 'error')}</span>}
            </span>
          </button>
        </li>
      ))}
      {children}
    </ul>
  )
}
