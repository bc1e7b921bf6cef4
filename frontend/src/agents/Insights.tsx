import type { JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { Sheets } from '../shared/Sheets'
import { useAgentReport } from './api'

const NOTHING = {
  tools: 'No run has used two tools in a row.',
  calibration:
    'No run has reported a confidence. An agent’s last message can state one, or the ingest command can be given one.',
  stats: 'There are none.',
}

export function Insights({ tab, agentType }: { tab: keyof typeof NOTHING; agentType: string }): JSX.Element {
  const insights = useAgentReport(tab, agentType)
  return (
    <QueryResult query={insights} what="the figures">
      {(data) => <Sheets insights={data} nothing={NOTHING[tab]} />}
    </QueryResult>
  )
}
