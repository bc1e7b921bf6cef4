import type { JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { Sheets } from '../shared/Sheets'
import { useAgentReport, type RunScope } from './api'

const NOTHING = {
  tools: 'No sequence of tools fails often enough to act on.',
  calibration:
    'No run has reported a confidence. An agent’s last message can state one, or the ingest command can be given one.',
  stats: 'There are none.',
}

export function Insights({ tab, scope }: { tab: keyof typeof NOTHING; scope: RunScope }): JSX.Element {
  const insights = useAgentReport(scope, tab)
  return (
    <QueryResult query={insights} what="the figures">
      {(data) => <Sheets insights={data} nothing={NOTHING[tab]} />}
    </QueryResult>
  )
}
