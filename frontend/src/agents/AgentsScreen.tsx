import './agents.css'
import type { JSX } from 'react'
import { PeriodSelect } from '../shared/PeriodSelect'
import { QueryResult } from '../shared/QueryResult'
import { useScreenParams } from '../shared/navigation'
import { SearchField } from '../shared/SearchField'
import { Empty } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { useSettled } from '../shared/useSettled'
import { useAgentsStatus, type AgentsStatus } from './api'
import { Failures } from './Failures'
import { Insights } from './Insights'
import { Runs } from './Runs'
import { Search } from './Search'
import { Sources } from './Sources'
import { IngestProgress } from './IngestProgress'

const TABS = {
  runs: 'Runs',
  failures: 'Failures',
  tools: 'Tools',
  calibration: 'Calibration',
  stats: 'Statistics',
  sources: 'Sources',
}

const DEFAULT_PARAMS = {
  tab: 'runs' as keyof typeof TABS,
  agentType: '',
  inRepository: false,
  days: 0,
  search: '',
  run: '',
  snippet: '',
}

export function AgentsScreen(): JSX.Element {
  const status = useAgentsStatus()
  const { params, open, replace } = useScreenParams('agents', DEFAULT_PARAMS)
  const { tab, agentType, inRepository, days } = params
  const scope = { agentType, inRepository, days }
  const search = useSettled(params.search.trim(), 250)
  const searching = params.search.trim() !== '' && search !== ''
  const isByTypeAlone = tab === 'calibration' && !searching
  const hasFilters = (searching || tab !== 'sources') && Boolean(status.data?.types.length)

  const content = (known: AgentsStatus): JSX.Element => {
    if (searching) return <Search text={search} scope={scope} />
    if (tab === 'sources') return <Sources status={known} />
    if (known.types.length === 0) {
      return (
        <Empty title="No runs yet">
          <p>Quorum reads the transcripts of Claude Code, Codex and other agents, but only those that you give it.</p>
          <button className="primary" onClick={() => open({ tab: 'sources' })}>
            Add transcripts
          </button>
        </Empty>
      )
    }
    if (tab === 'runs') return <Runs scope={scope} runId={params.run} snippetId={params.snippet} />
    if (tab === 'failures') return <Failures scope={scope} />
    return <Insights key={tab} tab={tab} scope={isByTypeAlone ? { agentType, inRepository: false, days: 0 } : scope} />
  }
  return (
    <div className="screen-main agents">
      <header className="toolbar">
        <h1>Agents</h1>
        <Tabs
          label="Agents"
          tabs={TABS}
          current={searching ? undefined : tab}
          onChange={(to) => open({ tab: to, search: '' })}
        />
        <span className="spacer" />
        <SearchField
          label="Search runs"
          placeholder="Search"
          value={params.search}
          onChange={(typed) => replace({ search: typed })}
        />
      </header>
      {hasFilters && (
        <div className="toolbar">
          <select
            aria-label="Type of agent"
            value={agentType}
            onChange={(event) => replace({ agentType: event.target.value })}
          >
            <option value="">Every agent</option>
            {status.data?.types.map((type) => (
              <option key={type}>{type}</option>
            ))}
          </select>
          {!isByTypeAlone && (
            <>
              <PeriodSelect days={days} onChange={(chosen) => replace({ days: chosen })} />
              <label className="check">
                <input
                  type="checkbox"
                  checked={inRepository}
                  onChange={(event) => replace({ inRepository: event.target.checked })}
                />
                Only in this repository
              </label>
            </>
          )}
        </div>
      )}
      {status.data && <IngestProgress watcher={status.data.watcher} />}
      <QueryResult query={status} what="the agents’ runs">
        {content}
      </QueryResult>
    </div>
  )
}
