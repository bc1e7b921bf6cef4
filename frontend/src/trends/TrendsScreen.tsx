import { useState, type JSX } from 'react'
import { CommitsBehind } from '../commits/CommitsBehind'
import { ExportButton, LIST_FORMATS, REPORT_FORMATS } from '../export/Export'
import type { ChartPoint, PlotData } from '../shared/api'
import { Figures } from '../shared/Figures'
import { Listing } from '../shared/Listing'
import { useScreenParams } from '../shared/navigation'
import { Plot } from '../shared/Plot'
import { Sentence } from '../shared/Sentence'
import { Empty, Failure, Loading } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { useTrendCommits, useTrends, type TrendsFilter, type TrendsPage } from './api'
import { Queue } from './Queue'
import { TrendsFilters } from './TrendsFilters'

const DEFAULT_FILTER: TrendsFilter = { since: '12m', until: '', author: '', team: '', path: '', engine: 'builtin' }

export function TrendsScreen(): JSX.Element {
  const { params: typed, replace: setFilter } = useScreenParams('trends', DEFAULT_FILTER)
  const filter = useSettled(typed, 200)
  const page = useTrends(filter)
  // A pick belongs to the filter that it was made in.
  const [picked, setPicked] = useState<{ pick: ChartPoint; filter: TrendsFilter }>()
  const pick = picked?.filter === filter ? picked.pick : undefined
  const narrowed = [filter.since, filter.until, filter.author, filter.team, filter.path].some(Boolean)

  return (
    <div className="screen">
      <div className="screen-main">
        <header className="toolbar">
          <h1>Trends</h1>
          <TrendsFilters
            filter={typed}
            authors={page.data?.authors ?? []}
            engines={page.data?.engines ?? []}
            onChange={setFilter}
          />
          <span className="spacer" />
          <ExportButton
            title="this period"
            formats={[...REPORT_FORMATS, ...LIST_FORMATS]}
            what={{ subject: 'trends', filter }}
          />
        </header>
        {page.isError && (
          <Failure title="These could not be added up" error={page.error} retry={page.refetch}>
            <button onClick={() => setFilter(DEFAULT_FILTER)}>Clear the filters</button>
          </Failure>
        )}
        {page.isPending && <Loading>Adding up the cards…</Loading>}
        {page.isSuccess && page.data.trends.changes === 0 && (
          <Empty title="No changes to add up">
            <p>
              <Sentence>{page.data.basis}</Sentence> {!narrowed && 'They appear here as they are evaluated.'}
            </p>
            {narrowed && (
              <button onClick={() => setFilter({ ...DEFAULT_FILTER, since: '', engine: filter.engine })}>
                Show all time
              </button>
            )}
          </Empty>
        )}
        {page.isSuccess && page.data.trends.changes > 0 && (
          <Dashboard page={page.data} onPick={(chosen) => setPicked({ pick: chosen, filter })} />
        )}
      </div>
      {pick ? (
        <TrendCommits filter={filter} pick={pick} onClose={() => setPicked(undefined)} />
      ) : (
        <Queue filter={filter} />
      )}
    </div>
  )
}

interface TrendCommitsProps {
  filter: TrendsFilter
  pick: ChartPoint
  onClose: () => void
}

function TrendCommits({ filter, pick, onClose }: TrendCommitsProps): JSX.Element {
  const commits = useTrendCommits(filter, pick)
  return <CommitsBehind title={pick.title} commits={commits} onClose={onClose} />
}

interface DashboardProps {
  page: TrendsPage
  onPick: (pick: ChartPoint) => void
}

function Dashboard({ page: { trends, basis }, onPick }: DashboardProps): JSX.Element {
  const plots = (some: PlotData[]): JSX.Element[] =>
    some.map((plot) => <Plot key={plot.title} plot={plot} onPick={onPick} />)
  return (
    <div className="page">
      <p className="muted">
        <Sentence>{basis}</Sentence> Choose any point or name to list its changes.
      </p>
      <Figures figures={trends.figures} />
      <div className="grid">{plots(trends.headlines)}</div>
      <h2>Pillars</h2>
      <div className="grid small-plots">{plots(trends.pillars)}</div>
      {trends.places.length > 0 && <h2>Where to look</h2>}
      <div className="grid">
        {trends.places.map((listing) => (
          <Listing key={listing.title} listing={listing} onPick={onPick} />
        ))}
      </div>
      {trends.rules.rows.length > 0 && <Listing listing={trends.rules} plain onPick={onPick} />}
    </div>
  )
}
