import { useState, type JSX } from 'react'
import { CommitsBehind } from '../commits/CommitsBehind'
import { OKRs } from '../okrs/OKRs'
import type { ChartPoint } from '../shared/api'
import { useProfileCommits, WHOLE_TEAM, type PeopleFilter } from './api'

interface TeamPaneProps {
  teamKey: string
  filter: PeopleFilter
}

/** The OKRs that a team has together. */
export function TeamPane({ teamKey, filter }: TeamPaneProps): JSX.Element {
  const [pick, setPick] = useState<ChartPoint>()
  return (
    <>
      <div className="screen-main">
        <header className="person-head">
          <h2 className="clip">{teamKey.slice(WHOLE_TEAM.length) || 'The whole team'}</h2>
        </header>
        <OKRs person={teamKey} filter={filter} onPick={setPick} />
      </div>
      {pick && <Evidence {...{ teamKey, filter, pick }} onClose={() => setPick(undefined)} />}
    </>
  )
}

function Evidence({
  teamKey,
  filter,
  pick,
  onClose,
}: TeamPaneProps & { pick: ChartPoint; onClose: () => void }): JSX.Element {
  const commits = useProfileCommits(filter, teamKey, pick)
  return <CommitsBehind title={pick.title} commits={commits} onClose={onClose} />
}
