import './overview.css'
import { useMutation } from '@tanstack/react-query'
import { ClipboardCopy } from 'lucide-react'
import type { JSX } from 'react'
import { copyExport, type ExportRequest } from '../export/api'
import { TeamSelect } from '../people/TeamSelect'
import { DatesSelect } from '../shared/DatesSelect'
import { useScreenParams } from '../shared/navigation'
import { QueryResult } from '../shared/QueryResult'
import { RepositoriesSelect } from '../shared/RepositoriesSelect'
import { Empty, Problem } from '../shared/States'
import { useCommand } from '../shared/useCommands'
import { useSettled } from '../shared/useSettled'
import { useOverview, type OverviewFilter } from './api'
import { Moved } from './Moved'
import { Needs } from './Needs'
import { Setbacks } from './Setbacks'
import { Shipped } from './Shipped'

const DEFAULT_FILTER: OverviewFilter = { since: '', until: '', team: '', everywhere: false }
const PERIODS = { '': 'Last 7 days', '14d': 'Last 14 days', '30d': 'Last 30 days', '3m': 'Last 3 months' }

export function OverviewScreen(): JSX.Element {
  const { params: typed, replace: setFilter } = useScreenParams('overview', DEFAULT_FILTER)
  const filter = useSettled(typed, 200)
  const overview = useOverview(filter)
  const copying = useMutation({
    mutationFn: (what: OverviewFilter) =>
      copyExport({ subject: 'overview', filter: what, style: { format: 'md' } } as ExportRequest),
  })
  useCommand('export', () => copying.mutate(filter))
  return (
    <div className="screen-main">
      <header className="toolbar">
        <h1>Overview</h1>
        <DatesSelect periods={PERIODS} value={typed} onChange={setFilter} />
        <RepositoriesSelect everywhere={typed.everywhere} onChange={(everywhere) => setFilter({ everywhere })} />
        <TeamSelect value={typed.team} onChange={(team) => setFilter({ team })} />
        <span className="spacer" />
        <span className="muted small" role="status">
          {copying.isSuccess && copying.variables === filter && 'Copied.'}
        </span>
        <button onClick={() => copying.mutate(filter)}>
          <ClipboardCopy /> Copy as Markdown
        </button>
      </header>
      <Problem error={copying.error} />
      <QueryResult query={overview} what="the overview">
        {(page) =>
          page.changes === 0 ? (
            <Empty title={page.lastActive ? 'Nothing landed' : 'Nothing to show yet'}>
              <p>{page.summary}</p>
              {page.lastActive && (
                <button className="primary" onClick={() => setFilter({ since: '', until: page.lastActive })}>
                  Show the week up to {page.lastActive}
                </button>
              )}
              {page.atRisk.length > 0 && <Moved page={page} />}
            </Empty>
          ) : (
            <div className="page overview" role="region" aria-label="The period" tabIndex={0}>
              <p className="lead">{page.summary}</p>
              <div className="grid">
                <div>
                  <Needs page={page} />
                  <Setbacks page={page} />
                  <Moved page={page} />
                </div>
                <Shipped page={page} />
              </div>
            </div>
          )
        }
      </QueryResult>
    </div>
  )
}
