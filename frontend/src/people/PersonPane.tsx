import { SlidersHorizontal } from 'lucide-react'
import { useState, type JSX } from 'react'
import type { CommitSummary } from '../commits/api'
import { CommitsBehind } from '../commits/CommitsBehind'
import { OKRs } from '../okrs/OKRs'
import type { ChartPoint } from '../shared/api'
import { useAggregateTask } from '../shared/queries'
import { Problem } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { decideIdentity, useProfileCommits, type PeopleFilter, type Person } from './api'
import { CreditDialog } from './CreditDialog'
import { OneToOne } from './OneToOne'
import { Profile } from './Profile'

const TABS = { profile: 'Profile', okrs: 'OKRs', meeting: 'One-to-one' }
export type PersonTab = keyof typeof TABS

interface PersonPaneProps {
  person: Person
  everyone: Person[]
  filter: PeopleFilter
  tab: PersonTab
  setTab: (tab: PersonTab) => void
  showUntil: (day: string) => void
}

export function PersonPane({ person, everyone, filter, tab, setTab, showUntil }: PersonPaneProps): JSX.Element {
  const [pick, setPick] = useState<ChartPoint>()
  const [adjusting, setAdjusting] = useState<CommitSummary>()
  const change = useAggregateTask()
  const flip = (): void =>
    change.mutate(() => decideIdentity({ id: 0, kind: person.bot ? 'human' : 'bot', a: person.id, b: '' }))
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
        {tab === 'profile' && <Profile person={person.id} filter={filter} onPick={setPick} showUntil={showUntil} />}
        {tab === 'okrs' && <OKRs person={person.id} filter={filter} onPick={setPick} />}
        {tab === 'meeting' && <OneToOne person={person.id} filter={filter} />}
      </div>
      {pick && (
        <ProfileCommits
          filter={filter}
          person={person.id}
          pick={pick}
          adjust={setAdjusting}
          onClose={() => setPick(undefined)}
        />
      )}
      {adjusting && <CreditDialog row={adjusting} everyone={everyone} onClose={() => setAdjusting(undefined)} />}
    </>
  )
}

interface ProfileCommitsProps {
  filter: PeopleFilter
  person: string
  pick: ChartPoint
  adjust: (row: CommitSummary) => void
  onClose: () => void
}

function ProfileCommits({ filter, person, pick, adjust, onClose }: ProfileCommitsProps): JSX.Element {
  const commits = useProfileCommits(filter, person, pick)
  const adjustButton = (row: CommitSummary): JSX.Element => (
    <button title="Exclude, reassign or enter hours" aria-label={`Adjust: ${row.subject}`} onClick={() => adjust(row)}>
      <SlidersHorizontal />
    </button>
  )
  return <CommitsBehind title={pick.title} commits={commits} action={adjustButton} onClose={onClose} />
}
