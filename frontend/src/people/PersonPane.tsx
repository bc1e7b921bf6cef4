import { SlidersHorizontal } from 'lucide-react'
import { useState, type JSX } from 'react'
import { backend, type people, type report, type service } from '../api'
import { Behind } from '../commits/Behind'
import { OKRs } from '../okrs/OKRs'
import { Problem } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { useChange } from '../shared/useErrand'
import { CreditDialog } from './CreditDialog'
import { OneToOne } from './OneToOne'
import { Profile } from './Profile'

const TABS = { profile: 'Profile', okrs: 'OKRs', meeting: 'One-to-one' }
export type PersonTab = keyof typeof TABS

interface PersonPaneProps {
  person: people.Person
  everyone: people.Person[]
  lens: service.Lens
  tab: PersonTab
  setTab: (tab: PersonTab) => void
  showUntil: (day: string) => void
}

export function PersonPane({ person, everyone, lens, tab, setTab, showUntil }: PersonPaneProps): JSX.Element {
  const [pick, setPick] = useState<report.Pick>()
  const [adjusting, setAdjusting] = useState<service.Row>()
  const change = useChange()
  const flip = (): void =>
    change.mutate(() => backend.Decide({ id: 0, kind: person.bot ? 'human' : 'bot', a: person.id, b: '' }))
  return (
    <>
      <div className="screen-main">
        <header className="person-head">
          <div>
            <h2 className="clip">{person.name}</h2>
            <p className="muted small clip">{person.emails.join(', ')}</p>
          </div>
          <Tabs
            label="About this person"
            tabs={TABS}
            current={tab}
            onChange={(to) => {
              setPick(undefined)
              setTab(to)
            }}
          />
          <button className="link small" onClick={flip}>
            {person.bot ? 'Not a bot' : 'Set aside as a bot'}
          </button>
        </header>
        <Problem error={change.error} />
        {tab === 'profile' && <Profile person={person.id} lens={lens} onPick={setPick} showUntil={showUntil} />}
        {tab === 'okrs' && <OKRs person={person.id} lens={lens} onPick={setPick} />}
        {tab === 'meeting' && <OneToOne person={person.id} lens={lens} />}
      </div>
      {pick && (
        <Behind
          pick={pick}
          within={[lens, person.id]}
          ask={() => backend.BehindProfile(lens, person.id, pick.slice)}
          action={(row) => (
            <button
              title="Exclude, reassign or enter hours"
              aria-label={`Adjust: ${row.subject}`}
              onClick={() => setAdjusting(row)}
            >
              <SlidersHorizontal />
            </button>
          )}
          onClose={() => setPick(undefined)}
        />
      )}
      {adjusting && <CreditDialog row={adjusting} everyone={everyone} onClose={() => setAdjusting(undefined)} />}
    </>
  )
}
