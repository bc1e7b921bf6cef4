import type { JSX } from 'react'
import { useTask } from '../shared/queries'
import { Sentence } from '../shared/Sentence'
import { Confirmation, Problem } from '../shared/States'
import { refreshSettings, writeTeamFile, type SettingsPage } from './api'

/** What the repository's own file sets, and the one button that writes into a repository. */
export function TeamSettings({ page }: { page: SettingsPage }): JSX.Element {
  const writing = useTask<string>(refreshSettings)
  return (
    <>
      <h2>The team’s file</h2>
      <p className="muted">
        <code>.quorum.yaml</code> holds this repository’s settings for everyone, and for the gate in CI. Yours go over
        it on this machine.
      </p>
      <Problem error={page.teamProblem} />
      <ul>
        {page.team.map((sentence) => (
          <li key={sentence}>
            <Sentence>{sentence}</Sentence>
          </li>
        ))}
      </ul>
      <div className="row">
        <button onClick={() => writing.mutate(writeTeamFile)}>Write my settings and mutes into .quorum.yaml</button>
      </div>
      <Confirmation message={writing.data} />
      <Problem error={writing.error} />
    </>
  )
}
