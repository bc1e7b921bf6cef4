import './agents.css'
import type { JSX } from 'react'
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

const DEFAULT_PARAMS = { tab: 'runs' as keyof typeof TABS, agentType: '', search: '', run: '', snippet: '' }

export function AgentsScreen(): JSX.Element {
  const status = useAgentsStatus()
  const { params, open, replace } = useScreenParams('agents', DEFAULT_PARAMS)
  const { tab, agentType } = params
  const search = useSettled(params.search.trim(), 250)
  const searching = params.search.trim() !== '' && search !== ''

  const content = (known: AgentsStatus): JSX.Element => {
    if (searching) return <Search text={search} agentType={agentType} />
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
    if (tab === 'runs') return <Runs agentType={agentType} runId={params.run} snippetId={params.snippet} />
    return tab === 'failures' ? <Failures agentType={agentType} /> : <Insights key={tab} {...{ tab, agentType }} />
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
        <SearchField
          label="Search runs"
          placeholder="Search"
          value={params.search}
          onChange={(typed) => replace({ search: typed })}
        />
      </header>
      {status.data && <IngestProgress watcher={status.data.watcher} />}
      <QueryResult query={status} what="the agents’ runs">
        {content}
      </QueryResult>
    </div>
  )
}
