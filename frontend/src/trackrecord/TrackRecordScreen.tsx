import './trackrecord.css'
import { useContext, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { useScreenParams } from '../shared/navigation'
import { BackgroundWork } from '../shared/queries'
import { Sentence } from '../shared/Sentence'
import { Sheets } from '../shared/Sheets'
import { Notice } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { usePrecision, useTrackRecord } from './api'
import { Proposals } from './Proposals'

const TABS = { outcomes: 'Outcomes', precision: 'Precision', proposals: 'Proposals' }
const DEFAULT_PARAMS = { tab: 'outcomes' as keyof typeof TABS }

/** How right the panel has been, and what it could learn. */
export function TrackRecordScreen(): JSX.Element {
  const { params, open } = useScreenParams('trackRecord', DEFAULT_PARAMS)
  const { tab } = params
  return (
    <div className="screen-main">
      <header className="toolbar">
        <h1>Track record</h1>
        <Tabs label="Track record" tabs={TABS} current={tab} onChange={(to) => open({ tab: to })} />
      </header>
      {tab === 'outcomes' && <Outcomes />}
      {tab === 'precision' && <Precision />}
      {tab === 'proposals' && <Proposals />}
    </div>
  )
}

function Outcomes(): JSX.Element {
  const { busy } = useContext(BackgroundWork)
  return (
    <QueryResult query={useTrackRecord()} what="the track record">
      {({ summary, insights }) => (
        <Sheets insights={insights} nothing="There are too few fixes and reverts to rank by.">
          {busy && <Notice>Outcomes are traced once the history has been evaluated.</Notice>}
          <div className="record-summary">
            {summary.map((sentence) => (
              <p key={sentence}>
                <Sentence>{sentence}</Sentence>
              </p>
            ))}
          </div>
        </Sheets>
      )}
    </QueryResult>
  )
}

function Precision(): JSX.Element {
  return (
    <QueryResult query={usePrecision()} what="the marks">
      {(data) => <Sheets insights={data} nothing="Nothing yet. Mark a finding on any card as useful or wrong." />}
    </QueryResult>
  )
}
