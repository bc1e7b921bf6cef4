import './record.css'
import { useState, type JSX } from 'react'
import { backend } from '../api'
import { Answer } from '../shared/Answer'
import { Sheets } from '../shared/Sheets'
import { Tabs } from '../shared/Tabs'
import { useTally } from '../shared/useTally'
import { Proposals } from './Proposals'

const TABS = { precision: 'Precision', proposals: 'Proposals' }

/** How right the panel has been, and what it could learn. */
export function RecordScreen(): JSX.Element {
  const [tab, setTab] = useState<keyof typeof TABS>('precision')
  return (
    <div className="screen-main">
      <header className="toolbar">
        <h1>Track record</h1>
        <Tabs label="Track record" tabs={TABS} current={tab} onChange={setTab} />
      </header>
      {tab === 'precision' && <Precision />}
      {tab === 'proposals' && <Proposals />}
    </div>
  )
}

function Precision(): JSX.Element {
  return (
    <Answer query={useTally(['precision'], backend.Precision)} what="the marks">
      {(data) => <Sheets insights={data} nothing="Nothing yet. Mark a finding on any card as useful or wrong." />}
    </Answer>
  )
}
