import { useMutation } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import type { PlotData } from '../shared/api'
import { Plot } from '../shared/Plot'
import { Sheets } from '../shared/Sheets'
import { Notice, Problem } from '../shared/States'
import { compareFeedback, useUsage, type Assessment } from './api'
import { RecordFeedback } from './RecordFeedback'

const NOTHING = {
  tokens: 'No document was assessed, and no model asked, in this period.',
  feedback: 'Nothing yet. When a document is assessed again after an edit, the change in its score is recorded here.',
  cost: 'No model was asked in this period.',
}

interface UsageProps {
  tab: keyof typeof NOTHING
  days: number
  /** Changes when the documents have been assessed, which may add records. */
  stamp: number
  documents: Assessment[]
}

export function Usage({ tab, days, stamp, documents }: UsageProps): JSX.Element {
  const usage = useUsage(tab, days, stamp)
  return (
    <QueryResult query={usage} what="the figures">
      {(data) => (
        <Sheets insights={Object.assign({}, data, { plots: [] })} nothing={NOTHING[tab]}>
          <OnePlot plots={data.plots} />
          {tab === 'feedback' && (
            <div className="feedback-tools">
              {data.strategies.length > 1 && <Trial key={data.strategies.join()} strategies={data.strategies} />}
              <RecordFeedback documents={documents} strategies={data.strategies} />
            </div>
          )}
        </Sheets>
      )}
    </QueryResult>
  )
}

/** There is a chart for every model and reviewer, and all at once would push the totals out of sight. */
function OnePlot({ plots }: { plots: PlotData[] }): JSX.Element | null {
  const [chosen, choose] = useState<string>()
  const plot = plots.find(({ title }) => title === chosen) ?? plots[0]
  return plot ? (
    <div className="one-plot">
      <select aria-label="Chart" value={plot.title} onChange={(event) => choose(event.target.value)}>
        {plots.map(({ title }) => (
          <option key={title}>{title}</option>
        ))}
      </select>
      <Plot key={plot.title} plot={plot} />
    </div>
  ) : null
}

function Trial({ strategies }: { strategies: string[] }): JSX.Element {
  const [[first = '', second = ''], setSides] = useState(strategies)
  const trial = useMutation({ mutationFn: () => compareFeedback(first, second) })
  const side = (label: string, value: string, choose: (name: string) => void): JSX.Element => (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => {
        choose(event.target.value)
        trial.reset()
      }}
    >
      {strategies.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  )
  return (
    <div className="trial">
      <div className="row">
        Test the strategy {side('Strategy A', first, (name) => setSides([name, second]))} against{' '}
        {side('Strategy B', second, (name) => setSides([first, name]))}
        <button disabled={first === second} onClick={() => trial.mutate()}>
          Compare
        </button>
      </div>
      <Problem error={trial.error} />
      {trial.data && <Notice>{trial.data.verdict}</Notice>}
    </div>
  )
}
