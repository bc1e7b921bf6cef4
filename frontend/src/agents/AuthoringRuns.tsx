import type { JSX } from 'react'
import type { AuthoringRun } from '../card/api'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { Notice } from '../shared/States'

/** The runs that wrote a card's commit. */
export function AuthoringRuns({ runs }: { runs: AuthoringRun[] }): JSX.Element[] {
  const { open } = useNavigation()
  return runs.map(({ run, guess, facts }) => (
    <Notice
      key={run.id}
      action={
        <button className="link" onClick={() => open(linkTo.run(run.id))}>
          Show the run
        </button>
      }
    >
      {guess ? 'A guess, by folder, files and time: written' : 'Committed'} in a run of <code>{run.agentType}</code>.{' '}
      <span className="muted">{facts}</span>
    </Notice>
  ))
}
